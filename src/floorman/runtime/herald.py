"""Who is to be told what, when a game has news."""

from collections.abc import Iterator
from functools import partial

from floorman.games.kinds import EitherGame
from floorman.journal import Event
from floorman.runtime.audience import Audience
from floorman.runtime.rail import Telling
from floorman.runtime.running import RunningGame
from floorman.views.notices import concerns_every_table, members_concerned, notices


def beyond_the_table(
    audience: Audience,
    running: RunningGame,
    game: EitherGame,
    news: dict[int, list[Event]],
    now: int,
) -> Iterator[Telling | None]:
    """For those who are not watching where it happened."""
    for member, notice in notices(game, news):
        yield partial(audience.notify, member, notice)
    if 0 in news:
        members = members_concerned(game, news[0])
        watched = {key for member in members for key in audience.watched_by(member)}
        stale = {number for game_id, number in watched if game_id == game.id}
        for number in sorted(game.tables if concerns_every_table(news[0]) else stale):
            if number not in news:
                yield audience.news(game, number, [], running.seq(number), now, "")
