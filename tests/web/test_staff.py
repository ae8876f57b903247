"""Roles, one-time links, passwords, sessions, authenticators and the staff log."""

import re
import sqlite3
import time
from contextlib import closing

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from floorman.cli import run
from floorman.store.folder import remembered_url
from tests.serving import PASSWORD, Client, Server
from tests.web.club import deposit, field_at_fault, links, open_stake, value_of, words
from tests.web.staff import (
    AUTHENTICATOR,
    claim_path,
    code_at,
    hire,
    id_of,
    page_of,
    set_up_authenticator,
)

NEW = "a new password"


def is_signed_in(client: Client) -> bool:
    return client.get("/account").status_code == 200


def sign_in(server: Server, name: str, password: str = PASSWORD) -> tuple[Client, httpx.Response]:
    client = server.client()
    return client, client.post("/sign-in", name=name, password=password)


def give_code(client: Client, asked: httpx.Response, code: str) -> int:
    return client.post("/sign-in/code", ticket=value_of(asked, "ticket"), code=code).status_code


def logged(owner: Client, **wanted: object) -> list[str]:
    page = owner.http.get("/office/log", params=wanted)
    rows = re.findall(r"<tr>\s*<td.*?</tr>", page.text, re.DOTALL)
    return [words(httpx.Response(200, text=row)) for row in rows]


@pytest.fixture(scope="module")
def manager(server: Server, owner: Client) -> Client:
    return hire(server, owner, "Mona", "manager")


def test_a_role_is_given_and_taken_at_once_on_an_open_socket(server: Server, owner: Client) -> None:
    table, fred = open_stake(owner, "Roles", private="on"), server.member("Fred")
    socket, role = fred.socket(), f"{page_of(owner, 'Fred')}/role"
    assert socket.watch(table)["type"] == "refused"
    owner.post(role, role="floor")
    assert socket.watch(table)["you"]["floor"]
    socket.do(table, "pause", paused=True)
    owner.post(role, role="player")
    socket.until(lambda message: message["type"] == "resync")
    owner.socket().do(table, "pause", paused=False)
    seen = len(socket.received)
    assert socket.command(table, "pause", paused=True)["code"] == "forbidden"
    assert [message["type"] for message in socket.received[seen:]] == ["refused"]
    assert fred.get("/office/requests").status_code == 403


def test_the_room_always_has_an_owner_who_can_sign_in(owner: Client) -> None:
    own = f"{page_of(owner, 'Olive')}/role"
    owner.post("/office/staff/new", name="Heir", role="owner")
    assert "needs an owner" in owner.post(own, role="manager").text
    assert owner.post(f"{page_of(owner, 'Heir')}/role", role="player").status_code == 303
    assert field_at_fault(owner.post("/office/staff/new", name="olive", role="floor")) == "name"


def test_a_link_sets_a_password_once_and_ends_every_session(
    server: Server, manager: Client
) -> None:
    old = server.member("Lottie")
    socket, path = old.socket(), f"{page_of(manager, 'Lottie')}/link"
    replaced, link = claim_path(manager.post(path)), claim_path(manager.post(path))
    phone = server.client()
    assert phone.get(replaced).status_code == 404
    assert field_at_fault(phone.post(link, password="short")) == "password"
    assert is_signed_in(old)
    assert phone.post(link, password=NEW).status_code == 303
    assert is_signed_in(phone)
    assert not is_signed_in(old)
    with pytest.raises(ConnectionClosed):
        socket.until(lambda _: False)
    assert server.client().post(link, password=PASSWORD).status_code == 404
    assert sign_in(server, "Lottie")[1].status_code == 403


def test_nobody_gains_a_power_through_a_link(
    server: Server, owner: Client, manager: Client
) -> None:
    hire(server, owner, "Cass", "cashier")
    hire(server, owner, "Peer", "manager")
    for name in "Olive", "Cass", "Peer":
        for deed in "link", "sessions":
            assert manager.post(f"{page_of(owner, name)}/{deed}").status_code == 403
    assert manager.post(f"{page_of(owner, 'Mona')}/link").status_code == 403
    server.member("Rising")
    page = page_of(owner, "Rising")
    assert manager.post(f"{page}/link", lost_phone="on").status_code == 403
    kept = claim_path(manager.post(f"{page}/link"))
    owner.post(f"{page}/role", role="cashier")
    assert server.client().post(kept, password=NEW).status_code == 404


