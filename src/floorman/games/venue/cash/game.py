"""The way into a session of the cash floor."""

from collections.abc import Callable
from typing import Any

from floorman.games import machine
from floorman.games.commands import Command
from floorman.games.events import Frozen
from floorman.games.machine import Step
from floorman.games.venue.base import VenueCommand, VenueGame, WakeSet
from floorman.games.venue.cash import absences, commands, lists, moves, seats, tables, till
from floorman.games.venue.cash.log import LogLine
from floorman.games.venue.cash.session import Session
from floorman.games.venue.cash.state import CardRoom, SessionOpened
from floorman.games.venue.cash.turn import Turn
from floorman.money.transfers import CHIPS_OUT
from floorman.refusal import Refusal
from floorman.tournament.state import Form


def _open(turn: Turn, command: machine.Open) -> None:
    session = command.terms
    assert isinstance(session, Session)
    turn.room.record(SessionOpened(session))
    turn.game.post(CHIPS_OUT, session.carried_in, "move")
    turn.note("opened", amount=session.carried_in)
    for terms in session.stakes:
        lists.offer(turn, terms)


_HANDLERS: dict[type, Callable[[Turn, Any], None]] = {
    machine.Open: _open,
    machine.Wake: lambda turn, _: lists.end_late_calls(turn),
    machine.Resume: lambda turn, _: lists.renew_late_calls(turn),
    commands.OfferStake: lists.offer_stake,
    commands.WithdrawStake: lists.withdraw_stake,
    commands.Join: lists.join,
    commands.Unlist: lists.unlist,
    commands.OpenTable: tables.open_table,
    commands.DrawButton: tables.draw_button,
    commands.BreakTable: tables.break_table,
    commands.Seat: seats.seat,
    commands.Bring: seats.bring,
    commands.Looked: seats.looked,
    commands.ChipsArrived: seats.chips_arrived,
    commands.Leave: seats.leave,
    commands.Owe: seats.owe,
    commands.Ask: moves.ask,
    commands.Approve: moves.approve,
    commands.DropWish: moves.drop_wish,
    commands.DrawToMove: moves.draw_to_move,
    commands.Stay: moves.stay,
    commands.Move: moves.move,
    commands.Away: absences.away,
    commands.Back: absences.back,
    commands.OrbitOver: absences.orbit_over,
    commands.Count: absences.count,
    commands.Countersign: absences.countersign,
    commands.Penalise: absences.penalise,
    commands.Lift: absences.lift,
    commands.Sell: till.sell,
    commands.CashOut: till.cash_out,
    commands.HandBack: till.hand_back,
    commands.CountDrop: till.count_drop,
    commands.Reverse: till.reverse,
    commands.Close: till.close,
}


class CashFloor(VenueGame[CardRoom]):
    def __init__(self, game_id: int) -> None:
        super().__init__(game_id, CardRoom(number=0))

    def lines_of(self, slip: str) -> list[LogLine]:
        """What the command with this slip did, and what followed from it."""
        log = self.head.log
        entry = next((line.entry for line in reversed(log) if slip and line.slip == slip), None)
        return [line for line in log if line.entry == entry]

    def charge_for(self, command: Command) -> tuple[int, int, Form] | None:
        if isinstance(command, commands.Sell):
            return command.member, command.amount, command.form
        if isinstance(command, commands.Reverse):
            line = till.reversible(self.head, command.step)
            if line and line.deed.kind == "cashed":
                return line.deed.member, line.deed.amount, line.deed.form
        return None

    def decide(self, command: Command, step: Step) -> None:
        slip = command.slip if isinstance(command, VenueCommand) else ""
        if type(command) not in _HANDLERS:
            raise Refusal("illegal", "That is not for the cash floor.")
        if slip and self.lines_of(slip):
            raise Refusal("repeated", "That was done already.")
        turn = Turn(self, step, slip)
        _HANDLERS[type(command)](turn, command)
        _follow_through(turn)


def _follow_through(turn: Turn) -> None:
    room = turn.room
    moves.offer_seats(turn)
    moves.grant_table_changes(turn)
    lists.call_players(turn)
    absences.give_orbits(turn)
    next_lapse = min((p.call.until for p in room.patrons.values() if p.call), default=None)
    if next_lapse != room.wake_at:
        room.record(WakeSet(next_lapse))
    if room.frozen:
        room.record(Frozen(False))
