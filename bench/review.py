"""Searching hands, and a table's actions while chances are worked out: python -m bench.review

A few real hands are played. The index is then filled with made-up rows, six to a hand, and those
of the players who search lead to a real record, so that each page reads as much as a true one.
"""

import argparse
import asyncio
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import reduce
from itertools import cycle
from pathlib import Path
from random import Random

from sqlalchemy import Connection, case, insert, literal, select

from bench.room import SEATS, TABLES_TO_A_STAKE, SeatedRoom, enrol, serving
from floorman.cards.deck import DECK
from floorman.games.commands import Act
from floorman.games.machine import Actor
from floorman.hand import betting
from floorman.hand.spots import Spot, shares_at, spot_of
from floorman.office import sessions
from floorman.office.chances_worker import ChancesWorker
from floorman.runtime.live import LiveRoom, now_ms
from floorman.simulator.premises import InFolder
from floorman.store.folder import Folder
from floorman.store.schema import hand_players
from floorman.store.sql import SqlStore
from floorman.views.wire import Person
from floorman.web.visit import COOKIE

SEARCH_TARGET_MS = 100
MOST_DELAY_MS = 1
"""Added to the median action by chances being worked out all the while."""
RUN_OF_HANDS, ROUNDS = 5000, 5
IDLE, BUSY = "no chances", "chances in the worker"
MINUTE_MS = 60_000

# Each filter that fits nothing makes the search read all of the player's hands.
SEARCHES = {
    "the latest": "",
    "an early day": "to={early_day}",
    "large pots lost": "least_pot=150&result=lost",
    "a game that fits nothing": "game=999",
    "every filter, fitting nothing": "game=1&table=1&variant=razz&least_pot=1&result=won&by=1",
    "a frequent opponent": "opponent=Player 1",
    "an opponent as heavy, never met": f"opponent=Player {SEATS}",
}


def fill_index(connection: Connection, members: list[int], hands: int) -> None:
    """The first player at each of two tables has a fifth of the hands, and they never meet."""
    first = select(literal(0).label("n")).cte(recursive=True)
    n = first.union_all(select(first.c.n + 1).where(first.c.n < hands - 1)).c.n
    real = connection.execute(select(hand_players).filter_by(member=members[0])).first()
    assert real is not None
    seated = []
    for seat in range(SEATS):
        # Each of the crowd plays a run of hands, since rows that come in order are quick to add.
        anyone = members[-1] + 1 + seat * hands + n // RUN_OF_HANDS
        regulars = {0: {0: members[0], 1: members[SEATS]}, 1: {0: members[1]}}.get(seat)
        seated.append(case(regulars, value=n % 5, else_=anyone) if regulars else anyone)
    # `mark_of`, in SQL.
    bits = [bit for member in seated for bit in (member % 31, 31 + member % 29)]
    company = reduce(lambda a, b: a.bitwise_or(b), [literal(1).bitwise_lshift(b) for b in bits])
    for seat, member in enumerate(seated):
        row = {name: literal(value) for name, value in real._asdict().items()} | {
            "member": member,
            "company": company,
            "at": real.at - (hands - n) * MINUTE_MS,
            "pot": 15 + n * 7919 % 2000,
            "net": (n + seat) * 104_729 % 401 - 200,
        }
        connection.execute(insert(hand_players).from_select(list(row), select(*row.values())))


def search_ms(path: Path, hands: int) -> dict[str, float]:
    """Whole pages from a real server: the median of seven."""
    with closing(InFolder(path)) as premises:
        members = enrol(premises, TABLES_TO_A_STAKE)
        SeatedRoom(premises, members).play_and_pause(2)
        with premises.store.database.write() as connection:
            fill_index(connection, members, hands)
            token = sessions.open_session(connection, members[0], now_ms())
    early_day = datetime.now(UTC).date() - timedelta(minutes=0.9 * hands)
    pages = {f"Search: {name}": f"hands?{query}" for name, query in SEARCHES.items()}
    waits = {}
    with serving(path) as (client, _):
        client.cookies.set(COOKIE, token)
        for name, page in (pages | {"Statistics and graph": "statistics"}).items():
            address = f"/account/{page.format(early_day=early_day)}"
            answers = [client.get(address).raise_for_status() for _ in range(7)]
            assert ("No hand of yours" in answers[0].text) == ("nothing" in name or "never" in name)
            waits[name] = statistics.median(a.elapsed.total_seconds() * 1000 for a in answers)
    return waits


