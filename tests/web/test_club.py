import re
from html import unescape

import pytest

from tests.serving import Client, Server
from tests.web.club import (
    deposit,
    desk_of,
    field_at_fault,
    game_of,
    links,
    open_stake,
    play_to_a_fold_on_the_flop,
    private_link,
    stake_fields,
    value_of,
    words,
)

MARKUP = "<i x='\"&>{{7*7}}"


def test_mem_2_a_statement_leads_to_every_entry_and_hand_and_names_stay_text(
    server: Server, owner: Client
) -> None:
    stake = f"Raked {MARKUP}"
    table = open_stake(owner, stake, description=MARKUP, rake_percent="5%", rake_cap="0,10")
    names = [f"Ann {MARKUP}", "Bob"]
    ann, bob = members = [server.member(name) for name in names]
    sockets = [member.socket() for member in members]
    for name, socket in zip(names, sockets, strict=True):
        deposit(owner, name, "1 000", note=MARKUP)
        socket.watch(table)
        socket.do(table, "sit", amount=100_00)
    play_to_a_fold_on_the_flop(table, sockets)
    cards = sockets[0].latest[table]["you"]["cards"]
    for socket in sockets:
        socket.do(table, "leave")
    sockets[0].update(table, lambda update: not any(update["table"]["seats"]))
    assert sorted(member.balance(table) for member in members) == [998_00, 1001_90]

    account = ann.get("/account")
    [entry] = links(account, "/account/entries/")
    cash_out, buy_in = links(account, "/account/sittings/")
    [hand] = links(ann.get(buy_in), "/hands/")
    assert links(ann.get(cash_out), "/hands/") == [hand]
    result = "+€1.90" if ann.balance(table) == 1001_90 else "-€2"
    assert f"Hands 1 Won or lost {result} Cashed out" in words(ann.get(buy_in))
    assert "Recorded by Olive" in words(ann.get(entry))
    assert re.search(r"Bob \d+ 1 €0.05", words(owner.get("/office/reports/rake-by-player")))
    assert "accounts €1,999.90 On the tables €0 Rake €0.10" in words(owner.get("/office/cashier"))

    def cards_on(reader: Client) -> set[str]:
        found = re.findall(r'class="card (\w)">(\w+)', reader.get(hand).text)
        return {rank.replace("10", "T") + suit for suit, rank in found}

    flop = cards_on(owner)
    assert (len(flop), cards_on(ann) - flop) == (3, set(cards))
    assert not cards_on(bob) & set(cards)
    assert [bob.get(path).status_code for path in (entry, buy_in)] == [403, 403]
    assert server.member("Nosy").get(hand).status_code == 403

    own = ["/", "/lobby", "/lobby/games", "/account", f"/table/{table}", f"/table/{table}/rules"]
    office = [
        "/office/stakes",
        f"/office/stakes/{game_of(table)}",
        "/office/cashier",
        "/office/reports/rake-by-player",
        "/office/reports/rake-by-table",
    ]
    pages = [ann.get(path) for path in (*own, entry, buy_in, hand)]
    pages += [owner.get(path) for path in (*office, desk_of(owner, names[0]), entry, hand)]
    pages.append(owner.http.get("/office/cashier", params={"q": MARKUP}))
    for page in pages:
        assert MARKUP in unescape(page.text), page.url
        assert not re.search(r"<i x|x='|<script(?![^>]* src=)| style=", page.text), page.url


def test_the_cashiers_form_posts_once_and_keeps_what_was_typed(
    server: Server, owner: Client
) -> None:
    cat = server.member("Cat")
    twice = [deposit(owner, "Cat", "12,50", slip="one form") for _ in range(2)]
    assert twice[0].headers["location"] == twice[1].headers["location"]
    for amount, cause in ("1,000", "ambiguous"), ("13", "does not cover"), ("0", "above nothing"):
        page = deposit(owner, "Cat", amount, kind="withdrawal", note="By bank")
        assert (field_at_fault(page), value_of(page, "note")) == ("amount", "By bank")
        assert cause in words(page)

    correct = twice[0].headers["location"].replace("account", "office") + "/correct"
    assert field_at_fault(owner.post(correct, slip="fix", amount="2.50")) == "note"
    assert owner.post(correct, slip="fix", amount="2.50", note="Miscounted").status_code == 303
    assert "Real money €10 " in words(cat.get("/account"))