def test_a_link_cannot_take_over_a_seat(server: Server, owner: Client, manager: Client) -> None:
    table, socket = open_stake(owner, "Seated", book="play"), server.member("Sid").socket()
    socket.do(table, "sit", amount=200)
    link = claim_path(manager.post(f"{page_of(manager, 'Sid')}/link"))
    assert "has a seat" in server.client().post(link, password=NEW).text
    socket.do(table, "leave")
    assert server.client().post(link, password=NEW).status_code == 303


def test_changing_a_password_needs_the_old_one_and_signs_others_out(server: Server) -> None:
    here, (there, _) = server.member("Pat"), sign_in(server, "Pat")
    path = "/account/security/password"
    assert field_at_fault(here.post(path, old_password="no", new_password=NEW)) == "old_password"
    assert here.post(path, old_password=PASSWORD, new_password=NEW).status_code == 303
    assert is_signed_in(here)
    assert not is_signed_in(there)
    assert sign_in(server, "Pat", NEW)[1].status_code == 303


def test_sessions_are_listed_and_ended(server: Server, manager: Client) -> None:
    here, phone = server.member("Sue"), server.client()
    phone.http.headers["User-Agent"] = "Mozilla/5.0 (Linux; Android 14) Chrome/126 Safari/537"
    phone.post("/sign-in", name="Sue", password=PASSWORD)
    page = here.get("/account/security")
    assert "Chrome on Android" in page.text
    manager.post("/account/security/sessions", session=value_of(page, "session"))
    assert is_signed_in(phone)
    here.post("/account/security/sessions", session=value_of(page, "session"))
    assert not is_signed_in(phone)
    socket = here.socket()
    socket.send(type="ping")
    socket.until(lambda message: message["type"] == "pong")
    manager.post(f"{page_of(manager, 'Sue')}/sessions")
    assert not is_signed_in(here)
    with pytest.raises(ConnectionClosed):
        socket.until(lambda _: False)


def test_each_code_works_once_and_guessing_is_cut_short(server: Server, owner: Client) -> None:
    tom = hire(server, owner, "Tom", "floor")
    earlier, _ = sign_in(server, "Tom")
    assert field_at_fault(tom.post(AUTHENTICATOR, do="set_up", password="no")) == "password"
    tom.post(AUTHENTICATOR, do="set_up", password=PASSWORD)
    assert earlier.get(AUTHENTICATOR).status_code == 409
    secret, used, recovery = set_up_authenticator(tom)
    assert not is_signed_in(earlier)
    stored = server.stored()
    assert secret not in stored
    assert recovery[0].replace("-", "").encode() not in stored

    following = code_at(secret, time.time() + 30)
    for spent, good in (used, following), (following, recovery[0].lower()):
        client, asked = sign_in(server, "Tom")
        assert give_code(client, asked, spent) == 403
        assert not is_signed_in(client)
        assert give_code(client, asked, good) == 303
        assert is_signed_in(client)
    client, asked = sign_in(server, "Tom")
    tries = [give_code(client, asked, code) for code in (recovery[0], "", "١٢٣", recovery[1])]
    assert tries == [403, 403, 403, 429]


def test_a_link_keeps_the_authenticator_unless_the_phone_is_lost(
    server: Server, owner: Client, capsys: pytest.CaptureFixture[str]
) -> None:
    set_up_authenticator(hire(server, owner, "Lock", "owner"))
    client = server.client()
    asked = client.post(claim_path(owner.post(f"{page_of(owner, 'Lock')}/link")), password=NEW)
    assert value_of(asked, "ticket")
    assert not is_signed_in(client)

    assert run(["reset-password", "Nobody", "--data", str(server.data)]) == 2
    assert run(["reset-password", "lock", "--data", str(server.data), "--lost-phone"]) == 0
    client.post(re.findall(r"/claim/\S+", capsys.readouterr().out)[0], password=PASSWORD)
    assert client.get("/office/staff").status_code == 200
    assert "The command line" in logged(owner, who=0)[0]


