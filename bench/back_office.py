"""Every page of the back office in a very large room, through a real server.

python -m bench.back_office
"""

import argparse
import re
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import cast

import httpx
from fastapi.routing import iter_route_contexts
from sqlalchemy import func, select

from bench.large_room import DAYS, build
from bench.room import serving
from floorman.office import sessions
from floorman.office.cases import exhibits, files
from floorman.office.webhooks import hooks
from floorman.runtime.live import now_ms
from floorman.store.cashier_schema import day_shares
from floorman.store.folder import Folder
from floorman.store.schema import records
from floorman.web.app import create_app
from floorman.web.reports.catalogue import REPORTS
from floorman.web.site import Site
from floorman.web.visit import COOKIE

TARGET_MS, TRIES = 200, 5
_NOT_PAGES = ("/evidence/{piece}",)
_SEARCHES = ("a", "qqqq", "ando")


def addresses(known: dict[str, int]) -> Iterator[str]:
    """Each GET route under /office, also with a search, and with a year if it takes a period."""
    today = datetime.now(UTC).date()
    year = f"from={today - timedelta(DAYS - 31)}&to={today - timedelta(1)}"
    for route in iter_route_contexts(create_app(cast(Site, SimpleNamespace())).routes):
        path = re.sub(r":\w+\}", "}", route.path or "")
        is_page = "GET" in (route.methods or ()) and not path.endswith(_NOT_PAGES)
        if not (is_page and f"{path}/".startswith("/office/")):
            continue
        for name in REPORTS if "/reports/{" in path else [1]:
            values = defaultdict(lambda: 1, known | {"name": name})
            address = path.format_map(values)
            yield address
            if "/reports/" in address:
                yield f"{address}?{year}"
            if any(field.name == "q" for field in route.dependant.query_params):
                yield from (f"{address}?q={typed}" for typed in _SEARCHES)


def furnish(path: Path, owner: int) -> tuple[str, dict[str, int]]:
    """Give each page something to show. The owner's session, and the addresses' parameters."""
    with closing(Folder(path)) as folder, folder.database.write() as connection:
        now, place = now_ms(), ("game", "table_no", "seq")
        by_hands = select(day_shares.c.member).group_by("member").order_by(func.count().desc())
        busiest = connection.execute(by_hands.limit(1)).scalar_one()
        real = select(*(records.c[name] for name in place)).where(records.c.hand.is_not(None))
        hands = [tuple(row) for row in connection.execute(real.order_by(records.c.id).limit(2))]
        case = files.open_case(connection, "cheating", "A pair", owner, now).id
        files.add_suspect(connection, case, owner, busiest, now)
        exhibits.add(connection, case, owner, exhibits.prepare(connection, hands), now)
        # It has no topics, so nothing is ever sent.
        hooks.add(connection, hooks.Wishes("http://127.0.0.1/", True, ()), folder.seal)
        known = {"member": busiest, **dict(zip(place, hands[0], strict=True))}
        return sessions.open_session(connection, owner, now), known


def timed(client: httpx.Client, address: str) -> tuple[httpx.Response, float]:
    began = time.perf_counter()
    answer = client.get(address, follow_redirects=True)
    return answer, 1000 * (time.perf_counter() - began)


def time_pages(client: httpx.Client, known: dict[str, int]) -> bool:
    met, slowest = True, 0.0
    print(" first  median")
    for address in addresses(known):
        answer, first = timed(client, address)
        if answer.status_code != 200:
            met = False
            print(f"{'':14} {address} answers {answer.status_code}, so it was not timed")
        elif "content-disposition" in answer.headers:
            print(f"{first:6.0f} {'':7} {address} (a download of {len(answer.content):,} bytes)")
        else:
            usual = statistics.median(timed(client, address)[1] for _ in range(TRIES))
            slowest = max(slowest, usual)
            print(f"{first:6.0f} {usual:7.0f} {address}", flush=True)
    print(f"The slowest page {slowest:5.0f} ms (at most {TARGET_MS})")
    return met and slowest < TARGET_MS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=100_000)
    parser.add_argument("--hands", type=int, default=1_000_000)
    asked = parser.parse_args()
    with TemporaryDirectory() as scratch:
        path = Path(scratch, "room")
        room = build(path, asked.members, asked.hands)
        print(f"{asked.members:,} members and {asked.hands:,} hands")
        for work, seconds in room.batch_seconds.items():
            print(f"{work:21} {1000 * seconds:4.0f} ms of CPU to a commit")
        token, known = furnish(path, room.owner)
        with serving(path) as (client, _):
            client.cookies.set(COOKIE, token)
            return 0 if time_pages(client, known) else 1


if __name__ == "__main__":
    sys.exit(main())
