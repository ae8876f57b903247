from types import SimpleNamespace

from floorman.tournament.state import Director, Player
from floorman.tournament.templates import TEMPLATES
from floorman.views.standings import standings
from floorman.web.bulletins import Bulletins
from floorman.web.paging import Page
from floorman.web.scoreboards import FRESH_MS, Scoreboards


def field(*players: Player) -> Director:
    by_member = {player.member: player for player in players}
    return Director(number=0, planned=TEMPLATES["freezeout"], stage="running", players=by_member)


def test_those_in_play_come_first_by_chips_and_then_the_latest_out() -> None:
    director = field(
        *(Player(member, out=True) for member in (1, 2)),
        *(Player(member, bagged=chips) for member, chips in ((3, 50), (4, 900), (5, 50))),
    )
    director.unplaced = [(1,), (2,)]
    rows = standings(director, None).rows
    assert [(row.member, row.rank) for row in rows] == [(4, 1), (3, 2), (5, 2), (2, 0), (1, 0)]


def test_a_large_field_is_sorted_once_for_all_its_readers_and_shown_by_the_page() -> None:
    director = field(*(Player(member, bagged=member) for member in range(1, 10_001)))
    boards = Scoreboards()
    first = boards.standings(7, director, None, 0)
    assert boards.standings(7, director, None, FRESH_MS - 1) is first
    assert boards.standings(7, director, None, FRESH_MS) is not first
    assert [row.rank for row in Page(first.rows, 999, 25).rows] == list(range(9976, 10_001))


def test_a_crowd_of_readers_take_turns_to_refresh() -> None:
    boards = Scoreboards()
    waits = [boards.wait_ms(0) for _ in range(1000)]
    assert waits == list(range(2500, 52_500, 50))
    assert boards.wait_ms(60_000) == 2500


def test_ten_thousand_readers_share_ten_bulletins_in_twenty_seconds() -> None:
    room = SimpleNamespace(page_readers=lambda number: list(range(10_000)))
    bulletins, written, served = Bulletins(), [], []

    def write() -> str:
        written.append(now)
        return "news"

    assert bulletins.next_delivery(room, 7, write, 2500, 0) == ("", [])
    for now in range(60_000, 80_000, 50):
        served += bulletins.next_delivery(room, 7, write, 500_000, now)[1]
    assert (sorted(served), len(written)) == (list(range(10_000)), 10)
