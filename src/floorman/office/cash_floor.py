"""The room's cash floor: one session at a time, and who may do what there."""

from msgspec.structs import replace
from sqlalchemy import Connection, select

from floorman.games.terms import Terms
from floorman.games.venue.base import VenueCommand
from floorman.games.venue.cash import commands, till
from floorman.games.venue.cash.game import CashFloor
from floorman.games.venue.cash.log import Kind, LogLine
from floorman.games.venue.cash.session import Session
from floorman.money.transfers import CHIPS_OUT, MONEY
from floorman.office import access, game_links, sanctions, screens, staff
from floorman.office.cashier import new_slip_id
from floorman.office.live_events import LiveEvents
from floorman.office.live_powers import VENUE_STAFF
from floorman.office.members import Member
from floorman.office.office import Office
from floorman.office.register.entry import bars_to_entry
from floorman.office.roles import Power
from floorman.refusal import Refusal
from floorman.rules.loading import amended
from floorman.rules.settings import HouseRules
from floorman.runtime.live import now_ms
from floorman.store import ledger
from floorman.store.schema import games


def powers_for(command: VenueCommand) -> tuple[Power, ...]:
    if isinstance(command, commands.OfferStake | commands.WithdrawStake):
        return ("manage",)
    if isinstance(command, commands.AtTheCashier):
        return ("cash",)
    if isinstance(command, commands.Close):
        return ("cash", "manage")
    if isinstance(command, commands.Join):
        return ("floor",) if command.first else VENUE_STAFF
    if isinstance(command, commands.Unlist | commands.Countersign):
        return VENUE_STAFF
    return ("floor",)


def _payee(floor: CashFloor, command: VenueCommand) -> int | None:
    """Money to an account leaves the drawer's count right, so nothing would show it."""
    if isinstance(command, commands.Reverse):
        line = till.reversible(floor.head, command.step)
        return line.deed.member if line and line.deed.kind == "sold" else None
    return command.member if isinstance(command, commands.CashOut) else None


def _paid_in_cash(floor: CashFloor, command: VenueCommand) -> int | None:
    """A reversed sale is refunded the way it was paid."""
    if isinstance(command, commands.Reverse):
        line = till.reversible(floor.head, command.step)
        return _payee(floor, command) if line and line.deed.form == "cash" else None
    is_cash = isinstance(command, commands.CashOut) and command.form == "cash"
    return _payee(floor, command) if is_cash else None


def _is_what_was_asked(lines: list[LogLine], by: Member, command: VenueCommand) -> bool:
    if not isinstance(command, commands.Sell | commands.CashOut):
        return all(line.by in (0, by.id) for line in lines)
    kind: Kind = "sold" if isinstance(command, commands.Sell) else "cashed"
    done = ((e.by, e.deed.kind, e.deed.member, e.deed.amount, e.deed.form) for e in lines)
    return (by.id, kind, command.member, command.amount, command.form) in done


def sessions(connection: Connection, most: int) -> list[tuple[int, int]]:
    """The latest first, each with when it opened."""
    latest = select(games.c.id, games.c.opened_at).filter_by(kind="cash_floor")
    rows = connection.execute(latest.order_by(games.c.id.desc()).limit(most))
    return [(row.id, row.opened_at) for row in rows]


def _hand_over_screens(connection: Connection, last: int, new: int) -> None:
    game_links.make_link(connection, new)
    for screen in screens.screens_of(connection, 0):
        if screen.game == last:
            screens.change(connection, screen.id, new, screen.name)


def _under(rules: HouseRules, terms: Terms) -> Terms:
    """A stake keeps its own buy-in limits, and follows the room's rules in all else."""
    cash = terms.rules.cash
    limits = {"cash.min_buy_in_bb": cash.min_buy_in_bb, "cash.max_buy_in_bb": cash.max_buy_in_bb}
    return replace(terms, rules=amended(rules, limits))


