"""TVs, the players' page, the logo and the emergency sheet."""

import csv
import io
import json
import re
from contextlib import ExitStack

import pytest
from openpyxl import load_workbook
from PIL import Image
from websockets.sync.client import connect

from floorman.office import screens
from floorman.refusal import Refusal
from tests.serving import PATIENCE_SECONDS
from tests.venue.running import programme
from tests.web.club import field_at_fault, links, words
from tests.web.hall import Hall
from tests.web.live_floor import Floor

PEOPLE = ["Ann Archer", "Bob Brewer", "=Cy <b>Cooper", "Dee Draper", "Eve Ember", "Fay Fuller"]
EUROS = {"symbol": "€", "decimals": 0}


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    events = [
        (programme(name="Main", **EUROS), 6),
        (programme(name="Side", **EUROS), 4),
        (programme(name="Back room", private=True), 2),
    ]
    with Hall(tmp_path_factory.mktemp("hall") / "room", PEOPLE, events) as hall:
        yield hall


def test_a_tv_is_paired_repointed_and_removed(hall):
    (main, side, _), (key, code) = hall.events, hall.new_tv()
    with hall.feed(f"tv/{key}") as read:
        assert "not paired" in read()["refused"]
    assert main.pair(f" {code[:3].lower()}-{code[3:]}", "Bar").status_code == 303
    assert field_at_fault(main.pair(code)) == "code"
    screen = hall.screen_path(side, "Bar")
    number = screen.rpartition("/")[2]
    with hall.feed(f"tv/{key}") as read:
        assert read()["view"]["title"] == "Main"
        hall.owner.post(screen, **{f"name_{number}": "Door", f"game_{number}": side.id})
        assert read()["view"]["title"] == "Side"
        hall.owner.post(hall.screen_path(main, "Door"), do="remove")
        assert "not paired" in read()["refused"]
    assert hall.server.client().api(f"tv/{key}")["code"]


def test_a_host_has_screens_of_their_own_and_none_of_the_rooms(hall):
    main, host = hall.events[0], hall.server.client()
    opened = host.submit("/live/new?players=8&hours=3&set=plain_300", then="save", player="Kit")
    own = opened.headers["location"].replace("/desk", "/screens")
    main.pair(hall.new_tv()[1], "Lounge")
    assert host.post(own, code=hall.new_tv()[1], name="Kitchen").status_code == 303
    page = host.get(own)
    assert "Lounge" not in page.text
    assert "Kitchen" not in hall.owner.get(f"{main.path}/screens").text
    assert host.get(links(page, "/tv/")[0]).status_code == 200
    lounge = hall.screen_path(main, "Lounge").rpartition("/")[2]
    assert host.post(f"{own}/{lounge}", do="remove").status_code == 404
    [kitchen] = re.findall(rf'action="{own}/(\d+)"', page.text)
    at_main = {f"name_{kitchen}": "Kitchen", f"game_{kitchen}": main.id}
    assert host.post(f"{own}/{kitchen}", **at_main).status_code == 409


def test_codes_expire_are_bounded_and_cannot_be_guessed_at_speed(monkeypatch):
    now = [0]
    pairing = screens.Pairing(lambda: now[0])
    code = pairing.code_for("a", "tv")
    assert pairing.code_for("a", "tv") == code
    assert {pairing.screen_showing(code, 1, "desk") for _ in range(20)} == {"a"}
    now[0] += screens.CODE_MINUTES * 60_000
    for guesser in range(10):
        with pytest.raises(Refusal, match="No screen"):
            pairing.screen_showing(code, guesser, "desk")
    fresh = pairing.code_for("a", "tv")
    with pytest.raises(Refusal, match="Too many wrong codes"):
        pairing.screen_showing(fresh, 99, "desk")
    monkeypatch.setattr(screens, "MAX_CODES", 3)
    for other in "bcd":
        pairing.code_for(other, "tv")
    with pytest.raises(Refusal, match="No screen"):
        pairing.screen_showing(fresh, 50, "bar")


