"""Opening a home game, and coming to it."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from floorman.store.folder import existing_database
from floorman.web.host_form import smallest_chip
from floorman.web.qr import qr_svg
from tests.serving import PASSWORD, Server
from tests.web.club import field_at_fault, value_of, words
from tests.web.home import USUAL, Home


@pytest.fixture
def own_server(tmp_path: Path) -> Iterator[Server]:
    with Server(tmp_path / "room", "--public-url", "http://poker.test:8000") as server:
        yield server


def test_a_stranger_opens_a_paused_game_on_the_terms_chosen(server: Server) -> None:
    fields = {"small_blind": "0,25", "big_blind": ".5", "straddle": "on", "latecomers_free": "on"}
    home = Home(server, symbol="kr", turn_seconds=45, **fields)
    update = home.watch(home.host).latest[home.table]
    table, terms = update["table"], update["table"]["terms"]
    assert (table["name"], table["status"]) == ("Hana’s game", "paused")
    assert table["host"]["id"] == update["you"]["member"]
    assert (terms["small_blind"], terms["big_blind"], terms["unit"]) == (25, 50, 5)
    assert (terms["book"], terms["symbol"], terms["turn_seconds"]) == ("tab", "kr", 45)
    assert terms["straddle"]
    assert not terms.get("newcomer_posts")
    assert not terms.get("run_twice")
    assert server.member("Outsider").get(f"/table/{home.table}").status_code == 403


@pytest.mark.parametrize(
    ("small", "big", "chip"),
    [(1, 2, 1), (10, 20, 1), (25, 50, 5), (100, 200, 5), (500, 1000, 100), (500, 733, 1)],
)
def test_the_smallest_chip_divides_the_blinds(small: int, big: int, chip: int) -> None:
    assert smallest_chip(small, big) == chip


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("player", " ", "at least one letter"),
        ("small_blind", "1,000", "ambiguous"),
        ("big_blind", "0.5", "less than the small blind"),
        ("symbol", "=1", "sign or letters"),
        ("max_buy_in_bb", "5", "below the least"),
        ("unit", "0.3", "multiples of the smallest chip"),
        ("turn_seconds", "soon", "from 5 to 600"),
    ],
)
def test_the_form_names_its_fault_and_keeps_what_was_typed(
    server: Server, field: str, typed: str, cause: str
) -> None:
    host = server.client()
    page = host.post("/host", **USUAL | {"player": "Hana", "name": "<Friday>", field: typed})
    assert (page.status_code, field_at_fault(page)) == (400, field)
    assert cause in words(page)
    assert (value_of(page, field), value_of(page, "name")) == (typed, "<Friday>")
    assert host.get("/groups").status_code == 303, "no guest was made"


def test_the_operator_decides_who_hosts_and_nobody_hosts_without_end(own_server: Server) -> None:
    home, owner = Home(own_server), own_server.owner()
    assert "open already" in words(home.host.post("/host", **USUAL))
    assert "is still open" in words(home.host.post(f"/host?group={home.group}", **USUAL))
    opened = [home.host.post("/host", **USUAL | {"name": name}).status_code for name in "ABC"]
    assert opened == [303, 303, 429]
    strangers = [own_server.client().post("/host", **USUAL, player="Sam") for _ in range(10)]
    assert [answer.status_code for answer in strangers] == [303] * 9 + [429]

    settings = {"room_name": "Room", "name": "Room", "preset": "standard", "hosting": "members"}
    assert owner.post("/office/settings", **settings).status_code == 303
    assert "only members may host" in words(home.host.post("/host", **USUAL))
    assert own_server.client().get("/host").headers["location"].startswith("/sign-in")
    assert own_server.member("Mia").get("/host").status_code == 200


def test_the_link_is_public_and_outlasts_a_kill_while_the_game_opens(own_server: Server) -> None:
    home = Home(own_server)
    assert home.invite_url() == f"http://poker.test:8000{home.link}"
    assert home.host.get(f"/table/{home.table}/qr.svg").content == qr_svg(home.invite_url())
    assert own_server.member("Outsider").get(f"/table/{home.table}/qr.svg").status_code == 403

    own_server.kill()
    with closing(existing_database(own_server.data)) as database, database.write() as connection:
        for table in "evening_games", "evenings":
            connection.exec_driver_sql(f"DELETE FROM {table}")
    own_server.start()
    home.sit(home.join("Ann"))
    assert home.sheet()[1] == ["Ann", "100.00", "0.00", "100.00", "0.00"]


def test_a_name_gives_nobody_another_s_seat(server: Server) -> None:
    home = Home(server)
    ann, stranger = home.join("Ann"), server.client()
    assert stranger.get("/join/wrong").status_code == 404

    page = stranger.post(home.link, player="аNN")
    assert (field_at_fault(page), value_of(page, "player")) == ("player", "аNN")
    assert "“Ann” already plays in this group, and “аNN” looks too much like it" in words(page)
    assert "That is me" in words(page)

    second = home.join("Hana", returning="yes")
    assert home.id_of(second) != home.id_of(home.host)
    assert home.watch(second).command(home.table, "pause", paused=False)["code"] == "forbidden"
    assert second.get(f"/host?group={home.group}").status_code == 403

    home.sit(home.host)
    assert "is already at the table" in words(second.get(home.link))
    assert second.post(home.link, player="Hana B").status_code == 303
    home.sit(second)

    home.sit(ann)
    page = stranger.post(home.link, player="Ann", returning="yes")
    assert "is already at the table" in words(page)
    assert "That is me" not in words(page)


def test_the_link_leads_to_each_evening_and_hosting_follows_a_hand_over(server: Server) -> None:
    home = Home(server, big_blind="3")
    ann, ben, first_link = home.join("Ann"), home.join("Ben"), home.invite_url()
    home.sit(ann)
    assert ann.get(f"/host?group={home.group}").status_code == 403
    home.sit(home.host).do(home.table, "hand_over", member=home.id_of(ann))
    home.end(ann)
    assert ben.get(home.link).headers["location"] == home.page
    assert ben.get(f"/table/{home.table}").headers["location"].endswith("/results")
    assert ben.post(f"/host?group={home.group}", **USUAL).status_code == 403
    early = home.join("Cat")

    assert value_of(ann.get("/host"), "big_blind") == "3"
    home.open(ann, symbol="$")
    assert home.invite_url() == first_link
    for friend in (ben, early):
        assert friend.get(home.link).headers["location"] == f"/table/{home.table}"
        assert home.watch(friend).latest[home.table]["table"]["terms"]["symbol"] == "€"


def test_the_host_replaces_a_leaked_link(server: Server) -> None:
    home = Home(server)
    ann, old = home.join("Ann"), home.link
    assert ann.post(f"{home.page}/link").status_code == 403
    assert home.host.post(f"{home.page}/link").status_code == 303
    assert server.client().post(old, player="Mal").status_code == 404
    home.link = urlsplit(home.invite_url()).path
    for friend in ann, home.join("Ben"):
        home.watch(friend)


def test_a_guest_moves_to_another_device_once_and_then_becomes_a_member(server: Server) -> None:
    home = Home(server)
    phone, tablet, late = home.join("Dara"), server.client(), server.client()
    home.sit(phone)
    dara = home.id_of(phone)

    def device_link(device=phone) -> str:
        page = device.post("/account/device")
        return urlsplit(page.text.partition('"Your link" value="')[2].partition('"')[0]).path

    replaced, link = device_link(), device_link()
    assert late.get(replaced).status_code == 404
    assert "Play here as Dara" in words(late.get(link))
    assert late.get("/account").status_code == 303, "looking does not spend it"
    assert tablet.post(link, sign_out="on").headers["location"] == f"/table/{home.table}"
    assert home.id_of(tablet) == dara
    assert phone.get("/account").status_code == 303
    assert late.post(link).status_code == 404

    unused = device_link(tablet)
    assert tablet.post("/sign-up", name="Dara", password=PASSWORD).status_code == 303
    assert late.post(unused).status_code == 404
    late.post("/sign-in", name="Dara", password=PASSWORD)
    assert home.id_of(late) == dara
    assert "Hana’s game" in words(late.get("/groups"))
