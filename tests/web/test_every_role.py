"""Every route and every socket command, tried by every kind of visitor."""

import re
from types import SimpleNamespace
from typing import get_args

import httpx
import msgspec
import pytest
from fastapi.routing import iter_route_contexts
from websockets.exceptions import ConnectionClosed

from floorman.games.commands import FloorCommand, PlayerCommand
from floorman.office.roles import POWERS
from floorman.web.app import create_app
from floorman.web.office_tabs import TABS
from tests.serving import Client, Server
from tests.web.cash_floor import try_step
from tests.web.club import (
    game_of,
    links,
    open_stake,
    play_to_a_fold_on_the_flop,
    private_link,
    words,
)
from tests.web.home import Home
from tests.web.live_floor import Floor, walk_ins
from tests.web.staff import hire, id_of

OWNER = {"owner"}
MANAGERS = OWNER | {"manager"}
CASHIERS = OWNER | {"cashier"}
FLOOR = MANAGERS | {"floor"}
MODERATORS = MANAGERS | {"moderator"}
STAFF = FLOOR | CASHIERS | MODERATORS
SIGNED_IN = STAFF | {"player", "guest"}

# Who gets past the door. A route takes the longest prefix that fits it, and at equal length one
# that names its method. A new route under /office or /live needs a line.
# Parameters read as `*`, and `$` ends a path. If the door depends on the event or game, also
# add one that exists to `real`.
WHO_MAY = {
    "/office$": STAFF,
    "/office/stakes": MANAGERS,
    "/office/tournaments": MANAGERS,
    "/office/requests": FLOOR,
    "/office/cashier": CASHIERS,
    "/office/entries": CASHIERS,
    "/office/members": STAFF,
    "POST /office/members": FLOOR | CASHIERS,
    "/office/members/new": FLOOR | CASHIERS,
    "/office/members/import": MANAGERS | CASHIERS,
    "/office/members/joining": MANAGERS,
    "/office/members/claims": MANAGERS,
    "/office/members/claims/server": OWNER,
    "/office/members/requests": MANAGERS,
    "/office/members/*/data": MANAGERS,
    "/office/members/*/conduct": STAFF,
    "/office/members/*/conduct/sanctions": FLOOR | MODERATORS,
    "/office/members/*/conduct/chat": MODERATORS,
    "/office/members/*/conduct/apart": FLOOR,
    "/office/members/export": MANAGERS,
    "/office/members/documents": CASHIERS,
    "/office/members/documents/log": MANAGERS | CASHIERS,
    "/api/members": FLOOR | CASHIERS,
    "/office/tills": CASHIERS | MANAGERS,
    "/office/tills/open": CASHIERS,
    "/office/today": MANAGERS,
    "/office/reports": CASHIERS | MANAGERS,
    "/office/cashier/prizes": CASHIERS | MANAGERS,
    "/office/cashier/rakeback": CASHIERS | MANAGERS,
    "/office/cashier/rakeback/rates": MANAGERS,
    "/office/cashier/rakeback/pay": CASHIERS,
    "/office/integrity": MANAGERS,
    "/office/integrity$": MODERATORS,
    "/office/integrity/cases": MODERATORS,
    "/office/integrity/cases/*/hands": MANAGERS,
    "/office/integrity/cases/*/suspects": MANAGERS,
    "/office/integrity/cases/*/suspects/*/tell": MODERATORS,
    "/office/settings": MANAGERS,
    "/office/rules": MANAGERS,
    "/office/log": MANAGERS,
    "/office/api": OWNER,
    "/office/audit": MANAGERS,
    "/office/histories": OWNER,
    "/office/today/first-steps": OWNER,
    "/office/backups": OWNER,
    "/api/v1": set(),
    "/api/v1/openapi.json": SIGNED_IN | {"nobody"},
    "/api-reference": SIGNED_IN | {"nobody"},
    "/office/staff": MANAGERS,
    "/office/staff/new": OWNER,
    "/office/staff/authenticators": OWNER,
    "/office/staff/*/role": OWNER,
    "/live/new": SIGNED_IN | {"nobody"},
    "/live$": SIGNED_IN,
    "/live/*": FLOOR | CASHIERS,
    "/live/*/cancel": MANAGERS,
    "/live/*/chips": FLOOR,
    "/live/*/plan$": MANAGERS,
    "/live/*/screens": FLOOR,
    "/live/*/desk": CASHIERS,
    "/live/*/payouts": CASHIERS | MANAGERS,
    "/live/*/payouts/prizes": MANAGERS,
    "/api/live/*/desk": CASHIERS,
    "/api/live/*": FLOOR | CASHIERS,
    "/cash-floor": FLOOR | CASHIERS,
    "/cash-floor/*/cashier": CASHIERS | MANAGERS,
    "/cash-floor/*/stakes": MANAGERS,
    "/api/cash-floor": FLOOR | CASHIERS,
    "/tournament/*": SIGNED_IN - {"guest"},
    "/tournament/*/floor": FLOOR,
    "/tournament/*/cancel": MANAGERS,
    "/account/security": SIGNED_IN - {"guest"},
}
NEED_A_LINE = ("/office", "/live", "/api/live")

