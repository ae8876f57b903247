"""What staff and a home game's host may do. Everyone at the table is told of each step."""

from msgspec.structs import replace

from floorman.games.cash import buy_ins, hands, moves, seats
from floorman.games.cash.events import BombPotDue, Paused, Removed, Requested, TermsSet
from floorman.games.cash.state import CashGame, CashTable
from floorman.games.commands import (
    Answer,
    BombPot,
    Change,
    Changes,
    HandOver,
    Pause,
    Penalise,
    Remove,
)
from floorman.games.events import Announced, HostSet
from floorman.games.machine import Republish, Step
from floorman.games.playing import named_seat
from floorman.games.terms import Terms
from floorman.games.votes import check_home_game
from floorman.refusal import Refusal
from floorman.rules.editions import following
from floorman.table.events import GettingUp, PenaltySet


def answer(game: CashGame, table: CashTable, command: Answer, step: Step) -> None:
    request = table.requests.get(command.request)
    if request is None or not request.needs_floor:
        raise Refusal("stale", "That request is no longer waiting for an answer.")
    member, amount = request.member, request.amount
    told = Announced(
        "approved" if command.approve else "declined", step.actor.member, member, amount
    )
    if not command.approve:
        table.record(told)
        seats.end_request(game, table, request)
    elif command.draw:
        moves.draw_to_move(game, table, request, step)
    elif request.kind == "sit":
        buy_ins.check_sitting(game, table, member, amount, step)
        table.record(told)
        buy_ins.sit_down(game, table, member, request.seat, amount, step.now)
        if member in game.stake.removed:
            game.stake.record(Removed(member, False))
    elif request.kind == "top_up":
        number = named_seat(table, member)
        buy_ins.check_top_up(game, table.seat(number), amount)
        table.record(told)
        buy_ins.buy_chips(game, table, number, amount)
    else:
        table.record(told)
        table.record(Requested(replace(request, needs_floor=False)))


def pause(game: CashGame, table: CashTable, command: Pause, step: Step) -> None:
    if table.paused == command.paused:
        raise Refusal("stale", f"The table is {'paused' if table.paused else 'running'} already.")
    table.record(Paused(command.paused))
    table.record(Announced("pause" if command.paused else "resume", step.actor.member))


def change(game: CashGame, command: Change, step: Step) -> None:
    change_terms(game, command.changes, step.actor.member)


def changed_terms(game: CashGame, changes: Changes) -> Terms:
    terms = game.terms.changed(changes)
    if game.host and terms.max_tables > 1:
        raise Refusal("illegal", "A home game has one table.")
    return terms


def change_terms(game: CashGame, changes: Changes, by: int) -> None:
    """A hand in play keeps the terms it was dealt under, and seated stacks stay (CSH-11)."""
    game.stake.record(TermsSet(game.stake.terms_version + 1, changed_terms(game, changes)))
    for number in sorted(game.open_tables):
        game.tables[number].record(Announced("change", by, changes=changes))


def republish(game: CashGame, command: Republish, step: Step) -> None:
    """Like any change of terms, it applies from each table's next hand."""
    terms = replace(game.terms, rules=following(game.terms.rules, command.old, command.new))
    if terms != game.terms:
        game.stake.record(TermsSet(game.stake.terms_version + 1, terms))


def remove(game: CashGame, table: CashTable, command: Remove, step: Step) -> None:
    number = named_seat(table, command.member)
    table.record(Announced("removed", step.actor.member, command.member))
    if game.host:
        game.stake.record(Removed(command.member, True))
    # They play their hand out: the floor may be in it, and must not win by removing them.
    table.record(GettingUp(number, "removed"))


def hand_over(game: CashGame, table: CashTable, command: HandOver, step: Step) -> None:
    check_home_game(game)
    named_seat(table, command.member)
    game.stake.record(HostSet(command.member))
    table.record(Announced("host", step.actor.member, command.member))


def bomb_pot(game: CashGame, table: CashTable, command: BombPot, step: Step) -> None:
    if table.bomb_pot_due:
        raise Refusal("stale", "The next hand is a bomb pot already.")
    if not hands.has_flop_next(game, table):
        raise Refusal("illegal", "A bomb pot needs a game with a flop.")
    table.record(BombPotDue(True))
    table.record(Announced("bomb_pot", step.actor.member))


def penalise(game: CashGame, table: CashTable, command: Penalise, step: Step) -> None:
    """Blinds that pass meanwhile are owed like any others (CSH-26)."""
    table.record(PenaltySet(named_seat(table, command.member), command.hands))
    table.record(Announced("penalty", step.actor.member, command.member, command.hands))