Working = Callable[[Spot], Awaitable[object]]


async def keep_busy(work: Working, random: Random) -> None:
    """With four-way Omaha high-low all-ins, each new to the cache."""
    while True:
        cards = random.sample(DECK, 16)
        await work(spot_of("omaha_hi_lo", [cards[n::4] for n in range(4)], [[]]))


async def act(live: LiveRoom, actions: int) -> list[float]:
    """Checks and calls, 5 ms apart, each timed from when it was due until it is durable."""
    waits: list[float] = []
    tables = cycle(live.room.games[1].tables.items())
    while len(waits) < actions:
        number, table = next(tables)
        due = time.perf_counter() + 0.005
        await asyncio.sleep(0.005)
        if table.deal and (player := (hand := table.deal.hand).to_act) is not None:
            action = Act(table.hands, hand.turn, "call" if betting.options(hand).call else "check")
            await live.submit((1, number), Actor(table.deal.members[player]), action)
            waits.append(1000 * (time.perf_counter() - due))
    return waits


async def action_ms(path: Path, actions: int) -> dict[str, list[float]]:
    """The three take turns, which spreads any change in the machine's speed over all."""
    with closing(InFolder(path)) as premises:
        SeatedRoom(premises, enrol(premises, TABLES_TO_A_STAKE))
    worker, random = ChancesWorker(), Random(1)
    await worker.run(shares_at, spot_of("holdem", [DECK[:2], DECK[2:4]], [[]]))
    loads: dict[str, Working] = {
        IDLE: lambda _: asyncio.sleep(1),
        BUSY: lambda spot: worker.run(shares_at, spot),
        "chances in a thread, for comparison": lambda spot: asyncio.to_thread(shares_at, spot),
    }
    waits: dict[str, list[float]] = {name: [] for name in loads}
    with closing(Folder(path)) as folder:
        live = LiveRoom(SqlStore(folder.database, folder.seal), lambda m: Person(m, ""))
        await live.start()
        for name, work in [*loads.items()] * ROUNDS:
            busy = asyncio.create_task(keep_busy(work, random))
            waits[name] += await act(live, actions // ROUNDS)
            busy.cancel()
            # The job in hand runs to its end.
            await asyncio.sleep(0.3)
        await live.stop()
    return waits


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=1_000_000, help="in the index")
    parser.add_argument("--actions", type=int, default=300, help="timed under each load")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        pages = search_ms(Path(scratch, "searched"), asked.hands)
        actions = asyncio.run(action_ms(Path(scratch, "played"), asked.actions))
    print(f"A player with {asked.hands // 5:,} of {asked.hands:,} hands")
    for name, wait in pages.items():
        target = f" (target under {SEARCH_TARGET_MS})" * name.startswith("Search")
        print(f"{name:46} {wait:6.0f} ms{target}")
    for name, waits in actions.items():
        median, slow = statistics.median(waits), statistics.quantiles(waits, n=100)[-1]
        print(f"{'An action, ' + name:46} {median:6.1f} ms; {slow:.1f} at the 99th percentile")
    delay = statistics.median(actions[BUSY]) - statistics.median(actions[IDLE])
    print(f"{'Added by the chances':46} {delay:6.1f} ms (target under {MOST_DELAY_MS})")
    slowest = max(wait for name, wait in pages.items() if name.startswith("Search"))
    return 0 if slowest < SEARCH_TARGET_MS and delay < MOST_DELAY_MS else 1


if __name__ == "__main__":
    sys.exit(main())
