"""A host runs a tournament from one link."""

import re

from tests.serving import Server
from tests.web.club import field_at_fault, links, words
from tests.web.entrants import attend, eventually, heard, page_words, register, rule
from tests.web.home import Home


def test_trn_4_only_those_present_play_and_the_evening_settles_with_its_cash_game(
    server: Server,
) -> None:
    home = Home(server)
    host, ann, bob, cal = home.host, home.join("Ann"), home.join("Bob"), home.join("Cal")
    seat = home.sit(host)
    home.sit(ann)
    home.fine(seat, ann)

    form = f"/host?group={home.group}&kind=tournament"
    assert field_at_fault(host.submit(form, late_levels="19")) == "late_levels"
    opened = host.submit(form, buy_in="20", bounty="5", rebuy_levels="2")
    number = int(opened.headers["location"].rpartition("/")[2])
    again = host.post(form, starting_stack=5000, minutes=15, seats=9, bounties="fixed")
    assert again.status_code == 409
    home.end()
    assert ann.get(home.link).headers["location"] == f"/tournament/{number}"
    assert server.member("Stranger").get(f"/tournament/{number}").status_code == 403

    waiting = attend(ann, number)
    for player in host, ann, bob, cal:
        register(player, number)
    assert "Cal Not here" in page_words(host, number)
    assert "looks too much like it" in words(server.client().post(home.link, player="ANN"))
    assert rule(ann, number, "start").status_code == 403
    assert "1 are here" in words(rule(host, number, "start"))
    attend(host, number)
    attend(bob, number)
    assert "before you start: Cal" in page_words(host, number)
    assert rule(host, number, "start").status_code == 303
    assert heard(waiting, "moved")["table"] == f"{number}-1"
    assert "Cal" not in page_words(host, number)

    evening = host.get(f"/table/{number}-0/results").headers["location"]
    so_far = words(host.get(evening))
    assert "Provisional" in so_far
    assert "Ann pays Hana €2" in so_far

    for name in "Bob", "Hana":
        assert rule(host, number, "disqualify", name).status_code == 303
    eventually(lambda: "Final results" in words(host.get(evening)))
    final = words(host.get(evening))
    assert dict(re.findall(r"(\w+): ([-+]?€\d+) \(in", final)) == {
        "Ann": "+€48",
        "Cal": "€0",
        "Hana": "-€23",
        "Bob": "-€25",
    }
    assert f"/tournament/{number}" in links(ann.get("/account?book=tab"), "/tournament/")
