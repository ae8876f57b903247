"""Who must hear of news besides those at the table where it happened."""

from collections.abc import Iterator

from floorman.games.cash.events import Arrived, CalledToSeat, Carried, Listed, TermsSet, Unlisted
from floorman.games.cash.state import CashGame
from floorman.games.events import TableAdded
from floorman.games.kinds import EitherGame
from floorman.games.tournament.events import CameFrom
from floorman.journal import Event
from floorman.tournament import events as director
from floorman.views import wire
from floorman.views.table import table_id, table_name

# Knock-outs are not here: in a large field they reach each table with its next action.
_SHOWN_AT_EVERY_TABLE = frozenset(
    {
        TermsSet,
        director.StageSet,
        director.LevelSet,
        director.AlarmSet,
        director.Held,
        director.HandForHand,
        director.PrizesSet,
        director.Talked,
        director.DealMade,
    }
)
_CHANGE_ONLY_THE_COUNTS = frozenset(
    {
        director.Entered,
        director.PaidIn,
        director.OrderFilled,
        director.ChipsIssued,
        director.BountyTaken,
        director.KnockedOut,
        director.Placed,
        director.OverlayPaid,
        director.PaidOut,
        TableAdded,
    }
)


def notices(game: EitherGame, news: dict[int, list[Event]]) -> Iterator[tuple[int, wire.Message]]:
    """For members, whichever table they are watching."""
    for number, events in news.items():
        for event in events:
            if type(event) is CalledToSeat and isinstance(game, CashGame):
                here, name = table_id((game.id, number)), table_name(game.terms, number)
                yield event.member, wire.Called(here, name, event.until)
            elif type(event) is Carried and event.table:
                there = table_id((game.id, event.table))
                yield event.member, wire.Moved(there, table_id((game.id, number)))
            elif type(event) is Arrived and number:
                yield event.member, wire.Moved(table_id((game.id, number)), table_id(event.left))
            elif type(event) is CameFrom and event.table != number:
                left = table_id((game.id, event.table))
                yield event.member, wire.Moved(table_id((game.id, number)), left)


def concerns_every_table(head_events: list[Event]) -> bool:
    return not _SHOWN_AT_EVERY_TABLE.isdisjoint(map(type, head_events))


def changes_only_the_counts(game: EitherGame, head_events: list[Event]) -> bool:
    """Whether other tables' views stay as they are, but for a tournament's own figures."""
    is_large = not isinstance(game, CashGame) and game.director.left > game.plan.seats
    return is_large and _CHANGE_ONLY_THE_COUNTS.issuperset(map(type, head_events))


def members_concerned(game: EitherGame, head_events: list[Event]) -> set[int]:
    """Those whose own view has changed: a place on the list, or a finishing place."""
    members: set[int] = set()
    for event in head_events:
        if isinstance(game, CashGame) and isinstance(event, Listed | Unlisted):
            members.update(game.stake.waiting, [event.member])
        elif isinstance(event, director.Placed | director.KnockedOut):
            members.update(event.members)
        elif isinstance(event, director.Entered):
            members.add(event.member)
    return members
