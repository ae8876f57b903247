"""A live event as it stands: what the steps that have not been undone add up to.

The online tournament's `Director` works out places and prizes here too. What it "pays" is only
what is due; the money that has changed hands is set against that in `owed`.
"""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from floorman.refusal import Refusal
from floorman.tournament import places
from floorman.tournament.events import FeesTaken, PaidIn, PaidOut, Planned
from floorman.tournament.state import Director, Form
from floorman.venue import clock, facts
from floorman.venue.clock import Clock
from floorman.venue.facts import Line, Place
from floorman.venue.hall import Hall
from floorman.venue.programme import Programme

UNDER_WAY = ("registering", "running")

Claim = tuple[int, int]
"""A member, and the value of a ticket or 0 for money."""


def claim_of(member: int, amount: int, form: Form) -> Claim:
    return member, amount if form == "ticket" else 0


class Standing:
    def __init__(self, first: Programme, log: Sequence[Line]) -> None:
        """It has taken none of the log yet, but the latest plan and prizes hold from the start."""
        standing = [line.fact for line in log if not line.undone]
        self.programme = first
        self.edited_prizes: tuple[int, ...] | None = None
        for fact in standing:
            if type(fact) is facts.Replanned:
                self.programme = fact.programme
            elif type(fact) is facts.PrizesEdited:
                self.edited_prizes = fact.prizes or None
        self.plan = self.programme.plan
        self.director = Director(number=0)
        self.director.record(Planned(self.plan))
        self.hall = Hall(self.programme)
        self.timed_by = first
        """The programme that the clock has been running by."""
        self.clock = clock.at_level(first, first.plan.first_level)
        self.lapsed: dict[int, str] = {}
        """Steps that an undo has left without effect, each with the reason."""

        self.owed: Counter[Claim] = Counter()
        """To the member. Below nothing, they have been paid more than is now due."""
        self.paid: Counter[int] = Counter()
        self.fees = 0
        """What the house keeps, once the event is over."""

        self.ended_at: int | None = None
        self.day = 1
        self.last_hands = 0
        self.bagged = False
        """Between a day's end and the next start of the clock."""
        self.stacks: dict[int, int] = {}
        """As last counted. Counting is optional, except for bagging."""
        self.just_counted: set[int] = set()
        """Those whose count no knock-out or new day has overtaken."""
        self.out_in_flights = 0
        self.unidentified: set[int] = set()
        self.seatings = self.redraws = 0
        self.buttons: tuple[Place, ...] = ()
        self.seats_in_play: set[int] = set()
        self.withdrawn_chips: set[int] = set()
        self.races: set[tuple[int, int]] = set()
        """Each table, and a chip that it has raced off."""
        self.last_knockouts: dict[int, facts.Knockout] = {}
        """By loser. Only the latest gives them a place."""
        self.bounties: dict[tuple[bytes, int], list[tuple[int, int]]] = {}
        """By a knock-out's lot and loser: each hunter, and what they won."""
        self.round = 0
        """Of hand for hand."""
        self.finished_tables: set[int] = set()
        self.penalties: dict[int, int] = {}
        """Hands still to miss."""
        self.message = ""

    def clock_at(self, now: int) -> Clock:
        return clock.advanced(self.clock, self.timed_by, now)

    def director_at(self, now: int) -> Director:
        """With its level set, for the checks that depend on the time."""
        # Past the last paying level, registration is open only if the director reopened it.
        self.director.level = min(self.clock_at(now).paying_level, self.plan.last_paying_level)
        return self.director

    def prizes(self) -> list[int]:
        """As fixed or, until registration closes, as they would be if it closed now."""
        if self.plan.flight:
            return []
        edited = self.fitting_edit() if self.director.prizes is None else None
        return list(edited or places.prize_list(self.director))

    def fitting_edit(self) -> tuple[int, ...] | None:
        """Edited prizes give way to the plan's table if the pool has changed under them."""
        edited, director = self.edited_prizes or (), self.director
        fits = sum(edited) == director.prize_pool and 0 < len(edited) <= self.field
        return edited if fits else None

    @property
    def field(self) -> int:
        """How many can win a prize."""
        return len(self.director.players) - self.out_in_flights

    @property
    def is_shootout_round(self) -> bool:
        """All who lose in one tie. A shootout's last table gives places like any other."""
        return self.plan.shootout and len(self.hall.tables) != 1

    def is_in(self, member: int) -> bool:
        return member in self.hall.places or member in self.hall.waiting

    @property
    def left(self) -> int:
        return len(self.hall.places) + len(self.hall.waiting)

    def check_in(self, member: int) -> None:
        if member not in self.director.players:
            raise Refusal("stale", "That player has not entered.")
        if not self.is_in(member):
            raise Refusal("stale", "That player is out already.")

    def check_counted(self) -> None:
        if uncounted := self.left - len(self.stacks):
            raise Refusal("illegal", f"Not every stack has been counted: {uncounted:,} to go.")

    def check_stage(self, *stages: str) -> None:
        if (stage := self.director.stage) not in stages:
            words = {"registering": "has not started", "running": "has started"}
            raise Refusal("stale", f"The tournament {words.get(stage, 'is over')}.")

    def take_out(self, member: int) -> None:
        self.hall.remove(member)
        self.stacks.pop(member, None)
        self.penalties.pop(member, None)
        self.unidentified.discard(member)

    def stop_clock(self, at: int) -> None:
        self.clock = replace(self.clock_at(at), running_at=None)

    def wind_up(self, at: int) -> None:
        self.ended_at = at
        self.stop_clock(at)
        for member in (*self.hall.places, *self.hall.waiting):
            self.take_out(member)

    def settle(self) -> None:
        """Take note of what the director has found to be due."""
        for event in self.director.journal.events:
            if type(event) is PaidIn:
                amount, form = event.payment.amount, event.payment.form
                self.owed[claim_of(event.member, amount, form)] -= amount
            elif type(event) is PaidOut:
                self.owed[claim_of(event.member, event.amount, event.form)] += event.amount
            elif type(event) is FeesTaken:
                self.fees += event.amount
        self.director.journal.events.clear()

    def overpaid(self) -> dict[Claim, int]:
        return {claim: -amount for claim, amount in self.owed.items() if amount < 0}

    def unpaid(self) -> dict[Claim, int]:
        return {claim: amount for claim, amount in self.owed.items() if amount > 0}
