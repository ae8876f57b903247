"""A session of the cash floor in the real room, on a clock that the test moves."""

import msgspec
import pytest

from floorman.games.machine import Actor
from floorman.games.terms import Terms
from floorman.games.venue.cash.commands import FloorStep, OfferStake
from floorman.games.venue.cash.session import Session
from floorman.money.transfers import MONEY
from floorman.refusal import Refusal
from floorman.rules.loading import amended, preset
from floorman.views.venue.cash_words import sentence
from floorman.views.wire import Person

FLOOR, CASHIER = 9001, 9002


def person(member):
    return Person(member, f"P{member}")


def stake(big_blind=10, rules="standard", settings=None, **fields):
    """Under the standard rules, 5/10 takes 400 to 1,000."""
    return Terms(
        name=f"Stake {big_blind}",
        small_blind=big_blind // 2,
        big_blind=big_blind,
        rules=amended(preset(rules), settings or {}),
        book=MONEY,
        decimals=0,
        **fields,
    )


class Floor:
    def __init__(self, club, *stakes, carried_in=0):
        self.club = club
        self.id = club.store.new_game("cash_floor", club.now)
        session = Session(
            name="Tonight", decimals=0, stakes=stakes or (stake(),), carried_in=carried_in
        )
        answers = []
        club.room.open_game(self.id, session, FLOOR, 0, answers.append)
        club.commit()
        assert answers == [None]
        self._last = self.club.room.venue[self.id]

    @property
    def room(self):
        self._last = self.club.room.venue.get(self.id) or self._last
        return self._last.head

    def __getitem__(self, member):
        return self.room.patron(member)

    def send(self, command, by=FLOOR):
        """Gives what it did, in words."""
        before, answers = len(self.room.log), []
        self.club.room.submit((self.id, 0), Actor(by, True), command, "", answers.append)
        self.club.commit()
        [refusal] = answers
        if refusal:
            raise refusal
        return " ".join(sentence(self.room, line.deed, person) for line in self.room.log[before:])

    def do(self, type, member=None, /, *, by=FLOOR, **fields):
        fields |= {"type": type} | ({} if member is None else {"member": member})
        return self.send(msgspec.convert(fields, FloorStep), by)

    def refused(self, *command, **fields):
        before = len(self.room.log), dict(self.room.patrons), self.room.held
        with pytest.raises(Refusal) as caught:
            self.do(*command, **fields)
        assert (len(self.room.log), self.room.patrons, self.room.held) == before
        assert caught.value.code != "unavailable"
        return caught.value.reason

    def offer(self, terms, number=0):
        self.send(OfferStake(terms, number))

    def table(self, number, *members, seats=None, stake=1):
        """Seats them in order, a minute apart, and starts the game."""
        self.do("open_table", stake=stake, table=number, seats=seats or len(members))
        for seat, member in enumerate(members):
            self.sit(member, number, seat, self.room.stakes[stake].min_buy_in)
            self.wait(1)
        if len(members) > 1:
            self.do("draw_button", table=number)

    def sit(self, member, table, seat, amount=500, **fields):
        return self.do("seat", member, table=table, seat=seat, amount=amount, **fields)

    def join(self, *members, stake=1):
        for member in members:
            self.do("join", member, stake=stake)

    def wait(self, minutes):
        self.club.now += round(minutes * 60_000)
        self.club.room.wake()
        self.club.commit()

    def seats(self, table):
        return {seat: patron.member for seat, patron in self.room.seated_at(table).items()}

    def called(self):
        return {p.member: p.call.table for p in self.room.patrons.values() if p.call}

    def last_step(self):
        return len(self.room.log)
