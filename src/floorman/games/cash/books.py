"""The money that follows from events. The room posts it, and the audit works it out again."""

from floorman.games.cash.events import Arrived, BoughtIn, Carried, CashedOut
from floorman.games.commands import Command, Sit, TopUp
from floorman.hand.events import Raked
from floorman.journal import Event
from floorman.money.transfers import (
    RAKE,
    Book,
    Transfer,
    hold_account,
    is_tab,
    member_account,
    table_account,
    transit_account,
)

MOVES_MONEY = frozenset({BoughtIn, CashedOut, Carried, Arrived, Raked})


def to_hold(book: Book, command: Command) -> int:
    """What must be reserved before the game hears this command. A tab needs no reserve."""
    return command.amount if isinstance(command, Sit | TopUp) and not is_tab(book) else 0


def transfer_of(book: Book, game: int, table: int, event: Event) -> Transfer | None:
    here = table_account(game, table)
    match event:
        case BoughtIn(_, member, amount):
            purse = member_account(member) if is_tab(book) else hold_account(game, member)
            return Transfer(book, purse, here, amount, "buy_in")
        case CashedOut(member, amount):
            return Transfer(book, here, member_account(member), amount, "cash_out")
        case Raked(by_player):
            return Transfer(book, here, RAKE, sum(by_player), "rake")
        case Carried(_, amount, to_game, to_table):
            there = table_account(to_game, to_table) if to_table else transit_account(to_game)
            return Transfer(book, here, there, amount, "move")
        case Arrived(member, amount) if not table:
            return Transfer(book, transit_account(game), member_account(member), amount, "cash_out")
        case Arrived(_, amount):
            return Transfer(book, transit_account(game), here, amount, "move")
    return None
