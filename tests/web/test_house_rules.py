"""Publishing the house rules, the operator's terms, colours and announcements."""

import re

import pytest

from floorman.rules.loading import parse_rules, preset, settings_of
from tests.serving import Client, Server, _Fields
from tests.web.cash_floor import add_stake, open_session, step
from tests.web.club import links, open_stake, words
from tests.web.desk import Desk, walk_in

EDITOR = "/office/rules"
FAR = "2099-01-01T00:00"


def preview(owner: Client, **fields: object):
    return owner.submit(EDITOR, do="preview", **fields)


def publish(owner: Client, **fields: object) -> int:
    shown = preview(owner, **fields)
    assert shown.status_code == 200, re.findall('role="alert">(.*)<', shown.text)
    answer = owner.post(EDITOR, **_Fields(shown.text).typed | {"do": "publish"})
    assert answer.status_code == 303, answer.text
    return int(answer.headers["location"].rpartition("=")[2])


def in_force(owner: Client) -> int:
    return int(_Fields(owner.get(EDITOR).text).typed["based_on"])


def room_stake(owner: Client, name: str, **fields: object) -> str:
    chosen = _Fields(owner.get("/office/stakes/new").text).typed["preset"]
    return open_stake(owner, name, book="play", **{"preset": chosen} | fields)


def accepted(owner: Client, name: str) -> list[str]:
    found = owner.http.get("/office/members", params={"q": name})
    page = owner.get(links(found, r"/office/members/(?=\d)\d?")[0].partition("?")[0])
    return re.findall(r"Version (\d+) on joining", words(page))


def test_the_form_has_every_setting_with_its_help(owner):
    page = owner.get(EDITOR)
    assert all(f'name="{key}"' in page.text for key in settings_of(preset("standard")))
    assert "Raises after the bet in a fixed-limit round" in words(page)
    assert "the same as version" in words(preview(owner))


def test_mem_5_a_preview_shows_both_wordings_and_publishing_keeps_the_old_version(server, owner):
    before, change = in_force(owner), {"clock.turn_seconds": "45", "note": "More time"}
    shown = words(preview(owner, **change))
    assert "clock.turn_seconds 30 45" in shown
    assert "You have 30 seconds" in shown
    assert "You have 45 seconds" in shown
    assert in_force(owner) == before

    assert publish(owner, **change) == before + 1
    anyone = server.client()
    assert "You have 45 seconds" in words(anyone.get("/rules"))
    old = words(anyone.get(f"/rules/{before}"))
    assert "has been replaced" in old
    assert "45 seconds" not in old
    assert f"/rules/{before + 1}?changes" in anyone.get("/").text
    assert anyone.get("/rules/999").status_code == 404


def test_mem_5_the_rooms_stakes_follow_and_an_open_tournament_does_not(server, owner):
    table = room_stake(owner, "Follows", min_buy_in_bb=20)
    other = room_stake(owner, "Festival", preset="festival")
    tournament = owner.open_tournament(book="play")
    player = server.member("Ann").socket()
    player.watch(table)

    number = publish(owner, **{"hand.limit_raises": "5"})
    player.until(lambda m: [each["version"] for each in m.get("showing", ())] == [number])

    following = words(owner.get(f"/table/{table}/rules"))
    assert "a bet and 5 raises" in following
    assert "Buy in for 20 to 100" in following
    assert "a bet and 3 raises" in words(owner.get(f"/table/{other}/rules"))
    assert "a bet and 3 raises" in words(owner.get(f"/tournament/{tournament}/rules"))


def test_mem_5_joining_accepts_the_version_played_under_once(server, owner):
    first, tournament = in_force(owner), owner.open_tournament(book="play", name="Earlier")
    tables = [room_stake(owner, name) for name in ("One", "Two")]
    second = publish(owner, **{"cash.call_minutes": "7"})
    socket = server.member("Cleo").socket()
    assert accepted(owner, "Cleo") == []
    assert socket.command(tables[0], "sit", seat=0, amount=1)["type"] == "refused"
    assert accepted(owner, "Cleo") == []
    socket.do(f"{tournament}-0", "register")
    assert accepted(owner, "Cleo") == [str(first)]
    for table in tables:
        socket.do(table, "sit", seat=0, amount=100)
    assert accepted(owner, "Cleo") == [str(second), str(first)]


def test_mem_5_a_live_desk_and_the_cash_floor_record_acceptance_too(owner):
    entrant, patron = (walk_in(owner, name) for name in ("Eve Early", "Fred Floor"))
    Desk(owner, "Real cards").enter(entrant)
    session = open_session(owner)
    add_stake(owner, session)
    step(owner, session, "open_table", stake=1, table=1, seats=9)
    step(owner, session, "seat", member=patron, table=1, seat=4)
    assert accepted(owner, "Eve Early") == accepted(owner, "Fred Floor") == [str(in_force(owner))]


