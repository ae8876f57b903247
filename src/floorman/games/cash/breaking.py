"""Breaking a table and closing a game, and where their players go (CSH-12, CSH-13, CSH-22)."""

from floorman.games.cash import moves, seats, waiting
from floorman.games.cash.events import (
    Arrived,
    Breaking,
    CallEnded,
    Carried,
    GameClosing,
    Listed,
    TableClosed,
    Unlisted,
)
from floorman.games.cash.state import CashGame, CashTable
from floorman.games.commands import BreakTable, CloseGame
from floorman.games.events import Announced
from floorman.games.machine import Arrive, Step
from floorman.games.playing import named_seat
from floorman.games.terms import Terms
from floorman.refusal import Refusal
from floorman.seating.rights import Displaced, draw_for_seats
from floorman.table.blinds import debt_at_another_table
from floorman.table.state import OWES_BLINDS


def break_table(game: CashGame, table: CashTable, command: BreakTable, step: Step) -> None:
    if table.breaking:
        raise Refusal("illegal", "This table is closing already.")
    if len(game.open_tables) < 2:
        raise Refusal("illegal", "This is the game's only table. Close the game instead.")
    _start_breaking(table, command.refused_to_post, step)


def close_game(game: CashGame, command: CloseGame, step: Step) -> None:
    if game.stake.closing:
        raise Refusal("illegal", "This game is closing already.")
    if command.move_to is not None:
        other = None if command.move_to == game.id else step.room.terms_of(command.move_to)
        if not isinstance(other, Terms) or not _can_take(other, game.terms):
            raise Refusal(
                "illegal",
                "Players can move only to an open, public game of the same kind and chips, "
                "at the same or lower stakes (CSH-12), and with no higher age limit.",
            )
    game.stake.record(GameClosing(command.move_to))
    for member in game.stake.waiting.copy():
        game.stake.record(Unlisted(member))
    for number in sorted(game.open_tables):
        _start_breaking(game.tables[number], None, step)


def _can_take(other: Terms, closing: Terms) -> bool:
    return (
        (other.book, other.variant, other.limit) == (closing.book, closing.variant, closing.limit)
        and other.big_blind <= closing.big_blind
        and closing.unit % other.unit == 0
        and other.rules.members.minimum_age <= closing.rules.members.minimum_age
        and not other.private
    )


def _start_breaking(table: CashTable, refused_to_post: int | None, step: Step) -> None:
    table.record(Breaking(refused_to_post))
    table.record(Announced("closing", step.actor.member))


def disperse(game: CashGame, table: CashTable, step: Step) -> None:
    """The last hand is over: find everyone a seat, or give them their chips, and close."""
    others_wait = bool(game.stake.waiting)
    for number, seat in table.taken():
        if not seat.stack or (others_wait and seat.away_since is not None):
            seats.cash_out(game, table, number, "away" if seat.stack else "closed", step.now)
    unseated = list(table.calls)
    if not game.stake.closing:
        unseated = _move_within_stake(game, table, step) + unseated
    elif game.stake.move_to is not None:
        _send_to_game(game, table, game.stake.move_to, step)
    for number, _ in table.taken():
        seats.cash_out(game, table, number, "closed", step.now)

    for member in list(table.calls):
        table.record(CallEnded(member))
    for member in reversed(unseated) if not game.stake.closing else ():
        seats.leave_the_list(game, member)
        game.stake.record(Listed(member, 0))
    close_table(game, table)


def close_table(game: CashGame, table: CashTable) -> None:
    for other in [table, *(game.tables[number] for number in sorted(game.with_movers))]:
        for request in list(other.requests.values()):
            bound_here = request.kind == "table" and table.number in (
                request.table,
                request.granted,
            )
            if other is table or bound_here:
                seats.end_request(game, other, request)
    table.record(TableClosed())
    game.index(table)


def _move_within_stake(game: CashGame, table: CashTable, step: Step) -> list[int]:
    """Gives those who drew for a seat and lost: they go to the top of the list."""
    players = [
        Displaced(seat.member, seat.away_since is not None, seat.debt in OWES_BLINDS)
        for _, seat in table.taken()
    ]
    free = sum(game.tables[number].room() for number in game.with_room)
    rules = game.terms.rules.cash
    winners, losers = draw_for_seats(players, free, table.refused_to_post, rules, step.entropy)
    for member in winners:
        if target := waiting.table_for(game, member, step):
            moves.carry(game, table, named_seat(table, member), target, "moved", step.now)
        elif step.room.bars.concern(member):
            losers.insert(0, member)
    return losers


def _send_to_game(game: CashGame, table: CashTable, other: int, step: Step) -> None:
    for number, seat in table.taken():
        seats.vacate(game, table, number, "moved")
        table.record(Carried(seat.member, seat.stack, other, 0))
        debt = debt_at_another_table(seat.debt, "moved", game.terms.rules.cash)
        absent = seat.away_since is not None
        letter = Arrive(seat.member, seat.stack, debt, absent, (game.id, table.number))
        step.letters.append((other, letter))


def arrive(game: CashGame, command: Arrive, step: Step) -> None:
    """A letter is never refused: with no seat to be had, the stack goes back to its owner."""
    member = command.member
    table = waiting.find_or_open_table(game, member, step)
    if table is None:
        game.stake.record(Arrived(member, command.stack, command.left))
        return
    seat = seats.newcomer(game, member, command.stack, step.now, command.debt)
    seat.away_since = step.now if command.absent else None
    seats.take_seat(game, table, table.free_seats()[0], seat)
    table.record(Arrived(member, command.stack, command.left))
