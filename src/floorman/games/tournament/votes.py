"""Votes (TRN-31) and fines (FPL-12) in a home tournament."""

from msgspec.structs import replace

from floorman.games import votes
from floorman.games.commands import Changes, Fine, Propose
from floorman.games.events import Announced
from floorman.games.machine import Step
from floorman.games.tournament import hands
from floorman.games.tournament.state import TournamentGame, TournamentTable
from floorman.refusal import Refusal
from floorman.rules.loading import amended
from floorman.rules.settings import HouseRules
from floorman.tournament.events import Planned

_SECTION_OF = {"turn_seconds": "clock", "time_bank_seconds": "clock", "rabbit_hunting": "hand"}


def _changed_rules(game: TournamentGame, changes: Changes) -> HouseRules:
    given = votes.given(changes)
    if not given.keys() <= _SECTION_OF.keys():
        raise Refusal("illegal", "A tournament can vote on the time to act, and on the rabbit.")
    return amended(game.rules, {f"{_SECTION_OF[name]}.{name}": given[name] for name in given})


def _big_blind(game: TournamentGame) -> int:
    return game.plan.level(game.director.level).big_blind


def propose(game: TournamentGame, table: TournamentTable, command: Propose, step: Step) -> None:
    votes.check_home_game(game)
    if not votes.given(command.changes):
        raise Refusal("malformed", "That changes nothing.")
    if command.scope == "game":
        _changed_rules(game, command.changes)
    votes.propose(game, table, command, step)


def fine(game: TournamentGame, table: TournamentTable, command: Fine, step: Step) -> None:
    votes.fine(game, table, command, _big_blind(game), step)


def pay_fines_to_each(table: TournamentTable) -> None:
    """The offender keeps a last chip: only a hand can knock a player out."""
    ready = table.ready()
    for number in ready if len(ready) > 1 else ():
        if (seat := table.seat(number)).fine_to_each:
            votes.pay_fine_to_each(table, number, ready, seat.stack - 1, 1)


def count_votes(game: TournamentGame, step: Step) -> None:
    poll = votes.current_poll(game)
    if poll is None:
        return
    table = game.tables[poll.table]
    if table.frozen or not table.poll or votes.has_lapsed(table, poll, step.now):
        votes.end_poll(game, poll, passed=False)
    elif votes.is_agreed(game, poll):
        votes.end_poll(game, poll, passed=True)
        if poll.changes is None:
            seated_at = game.table_of(poll.member) or table
            votes.fine_into_pot(game, seated_at, poll.member, _big_blind(game))
        elif poll.kind == "hand":
            _change_hand(game, table, poll.changes, step)
        else:
            _change_game(game, poll.changes, poll.member)


def _change_hand(
    game: TournamentGame, table: TournamentTable, changes: Changes, step: Step
) -> None:
    was_in_play = table.in_play
    votes.change_for_this_hand(table, changes, step.now)
    if was_in_play and not table.in_play:
        hands.hand_ended(game, table, step)
    game.index(table)


def _change_game(game: TournamentGame, changes: Changes, by: int) -> None:
    game.director.record(Planned(replace(game.plan, rules=_changed_rules(game, changes))))
    for number in sorted(game.open_tables):
        game.tables[number].record(Announced("change", by, changes=changes))