def test_a_seat_is_found_without_publishing_a_name_mem_8(hall):
    main, anyone = hall.events[0], hall.server.client()
    ann, bob = hall.members[:2]

    def page(query):
        return words(anyone.get(f"{main.public}?{query}"))

    assert re.search(r"Ann Archer Table 1, seat \d", page(f"player={ann}"))
    assert re.search(rf"Player {bob} Table 1, seat \d", page(f"player={bob}"))
    assert re.search(r"Bob B\. Table 1, seat \d", page("q=BREW+b"))
    assert "Brewer" not in page("q=bob") + page(f"player={bob}")
    assert "Type more" in page("q=b")
    assert "has no entry" in page("player=1")
    assert anyone.get("/e/wrong").status_code == 404


def test_a_phone_is_nudged_when_its_own_player_moves_and_for_nobody_else(hall):
    side, (ann, bob) = hall.events[1], hall.members[:2]
    url = f"ws{hall.server.url.removeprefix('http')}/ws/live/players/{side.token}"

    def is_nudged(socket):
        """A nudge follows one answer, so it comes before the next."""
        heard = []
        for asked in 1, 2:
            socket.send("time")
            while sum("now" in message for message in heard) < asked:
                heard.append(json.loads(socket.recv(PATIENCE_SECONDS)))
        return {"nudge": True} in heard

    with ExitStack() as sockets:
        queries = f"player={ann}", "q=archer", f"player={bob}", "player=²"
        phones = [sockets.enter_context(connect(f"{url}?{q}", proxy=None)) for q in queries]
        assert not any(map(is_nudged, phones))
        seat = Floor.at(hall.owner, side.path).view()["tables"]["1"].index(ann)
        side.step("move", moves=[{"member": ann, "origin": [1, seat], "to": [2, 0]}])
        assert [*map(is_nudged, phones)] == [True, True, False, False]
        assert not any(map(is_nudged, phones))


def test_a_flights_page_and_screens_lead_to_the_final(hall):
    days = {"flight_at_A": "2030-01-01T14:00", "starts_at": "2030-01-02T14:00"}
    final = Floor(hall.owner, "Grand", flight_last_level="4", **days)
    [flight_page] = links(hall.owner.get(f"/live/{final.id + 1}/screens"), "/e/")
    [final_page] = links(hall.owner.get(f"{final.path}/screens"), "/e/")
    assert final_page in links(hall.server.client().get(flight_page), "/e/")

    flight, (key, code) = Floor.at(hall.owner, f"/live/{final.id + 1}"), hall.new_tv()
    hall.owner.post(f"{flight.path}/screens", code=code)
    busy_key, code = hall.new_tv()
    hall.events[0].pair(code)
    flight.do("cancel", option=1)
    flight.do("close_books")
    assert "still on 1 screen" in words(hall.owner.get(f"{final.path}/screens"))
    hall.owner.post(f"{final.path}/screens", do="gather")
    for screen, title in (key, "Grand"), (busy_key, "Main"):
        with hall.feed(f"tv/{screen}") as read:
            assert read()["view"]["title"] == title


def test_the_member_search_gives_names_alone(hall):
    assert hall.owner.api("members?q=archer") == [{"id": hall.members[0], "name": "Ann Archer"}]