# Any other floor command is for FLOOR.
WHO_MAY_SEND = {
    "mute": FLOOR | MODERATORS,
    "enter_for_cash": CASHIERS,
    "cancel": MANAGERS,
    "set_prizes": MANAGERS,
    "amend force_majeure": MANAGERS,
}

CHANGE_THE_VISITOR = {("POST", "/sign-out"), ("POST", "/play")}
NOTHING = "999999"
"""Stands for a parameter, so that those who get past the door find nothing to change."""


@pytest.fixture(scope="module")
def people(server: Server, owner: Client) -> dict[str, Client]:
    hired = {role: hire(server, owner, f"A {role}", role) for role in sorted(STAFF - OWNER)}
    guest = server.client()
    guest.post("/play")
    assert guest.get("/account").status_code == 200
    everyone = hired | {"owner": owner, "player": server.member("A player"), "guest": guest}
    assert set(everyone) > set(POWERS)
    return everyone | {"nobody": server.client()}


@pytest.fixture(scope="module")
def real(owner: Client) -> dict[str, str]:
    """Where access depends on the thing, the door is tried on one that exists."""
    event = owner.submit("/live/new?players=8&hours=3&set=plain_300", then="save")
    return {
        "/tournament/*": f"/tournament/{owner.open_tournament()}",
        "/live/*": event.headers["location"],
    }


def every_route() -> list[tuple[str, str]]:
    routes = {
        (method, re.sub(r"\{[^}]*\}", "*", route.path))
        for route in iter_route_contexts(create_app(SimpleNamespace()).routes)
        for method in route.methods or ()
    }
    return sorted(routes - CHANGE_THE_VISITOR)


def who_may(method: str, path: str) -> set[str] | None:
    fitting = [
        (len(key.removeprefix(f"{method} ")), len(key), key)
        for key in WHO_MAY
        if f"{path}$".startswith(key.removeprefix(f"{method} "))
    ]
    return WHO_MAY[max(fitting)[2]] if fitting else None


def is_turned_away(answer: httpx.Response) -> bool:
    to_sign_in = answer.headers.get("location", "").startswith("/sign-in")
    return to_sign_in or answer.status_code in (401, 403)


