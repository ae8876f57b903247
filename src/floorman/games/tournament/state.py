"""A tournament's tables, and the indexes that keep a large field as cheap as a small one."""

from collections import Counter
from itertools import islice
from typing import Literal

from floorman.games.game import Game, include
from floorman.games.polls import VotingTable
from floorman.money.transfers import Book
from floorman.rules.settings import HouseRules
from floorman.tournament.balancing import tables_needed
from floorman.tournament.plan import Plan
from floorman.tournament.state import Bust, Director

Round = Literal["", "permit", "playing"]


class TournamentTable(VotingTable, kw_only=True):
    round: Round = ""
    """In hand for hand: whether it may deal this round's hand, or has dealt it."""
    hands_left: int | None = None
    """Of the day's last hands."""
    laid_after: int = 0
    """The hands that it had dealt when its players last drew their seats."""
    busts: tuple[Bust, ...] = ()
    """Those who have lost their chips, and may yet rebuy."""

    def ready(self) -> list[int]:
        """The absent are dealt in too (TRN-8)."""
        return [number for number, seat in enumerate(self.seats) if seat and seat.stack]

    def free_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat is None]

    @property
    def in_play(self) -> bool:
        return self.deal is not None and not self.deal.hand.over

    @property
    def holds_all_in(self) -> bool:
        deal = self.deal
        return bool(deal and deal.customs.holds_all_in and self.in_play and deal.hand.is_all_in)

    def deadline(self) -> int | None:
        if self.frozen:
            return None
        due = self.clock.ends_at if self.clock else None
        return min(self.poll.ends_at, due or self.poll.ends_at) if self.poll else due


class TournamentGame(Game[Director, TournamentTable]):
    def __init__(self, game_id: int) -> None:
        super().__init__(game_id, Director(number=0))
        self.busy: set[int] = set()
        """Nobody can be moved from these: a hand or a rebuy is under way, or they are frozen."""
        self.in_play: set[int] = set()
        self.holding: set[int] = set()
        self.permitted: set[int] = set()
        self.rebuying: set[int] = set()
        self.stalled: set[int] = set()
        """They have the players for a hand, and wait for something else."""
        self.untimed: set[int] = set()
        """A player is to act or to rebuy there, with the clock stopped."""
        self.by_size: list[set[int]] = [set() for _ in range(11)]
        self.idle_by_size: list[set[int]] = [set() for _ in range(11)]
        self.totals: Counter[str] = Counter()
        """Over all tables: the "seated", and the "lost", whose connection has gone."""
        self._counted: dict[int, tuple[int, int]] = {}
        self._among: dict[int, list[set[int]]] = {}
        self._breaking: tuple[list[int], frozenset[int]] | None = None
        """The published order, and the tables that were last picked from it."""

    def adopt_head(self, head: Director) -> None:
        super().adopt_head(head)
        self.director = head

    def _index_seats(self, table: TournamentTable) -> None:
        number, size = table.number, table.players()
        if table.open != (number in self.open_tables):
            self._breaking = None
        super()._index_seats(table)
        lost = len([s for s in table.seats if s and s.disconnected and s.away_since is None])
        old_size, old_lost = self._counted.get(number, (0, 0))
        self._counted[number] = size, lost
        self.totals["seated"] += size - old_size
        self.totals["lost"] += lost - old_lost
        self.by_size[old_size].discard(number)
        include(self.by_size[size], number, table.open)

    def _index_waits(self, table: TournamentTable) -> None:
        number, in_play, holding = table.number, table.in_play, table.holds_all_in
        size, among = self._counted[number][0], []
        busy = table.open and (table.deal or table.busts or table.frozen)
        if table.open:
            among.append(self.busy if busy else self.idle_by_size[size])
        if in_play:
            among.append(self.in_play)
        if holding:
            among.append(self.holding)
        if table.round == "permit":
            among.append(self.permitted)
        if table.busts:
            among.append(self.rebuying)
        if table.open and table.clock is None:
            if not busy and size > 1 and table.hands_left != 0:
                among.append(self.stalled)
            if table.busts or (in_play and not holding):
                among.append(self.untimed)
        for index in self._among.get(number, ()):
            index.discard(number)
        for index in among:
            index.add(number)
        self._among[number] = among

    def sizes(self) -> list[int]:
        """The numbers of players that open tables have, smallest first."""
        return [size for size, tables in enumerate(self.by_size) if tables]

    def tables_to_break(self) -> frozenset[int]:
        """All that the field can spare: a large one shrinks by several tables in each hand."""
        plan = self.plan
        spare = len(self.open_tables) - (tables_needed(self.totals["seated"], plan.seats) or 1)
        if spare < 1 or plan.shootout:
            return frozenset()
        published, known = self.director.break_order, self._breaking
        if known is None or known[0] is not published or len(known[1]) != spare:
            order = dict.fromkeys(filter(self.open_tables.__contains__, published))
            order |= dict.fromkeys(sorted(self.open_tables, reverse=True))
            known = self._breaking = published, frozenset(islice(order, spare))
        return known[1]

    def stacks(self) -> dict[int, int]:
        """By member, as at the start of any hand in play."""
        tables = (self.tables[number] for number in sorted(self.open_tables))
        return {seat.member: seat.stack for table in tables for seat in table.seats if seat}

    def table_of(self, member: int) -> TournamentTable | None:
        return next((self.tables[number] for number in self.tables_of(member)), None)

    def blank_table(self, number: int) -> TournamentTable:
        return TournamentTable(number=number)

    @property
    def plan(self) -> Plan:
        plan = self.director.planned
        assert plan is not None
        return plan

    @property
    def book(self) -> Book:
        return self.plan.book

    @property
    def rules(self) -> HouseRules:
        return self.plan.rules

    def chips_text(self, amount: int) -> str:
        return f"{amount:,}"
