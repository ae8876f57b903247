"""An evening's results, and a group's seasons."""

import re
import threading
from collections.abc import Iterator

import pytest

from tests.serving import Server
from tests.web.club import links, words
from tests.web.home import Home


@pytest.fixture(scope="module")
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    with Server(tmp_path_factory.mktemp("results") / "room") as server:
        yield server


def totals(home: Home, query: str = "") -> str:
    return "".join(
        re.findall(r"Player Total (.*) Evening by", words(home.host.get(home.page + query)))
    )


def test_results_count_chips_on_the_table_and_then_settle_the_whole_evening(server: Server) -> None:
    home = Home(server, "Zoë")
    ann, formula = home.join("Ann"), home.join("=1+1;@A1")
    host, leaver = home.sit(home.host), home.sit(formula, 50_00)
    home.sit(ann).do(home.table, "top_up", amount=20_00, buy_ins=1)
    home.fine(host, ann)
    leaver.do(home.table, "leave")
    assert "Provisional" in words(ann.get(home.results_link()))
    assert home.sheet() == [
        ["Player", "Buy-ins", "Cash-out", "On the table", "Provisional result"],
        ["Zoë", "100.00", "0.00", "102.00", "2.00"],
        ["'=1+1;'@A1", "50.00", "52.00", "0.00", "2.00"],
        ["Ann", "120.00", "0.00", "116.00", "-4.00"],
        [],
        ["Payer", "Payee", "Amount"],
        ["Ann", "Zoë", "2.00"],
        ["Ann", "'=1+1;'@A1", "2.00"],
    ]
    home.end()
    shared = home.results_link()

    home.open(carry_on="on")
    host = home.sit(home.host)
    home.sit(ann)
    home.fine(host, home.host)
    home.end()
    assert home.results_link() == shared

    stranger = server.member("Stranger")
    page = stranger.get(shared)
    assert "Provisional" not in words(page)
    assert "Zoë: €0 (in €200, out €200) Ann: -€2 (in €220, out €218) Ann pays =1+1;@A1 €2" in words(
        page
    )
    assert home.link not in page.text
    assert server.client().get(f"{shared}.csv").content.startswith(b"\xef\xbb\xbfPlayer,")
    for private in (f"/table/{home.table}/results", home.page, f"{home.page}/qr.svg"):
        assert stranger.get(private).status_code == 403
    assert stranger.get("/results/guess").status_code == 404


def test_results_are_never_torn_by_players_who_come_and_go(server: Server) -> None:
    home = Home(server)
    sockets = [home.watch(home.join(name)) for name in ("Ann", "Ben")]

    def come_and_go() -> None:
        for _ in range(12):
            for socket in sockets:
                socket.do(home.table, "sit", amount=100_00)
                socket.do(home.table, "leave")

    link, seen = f"{home.results_link()}.csv", set()
    churn = threading.Thread(target=come_and_go)
    churn.start()
    while churn.is_alive():
        seen.update(re.findall(r"(?:Ann|Ben),.*,(.*)\r", home.host.get(link).text))
    seen.update(row[-1] for row in home.sheet()[1:3])
    assert seen == {"0.00"}


def test_a_season_follows_a_friend_who_lost_their_cookie(server: Server) -> None:
    home = Home(server)

    def evening(name: str, **fields: str) -> int:
        friend, host = home.join(name, **fields), home.sit(home.host)
        home.sit(friend)
        home.fine(host, friend)
        assert friend.post(f"{home.page}/seasons").status_code == 403
        assert friend.post(f"{home.page}/merge", member=1, into=2).status_code == 403
        assert "End tonight's game" in words(home.host.post(f"{home.page}/seasons"))
        member = home.id_of(friend)
        home.end()
        return member

    old = evening("Ann")
    home.open()
    new = evening("Ann", returning="yes")
    apart = "H Hana 2 evenings +€4 A Ann 1 evening -€2 A Ann (2) 1 evening -€2"
    assert totals(home) == apart
    assert "Is Ann (2) the same person as Ann ?" in words(home.host.get(home.page))

    assert home.host.post(f"{home.page}/merge", member=old, into=new).status_code == 303
    assert totals(home) == "H Hana 2 evenings +€4 A Ann 2 evenings -€4"
    assert "Hana: €2, €4. Ann: -€2, -€4." in words(home.host.get(home.page))
    assert home.host.post(f"{home.page}/merge", member=new, into=old).status_code == 409
    assert home.host.post(f"{home.page}/merge", member=new, into=10**6).status_code == 404
    home.host.post(f"{home.page}/separate", member=old)
    assert totals(home) == apart

    assert [home.host.post(f"{home.page}/seasons").status_code for _ in "12"] == [303, 409]
    assert "Season 2 has no results yet" in words(home.host.get(home.page))
    assert totals(home, "?season=1") == apart
    assert len(links(home.host.get(f"{home.page}?season=1"), "/results/")) == 2