def test_mem_12_terms_are_published_as_text_in_each_language_with_one_binding(server, owner):
    terms = {"terms.en": "Courts of <b>Malta</b>.", "terms.es": "Tribunales de Malta."}
    publish(owner, **terms, new_language="FR", new_terms="Tribunaux de Malte.", binding="es")
    anyone = server.client()
    page = anyone.get("/rules")
    assert "Courts of &lt;b&gt;Malta" in page.text
    assert "the text in Spanish is binding" in words(page)
    assert '"fr" dir="auto">Tribunaux de Malte.' in anyone.get("/rules?language=fr").text
    assert "must be one that you have written" in words(preview(owner, **{"terms.es": ""}))


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("clock.turn_seconds", "soon"),
        ("rake.percent", "NaN"),
        ("cash.max_buy_in_bb", "2"),
        ("cash.stakes", "2/1"),
        ("new_language", "../x"),
        pytest.param("terms.en", "x" * 30_001, id="long terms"),
    ],
)
def test_a_bad_value_is_blamed_and_kept(owner, field, typed):
    page = preview(owner, **{field: typed})
    assert re.findall(r'name="([\w.]+)"[^>]* aria-invalid', page.text) == [field]
    assert _Fields(page.text).typed[field] == typed


def test_a_draft_that_another_version_overtook_is_not_published(owner):
    draft = _Fields(preview(owner, **{"cash.call_minutes": "8"}).text).typed
    number = publish(owner, **{"cash.call_minutes": "9"})
    assert "while you were editing" in words(owner.post(EDITOR, **draft | {"do": "publish"}))
    assert in_force(owner) == number


def test_rules_that_a_practice_table_cannot_take_are_refused(owner):
    deep = {"cash.min_buy_in_bb": "90000", "cash.max_buy_in_bb": "0"}
    assert "The least buy-in would be" in words(preview(owner, **deep))


def test_a_preset_or_a_file_fills_the_form_and_the_download_reads_back(owner):
    def upload(data: bytes):
        typed = _Fields(owner.get(EDITOR).text).typed | {"do": "upload"}
        return owner.http.post(EDITOR, data=typed, files={"file": ("club.toml", data)})

    loaded = owner.submit(EDITOR, do="preset", preset="casino")
    assert _Fields(loaded.text).typed["rake.percent"] == "5"
    assert _Fields(upload(b"[rake]\npercent = 4.5").text).typed["rake.percent"] == "4.5"
    assert "Did you mean rake.percent?" in words(upload(b"[rake]\npercnt = 4"))
    assert parse_rules(owner.get("/rules/1/rules.toml").content, "it") == preset("standard")


def test_mem_5_a_start_publishes_its_rules_once(tmp_path):
    with Server(tmp_path / "room") as server:
        owner = server.owner(preset="home")
        table = owner.games()["Practice"]["tables"][0]["id"]
        apart = open_stake(owner, "Standard", preset="standard")
        server.flags = ("--rules", "festival")
        server.restart()
        assert "you may straddle" in words(owner.get(f"/table/{table}/rules"))
        assert "Straddling is off" in words(owner.get(f"/table/{apart}/rules"))
        assert publish(owner, **{"cash.straddle": None}) == 4
        server.restart()
        assert in_force(owner) == 4
        assert "Straddling is off" in words(owner.get(f"/table/{table}/rules"))


def test_colours_are_served_unless_they_cannot_be_read(owner):
    path = "/office/settings/colours"
    assert "too dark to read" in words(owner.post(path, accent="#223344", felt="#14684a"))
    assert "Choose a darker" in words(owner.post(path, accent="#66ccff", felt="#eeeeee"))
    assert owner.post(path, accent="red;}", felt="#14684a").status_code == 400
    assert "colours.css" not in owner.get("/").text
    owner.post(path, accent="#66CCFF", felt="#203a70")
    assert "--brand: #66ccff" in owner.get(links(owner.get("/"), "/colours.css")[0]).text
    owner.post(path, reset="yes")
    assert "colours.css" not in owner.get("/").text


def test_an_announcement_shows_between_its_times_in_pages_and_at_tables(server, owner):
    path, reader = "/office/settings/announcements", server.member("Dan")
    socket = reader.socket()
    owner.post(path, text_en="Not yet", shown_from="2098-01-01T00:00", shown_until=FAR)
    owner.post(path, text_en="Pizza <i>now", text_es="Hay pizza", shown_until=FAR)
    told = socket.until(lambda m: "Pizza" in str(m))
    assert "Not yet" not in str(told) + reader.get("/lobby").text
    assert "Pizza &lt;i&gt;now" in reader.get("/lobby").text
    assert "in the future" in words(
        owner.post(path, text_en="Late", shown_until="2020-01-01T00:00")
    )

    owner.post(f"{path}/{told['showing'][-1]['id']}/withdraw")
    socket.until(lambda m: m["type"] == "announcements" and "Pizza" not in str(m))
    assert "Pizza" not in reader.get("/lobby").text
