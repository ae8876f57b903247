"""Search, statistics and the background's adjusting, on hands played in the real room."""

import asyncio
import os
import shutil
from contextlib import closing
from importlib import import_module

import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import insert, select

from floorman.hand.habits import Habits
from floorman.money.transfers import MONEY, PLAY
from floorman.office.chances_worker import NICENESS, ChancesWorker
from floorman.office.office import Office
from floorman.office.review import shares
from floorman.office.review.adjusting import adjust_some
from floorman.office.review.search import PAGE_LENGTH, Scope, Search, find_hands
from floorman.office.review.statistics import MOST_POINTS, Point, stakes_played, statistics_of
from floorman.refusal import Refusal
from floorman.store.folder import existing_database
from floorman.store.hand_index import TOURNAMENT_CHIPS, HandPlayer
from floorman.store.reindexing import index_old_hands
from floorman.store.schema import hand_players
from floorman.web.results_chart import results_chart
from tests import on_postgres

# Its company has every mark, so no search can lean on that alone.
PLAIN = HandPlayer(1, 0, 1, 1, 0, MONEY, "holdem", 10, 15, -1, *[0] * 10)


def ask(club, job, *args):
    with club.folder.database.read() as connection:
        return job(connection, *args)


@pytest.fixture
def index(tmp_path, empty_room):
    """A connection, and a way to put rows in its index with no log behind them."""
    on_postgres.put_if_wanted(shutil.copytree(empty_room, tmp_path / "room"))
    database = existing_database(tmp_path / "room")
    with closing(database), database.write() as connection:

        def add(*changes):
            rows = [PLAIN._replace(seq=row["at"])._asdict() | row for row in changes]
            connection.execute(insert(hand_players), rows)

        yield connection, add


def test_each_filter_finds_its_hands(index) -> None:
    connection, add = index
    add(
        {"at": 1, "net": -5},
        {"at": 2, "net": 200, "pot": 400, "game": 2},
        {"at": 3, "net": -200, "pot": 400, "big_blind": 100, "table_no": 2},
        {"at": 4, "variant": "razz"},
        {"at": 1, "member": 2},
        {"at": 2, "member": 2, "game": 2},
        {"at": 4, "member": 3},
        {"at": 3, "member": 3},
    )

    def found(scope=None, **search):
        wanted = Search(scope=Scope(**scope or {}), **search)
        return [place.at for place in find_hands(connection, 1, wanted)]

    assert found() == [4, 3, 2, 1]
    assert found({"since": 2, "before": 4}) == [3, 2]
    assert found({"game": 1}) == [4, 3, 1]
    assert found({"game": 1, "table_no": 2}) == [3]
    assert found({"variant": "razz"}) == [4]
    assert (found({"least_pot": 40}), found({"least_pot": 4, "most_pot": 4})) == ([2], [3])
    assert [found(result=result) for result in ("won", "lost", "even")] == [[2], [3, 1], [4]]
    assert found(result="lost", by_at_least=2) == [3]
    assert (found(opponents=[2]), found(opponents=[2], result="won")) == ([2, 1], [2])
    assert found(opponents=[3]) == [4], "hand 3 was at another table"
    assert found(opponents=[1, 2, 3]) == [4, 2, 1]
    assert found(opponents=[]) == found(opponents=[1]) == []


