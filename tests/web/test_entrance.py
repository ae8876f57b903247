import re

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from floorman.web.app import ROUTERS
from tests.serving import PASSWORD, Client, Server
from tests.web.club import field_at_fault, value_of, words

ROUTES = [
    (method, re.sub(r"\{[^}]*\}", "1", route.path))
    for router in ROUTERS
    for route in router.routes
    for method in sorted(route.methods)
]


def test_sign_up_out_and_in_again(server: Server) -> None:
    ann = server.member("Ann")
    assert ann.get("/account").status_code == 200
    old_cookie = ann.http.cookies["floorman"]
    ann.post("/sign-out")
    replayed = server.client().http.get("/account", headers={"Cookie": f"floorman={old_cookie}"})
    assert replayed.headers["location"] == "/sign-in?next=/account"

    wrong = ann.post("/sign-in", name="Ann", password="not the one")
    assert (wrong.status_code, value_of(wrong, "name")) == (403, "Ann")
    assert "not the one" not in wrong.text
    visitor_cookie = ann.http.cookies["floorman"]
    right = ann.post("/sign-in", name="ANN", password=PASSWORD, next="/account?book=play")
    assert right.headers["location"] == "/account?book=play"
    assert ann.http.cookies["floorman"] != visitor_cookie
    flags = right.headers["set-cookie"].lower().split("; ")
    assert {"httponly", "samesite=lax"} <= set(flags)
    assert "secure" not in flags

    stored = server.stored()
    assert b"$argon2id$" in stored
    assert PASSWORD.encode() not in stored
    assert ann.http.cookies["floorman"].encode() not in stored


def test_sign_up_names_the_field_at_fault(server: Server) -> None:
    server.member("Bill")
    for name, password, field in [
        ("B1LL", PASSWORD, "name"),
        ("Be\u200bn", PASSWORD, "name"),
        ("Ben", "short", "password"),
    ]:
        page = server.client().post("/sign-up", name=name, password=password)
        assert (field_at_fault(page), value_of(page, "name")) == (field, name)


def test_next_leads_nowhere_else(server: Server) -> None:
    cleo = server.member("Cleo")
    for elsewhere in "//other.invalid", "https://other.invalid", "/\\other.invalid", "/\t/x", "":
        answer = cleo.http.get("/sign-in", params={"next": elsewhere})
        assert answer.headers["location"] == "/lobby"


def test_wrong_passwords_are_rate_limited(server: Server) -> None:
    client = server.client()
    tries = [client.post("/sign-in", name="Nobody", password="wrong").status_code for _ in range(9)]
    assert tries == [403] * 8 + [429]


def test_every_route_that_changes_something_needs_its_token(server: Server, owner: Client) -> None:
    anothers_token = server.client().csrf_token()
    for method, path in ROUTES:
        for sent in ({}, {"csrf_token": anothers_token}) if method not in ("GET", "HEAD") else ():
            answer = owner.http.request(method, path, data=sent)
            assert (answer.status_code, "out of date" in answer.text) == (403, True), path


def test_the_office_is_for_staff(server: Server) -> None:
    dan = server.member("Dan")
    office = [(method, path) for method, path in ROUTES if path.startswith("/office")]
    assert len(office) > 10
    for method, path in office:
        answer = dan.post(path) if method == "POST" else dan.get(path)
        assert (answer.status_code, "room's staff" in words(answer)) == (403, True), path


def test_another_origin_is_refused(server: Server) -> None:
    eve = server.member("Eve")
    for origin in "http://other.invalid", "http://127.0.0.1", "null":
        sent = {"csrf_token": eve.csrf_token()}
        assert eve.http.post("/sign-out", data=sent, headers={"Origin": origin}).status_code == 403
        with pytest.raises(InvalidStatus, match="403"):
            eve.socket(origin)
    assert eve.get("/account").status_code == 200


def test_the_socket_needs_a_session_and_closes_with_it(server: Server) -> None:
    fay = server.member("Fay")
    socket = fay.socket()
    socket.send(type="ping")
    socket.until(lambda message: message["type"] == "pong")
    fay.post("/sign-out")
    for closed in socket, fay.socket():
        with pytest.raises(ConnectionClosed, match="4401"):
            closed.until(bool)
    assert fay.get("/api/lobby").status_code == 401


def test_a_guest_plays_the_demo_alone_until_they_sign_up(server: Server, owner: Client) -> None:
    practice = owner.games()["Practice"]["tables"][0]["id"]
    guest = server.client()
    table = guest.post("/play").headers["location"].removeprefix("/table/")
    socket = guest.socket()
    socket.watch(table)
    socket.do(table, "sit", amount=1000)
    socket.update(
        table, lambda u: any(s and s["person"].get("scripted") for s in u["table"]["seats"])
    )
    assert "Practice" not in guest.games()
    assert guest.get(f"/table/{practice}").status_code == 403
    assert socket.watch(practice)["code"] == "forbidden"
    assert socket.command(practice, "sit", amount=1000)["code"] == "forbidden"

    assert guest.post("/sign-up", name="Gwen", password=PASSWORD).status_code == 303
    assert [mine["id"] for mine in guest.api("my-tables")] == [table]
    assert guest.balance(practice) == 9000


def test_large_bodies_are_refused(server: Server) -> None:
    client = server.client()
    declared = client.post("/sign-up", name="x" * 40_000)
    streamed = client.http.post(
        "/sign-up",
        content=iter([b"name=" + b"x" * 40_000]),
        headers={"Content-Type": "application/x-www-form-urlencoded"},
    )
    for answer in declared, streamed:
        assert (answer.status_code, "32 KB" in answer.text) == (413, True)


def test_pages_carry_the_policy_and_static_files_are_compressed(server: Server) -> None:
    client = server.client()
    for path, status in ("/", 200), ("/nowhere", 404), ("/static/nowhere.js", 404):
        page = client.get(path)
        assert (page.status_code, "<h1>" in page.text) == (status, True)
        assert "default-src 'none'" in page.headers["content-security-policy"]
        assert "unsafe" not in page.headers["content-security-policy"]
    assert client.get("/static/pages.css").headers["content-encoding"] == "gzip"
