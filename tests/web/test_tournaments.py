"""Opening, entering and following a tournament through the pages."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.serving import Client, Server
from tests.web.club import field_at_fault, links, value_of, words
from tests.web.entrants import (
    SUDDEN_DEATH,
    attend,
    eventually,
    from_now,
    funded,
    heard,
    page_words,
    register,
    results,
    rule,
)
from tests.web.home import Home


def money_of(member: Client) -> str:
    return re.findall(r"Real money (€[\d.,]+)", words(member.get("/account")))[0]


def test_trn_4_every_template_opens_and_publishes_its_structure(owner: Client) -> None:
    templates = links(owner.get("/office/tournaments/new"), r"\?template=")
    assert len(templates) == 13
    for template in templates:
        number = owner.open_tournament(template.partition("=")[2], starts_at=from_now(days=1))
        assert re.search(r"Level Blinds Ante Min\. 1 \d+/\d+", page_words(owner, number))
        assert "TRN-20" in words(owner.get(f"/tournament/{number}/rules"))


@pytest.mark.parametrize(
    ("fields", "field", "cause"),
    [
        ({"levels": "50/100 0 10\n25/50 0 10"}, "levels", "falls"),
        ({"starts_at": "2020-01-01T20:00"}, "starts_at", "in the past"),
        ({"starts_at": "tomorrow"}, "starts_at", "Give a date"),
        ({"prize_shares": "60, 30, 20"}, "prize_shares", "above the pool"),
        ({"late_levels": "20"}, "late_levels", "too near the money"),
        ({"fee": "1", "preset": "home"}, "fee", "no fee"),
        ({"bounties": "mystery"}, "bounty", "needs an amount"),
        ({"rebuy_price": "5"}, "rebuy_last_level", "whole number"),
        ({"start": "reopen"}, "max_players", "give its size"),
    ],
)
def test_a_plan_that_cannot_work_names_its_field_and_keeps_what_was_typed(
    owner: Client, fields: dict[str, str], field: str, cause: str
) -> None:
    answer = owner.submit_tournament("freezeout", name="<b>Typed</b>", **fields)
    assert (answer.status_code, field_at_fault(answer)) == (400, field)
    assert cause in words(answer)
    assert value_of(answer, "name") == "<b>Typed</b>"
    assert "<b>Typed" not in answer.text


def test_trn_2_registering_twice_at_once_charges_once(server: Server, owner: Client) -> None:
    number, ann = owner.open_tournament(name="Twice"), funded(server, owner, "Ann")
    fields = {"csrf_token": ann.csrf_token(), "do": "register"}
    with ThreadPoolExecutor(4) as clicks:
        answers = clicks.map(lambda _: ann.http.post(f"/tournament/{number}", data=fields), "abcd")
        assert sorted(answer.status_code for answer in answers) == [303, 409, 409, 409]
    assert money_of(ann) == "€89"
    assert "Prizes Provisional" in page_words(ann, number)
    assert f"/tournament/{number}" in re.findall(r'summons" href="([^"]+)', ann.get("/lobby").text)

    register(ann, number, "unregister")
    assert money_of(ann) == "€100"
    assert links(ann.get("/account"), "/tournament/") == [f"/tournament/{number}"] * 2


def test_trn_2_there_is_no_entry_on_credit_but_the_floor_takes_cash(
    server: Server, owner: Client
) -> None:
    number, bea = owner.open_tournament(name="Cash"), server.member("Bea")
    for do, cause in ("register", "does not cover"), ("ticket", "no ticket"):
        assert cause in words(bea.post(f"/tournament/{number}", do=do))
    assert rule(bea, number, "cash", "Bea").status_code == 403
    assert field_at_fault(rule(owner, number, "cash", "Nobody")) == "cash"
    assert field_at_fault(rule(owner, number, "cash", "bea", cash_why="")) == "cash_why"
    assert rule(owner, number, "cash", "bea", cash_why="Paid at the bar").status_code == 303
    assert "You are registered" in page_words(bea, number)
    assert "Paid at the bar" in page_words(owner, number)
    assert "Paid at the bar" not in page_words(bea, number)


def test_trn_3_nobody_enters_or_withdraws_for_another(server: Server, owner: Client) -> None:
    number = owner.open_tournament(name="Own", book="play")
    cal, dot = server.member("Cal"), server.member("Dot")
    register(cal, number)
    assert attend(dot, number).command(f"{number}-0", "unregister")["code"] == "illegal"
    assert attend(cal, number).command(f"{number}-0", "register", member=1)["code"] == "malformed"
    assert "You are registered" in page_words(cal, number)


def test_trn_1_a_scheduled_one_starts_on_time_or_refunds_too_small_a_field(
    server: Server, owner: Client
) -> None:
    eve, fay = server.member("Eve"), server.member("Fay")
    fields = {"book": "play", "starts_at": from_now(hours=1)}
    played, empty = (owner.open_tournament("turbo", name=name, **fields) for name in "AB")
    waiting = attend(eve, played)
    for player, number in (eve, played), (fay, played), (fay, empty):
        register(player, number)
    for number in played, empty:
        assert rule(owner, number, "starts_at", from_now(seconds=3)).status_code == 303
    assert heard(waiting, "moved")["table"] == f"{played}-1"
    assert eve.api("my-tables") == [{"id": f"{played}-1", "name": "A, table 1"}]
    assert eve.get(f"/table/{played}-1").status_code == 200
    assert "You are 1st of 2" in page_words(eve, played)
    eventually(lambda: "Cancelled" in page_words(fay, empty))
    assert fay.balance(f"{played}-1") == 10_000 - 11


def test_trn_29_a_satellite_pays_a_ticket_that_enters_and_scores_and_the_books_add_up(
    server: Server, owner: Client
) -> None:
    players = {name: funded(server, owner, name) for name in ("=Gil", "Hal")}
    fields = {"ticket": "30", "guarantee": "30"} | SUDDEN_DEATH
    satellite = owner.open_tournament("heads_up", name="Satellite for two", **fields)
    for player in players.values():
        attend(player, satellite)
        register(player, satellite)
    first, second = results(owner, satellite)
    assert [(row["Place"], row["Prize"]) for row in (first, second)] == [
        ("1", "30.00"),
        ("2", "0.00"),
    ]
    assert {first["Player"], second["Player"]} == {"'=Gil", "Hal"}
    winner = players[first["Player"].lstrip("'")]
    assert "1 ticket for €30" in words(winner.get("/account"))

    eventually(lambda: winner.get(f"/table/{satellite}-1").status_code == 303)
    assert "You finished 1st" in page_words(winner, satellite)
    assert "Satellite for two" in words(winner.get("/lobby/results?own=1"))
    hands = winner.get(links(winner.get(f"/tournament/{satellite}"), "/account/")[0])
    assert "blind of 100" in words(winner.get(links(hands, "/hands/")[0]))

    totals = re.findall(r"<dd>(-?)€([\d.]+)</dd>", owner.get("/office/cashier").text)
    paid_in, *rest = (float(sign + figure) for sign, figure in totals)
    assert paid_in == sum(rest)
    assert "In tickets €30 Tournament fees €2 Added by the house -€10" in words(
        owner.get("/office/cashier")
    )

    register(winner, owner.open_tournament(name="Main event", buy_in="27", fee="3"), "ticket")
    assert money_of(winner) == "€89"
    account = words(winner.get("/account"))
    assert "1 ticket" not in account
    lines = re.findall(r"(Entry|Prize), [^€]*?(Ticket )?(.€\d+)\.00 (€\d+)\.00", account)
    assert lines[:3] == [
        ("Entry", "Ticket ", "-€30", "€89"),
        ("Prize", "Ticket ", "+€30", "€89"),
        ("Entry", "", "-€11", "€89"),
    ]

    form = "/office/tournaments/leaderboard"
    refused = owner.submit(form, name="Winter", points="own", formula="__import__('os')")
    assert field_at_fault(refused) == "formula"
    made = owner.submit(form, name="Winter", points="own", formula="entries / place + prize")
    assert "You are 1st, with 32 points" in words(winner.get(made.headers["location"]))
    made = owner.submit(form, name="Practice", book="play")
    assert "No tournament has counted" in words(winner.get(made.headers["location"]))


def test_a_private_final_and_its_flights_open_only_by_its_link(
    server: Server, owner: Client
) -> None:
    flights = {"flight_at_A": from_now(days=1), "flight_at_B": from_now(days=2)}
    final = owner.open_tournament(
        "freezeout",
        name="Major",
        starts_at=from_now(days=3),
        flight_last_level=8,
        private="on",
        book="play",
        **flights,
    )
    ivy = server.member("Ivy")
    for number, path in (final, ""), (final + 1, ""), (final, "/rules"):
        assert ivy.get(f"/tournament/{number}{path}").status_code == 403
    assert ivy.socket().watch(f"{final}-0")["code"] == "forbidden"
    assert "Major" not in words(ivy.get("/lobby/tournaments"))

    ivy.get(re.findall(r"/private/[\w-]+", owner.get(f"/tournament/{final}").text)[0])
    assert "Enter one of its flights" in page_words(ivy, final)
    assert "Level Blinds Ante Min. 9 " in page_words(ivy, final)
    register(ivy, final + 2)
    mine = ivy.get("/lobby/tournaments?show=Mine")
    assert links(mine, "/tournament/") == [f"/tournament/{final + 2}"]


def test_flt_7_the_floor_rules_then_previews_all_three_refunds_and_picks_one(
    server: Server, owner: Client
) -> None:
    names = [f"Zed {letter}" for letter in "ABCDE"]
    players = [funded(server, owner, name) for name in names]
    number = owner.open_tournament(name="Doomed", seats=2, guarantee="60")
    for player in players:
        attend(player, number)
        register(player, number)
    assert rule(owner, number, "starts_at", from_now(hours=1)).status_code == 303
    assert rule(owner, number, "seat", "Zed A", seat_number=2).status_code == 303
    assert "Force majeure" not in page_words(players[0], number)
    for do, value, shown in [
        ("start", "", "Level 1"),
        ("pause", "", "The floor has paused play"),
        ("level", 3, "Level 3"),
        ("force_majeure", "", "Prize pool €50"),
        ("prizes", "1 30\n2-3 10", "1st €30 2nd–3rd €10"),
        ("break_order", "2, 1", "In the order in which they break"),
        ("add_break", 7, "on a break"),
        ("resume", "", "on a break"),
        ("disqualify", "Zed E", "Disqualified"),
    ]:
        assert rule(owner, number, do, value).status_code == 303, do
        assert shown in page_words(players[0], number)
        if do in ("start", "pause", "resume"):
            assert ("Doomed is paused" in words(owner.get("/office/requests"))) == (do == "pause")
            listed = words(owner.get("/office/tournaments")).partition("Doomed")[2]
            assert re.search("Running|Paused|Late entry", listed)[0] == (
                "Paused" if do == "pause" else "Running"
            )
    assert "guarantee of €60 no longer holds. TRN-23" in page_words(players[0], number)
    assert "above the pool" in words(rule(owner, number, "prizes", "1 45\n2 10"))
    found = page_words(players[0], number, "?q=zed+c&live=1")
    assert [name for name in names if name in found] == ["Zed C"]

    assert players[0].get(f"/tournament/{number}/cancel").status_code == 403
    preview = words(owner.get(f"/tournament/{number}/cancel"))
    assert "Zed A 2,000 chips €11 €13.50 €13.50" in preview
    assert "Zed E Out €0 €0 €0" in preview
    assert owner.post(f"/tournament/{number}/cancel", option=2, why="Flood").status_code == 303
    assert [money_of(player) for player in players] == ["€102.50"] * 4 + ["€89"]


def test_one_guest_can_try_the_demos_sit_and_go_and_another_opens(server: Server) -> None:
    guest = server.client()
    guest.post("/play")
    eventually(lambda: "5 of 6 entered" in words(guest.get("/lobby/tournaments")))
    [path] = links(guest.get("/lobby/tournaments"), "/tournament/")
    assert guest.get(path).text.count("A scripted player") == 5
    table = guest.post(path, do="register").headers["location"].removeprefix("/table/")
    seats = guest.socket().watch(table)["table"]["seats"]
    assert sum(seat["person"].get("scripted", False) for seat in seats) == 5
    eventually(lambda: "5 of 6 entered" in words(guest.get("/lobby/tournaments")))


def test_a_name_that_looks_like_an_entrants_cannot_register(server: Server, owner: Client) -> None:
    number = owner.open_tournament(name="Namesakes", book="play", private="on")
    link = re.findall(r"/private/[\w-]+", owner.get(f"/tournament/{number}").text)[0]
    guest, member = Home(server, "JOY").host, server.member("Joy")
    for player in guest, member:
        player.get(link)
    register(member, number)
    assert "looks like it" in words(guest.post(f"/tournament/{number}", do="register"))


def test_trn_24_staff_witness_a_deal_and_the_page_keeps_it(server: Server, owner: Client) -> None:
    fields = {"book": "play", "preset": "festival", "prize_shares": "70 30"}
    number = owner.open_tournament("heads_up", name="Dealt", **fields)
    players, table = [server.member(name) for name in ("Kit", "Lou")], f"{number}-1"
    sockets = [attend(player, number) for player in players]
    for player in players:
        register(player, number)
    sockets[0].do(table, "offer_deal", kind="icm")
    sockets[1].watch(table)
    sockets[0].send(type="say", id="chop", table=table, text="Chop?")
    assert heard(sockets[1], "chat")["text"] == "Chop?"
    for socket in sockets:
        socket.do(table, "answer_deal", deal=1, agree=True)
    talking = page_words(owner, number)
    assert "Paused · practice" in talking
    assert "Play waits while a deal is discussed" in talking
    assert talking.index("A deal is on the table") < talking.index("Witness the deal")
    assert rule(owner, number, "witness", deal=1).status_code == 303
    assert "Witnessed by Olive . Kit 10 Lou 10" in page_words(owner, number)


def test_flt_7_the_preview_leaves_the_house_none_of_a_deals_shares(
    server: Server, owner: Client
) -> None:
    number = owner.open_tournament("heads_up", name="Played on", book="play")
    players, table = [server.member(name) for name in ("Mel", "Ned")], f"{number}-1"
    sockets = [attend(player, number) for player in players]
    for player in players:
        register(player, number)
    sockets[0].do(table, "offer_deal", kind="chips", left_to_play=4)
    for socket in sockets:
        socket.do(table, "answer_deal", deal=1, agree=True)
    preview = words(owner.get(f"/tournament/{number}/cancel"))
    assert "Total 22 6 6 For the house -16 0 0" in preview.replace("−", "-")
    rule(owner, number, "disqualify", "Ned")
    assert "Mel 8 Ned Disqualified 8" in page_words(owner, number)


def test_trn_25_further_days_are_published_with_the_structure(owner: Client) -> None:
    days = {"starts_at": from_now(days=1), "night_level_1": 8}
    early = owner.submit_tournament("freezeout", night_at_1=from_now(hours=1), **days)
    assert field_at_fault(early) == "night_at_1"
    number = owner.open_tournament("freezeout", name="Long", night_at_1=from_now(days=2), **days)
    assert re.search(r" 8 \S+ \S+ 10 The day ends", page_words(owner, number))


def test_the_calculators_agree_with_the_commands(owner: Client) -> None:
    def answer(kind: str, **fields: object) -> str:
        return words(owner.http.get(f"/calculators/{kind}", params=fields))

    assert "1st 50.00% €45 2nd 30.00% €27 3rd 20.00% €18" in answer("payouts", entries=9, pool=90)
    assert "3,000 €60 €60 1,000 €40 €40" in answer("deal", stacks="3,000\n1000", prizes="70, 30")
    refund = {"entries": 4, "buy_in": 10, "fee": 1, "stacks": "300 100", "prizes": "28 12"}
    assert "300 €11 €26 €23 100 €11 €16 €19" in answer("refund", **refund)
    assert "never rise" in answer("deal", stacks="1 2", prizes="30 70")


def test_in_a_crowd_each_refresh_takes_the_news_to_other_readers(tmp_path: Path) -> None:
    with Server(tmp_path / "room") as server:
        owner = server.owner()
        number = owner.open_tournament("heads_up", name="Crowded", book="play")
        sockets = []
        for player in server.member("<Ann>"), server.member("Ben"):
            sockets.append(attend(player, number))
            register(player, number)
        for _ in range(500):
            state = owner.get(f"/tournament/{number}?live=1").text
            if int(re.findall(r'data-wait="(\d+)', state)[0]) > 7500:
                break
        for socket in sockets:
            html = heard(socket, "bulletin")["html"]
            assert all(text in html for text in ("Level 1", "&lt;Ann&gt;", "You are 1st of 2"))
            assert not any(text in html for text in ("csrf", "The floor", 'class="own "'))
