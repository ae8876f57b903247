"""An evening's results and a season's totals, worked out from the ledger's transfers."""

from collections.abc import Callable, Mapping
from itertools import accumulate

from msgspec import Struct
from sqlalchemy import Connection, select

from floorman.games.cash.state import CashGame
from floorman.games.venue.event.state import Desk
from floorman.money.settlement import is_fewest, who_pays_whom
from floorman.money.transfers import member_account
from floorman.office import evenings, groups
from floorman.office.evenings import Evening
from floorman.office.groups import Friend, Group
from floorman.office.office import Office
from floorman.refusal import Refusal
from floorman.store.hands import game_kind, stored_head
from floorman.store.home_schema import evening_games
from floorman.store.members_schema import members
from floorman.store.schema import transfers
from floorman.tournament.cancelling import refunds
from floorman.venue import facts

_MOST_LOOKS = 8
_Payment = facts.Entry | facts.Purchase | facts.Payout | facts.Repayment

Stacks = list[tuple[int, int, int]]
"""The game, the member, and their chips or what they would take from a tournament's pool."""


class Line(Struct):
    player: Friend
    played_as: dict[int, str]
    """Everyone whose chips are counted here."""
    bought: int = 0
    cashed: int = 0
    on_table: int = 0
    in_cash: int = 0
    """Handed over at a game with real cards, less what they were handed."""

    @property
    def result(self) -> int:
        return self.cashed + self.on_table - self.bought


class Debt(Struct, frozen=True):
    payer: Friend
    payee: Friend
    amount: int


class Results(Struct, frozen=True):
    group: Group
    evening: Evening
    lines: list[Line]
    debts: list[Debt]
    fewest: bool

    @property
    def provisional(self) -> bool:
        return self.evening.ended_at is None


class Standing(Struct, frozen=True):
    player: Friend
    evenings: int
    running_totals: list[int]
    """Before the season's first evening, and after each."""

    @property
    def total(self) -> int:
        return self.running_totals[-1]


class Season(Struct, frozen=True):
    number: int
    evenings: list[tuple[Evening, list[Line]]]
    """Those that have ended, and in which someone bought in."""
    standings: list[Standing]


async def results_of(office: Office, token: str) -> Results:
    """A hand in play counts for nothing yet: its stakes are still their owners'."""
    evening = await office.read(evenings.by_link, token)
    group = await office.read(groups.group_by_id, evening.group)

    def look(games: Mapping[int, CashGame]) -> Stacks:
        in_pools = [
            (game.id, member, share)
            for game in office.live.room.tournaments.values()
            if game.book == group.book and game.director.stage in ("registering", "running")
            for member, share in refunds(game.director, 3, game.stacks()).items()
        ]
        return in_pools + [
            (game.id, seat.member, seat.stack + seat.arriving)
            for game in games.values()
            if game.terms.book == group.book
            for table in game.tables.values()
            for _, seat in table.taken()
        ]

    # The ledger and the table cannot be read in one instant, so look until nothing has moved.
    stacks = await office.live.read(look)
    for _ in range(_MOST_LOOKS):
        found = await office.read(_results, token, stacks)
        before, stacks = stacks, await office.live.read(look)
        if found and (before == stacks or not found.provisional):
            return found
    raise Refusal("unavailable", "Chips are changing hands just now. Try again in a moment.")


def _results(connection: Connection, token: str, stacks: Stacks) -> Results | None:
    evening = evenings.by_link(connection, token)
    lines = _lines(connection, evening, [] if evening.ended_at else stacks)
    net = {line.player.id: line.result + line.in_cash for line in lines}
    if sum(net.values()):
        return None
    player = {line.player.id: line.player for line in lines}
    debts = [Debt(player[owes], player[to], amount) for owes, to, amount in who_pays_whom(net)]
    group = groups.group_by_id(connection, evening.group)
    return Results(group, evening, lines, debts, is_fewest(net))


def _lines(connection: Connection, evening: Evening, stacks: Stacks) -> list[Line]:
    """The winner first."""
    friends = groups.friends(connection, evening.group)
    lines: dict[int, Line] = {}

    def line_of(member: int) -> Line:
        if member not in friends:
            friends[member] = _visitor(connection, member)
        player = friends[friends[member].counted_as]
        line = lines.setdefault(player.id, Line(player, {}))
        line.played_as[member] = friends[member].name
        return line

    its_games = select(evening_games.c.game).where(evening_games.c.evening == evening.id)
    games = []
    for game in connection.scalars(its_games).all():
        if game_kind(connection, game) == "live_event":
            desk = stored_head(connection, game)
            assert isinstance(desk, Desk)
            _add_live_event(desk, line_of)
        else:
            games.append(game)
    moved = select(transfers.c.member, transfers.c.source, transfers.c.amount).order_by("id")
    for member, source, amount in connection.execute(moved.where(transfers.c.game.in_(games))):
        if member and source == member_account(member):
            line_of(member).bought += amount
        elif member:
            line_of(member).cashed += amount
    for game, member, chips in stacks:
        if game in games:
            line_of(member).on_table += chips
    return sorted(lines.values(), key=lambda line: (-line.result, line.player.id))


def _add_live_event(desk: Desk, line_of: Callable[[int], Line]) -> None:
    """From its steps, because the ledger has cash under the till and not under the player."""
    held = 0
    for step in desk.log:
        fact = step.fact
        # An undone sale's money stays in until it is paid back, which is a step of its own.
        is_sale = isinstance(fact, facts.Entry | facts.Purchase)
        if not isinstance(fact, _Payment) or (step.undone and not is_sale):
            continue
        paid_in = -fact.amount if isinstance(fact, facts.Payout) else fact.amount
        line = line_of(fact.member)
        line.bought += max(0, paid_in)
        line.cashed += max(0, -paid_in)
        held += paid_in
        if fact.form == "cash":
            line.in_cash += paid_in
            line_of(step.by).in_cash -= paid_in
    if held:
        line_of(desk.host).in_cash += held


def _visitor(connection: Connection, member: int) -> Friend:
    """Staff can sit down without the group's link."""
    row = connection.execute(select(members).where(members.c.id == member)).one()
    return Friend(member, row.name, row.name_key, row.avatar, has_hosted=False, counted_as=member)


def season_of(connection: Connection, group: int, number: int) -> Season:
    played = [
        (evening, lines)
        for evening in evenings.of_season(connection, group, number)
        if evening.ended_at and (lines := _lines(connection, evening, []))
    ]
    players = {line.player.id: line.player for _, lines in played for line in lines}
    nights = [{line.player.id: line.result for line in lines} for _, lines in played]
    standings = [
        Standing(
            player,
            sum(member in night for night in nights),
            list(accumulate((night.get(member, 0) for night in nights), initial=0)),
        )
        for member, player in players.items()
    ]
    standings.sort(key=lambda standing: (-standing.total, standing.player.id))
    return Season(number, played, standings)