@pytest.mark.parametrize(
    ("field", "typed", "more"),
    [
        ("small_blind", "a lot", {}),
        ("small_blind", "0.5", {"book": "play"}),
        ("small_blind", "1.10", {"unit": "0.25"}),
        ("big_blind", "0.50", {}),
        ("big_blind", "2k", {"book": "play"}),
        ("seats", "10", {}),
        ("max_buy_in_bb", "20", {}),
        ("rake_percent", "101", {}),
        ("name", "practice", {}),
    ],
)
def test_a_stakes_form_names_the_field_at_fault(
    owner: Client, field: str, typed: str, more: dict[str, str]
) -> None:
    page = owner.post("/office/stakes/new", **(stake_fields("Wrong", **more) | {field: typed}))
    assert (field_at_fault(page), value_of(page, field)) == (field, typed)
    assert "Wrong" not in owner.games()


def test_mem_4_the_rules_page_follows_the_terms_in_force(server: Server, owner: Client) -> None:
    table = open_stake(owner, "Deep", book="play", description="For night owls")
    dan, stake = server.member("Dan"), f"/office/stakes/{game_of(table)}"
    rules = words(dan.get(f"/table/{table}/rules"))
    for part in "For night owls", "Blinds 1/2", "How to play", "You have 30 seconds to act":
        assert part in rules

    changed = stake_fields("", small_blind="2", big_blind="4", turn_seconds=45)
    assert owner.post(stake, **changed).status_code == 303
    rules = words(dan.get(f"/table/{table}/rules"))
    assert "Blinds 2/4" in rules
    assert "You have 45 seconds to act" in rules
    assert "CSH-1" in rules
    assert "TRN-22" not in rules

    dan.socket().do(table, "sit", amount=400)
    assert owner.post(f"{stake}/close").status_code == 303
    assert "Deep" not in dan.games()
    assert "Play chips 10,000" in words(dan.get("/account"))
    assert dan.get(links(dan.get("/account"), "/account/sittings/")[0]).status_code == 200


def test_a_private_stake_is_reached_by_its_link_alone(server: Server, owner: Client) -> None:
    table = open_stake(owner, "Back room", private="on")
    eve, link = server.member("Eve"), private_link(owner, table)
    assert "Back room" not in eve.games()
    for path in f"/table/{table}", f"/table/{table}/rules", f"/api/tables/{table}/balance":
        assert eve.get(path).status_code == 403
    assert eve.get(f"/tables?t={table}").headers["location"] == "/lobby"
    assert eve.post(f"/lobby/{game_of(table)}/list", do="join").status_code == 403
    assert eve.socket().watch(table)["code"] == "forbidden"
    assert eve.get(link + "x").status_code == 404
    assert eve.get(link).headers["location"] == f"/table/{table}"
    assert "Back room" in eve.games()


def test_the_lobby_filters_lists_and_calls(server: Server, owner: Client) -> None:
    table = open_stake(owner, "Duel", book="play", seats=2, limit="fixed_limit")
    sockets = [server.member(name).socket() for name in ("Fay", "Gil")]
    for socket in sockets:
        socket.do(table, "sit", amount=100)
        socket.do(table, "sit_out")
    hal, the_list = server.member("Hal"), f"/lobby/{game_of(table)}/list"
    for query, listed in ("limit=fixed_limit", True), ("book=money", False), ("free=on", False):
        assert ("Duel" in words(hal.get(f"/lobby/games?{query}"))) == listed

    hal.post(the_list, do="join")
    assert "You are number 1 of 1" in words(hal.get("/lobby"))
    sockets[0].do(table, "leave")
    assert "Your seat is ready at Duel" in words(hal.get("/lobby"))
    hal.post(the_list, do="leave")
    assert "Your seat is ready" not in words(hal.get("/lobby"))


def test_csh_18_the_floor_answers_a_request_from_its_page(server: Server, owner: Client) -> None:
    table = open_stake(owner, "Swaps", book="play")
    sockets = [server.member(name).socket() for name in ("Ida", "Jon")]
    for seat, socket in enumerate(sockets):
        socket.do(table, "sit", seat=seat, amount=100)
        socket.do(table, "sit_out")
    sockets[0].do(table, "ask_swap", seat=1)
    sockets[1].do(table, "ask_swap", seat=0)
    page = owner.get("/office/requests")
    assert "Ida asks to swap seats with Jon" in words(page)
    [request] = re.findall(r'action="(/office/requests/[^"]+)"', page.text)
    assert owner.post(request, answer="approve").status_code == 303
    assert sockets[0].watch(table)["you"]["seat"] == 1


def test_settings_decide_who_may_host(server: Server, owner: Client) -> None:
    kim = server.member("Kim")
    assert 'href="/host"' in kim.get("/lobby").text
    owner.post("/office/settings", room_name=MARKUP, hosting="staff", preset="standard")
    assert ['href="/host"' in who.get("/lobby").text for who in (kim, owner)] == [False, True]
    assert "<i x" not in kim.get("/").text
