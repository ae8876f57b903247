"""What a person means to decide, and all that would follow from it. Nothing here writes."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from hashlib import sha256
from typing import Literal, NamedTuple

from sqlalchemy import Connection, select

from floorman.money.transfers import MONEY, Book
from floorman.office.cases import exhibits, refunds
from floorman.office.cases.files import Case, Kind
from floorman.office.cases.refunds import BOOKS, Sheet
from floorman.office.findings import stored_finding
from floorman.office.members import Member
from floorman.office.sanctions import MEASURES
from floorman.refusal import Refusal
from floorman.store.hand_index import TOURNAMENT_CHIPS
from floorman.store.hands import game_head
from floorman.store.members_schema import members
from floorman.tournament.state import Director

Penalty = Literal[
    "warning", "freeze", "confiscation", "disqualification", "ban", "closure", "chat_ban",
    "avatar_loss",
]  # fmt: skip

_FOR_CONDUCT: tuple[Penalty, ...] = ("warning", "avatar_loss", "chat_ban", "closure")
_PENALTIES: dict[Kind, tuple[Penalty, ...]] = {
    "cheating": ("warning", "freeze", "confiscation", "disqualification", "ban", "closure"),
    "chat": _FOR_CONDUCT,
    "avatar": _FOR_CONDUCT,
}
LASTING: tuple[Penalty, ...] = ("freeze", "ban", "chat_ban", "avatar_loss")
"""These may have an end."""
WORDS: dict[str, tuple[str, str]] = {
    "confiscation": ("Confiscation", "From their balance. You set the amount next."),
    "disqualification": ("Disqualification", "From this case's tournaments, or loss of the prize."),
    **{kind: (measure.label, measure.effect) for kind, measure in MEASURES.items()},
}


class Verdict(NamedTuple):
    upheld: bool
    clause: str
    reason: str
    penalties: dict[int, tuple[Penalty, ...]]
    """For each who is found at fault."""
    days: int = 0
    """For those that are `LASTING`; 0 for good."""
    house_makes_up: bool = False

    def given(self, penalty: Penalty) -> list[int]:
        return [member for member, penalties in self.penalties.items() if penalty in penalties]


class Removal(NamedTuple):
    game: int
    name: str
    member: int
    running: bool


class Plan(NamedTuple):
    sheets: list[Sheet]
    removals: list[Removal]

    @property
    def basis(self) -> str:
        """Changes with the evidence, but not with a balance."""
        sums = [(sheet.book, sheet.owing, sheet.lost) for sheet in self.sheets]
        return sha256(repr((sums, self.removals)).encode()).hexdigest()


def penalties_open_to(by: Member, case: Case) -> list[Penalty]:
    barred = {kind for kind, measure in MEASURES.items() if not by.may(*measure.powers)}
    return [penalty for penalty in _PENALTIES.get(case.kind, ()) if penalty not in barred]


def likely_clause(connection: Connection, case: Case) -> str:
    stored = stored_finding(connection, case.finding) if case.finding else None
    return stored.finding.offence.clause if stored else next(iter(case.matter.clauses))


def plan(connection: Connection, case: Case, by: Member, verdict: Verdict) -> Plan:
    interested = case.is_about_hands and exhibits.has_interest(connection, case, by.id)
    if not verdict.upheld:
        planned = Plan([], [])
    elif case.kind == "cheating":
        planned = _for_cheating(connection, case, verdict)
    elif case.kind == "fault":
        planned = Plan([refunds.for_void(connection, case, book) for book in BOOKS], [])
    else:
        sheets = (refunds.for_claim(connection, case, b, sees_cards=not interested) for b in BOOKS)
        planned = Plan(list(sheets), [])
    if not by.may("own"):
        if interested or any(by.id in sheet.lost for sheet in planned.sheets):
            raise Refusal("forbidden", "You have a stake in this case. Someone else must decide.")
        staff = select(members.c.id).where(members.c.role != "player")
        if connection.scalar(staff.where(members.c.id.in_(verdict.penalties))):
            raise Refusal("forbidden", "Only an owner decides about staff.")
    return planned._replace(sheets=[s for s in planned.sheets if s.owing or s.lost])


def _for_cheating(connection: Connection, case: Case, verdict: Verdict) -> Plan:
    hands, struck = exhibits.hands_of(connection, case.id), verdict.given("disqualification")
    games = {hand.game for hand in hands if hand.book == TOURNAMENT_CHIPS and struck}
    books = {MONEY, *(hand.book for hand in hands)}
    changes: defaultdict[Book, Counter[int]] = defaultdict(Counter)
    removals = []
    for game, director in dict(_tournaments(connection, games)).items():
        running = director.stage == "running"
        players = (director.players[member] for member in struck if member in director.players)
        going = [p.member for p in players if not p.disqualified and not (running and p.out)]
        if going and (running or director.stage == "finished"):
            removals += [Removal(game, director.plan.name, member, running) for member in going]
            if not running:
                moved = refunds.prize_changes(connection, game, director, going)
                changes[director.plan.book].update(moved)
    if set(struck) - {removal.member for removal in removals}:
        raise Refusal(
            "illegal",
            "To disqualify someone, the case needs a hand from a tournament that they are still "
            "in, or that has finished.",
        )
    cheats, confiscated = verdict.penalties.keys(), verdict.given("confiscation")
    sheets = []
    for book in (book for book in BOOKS if book in books or book in changes):
        moved = Counter({m: n for m, n in changes[book].items() if n < 0 or m not in cheats})
        sheets.append(refunds.for_cheating(connection, case, book, cheats, confiscated, moved))
    return Plan(sheets, removals)


def _tournaments(connection: Connection, games: set[int]) -> Iterator[tuple[int, Director]]:
    """A flight that is over stands for its final."""
    for game in sorted(games):
        head = game_head(connection, game)
        assert isinstance(head, Director)
        if head.stage == "bagged" and head.plan.flight:
            yield from _tournaments(connection, {head.plan.flight.final})
        else:
            yield game, head
