"""A live event in the real room, on a clock that the test moves. Players are numbered from 1."""

import msgspec
import pytest

from floorman.games.machine import Actor
from floorman.games.venue.event.commands import EventCommand
from floorman.money.transfers import MONEY
from floorman.refusal import Refusal
from floorman.rules.loading import amended, preset
from floorman.tournament.plan import Level, Plan
from floorman.venue.programme import Programme

CASHIER = 9001
LEVELS = tuple(Level(25 * n, 50 * n, 0, 20) for n in range(1, 21))
_OF_THE_PROGRAMME = set(Programme.__struct_fields__)


def programme(rules="standard", settings=None, **fields):
    """100 + 10 for 10,000 chips, in levels of 20 minutes."""
    own = {name: fields.pop(name) for name in _OF_THE_PROGRAMME & fields.keys()}
    plan = {"name": "Live", "levels": LEVELS, "starting_stack": 10_000, "book": MONEY}
    plan |= {"buy_in": 100, "fee": 10, "rules": amended(preset(rules), settings or {})} | fields
    return Programme(plan=Plan(**plan), **{"tables": 10} | own)


class Event:
    def __init__(self, club, players=0, host=0, **fields):
        self.club = club
        self.id = club.store.new_game("live_event", club.now)
        answers = []
        club.room.open_game(self.id, programme(**fields), CASHIER, host, answers.append)
        club.commit()
        assert answers == [None]
        self._last = self.game
        for member in range(1, players + 1):
            self.enter(member)

    @property
    def game(self):
        self._last = self.club.room.venue.get(self.id) or self._last
        return self._last

    @property
    def standing(self):
        return self.game.standing

    @property
    def hall(self):
        return self.standing.hall

    @property
    def clock(self):
        return self.standing.clock_at(self.club.now)

    def do(self, kind, /, *, staff=CASHIER, **fields):
        """Gives the number of the first step that it made."""
        command = msgspec.convert({"type": kind} | fields, EventCommand)
        before, answers = len(self.game.head.log), []
        self.club.room.submit((self.id, 0), Actor(staff, True), command, "", answers.append)
        self.club.commit()
        [refusal] = answers
        if refusal:
            raise refusal
        return before + 1

    def refused(self, kind, /, **fields):
        before = self.club._written()
        with pytest.raises(Refusal) as caught:
            self.do(kind, **fields)
        assert self.club._written() == before
        assert caught.value.code != "unavailable"
        return caught.value.reason

    def enter(self, member, **fields):
        return self.do("enter", member=member, amount=self.standing.plan.price, **fields)

    def out(self, member, *by, stack=0):
        return self.do("knock_out", losers=[{"member": member, "by": by, "stack": stack}])

    def undo(self, step, **fields):
        return self.do("undo", step=step, **fields)

    def pay(self, member, **fields):
        return self.do("pay", member=member, amount=self.owed[member], **fields)

    def accept(self):
        """The first proposal. To balance, the lowest seat is taken to be due the big blind."""
        proposal = self.game.proposals()[0]
        if proposal.kind == "redraw":
            return self.do("redraw", draws=self.standing.redraws)
        moves = [msgspec.structs.asdict(move) for move in proposal.moves]
        if proposal.kind == "balance":
            member = self.hall.members_at(proposal.source)[0]
            to = proposal.target, self.hall.free_seats(proposal.target)[0]
            moves = [{"member": member, "origin": self.hall.places[member], "to": to}]
        return self.do(
            "move", moves=moves, closes=proposal.source if proposal.kind == "break" else None
        )

    def wait(self, minutes):
        self.club.now += int(minutes * 60_000)
        self.club.room.wake()
        self.club.commit()

    @property
    def places(self):
        return {m: p.place for m, p in self.standing.director.players.items() if p.place}

    @property
    def owed(self):
        owed = self.standing.owed
        return {
            member: amount for (member, ticket), amount in owed.items() if amount and not ticket
        }

    def sizes(self):
        return [self.hall.size(table) for table in sorted(self.hall.tables)]
