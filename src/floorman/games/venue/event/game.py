"""The way into a live tournament."""

from collections.abc import Callable
from typing import Any

from floorman.games import machine
from floorman.games.commands import Command
from floorman.games.events import Frozen
from floorman.games.machine import Step
from floorman.games.venue.base import VenueCommand, VenueGame
from floorman.games.venue.event import commands, direction, floor, till
from floorman.games.venue.event.state import Desk
from floorman.games.venue.event.turn import Turn
from floorman.refusal import Refusal
from floorman.rules.settings import HouseRules
from floorman.tournament.plan import Plan
from floorman.tournament.state import Director, Form
from floorman.venue import facts
from floorman.venue.hall import Rivals, no_rivals
from floorman.venue.proposals import Proposal, proposals
from floorman.venue.reckoning import reckon
from floorman.venue.standing import Standing

_HANDLERS: dict[type, Callable[[Turn, Any], None]] = {
    machine.Wake: lambda *_: None,
    machine.Resume: lambda *_: None,
    machine.Report: till.take_report,
    commands.Enter: till.enter,
    commands.BuyChips: till.buy_chips,
    commands.Pay: till.pay,
    commands.TakeBack: till.take_back,
    commands.WriteOff: till.write_off,
    commands.CloseBooks: till.close_books,
    commands.KnockOut: floor.knock_out,
    commands.MovePlayers: floor.move_players,
    commands.Redraw: floor.redraw,
    commands.SetBreakOrder: floor.set_break_order,
    commands.PutInPlay: floor.put_in_play,
    commands.SetHandForHand: floor.set_hand_for_hand,
    commands.FinishHand: floor.finish_hand,
    commands.NextHand: floor.next_hand,
    commands.Penalise: floor.penalise,
    commands.MissHands: floor.miss_hands,
    commands.Disqualify: floor.disqualify,
    commands.ChangeChips: floor.change_chips,
    commands.WithdrawChip: floor.withdraw_chip,
    commands.Replan: direction.replan,
    commands.Start: direction.start,
    commands.CloseRegistration: lambda turn, _: turn.log(facts.RegistrationClosed()),
    commands.SetClock: direction.set_clock,
    commands.Announce: lambda turn, command: turn.log(facts.Message(command.text.strip())),
    commands.Withdraw: direction.withdraw,
    commands.Identify: direction.identify,
    commands.CallLastHands: direction.call_last_hands,
    commands.Count: direction.count,
    commands.EndDay: direction.end_day,
    commands.SetPrizes: direction.set_prizes,
    commands.MakeDeal: direction.make_deal,
    commands.Cancel: direction.cancel,
    commands.Undo: direction.undo,
}


class LiveEvent(VenueGame[Desk]):
    def __init__(self, game_id: int) -> None:
        super().__init__(game_id, Desk(number=0))

    def adopt_head(self, head: Desk) -> None:
        super().adopt_head(head)
        self._reckoned: tuple[int, Standing] | None = None

    @property
    def standing(self) -> Standing:
        """For reading only: it is kept up to date step by step."""
        desk = self.head
        if self._reckoned is None or self._reckoned[0] != desk.revision:
            assert desk.first is not None
            self._reckoned = desk.revision, reckon(desk.first, desk.log)
        return self._reckoned[1]

    @property
    def director(self) -> Director:
        return self.standing.director

    @property
    def plan(self) -> Plan:
        return self.standing.plan

    @property
    def rules(self) -> HouseRules:
        return self.plan.rules

    @property
    def lot(self) -> bytes:
        """For `venue.proposals`. It changes once seats have."""
        return self.head.lot + self.standing.seatings.to_bytes(4)

    def proposals(self, rivals: Rivals = no_rivals) -> list[Proposal]:
        return proposals(self.standing, self.lot, rivals)

    def line_of(self, slip: str) -> facts.Line | None:
        """The first step that the command with this slip made."""
        return next((line for line in self.head.log if slip and line.slip == slip), None)

    def fact_undone_by(self, command: Command) -> facts.Fact | None:
        log = self.head.log
        if isinstance(command, commands.Undo) and 1 <= command.step <= len(log):
            return log[command.step - 1].fact
        return None

    def charge_for(self, command: Command) -> tuple[int, int, Form] | None:
        if isinstance(command, commands.Enter | commands.BuyChips | commands.TakeBack):
            return command.member, command.amount, command.form
        fact = self.fact_undone_by(command)
        return (fact.member, fact.amount, fact.form) if isinstance(fact, facts.Payout) else None

    def decide(self, command: Command, step: Step) -> None:
        # So that a fault half-way throws the standing away with the head.
        self.touched.add(0)
        slip = command.slip if isinstance(command, VenueCommand) else ""
        turn = Turn(self, lambda: self.standing, step, slip)
        if isinstance(command, machine.Open):
            direction.open_event(turn, command)
            return
        if type(command) not in _HANDLERS:
            raise Refusal("illegal", "That is not for a live tournament.")
        if self.line_of(slip):
            raise Refusal("repeated", "That was done already.")
        was_past = direction.is_past_registration(turn)
        _HANDLERS[type(command)](turn, command)
        if not self.head.closed:
            direction.keep_registration(turn, was_past)
        if self.head.frozen:
            self.head.record(Frozen(False))
