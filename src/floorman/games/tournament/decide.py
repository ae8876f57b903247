"""The way into a tournament. Handlers check first, and then change it only by recording events."""

from collections.abc import Callable
from typing import Any

from floorman.games import commands, machine, playing
from floorman.games.commands import Command
from floorman.games.machine import Step
from floorman.games.tournament import (
    barring,
    floor,
    hands,
    outages,
    requests,
    stages,
    upkeep,
    votes,
)
from floorman.games.tournament.state import TournamentGame, TournamentTable
from floorman.games.votes import veto, vote
from floorman.refusal import Refusal
from floorman.table import play


def _resume_table(game: TournamentGame, table: TournamentTable, _: Any, step: Step) -> None:
    playing.void_if_cut(table, step.now)
    play.restart_clock(table, step.now)


# These concern the whole tournament, whichever of its tables they are sent to.
_FOR_GAME: dict[type, Callable[[TournamentGame, Any, Step], None]] = {
    machine.Open: stages.open_tournament,
    machine.Report: stages.take_report,
    machine.Nudge: lambda *_: None,
    machine.Enforce: barring.enforce,
    commands.Register: requests.register,
    commands.Unregister: requests.unregister,
    commands.OfferDeal: requests.offer_deal,
    commands.AnswerDeal: requests.answer_deal,
    commands.Start: floor.start,
    commands.EnterForCash: floor.enter_for_cash,
    commands.NeedsSeat: floor.needs_seat,
    commands.Pause: floor.pause,
    commands.Amend: floor.amend,
    commands.SetPrizes: floor.set_prizes,
    commands.SetBreakOrder: floor.set_break_order,
    commands.TakeBreak: floor.take_break,
    commands.Disqualify: floor.disqualify,
    commands.Cancel: floor.cancel,
}
_FOR_DIRECTOR: dict[type, Callable[[TournamentGame, Any, Step], None]] = {
    machine.Wake: lambda game, _, step: upkeep.wake_director(game, step),
    machine.Resume: outages.resume,
    machine.Restored: lambda game, _, step: outages.wait_for_the_floor(game, step),
}
_FOR_TABLE: dict[type, Callable[[TournamentGame, TournamentTable, Any, Step], None]] = {
    machine.Wake: lambda game, table, _, step: upkeep.wake_table(game, table, step),
    machine.Resume: _resume_table,
    machine.Presence: outages.presence,
    commands.Act: playing.act,
    commands.Draw: playing.draw,
    commands.ChooseGame: lambda game, *rest: playing.choose_game(game.plan, *rest),
    commands.Show: playing.show,
    commands.RunTwice: playing.run_twice,
    commands.Rabbit: playing.rabbit,
    commands.Propose: votes.propose,
    commands.Vote: vote,
    commands.Veto: veto,
    commands.Fine: votes.fine,
    commands.SitOut: playing.sit_out,
    commands.SitIn: requests.sit_in,
    commands.Buy: requests.buy,
    commands.Leave: requests.decline_rebuy,
    commands.Mute: playing.mute,
    commands.VoidHand: playing.void_hand,
}
_PLAYING = (commands.Act, commands.Draw, commands.SitIn)


def decide(game: TournamentGame, table_no: int, command: Command, step: Step) -> None:
    kind = type(command)
    if handler := _FOR_GAME.get(kind) or (None if table_no else _FOR_DIRECTOR.get(kind)):
        handler(game, command, step)
        upkeep.follow_through(game, step)
        return
    if kind not in _FOR_TABLE:
        raise Refusal("illegal", "That is not for a tournament.")
    playing.check_table(game, table_no, command)
    if kind in _PLAYING and step.room.bars.concern(step.actor.member):
        barring.check_may_play(game, step.actor.member, step)
    table = game.tables[table_no]
    was_in_play, hands_before = table.in_play, table.hands
    game.touched.add(table_no)
    _FOR_TABLE[kind](game, table, command, step)
    in_play = table.in_play
    if table.deal and not in_play and (was_in_play or table.hands > hands_before):
        hands.hand_ended(game, table, step)
    # While a hand goes on with its clock running, nothing changes for the other tables.
    goes_on = in_play and table.clock and not game.director.holds
    if goes_on and kind is commands.Act:
        return
    if goes_on and kind is machine.Wake and not game.director.hand_for_hand:
        game.index(table)
    else:
        upkeep.follow_through(game, step)
