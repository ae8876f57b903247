"""A home game's votes (TRN-31) and fines (FPL-12)."""

from typing import Literal

from msgspec.structs import asdict, replace

from floorman.games.cash import floor
from floorman.games.cash.events import FinesOwed, LeftUnserved, Polled, PollEnded
from floorman.games.cash.state import CashGame, CashTable, Poll, Sanctions
from floorman.games.commands import Changes, Fine, Propose, Veto, Vote
from floorman.games.events import Announced
from floorman.games.machine import Step
from floorman.games.playing import named_seat
from floorman.money.division import apportion
from floorman.refusal import Refusal
from floorman.table import play
from floorman.table.events import CustomsChanged, StackSet

VOTE_MS = 60_000
FOR_ONE_HAND = frozenset({"run_twice", "chop", "rabbit_hunting"})


def propose(game: CashGame, table: CashTable, command: Propose, step: Step) -> None:
    floor.check_home_game(game)
    floor.changed_terms(game, command.changes)
    voters = [seat.member for _, seat in table.taken()]
    if command.scope == "hand":
        if table.deal is None or table.deal.hand.over:
            raise Refusal("stale", "No hand is in play.")
        if not _given(command.changes).keys() <= FOR_ONE_HAND:
            raise Refusal(
                "illegal",
                "For one hand, only running it twice, chopping and the rabbit can change.",
            )
        voters = [table.deal.members[player] for player in table.deal.hand.live]
    if step.actor.member not in (*voters, game.host):
        raise Refusal("forbidden", "Only those who would vote on a change may propose it.")
    _open_poll(game, table, command.scope, step.actor.member, voters, command.changes, step)


def fine(game: CashGame, table: CashTable, command: Fine, step: Step) -> None:
    floor.check_home_game(game)
    number = named_seat(table, command.member)
    if command.offence == "manners":
        voters = [seat.member for other, seat in table.taken() if other != number]
        _open_poll(game, table, "fine", command.member, voters, None, step)
        return
    seat, amount = table.seat(number), game.terms.big_blind
    table.record(FinesOwed(number, seat.fine_to_pot, seat.fine_to_each + amount))
    table.record(Announced("fine", step.actor.member, seat.member, amount, "abuse"))


def pay_fine_to_each(game: CashGame, table: CashTable, number: int) -> None:
    """Between hands, as far as the stack goes."""
    payer, unit = table.seat(number), game.terms.unit
    others = [other for other, _ in table.taken() if other != number]
    chips = min(payer.stack, payer.fine_to_each * len(others)) // unit
    for other, share in zip(others, apportion(chips, [1] * len(others)), strict=True):
        seat = table.seat(other)
        table.record(StackSet(other, seat.stack + share * unit, seat.arriving))
    table.record(StackSet(number, payer.stack - chips * unit, payer.arriving))
    table.record(FinesOwed(number, payer.fine_to_pot, 0))


def _open_poll(
    game: CashGame,
    table: CashTable,
    kind: Literal["hand", "game", "fine"],
    member: int,
    voters: list[int],
    changes: Changes | None,
    step: Step,
) -> None:
    if table.poll:
        raise Refusal("stale", "Another vote is open.")
    # The host always has a say, so that a quick vote cannot outrun the veto.
    asked = tuple(m for m in dict.fromkeys([*voters, game.host]) if m != step.actor.member)
    poll = Poll(table.last_id + 1, kind, member, asked, step.now + VOTE_MS, changes)
    table.record(Polled(poll, opened=True))


def _poll_named(table: CashTable, poll_id: int) -> Poll:
    if table.poll is None or table.poll.id != poll_id:
        raise Refusal("stale", "That vote is over.")
    return table.poll


def vote(game: CashGame, table: CashTable, command: Vote, step: Step) -> None:
    poll, member = _poll_named(table, command.vote), step.actor.member
    if member not in poll.waiting_for:
        raise Refusal("illegal", "This vote is not waiting for you.")
    if command.agree:
        rest = tuple(other for other in poll.waiting_for if other != member)
        table.record(Polled(replace(poll, waiting_for=rest)))
    else:
        table.record(PollEnded(poll, "failed"))


def veto(game: CashGame, table: CashTable, command: Veto, step: Step) -> None:
    table.record(PollEnded(_poll_named(table, command.vote), "vetoed"))


def count_votes(game: CashGame, table: CashTable, poll: Poll, now: int) -> None:
    """End the vote if all have agreed, or if it has lapsed. Those who have left are not asked."""
    moot = poll.kind == "hand" and table.deal is None
    if moot or now >= poll.ends_at:
        table.record(PollEnded(poll, "failed"))
    elif not any(m == game.host or table.seat_of(m) is not None for m in poll.waiting_for):
        _carry_vote(game, table, poll, now)


def _carry_vote(game: CashGame, table: CashTable, poll: Poll, now: int) -> None:
    try:
        if poll.changes:
            floor.changed_terms(game, poll.changes)
    except Refusal:
        # The terms have changed since, and this change no longer fits them.
        table.record(PollEnded(poll, "failed"))
        return
    table.record(PollEnded(poll, "passed"))
    if poll.changes is None:
        number, amount = table.seat_of(poll.member), game.terms.big_blind
        if number is None:
            game.stake.record(LeftUnserved(poll.member, Sanctions(fine_to_pot=amount)))
        else:
            seat = table.seat(number)
            table.record(FinesOwed(number, seat.fine_to_pot + amount, seat.fine_to_each))
        table.record(Announced("fine", game.host, poll.member, amount, "manners"))
    elif poll.kind == "game":
        floor.change_terms(game, poll.changes, poll.member)
    else:
        customs = replace(table.dealt().customs, **_given(poll.changes))
        if poll.changes.chop:
            customs = replace(customs, chop_agreed=True)
        table.record(CustomsChanged(customs))
        play.chop_if_agreed(table, now)


def _given(changes: Changes) -> dict[str, object]:
    return {name: value for name, value in asdict(changes).items() if value is not None}
