"""The way into a cash game. Handlers check first, and then change it only by recording events."""

from collections.abc import Callable
from typing import Any

from floorman.games import commands, machine, playing
from floorman.games.cash import (
    barring,
    breaking,
    buy_ins,
    floor,
    hands,
    moves,
    seats,
    upkeep,
    votes,
    waiting,
)
from floorman.games.cash.events import TermsSet
from floorman.games.cash.state import CashGame, CashTable
from floorman.games.commands import Command
from floorman.games.events import HostSet
from floorman.games.machine import Step
from floorman.games.terms import Terms
from floorman.games.votes import veto, vote
from floorman.refusal import Refusal


def _open(game: CashGame, command: machine.Open, step: Step) -> None:
    assert isinstance(command.terms, Terms)
    command.terms.check()
    game.stake.record(TermsSet(1, command.terms))
    if command.host:
        game.stake.record(HostSet(command.host))


# These concern the whole game, whichever of its tables they are sent to.
_FOR_GAME: dict[type, Callable[[CashGame, Any, Step], None]] = {
    machine.Open: _open,
    machine.Arrive: breaking.arrive,
    machine.Enforce: barring.enforce,
    machine.Republish: floor.republish,
    commands.JoinList: waiting.join_list,
    commands.LeaveList: waiting.leave_list,
    commands.Change: floor.change,
    commands.CloseGame: breaking.close_game,
}
_FOR_STAKE: dict[type, Callable[[CashGame, Any, Step], None]] = {
    machine.Wake: lambda game, _, step: waiting.sweep(game, step),
    machine.Resume: lambda game, _, step: upkeep.resume_stake(game),
    machine.Restored: lambda game, _, step: upkeep.sit_all_out(game, step),
    machine.Nudge: lambda *_: None,
}
_FOR_TABLE: dict[type, Callable[[CashGame, CashTable, Any, Step], None]] = {
    machine.Wake: lambda game, table, _, step: upkeep.wake(game, table, step),
    machine.Resume: lambda game, table, _, step: upkeep.resume(game, table, step),
    machine.Nudge: lambda *_: None,
    machine.Presence: seats.presence,
    commands.Act: playing.act,
    commands.Draw: playing.draw,
    commands.ChooseGame: lambda game, *rest: playing.choose_game(game.terms, *rest),
    commands.Show: playing.show,
    commands.RunTwice: playing.run_twice,
    commands.Rabbit: playing.rabbit,
    commands.Sit: buy_ins.sit,
    commands.TopUp: buy_ins.top_up,
    commands.SitOut: playing.sit_out,
    commands.SitIn: seats.sit_in,
    commands.Leave: seats.leave,
    commands.Prefer: seats.prefer,
    commands.AskSeat: moves.ask_seat,
    commands.AskSwap: moves.ask_swap,
    commands.AskTable: moves.ask_table,
    commands.Withdraw: moves.withdraw,
    commands.Propose: votes.propose,
    commands.Vote: vote,
    commands.Veto: veto,
    commands.Fine: votes.fine,
    commands.Answer: floor.answer,
    commands.Pause: floor.pause,
    commands.Remove: floor.remove,
    commands.HandOver: floor.hand_over,
    commands.BombPot: floor.bomb_pot,
    commands.Penalise: floor.penalise,
    commands.Mute: playing.mute,
    commands.VoidHand: playing.void_hand,
    commands.BreakTable: breaking.break_table,
}


def decide(game: CashGame, table_no: int, command: Command, step: Step) -> None:
    """Afterwards `game.touched` names every part that may have new events in its journal."""
    kind = type(command)
    if handler := _FOR_GAME.get(kind) or (None if table_no else _FOR_STAKE.get(kind)):
        handler(game, command, step)
        upkeep.follow_through(game, step)
        return

    if kind not in _FOR_TABLE:
        raise Refusal("illegal", "That is not for a cash game.")
    playing.check_table(game, table_no, command)
    table = game.tables[table_no]
    was_over = table.deal is not None and table.deal.hand.over
    game.touched.add(table_no)
    _FOR_TABLE[kind](game, table, command, step)
    if table.deal and table.deal.hand.over and not was_over:
        hands.hand_ended(game, table, step)
    # An action inside a hand frees no seat and moves no money.
    if kind is not commands.Act:
        upkeep.follow_through(game, step)