def test_every_route_lets_in_exactly_those_it_should(
    people: dict[str, Client], real: dict[str, str]
) -> None:
    routes, wrong = every_route(), []
    assert ("POST", "/office/staff/*/role") in routes
    tokens = {who: client.csrf_token() for who, client in people.items()}
    for method, path in routes:
        expected, address, let_in = who_may(method, path), path, set()
        for prefix, existing in real.items():
            address = address.replace(prefix, existing)
        for who, client in people.items():
            headers = {"X-CSRF-Token": tokens[who]}
            answer = client.http.request(method, address.replace("*", NOTHING), headers=headers)
            if answer.status_code == 500:
                wrong.append(f"{method} {path} breaks for {who}")
            if not is_turned_away(answer):
                let_in.add(who)
        if expected is None and path.startswith(NEED_A_LINE):
            wrong.append(f"{method} {path} has no line in WHO_MAY, and lets in {sorted(let_in)}")
        elif expected is not None and let_in != expected:
            wrong.append(f"{method} {path} lets in {sorted(let_in)}, not {sorted(expected)}")
    assert not wrong, "\n".join(wrong)


def test_each_role_sees_the_tabs_that_open_for_it(people: dict[str, Client]) -> None:
    for who in STAFF:
        client = people[who]
        open_to_them = [path for _, path, powers in TABS if POWERS[who] & set(powers)]
        for _, path, _ in TABS:
            if path in open_to_them or path.startswith("/office"):
                assert is_turned_away(client.get(path)) == (path not in open_to_them), (who, path)
        first = client.get("/office").headers["location"]
        assert first == [*open_to_them, "/lobby"][0]
        for page in (client.get(path) for path in open_to_them if path.startswith("/office")):
            tabs = re.findall(r'aria-label="Office">(.*?)</nav>', page.text, re.DOTALL)
            assert not tabs or re.findall(r'href="(.*?)"', tabs[0]) == open_to_them
    assert "/office" not in links(people["player"].get("/lobby"), "/o")
    assert "/office" in links(people["moderator"].get("/lobby"), "/o")


def test_a_tournaments_page_offers_each_role_its_own_rulings(
    people: dict[str, Client], real: dict[str, str]
) -> None:
    pages = {who: words(people[who].get(real["/tournament/*"])) for who in STAFF | {"player"}}
    offers = {"for cash": CASHIERS, "Start now": FLOOR, "and cancel ": MANAGERS}
    for offer, expected in offers.items():
        assert {who for who, page in pages.items() if offer in page} == expected
    path = f"{real['/tournament/*']}/floor"
    entry = {"do": "cash", "cash": "A player", "cash_why": "Paid at the desk"}
    assert people["manager"].post(path, **entry).status_code == 403
    assert people["cashier"].post(path, **entry).status_code == 303


def least(kind: msgspec.inspect.Type) -> object:
    """The simplest value that a field accepts."""
    match kind:
        case msgspec.inspect.IntType():
            return kind.ge or 0
        case msgspec.inspect.BoolType():
            return False
        case msgspec.inspect.StrType():
            return "x" * (kind.min_length or 0)
        case msgspec.inspect.LiteralType():
            return kind.values[0]
        case msgspec.inspect.UnionType():
            return least(kind.types[0])
        case msgspec.inspect.CollectionType():
            return [least(kind.item_type) for _ in range(kind.min_length or 0)]
        case msgspec.inspect.StructType():
            return {field.name: least(field.type) for field in kind.fields if field.required}
    raise AssertionError(f"Say what the least {kind} is.")


def test_every_command_is_taken_from_exactly_those_who_may_send_it(
    people: dict[str, Client], owner: Client
) -> None:
    cases = [("amend force_majeure", {"force_majeure": True}, True)]
    for command in get_args(PlayerCommand):
        kind = msgspec.inspect.type_info(command)
        cases.append((kind.tag, least(kind), issubclass(command, FloorCommand)))
    senders: dict[str, set[str]] = {name: set() for name, _, _ in cases}
    # Last, since it ends the game.
    cases.sort(key=lambda case: case[0] == "close_game")
    for who in sorted(SIGNED_IN):
        table = open_stake(owner, f"For {who}", book="play", private="on")
        people[who].get(private_link(owner, table))
        socket = people[who].socket()
        for name, fields, _ in cases:
            answer = socket.command(table, name.split()[0], **fields)
            assert "cannot be read" not in answer.get("reason", ""), answer
            if answer.get("reason") != "Only the floor may do that.":
                senders[name].add(who)
    assert senders == {
        name: WHO_MAY_SEND.get(name, FLOOR) if rules else SIGNED_IN for name, _, rules in cases
    }
    with pytest.raises(ConnectionClosed):
        people["nobody"].socket().command(table, "pause", paused=True)


