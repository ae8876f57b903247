"""Votes (TRN-31) and fines (FPL-12) at a home game's cash table."""

from floorman.games import votes
from floorman.games.cash import floor
from floorman.games.cash.events import LeftUnserved
from floorman.games.cash.state import CashGame, CashTable, Sanctions
from floorman.games.commands import Fine, Propose
from floorman.games.machine import Step
from floorman.games.polls import Poll
from floorman.refusal import Refusal


def propose(game: CashGame, table: CashTable, command: Propose, step: Step) -> None:
    votes.check_home_game(game)
    floor.changed_terms(game, command.changes)
    votes.propose(game, table, command, step)


def fine(game: CashGame, table: CashTable, command: Fine, step: Step) -> None:
    votes.fine(game, table, command, game.terms.big_blind, step)


def pay_fine_to_each(game: CashGame, table: CashTable, number: int) -> None:
    """As far as the stack goes."""
    seats = [other for other, _ in table.taken()]
    votes.pay_fine_to_each(table, number, seats, table.seat(number).stack, game.terms.unit)


def count_votes(game: CashGame, table: CashTable, poll: Poll, now: int) -> None:
    if votes.has_lapsed(table, poll, now):
        votes.end_poll(game, poll, passed=False)
    elif votes.is_agreed(game, poll):
        _carry_vote(game, table, poll, now)


def _carry_vote(game: CashGame, table: CashTable, poll: Poll, now: int) -> None:
    try:
        if poll.changes:
            floor.changed_terms(game, poll.changes)
    except Refusal:
        # The terms have changed since, and this change no longer fits them.
        votes.end_poll(game, poll, passed=False)
        return
    votes.end_poll(game, poll, passed=True)
    if poll.changes is None:
        amount = game.terms.big_blind
        if table.seat_of(poll.member) is None:
            game.stake.record(LeftUnserved(poll.member, Sanctions(fine_to_pot=amount)))
        votes.fine_into_pot(game, table, poll.member, amount)
    elif poll.kind == "game":
        floor.change_terms(game, poll.changes, poll.member)
    else:
        votes.change_for_this_hand(table, poll.changes, now)