def test_a_required_authenticator_comes_before_any_power(server: Server, owner: Client) -> None:
    boss, flo = hire(server, owner, "Boss", "owner"), hire(server, owner, "Flo", "floor")
    table, socket = open_stake(owner, "Required"), flo.socket()
    path = "/office/staff/authenticators"
    assert "your own authenticator first" in boss.post(path, required="yes").text
    set_up_authenticator(boss)
    boss.post(path, required="yes")
    try:
        assert flo.get("/office/requests").headers["location"] == "/account/security"
        assert socket.command(table, "pause", paused=True)["code"] == "forbidden"
        _, _, recovery = set_up_authenticator(flo)
        socket.do(table, "pause", paused=True)
        removal = {"do": "remove", "password": PASSWORD, "code": recovery[0]}
        assert flo.post(AUTHENTICATOR, **removal).status_code == 403
    finally:
        boss.post(path, required="no")
    assert flo.post(AUTHENTICATOR, **removal).status_code == 303
    assert sign_in(server, "Flo")[1].status_code == 303


def test_what_staff_do_is_logged_once_and_without_their_words(
    server: Server, owner: Client
) -> None:
    table, clerk = open_stake(owner, "Logged"), hire(server, owner, "Clerk", "owner")
    server.member("Dee")
    assert deposit(clerk, "Dee", "12.50", note="secret", password="12345678").status_code == 303
    assert deposit(clerk, "Dee", "nonsense").status_code == 400
    clerk.post("/account/play-chips")
    socket = clerk.socket()
    socket.do(table, "pause", id="again", paused=True, why="secret")
    assert socket.command(table, "pause", id="again", paused=True)["code"] == "repeated"
    assert socket.command(table, "remove", member=999)["type"] == "refused"

    who = id_of(owner, "Clerk")
    paused, paid = logged(owner, who=who)
    assert paused.endswith("Floor: pause Logged · table 1 · paused")
    assert "Clerk owner" in paid
    assert paid.endswith("Cashier: record an entry Dee · deposit · amount 12.50")
    assert logged(owner, who=who, area="cashier") == [paid]
    recorded = f"record · /office/cashier/{id_of(owner, 'Dee')} · kind: deposit; amount: 12.50"
    assert logged(owner, q="12.50") == [f"{paid} Recorded as {recorded}"]
    assert logged(owner, who=who, until="2001-01-01T00:00") == []
    assert field_at_fault(owner.get("/office/log?until=soon")) == "until"


def test_the_log_is_paged_and_the_audit_finds_a_forged_line(
    server: Server, owner: Client, capsys: pytest.CaptureFixture[str]
) -> None:
    table, socket = open_stake(owner, "Busy"), owner.socket()
    for turn in range(52):
        socket.do(table, "pause", paused=turn % 2 == 0)
    newest = owner.http.get("/office/log", params={"q": f"/table/{table}"})
    assert owner.get("/office/log" + links(newest, r"\?")[0]).text.count("Floor: pause") == 2

    audit = ["audit", "--data", str(server.data)]
    assert run(audit) == 0
    if remembered_url(server.data):
        return  # PostgreSQL's triggers are tried in tests/store.
    with closing(sqlite3.connect(server.data / "room.db", isolation_level=None)) as database:
        forged, dropped = (
            "UPDATE staff_log SET member = 7777 WHERE id = 2",
            "DELETE FROM staff_log WHERE id = 5",
        )
        for change in forged, dropped, "REPLACE INTO staff_log SELECT * FROM staff_log":
            with pytest.raises(sqlite3.IntegrityError, match="cannot be changed"):
                database.execute(change)
        database.executescript(
            f"DROP TRIGGER staff_log_update; DROP TRIGGER staff_log_delete; {forged}; {dropped}"
        )
    assert run(audit) == 1
    report = capsys.readouterr().out
    assert "line 2 has been changed" in report
    assert "between 4 and 6 are missing" in report