def test_nothing_private_is_public_and_results_follow_consent_mem_8(hall):
    main, anyone = hall.events[0], hall.server.client()
    ann, bob, cy, dee, eve, fay = hall.members
    main.step("start")
    main.step("penalise", member=ann, kind="orbits", count=2, why="Rudeness")
    main.step("disqualify", member=fay, stack=10_000, why="Rudeness")
    main.out(eve)
    main.out(dee)
    main.step("redraw", draws=0)
    assert "Nobody of that name" in words(anyone.get(f"{main.public}?q=draper"))
    paths = [f"{main.public}?show={tab}" for tab in ("seat", "structure", "prizes", "chips")]
    paths += [f"/api{main.public}/calls", f"/tv/{main.token}", f"{main.public}?player={fay}"]
    seen = "".join(anyone.get(path).raise_for_status().text for path in paths)
    for feed in "tv-by-link", "players":
        with hall.feed(f"{feed}/{main.token}") as read:
            seen += str(read()["view"])
    assert "Bob B." in seen

    shares = {ann: 250, bob: 200, cy: 150}
    main.step("deal", kind="typed", amounts=shares, agreed=list(shares))
    results = anyone.get(main.public)
    assert f"The deal As the players agreed. Ann Archer Town0 €250 Player {bob} €200" in words(
        results
    )
    assert "<b>Cooper" not in results.text
    sheet = anyone.get(f"{main.public}/results.csv").content.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(sheet)))[1:5] == [
        ["1", "Ann Archer", "Town0", "250", "0", "yes"],
        ["2", f"Player {bob}", "", "200", "0", "yes"],
        ["3", "'=Cy <b>Cooper", "Town2", "150", "0", "yes"],
        ["4", f"Player {dee}", "", "0", "0", ""],
    ]
    book = load_workbook(io.BytesIO(anyone.get(f"{main.public}/results.xlsx").content))
    assert [cell.value for cell in book.active[2]] == [1, "Ann Archer", "Town0", 250, 0, "yes"]
    seen += results.text + sheet + anyone.get(f"/api{main.public}/calls").text
    private = "Rudeness|penalt|orbit|disqualif|1971|Brewer|Draper|Fuller|Town[135]|owed|balance"
    assert not re.findall(rf"\b(?:{private})", seen, re.IGNORECASE)

    hall.owner.post(f"/office/members/{ann}/consents", publication="no")
    assert "Archer" not in anyone.get(main.public).text


def test_the_lobby_leads_to_public_events_only(hall):
    (_, side, private), member = hall.events, hall.server.member("Reader")
    for lobby in "/lobby", "/lobby/tournaments":
        listed = links(member.get(lobby), "/tournament/")
        assert f"/tournament/{side.id}" in listed
        assert f"/tournament/{private.id}" not in listed
    assert member.get(f"/tournament/{side.id}").headers["location"] == side.public
    assert member.get(f"/tournament/{private.id}").status_code == 403
    assert hall.owner.get(f"/tournament/{private.id}").headers["location"] == private.public


def test_the_emergency_sheet_has_seats_stacks_level_and_money(hall):
    side, (ann, bob, cy, dee) = hall.events[1], hall.members[:4]
    side.step("start")
    side.step("clock", action="pause")
    side.step("clock", action="level", value=3)
    side.step("count", stacks={ann: 31_250})
    side.out(dee)
    side.out(cy)
    sheet = words(hall.owner.get(f"{side.path}/sheet"))
    assert "Level 3 20:00 left Clock Paused Blinds 75 / 150 Players 2 of 4" in sheet
    assert "Taken €440 cash €440 Paid €0 Owed now €0" in sheet
    assert re.search(rf"Table 1 .*Ann Archer #{ann} 31,250", sheet)
    assert re.search(rf"latest first .* 3 .*#{cy} 4 Dee Draper #{dee}", sheet)
    side.out(bob)
    side.step("pay", member=ann, amount=60)
    assert "Paid €60 cash €60 Owed now €340" in words(hall.owner.get(f"{side.path}/sheet"))


def test_a_logo_is_redrawn_and_reaches_pages_and_tvs(hall):
    owner, picture = hall.owner, io.BytesIO()
    Image.new("RGB", (2000, 500), "red").save(picture, "PNG")

    def upload(content):
        token = {"csrf_token": owner.csrf_token()}
        return owner.http.post("/office/settings/logo", data=token, files={"logo": content})

    assert field_at_fault(upload(b"<svg onload='alert(1)'/>")) == "logo"
    with hall.feed(f"tv-by-link/{hall.events[2].token}") as read:
        usual = read()["view"]["logo"]
        assert upload(picture.getvalue() + b"trailing" * 10_000).status_code == 303
        address = read()["view"]["logo"]
        served = hall.server.client().get(address).content
        assert Image.open(io.BytesIO(served)).size == (800, 200)
        assert b"trailing" not in served
        assert address in owner.get("/lobby").text
        owner.post("/office/settings/logo", remove="yes")
        assert read()["view"]["logo"] == usual