class CashSessions:
    def __init__(self, office: Office, live_games: LiveEvents) -> None:
        self._office, self._live_games = office, live_games

    def running(self) -> CashFloor | None:
        venue = self._office.live.room.venue.values()
        return next((game for game in venue if isinstance(game, CashFloor)), None)

    async def session(self, number: int) -> CashFloor:
        game = await self._live_games.game(number)
        if not isinstance(game, CashFloor):
            raise Refusal("not_found", "That is not a session of the cash floor.")
        return game

    async def open(self, by: Member, name: str, *, needs_identity: bool) -> int:
        """It takes over the last session's stakes and screens, and the chips that are out."""
        access.check_power(by, *VENUE_STAFF)
        office, room = self._office, self._office.settings
        async with office.opening_game.turn():
            if self.running():
                raise Refusal("repeated", "A session is open already.")
            # The last one may have closed in the commit in hand.
            await office.live.durable()
            last = await self._last_session()
            stakes = [last.head.stakes[stake] for stake in last.head.lists] if last else []
            session = Session(
                name=name,
                decimals=room.decimals,
                symbol=room.symbol,
                needs_identity=needs_identity,
                stakes=tuple(_under(room.rules, terms) for terms in stakes),
                carried_in=await office.read(ledger.balance, MONEY, CHIPS_OUT),
            )
            number = await office.live.open_game(session, by=by.id, host=0)
        if last:
            await office.write(_hand_over_screens, last.id, number)
        return number

    async def _last_session(self) -> CashFloor | None:
        for number, _ in await self._office.read(sessions, 1):
            return await self.session(number)
        return None

    async def submit(self, by: Member, floor: CashFloor, command: VenueCommand) -> list[LogLine]:
        """Returns once it is durable. Sent again with the same slip, it gives the same lines."""
        access.check_power(by, *powers_for(command))
        command = replace(command, slip=command.slip or new_slip_id())
        is_new = not floor.lines_of(command.slip)
        enters = is_new and isinstance(command, commands.Join | commands.Seat | commands.Sell)
        if isinstance(command, commands.About | commands.Sell | commands.CashOut):
            await self._check_member(floor, command.member, enters)
        if is_new and (payee := _paid_in_cash(floor, command)):
            await self._office.read(sanctions.check_free_of, payee, sanctions.WITHDRAWALS, now_ms())
        if isinstance(command, commands.Count | commands.Countersign) and command.member == by.id:
            raise Refusal("forbidden", "Nobody signs the count of their own chips.")
        if isinstance(command, commands.Lift):
            staff.check_not_about_themself(command.member, by)
        if _payee(floor, command) == by.id and not by.may("own"):
            raise Refusal("forbidden", "Another cashier must pay for your own chips.")
        try:
            await self._live_games.send(by, floor, command)
        except Refusal as refusal:
            # A retry may also be refused for the money that the first try has spent.
            if refusal.code == "unavailable" or not floor.lines_of(command.slip):
                if refusal.reason.startswith("Your balance"):
                    raise Refusal("funds", "Their account does not cover that.") from refusal
                raise
        lines = floor.lines_of(command.slip)
        if not _is_what_was_asked(lines, by, command):
            raise Refusal("stale", "That form was used for something else. Open it afresh.")
        return lines

    async def _check_member(self, floor: CashFloor, member: int, enters: bool) -> None:
        """Whatever bars them from playing, they can always hand their chips in."""
        office = self._office
        found = office.directory.get(member)
        if found is None or found.kind != "member":
            raise Refusal("not_found", "Only a registered member plays here (CSH-25).")
        if enters:
            office.live.room.bars.check(member, floor.id, now_ms())
        if enters and (bars := await self._bars(floor, member)):
            raise Refusal("forbidden", " ".join(bars))

    async def _bars(self, floor: CashFloor, member: int) -> list[str]:
        room = self._office.settings
        return await self._office.read(
            bars_to_entry,
            member,
            room.rules.members,
            needs_identity=floor.head.session.needs_identity,
            today=self._office.today(),
        )