def test_a_moderator_may_watch_a_private_game_but_not_join_it(
    people: dict[str, Client], owner: Client
) -> None:
    table = open_stake(owner, "Back room", book="play", private="on")
    watching = {who for who in SIGNED_IN if people[who].socket().watch(table)["type"] == "update"}
    assert watching == FLOOR | MODERATORS
    assert "private" in people["moderator"].socket().command(table, "sit", amount=200)["reason"]
    for path in f"/table/{table}", f"/table/{table}/qr.svg":
        given = {who: people[who].get(path) for who in ("moderator", "floor")}
        has_link = {who for who, page in given.items() if re.search("/private/|^<svg", page.text)}
        assert has_link == {"floor"}


def test_a_cashier_is_not_told_who_is_kept_apart(people: dict[str, Client], owner: Client) -> None:
    floor = Floor(owner, "Two tables", seats=2, tables=2, tables_at_start=2)
    floor.enter(*walk_ins(owner, "Seat One", "Seat Two", "Seat Three").values())
    one, other = next(sorted(seats) for seats in floor.view()["tables"].values() if all(seats))
    owner.post(f"/office/members/{one}/conduct/apart", other=other, why_apart="One household")
    assert floor.view(people["floor"])["kept_apart"] == [[one, other]]
    assert floor.view(people["cashier"])["kept_apart"] == []


def test_only_those_at_the_desk_find_a_member_by_phone(people: dict[str, Client]) -> None:
    people["owner"].post("/office/members/new", full_name="Phoebe Ring", phone="0170 5550199")
    found = {who for who in STAFF if "Phoebe" in people[who].get("/office/members?q=5550199").text}
    assert found == STAFF - {"moderator"}


def test_the_floor_does_not_end_its_own_penalty_or_ruling(people: dict[str, Client]) -> None:
    owner, floor = people["owner"], people["floor"]
    owner.post("/cash-floor")  # Refused if trying every route has opened a session already.
    session, member = owner.get("/cash-floor").headers["location"], id_of(owner, "A floor")
    assert "about you" in try_step(floor, session, "lift", member=member).text
    record = owner.post("/rulings/redeal", slip="own", player="A floor").headers["location"]
    strike = re.findall(r"/rulings/record/\d+/strike", owner.get(record).text)[0]
    assert "about you" in words(floor.post(strike, reason="Unfair"))
    assert people["manager"].post(strike, reason="Unfair").status_code == 303


def test_a_home_games_live_event_is_closed_to_the_cashier(people: dict[str, Client]) -> None:
    event = Floor(people["player"], "Kitchen")
    for page in "", "/sheet":
        let_in = {who for who in SIGNED_IN if people[who].get(event.path + page).is_success}
        assert let_in == FLOOR | {"player"}
    assert people["cashier"].get(f"{event.path}/desk").status_code == 403
    assert people["cashier"].get(f"/tournament/{event.id}").status_code == 403


def test_a_cashier_does_not_read_results_on_a_groups_tab(
    server: Server, people: dict[str, Client]
) -> None:
    home = Home(server)
    sockets = [home.sit(home.host), home.sit(home.join("Ben"))]
    sockets[0].do(home.table, "pause", paused=False)
    host = sockets[0].update(home.table, lambda m: "cards" in m["you"])["you"]["member"]
    play_to_a_fold_on_the_flop(home.table, sockets)
    sockets[0].update(home.table, lambda m: m["table"]["hands_played"] == 2)
    hands = f"/account/{host}/games/{game_of(home.table)}"
    assert home.host.get(hands).is_success
    assert {who for who in STAFF if people[who].get(hands).is_success} == MANAGERS
