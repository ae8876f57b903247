"""The money that follows from events. The room posts it, and the audit works it out again."""

from floorman.games.cash.events import Arrived, BoughtIn, Carried, CashedOut
from floorman.games.commands import Buy, Command, Register, Sit, TopUp
from floorman.games.game import AnyGame
from floorman.games.venue.base import Booked, VenueGame
from floorman.hand.events import Raked
from floorman.journal import Event
from floorman.money.transfers import (
    FEES,
    OUTSIDE,
    OVERLAY,
    RAKE,
    Book,
    Reason,
    Transfer,
    hold_account,
    is_tab,
    member_account,
    pool_account,
    purse_for,
    reserved_in,
    table_account,
    transit_account,
)
from floorman.tournament.events import (
    FeesTaken,
    OverlayPaid,
    PaidIn,
    PaidOut,
    PoolReceived,
    PoolSent,
)
from floorman.tournament.state import Director

_AT_TABLES = (BoughtIn, CashedOut, Carried, Arrived, Raked)
_IN_POOLS = (PaidIn, PaidOut, OverlayPaid, FeesTaken, PoolSent, PoolReceived)
MOVES_MONEY = frozenset((*_AT_TABLES, *_IN_POOLS, Booked))

_Movement = tuple[str, str, int, Reason]


def hold_for(game: AnyGame, member: int, command: Command) -> Transfer | None:
    """What must be reserved before the game hears this command. A tab needs no reserve."""
    if isinstance(game, VenueGame):
        return game.hold_for(command)
    if not isinstance(command, (Sit, TopUp, Register, Buy)) or is_tab(game.book):
        return None
    purse, amount = member_account(member), 0
    if isinstance(command, Sit | TopUp):
        amount = command.amount
    elif isinstance(game.head, Director) and isinstance(command, Register):
        amount = game.head.plan.price
        purse = purse_for(member, amount, command.pay)
    elif isinstance(game.head, Director) and isinstance(command, Buy):
        extra = getattr(game.head.plan, command.extra)
        amount = extra.price if extra else 0
    if not amount:
        return None
    return Transfer(game.book, purse, hold_account(game.id, purse), amount, "hold")


def transfer_of(book: Book, game: int, table: int, event: Event) -> Transfer | None:
    if type(event) is Booked:
        return event.transfer(book, game)
    moved = _at_table(book, game, table, event) or _in_pool(book, game, event)
    return Transfer(book, *moved) if moved and moved[2] else None


def _at_table(book: Book, game: int, table: int, event: Event) -> _Movement | None:
    here = table_account(game, table)
    match event:
        case BoughtIn(_, member, amount):
            return reserved_in(book, game, member_account(member)), here, amount, "buy_in"
        case CashedOut(member, amount):
            return here, member_account(member), amount, "cash_out"
        case Raked(by_player):
            return here, RAKE, sum(by_player), "rake"
        case Carried(_, amount, to_game, to_table):
            there = table_account(to_game, to_table) if to_table else transit_account(to_game)
            return here, there, amount, "move"
        case Arrived(member, amount) if not table:
            return transit_account(game), member_account(member), amount, "cash_out"
        case Arrived(_, amount):
            return transit_account(game), here, amount, "move"
    return None


def _in_pool(book: Book, game: int, event: Event) -> _Movement | None:
    pool = pool_account(game)
    match event:
        case PaidIn(member, paid):
            purse = reserved_in(book, game, purse_for(member, paid.amount, paid.form))
            return OUTSIDE if paid.form == "cash" else purse, pool, paid.amount, paid.purchase
        case PaidOut(member, amount, form, why):
            return pool, purse_for(member, amount, form), amount, why
        case OverlayPaid(amount):
            return OVERLAY, pool, amount, "overlay"
        case FeesTaken(amount):
            return pool, FEES, amount, "fee"
        case PoolSent(final, amount):
            return pool, transit_account(final), amount, "move"
        case PoolReceived(amount):
            return transit_account(game), pool, amount, "move"
    return None