@pytest.mark.parametrize("opponents", [None, [2]])
def test_pages_miss_no_hand_of_one_moment(index, opponents) -> None:
    connection, add = index
    add(*({"member": m, "at": n // 7, "table_no": n % 7} for n in range(60) for m in (1, 2)))
    seen = []
    for _ in range(3):
        search = Search(opponents=opponents, older_than=seen[-1] if seen else None)
        seen += find_hands(connection, 1, search)[:PAGE_LENGTH]
    assert [7 * place.at + place.table_no for place in seen] == list(range(59, -1, -1))


def test_books_are_never_mixed_and_tournaments_count_in_big_blinds(index) -> None:
    connection, add = index
    add(
        {"at": 1, "net": 30},
        {"at": 2, "net": -100, "big_blind": 50, "luck": -150},
        {"at": 3, "net": 9000, "book": PLAY},
        {"at": 4, "net": 600, "big_blind": 200, "book": TOURNAMENT_CHIPS, "luck": None},
    )
    money = statistics_of(connection, 1, Scope(book=MONEY))
    assert money.points == [(0, 0, 0), (1, 30, 30), (2, -70, 80)]
    assert (money.big_blinds, money.adjusted_big_blinds, money.all_ins_due) == (1, 4, 0)
    assert statistics_of(connection, 1, Scope(book=MONEY, big_blind=10)).total == (1, 30, 30)
    assert statistics_of(connection, 1, Scope(book=MONEY, variant="razz")) is None
    chips = statistics_of(connection, 1, Scope(book=TOURNAMENT_CHIPS))
    assert (chips.total, chips.all_ins_due) == ((1, 3, 3), 1)
    assert stakes_played(connection, 1)[0].book == TOURNAMENT_CHIPS


def test_a_long_history_is_drawn_from_few_points_that_are_all_true(index) -> None:
    connection, add = index
    add(*({"at": n, "net": n} for n in range(1, 1002)))
    points = statistics_of(connection, 1, Scope(book=MONEY)).points
    assert MOST_POINTS / 2 < len(points) <= MOST_POINTS + 1
    assert points[-1].hands == 1001
    assert all(point.won == point.hands * (point.hands + 1) // 2 for point in points)


@pytest.mark.parametrize("won", [0, 0.2, -7, 123_456_789])
def test_the_graph_stays_inside_its_frame(won) -> None:
    chart = results_chart([Point(0, 0, 0), Point(1, won, -won)], 2, "€")
    assert all(0 <= place <= 100 for point in chart.won + chart.adjusted for place in point)
    assert [y for amount, _, y in chart.levels if not amount] == [chart.won[0][1]]


def test_filed_hands_are_counted_and_their_all_ins_adjusted_afterwards(club) -> None:
    club.open()
    club.start(1, 2, 3, stacks={1: 450})
    club.act(30, "fold", "fold")
    club.deal()
    club.rig({1: "AsAh", 2: "QsQh", 3: "KsKh"}, "2c 7d 9c 3d Kd")
    club.act("fold", "call", "check", "check", "check", 455, "call")
    club.finish()
    before = ask(club, statistics_of, 1, Scope(book=MONEY))
    for opponent, hands in (2, 2), (4, 0), (2 + 31 * 29, 0):
        assert len(ask(club, find_hands, 1, Search(opponents=[opponent]))) == hands
    assert before.habits == Habits(2, 1, 1, 0, 0, 0, 1)
    assert (before.total, before.all_ins_due) == ((2, -450, -450), 1)

    async def adjust():
        office, worker = Office(club.folder), ChancesWorker()
        return [await adjust_some(office, worker) for _ in range(2)]

    assert asyncio.run(adjust()) == [True, False]
    after = ask(club, statistics_of, 1, Scope(book=MONEY))
    assert (after.total, after.all_ins_due) == ((2, -450, round(930 * 42 / 44) - 450), 0)


def test_a_room_from_before_the_index_gets_one(club) -> None:
    club.open(variant="omaha", limit="pot_limit")
    club.start(1, 2, 3)
    club.act(30, "call", "call")
    club.finish()
    in_order = select(hand_players).order_by("member")
    rows = ask(club, lambda connection: connection.execute(in_order).all())
    assert (rows[0].variant, rows[0].pot, rows[0].raised) == ("omaha", 90, 1)
    with club.folder.database.write() as connection:
        connection.exec_driver_sql("DROP TABLE shared_hands")
        with Operations.context(MigrationContext.configure(connection)):
            import_module("floorman.store.migrations.versions.0013_review").upgrade()
        index_old_hands(connection)
        assert connection.execute(in_order).all() == rows


def test_links_are_limited(club, monkeypatch) -> None:
    monkeypatch.setattr(shares, "MOST_LINKS", 1)
    club.open()
    club.start(1, 2)
    club.finish()
    [(_, *hand)] = ask(club, find_hands, 1, Search())
    with club.folder.database.write() as connection:
        for _ in range(2):
            shares.share_hand(connection, 1, hand, 0, hide_names=False, hide_cards=False)
        with pytest.raises(Refusal, match="Revoke one first"):
            shares.share_hand(connection, 1, hand, 0, hide_names=True, hide_cards=False)


def test_the_worker_is_one_humble_process_that_is_replaced_if_it_dies() -> None:
    async def use():
        worker = ChancesWorker()
        first = await worker.run(os.getpid)
        assert await worker.run(os.nice, 0) == min(19, os.nice(0) + NICENESS)
        with pytest.raises(RuntimeError, match="ValueError"):
            await worker.run(int, "aces")
        assert await worker.run(os.getpid) == first != os.getpid()
        with pytest.raises(Refusal, match="just now"):
            await worker.run(os._exit, 1)
        assert await worker.run(os.getpid) != first

    asyncio.run(use())
