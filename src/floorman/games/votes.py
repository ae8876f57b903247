"""A home game's votes (TRN-31) and fines (FPL-12), as far as cash and tournaments agree."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from floorman.games.commands import Changes, Fine, Propose, Veto, Vote
from floorman.games.events import Announced, FinesOwed, Polled, PollEnded
from floorman.games.game import AnyGame
from floorman.games.machine import Step
from floorman.games.playing import named_seat
from floorman.games.polls import Poll, PollKind, VotingTable
from floorman.money.division import apportion
from floorman.refusal import Refusal
from floorman.table import play
from floorman.table.events import CustomsChanged, StackSet

VOTE_MS = 60_000
FOR_ONE_HAND = frozenset({"run_twice", "chop", "rabbit_hunting"})


def check_home_game(game: AnyGame) -> None:
    if not game.host:
        raise Refusal("illegal", "That is for home games only.")


def given(changes: Changes) -> dict[str, object]:
    return {name: value for name, value in asdict(changes).items() if value is not None}


def propose(game: AnyGame, table: VotingTable, command: Propose, step: Step) -> None:
    voters = [seat.member for each in _open_tables(game) for _, seat in each.taken()]
    if command.scope == "hand":
        if table.deal is None or table.deal.hand.over:
            raise Refusal("stale", "No hand is in play.")
        if not given(command.changes).keys() <= FOR_ONE_HAND:
            raise Refusal(
                "illegal",
                "For one hand, only running it twice, chopping and the rabbit can change.",
            )
        voters = [table.deal.members[player] for player in table.deal.hand.live]
    if step.actor.member not in (*voters, game.host):
        raise Refusal("forbidden", "Only those who would vote on a change may propose it.")
    _open_poll(game, table, command.scope, step.actor.member, voters, command.changes, step)


def fine(game: AnyGame, table: VotingTable, command: Fine, big_blind: int, step: Step) -> None:
    check_home_game(game)
    number = named_seat(table, command.member)
    if command.offence == "manners":
        voters = [seat.member for other, seat in table.taken() if other != number]
        _open_poll(game, table, "fine", command.member, voters, None, step)
        return
    seat = table.seat(number)
    table.record(FinesOwed(number, seat.fine_to_pot, seat.fine_to_each + big_blind))
    table.record(Announced("fine", step.actor.member, seat.member, big_blind, "abuse"))


def fine_into_pot(game: AnyGame, table: VotingTable, member: int, big_blind: int) -> None:
    if (number := table.seat_of(member)) is not None:
        seat = table.seat(number)
        table.record(FinesOwed(number, seat.fine_to_pot + big_blind, seat.fine_to_each))
    table.record(Announced("fine", game.host, member, big_blind, "manners"))


def pay_fine_to_each(
    table: VotingTable, number: int, among: Sequence[int], most: int, unit: int
) -> None:
    """Between hands."""
    payer, others = table.seat(number), [other for other in among if other != number]
    chips = min(most, payer.fine_to_each * len(others)) // unit
    for other, share in zip(others, apportion(chips, [1] * len(others)), strict=True):
        seat = table.seat(other)
        table.record(StackSet(other, seat.stack + share * unit, seat.arriving))
    table.record(StackSet(number, payer.stack - chips * unit, payer.arriving))
    table.record(FinesOwed(number, payer.fine_to_pot, 0))


def _open_tables(game: AnyGame) -> list[VotingTable]:
    return [game.tables[number] for number in sorted(game.open_tables)]


def _open_poll(
    game: AnyGame,
    table: VotingTable,
    kind: PollKind,
    member: int,
    voters: list[int],
    changes: Changes | None,
    step: Step,
) -> None:
    if current_poll(game):
        raise Refusal("stale", "Another vote is open.")
    # The host always has a say, so that a quick vote cannot outrun the veto.
    asked = tuple(m for m in dict.fromkeys([*voters, game.host]) if m != step.actor.member)
    poll_id = max(each.last_id for each in game.tables.values()) + 1
    poll = Poll(poll_id, kind, member, asked, step.now + VOTE_MS, changes, table.number)
    for each in _open_tables(game):
        each.record(Polled(poll, opened=True))


def current_poll(game: AnyGame) -> Poll | None:
    return next((table.poll for table in _open_tables(game) if table.poll), None)


def _poll_named(table: VotingTable, poll_id: int) -> Poll:
    if table.poll is None or table.poll.id != poll_id:
        raise Refusal("stale", "That vote is over.")
    return table.poll


def _tell(game: AnyGame, event: Polled | PollEnded) -> None:
    for table in _open_tables(game):
        if table.poll:
            table.record(event)


def vote(game: AnyGame, table: VotingTable, command: Vote, step: Step) -> None:
    poll, member = _poll_named(table, command.vote), step.actor.member
    if member not in poll.waiting_for:
        raise Refusal("illegal", "This vote is not waiting for you.")
    rest = tuple(other for other in poll.waiting_for if other != member)
    answered = Polled(replace(poll, waiting_for=rest))
    _tell(game, answered if command.agree else PollEnded(poll, "failed"))


def veto(game: AnyGame, table: VotingTable, command: Veto, step: Step) -> None:
    _tell(game, PollEnded(_poll_named(table, command.vote), "vetoed"))


def end_poll(game: AnyGame, poll: Poll, *, passed: bool) -> None:
    _tell(game, PollEnded(poll, "passed" if passed else "failed"))


def has_lapsed(table: VotingTable, poll: Poll, now: int) -> bool:
    return now >= poll.ends_at or (poll.kind == "hand" and table.deal is None)


def is_agreed(game: AnyGame, poll: Poll) -> bool:
    """Those who have left are not asked."""
    tables = _open_tables(game)
    return not any(
        member == game.host or any(table.seat_of(member) is not None for table in tables)
        for member in poll.waiting_for
    )


def change_for_this_hand(table: VotingTable, changes: Changes, now: int) -> None:
    customs = replace(table.dealt().customs, **given(changes))
    if changes.chop:
        customs = replace(customs, chop_agreed=True)
    table.record(CustomsChanged(customs))
    play.chop_if_agreed(table, now)
