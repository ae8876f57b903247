"""Each limit on a request, just under and just over, in a room with capped memory and CPU time."""

import io
import resource
import socket
from contextlib import ExitStack

import pytest
from PIL import Image

from floorman.office import passwords, pictures
from floorman.office.member_lists import grids
from floorman.web import connection, uploads, visit
from tests.serving import PATIENCE_SECONDS, Server
from tests.web.cash_floor import open_session

MULTIPART = "multipart/form-data; boundary=b"


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits") / "room"
    with Server(folder, "--trusted-proxy", "127.0.0.1") as server:
        if hasattr(resource, "prlimit"):
            resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (768 << 20,) * 2)
            resource.prlimit(server.process.pid, resource.RLIMIT_CPU, (60, 60))
        yield server


@pytest.fixture(scope="module")
def owner(room):
    client = room.owner()
    client.http.headers["X-CSRF-Token"] = client.csrf_token()
    return client


@pytest.fixture(autouse=True)
def still_answers(room, owner):
    yield
    assert owner.get("/lobby").status_code == 200
    assert "Traceback" not in room.log


def connect(room):
    return socket.create_connection(("127.0.0.1", room.port), PATIENCE_SECONDS)


def status_of(room, request):
    with connect(room) as line:
        line.sendall(request)
        return int(line.recv(12)[9:])


def head(*headers, start="GET /healthz"):
    return "\r\n".join([f"{start} HTTP/1.1", *headers, "", ""]).encode()


def cookie_of(client):
    return f"Cookie: floorman={client.http.cookies['floorman']}"


def test_the_size_of_a_head(room):
    most = connection.MAX_HEAD_BYTES
    for make in lambda n: head("A: " + "a" * n), lambda n: head(start="GET /healthz?" + "a" * n):
        assert [status_of(room, make(size)) for size in (most - 40, most)] == [200, 431]
    assert status_of(room, head()[:-2] + b"Endless: " + b"a" * most) == 431


def test_the_number_of_headers(room):
    most = connection.MAX_HEADERS
    assert [status_of(room, head(*["A: a"] * count)) for count in (most, most + 1)] == [200, 431]


def test_endless_trailers(room):
    start = head("Transfer-Encoding: chunked", f"Content-Type: {MULTIPART}", start="POST /sign-in")
    assert status_of(room, start + b"0\r\n" + b"A: a\r\n" * connection.MAX_HEADERS) == 431


def test_requests_sent_without_waiting_for_answers(room):
    with connect(room) as line:
        line.sendall(head() * (connection.MAX_PIPELINED - 1) + head("Connection: close"))
        assert line.makefile("rb").read().count(b" 200 OK") == connection.MAX_PIPELINED
    with connect(room) as line:
        line.sendall(head() * (connection.MAX_PIPELINED + 2))
        assert b" 429 " in line.makefile("rb").read()


def test_fields_parameters_and_files(owner):
    def statuses(count, files):
        fields = "&".join(["a=1"] * count)
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        return [
            owner.get(f"/lobby?{fields}").status_code,
            owner.http.post("/account/avatar/remove", content=fields, headers=form).status_code,
            owner.http.post("/account/avatar/remove", files=[("a", b"a")] * files).status_code,
        ]

    assert statuses(visit.MAX_FIELDS, visit.MAX_FILES) == [200, 303, 303]
    assert statuses(visit.MAX_FIELDS + 1, visit.MAX_FILES + 1) == [413, 400, 400]


@pytest.mark.parametrize("framed", [bytes, lambda body: iter([body])], ids=["whole", "chunked"])
def test_the_size_of_a_body(owner, framed):
    note = b'{"text": ""}'.ljust(uploads.MAX_BODY_BYTES)
    answers = [owner.http.put("/api/notes/1", content=framed(note + more)) for more in (b"", b" ")]
    assert [answer.json().get("code") == "too_large" for answer in answers] == [False, True]


def test_broken_json_wherever_a_page_sends_json(owner):
    steps = f"/api{open_session(owner)}/steps"
    assert "nested too deeply" in owner.http.post(steps, content=b'{"a":' + b"[" * 30_000).text
    for method, path in ("PUT", "/api/notes/1"), ("POST", "/api/reports/1"), ("POST", steps):
        broken = b'{"text": "\xff", "type": "\xff"}'
        assert owner.http.request(method, path, content=broken).status_code == 400
        assert "not as a form" in owner.http.request(method, path, data={"a": 1}).text


def upload_head(path, size, *headers, kind=MULTIPART):
    usual = f"Content-Length: {size}", f"Content-Type: {kind}", "Expect: 100-continue"
    return head(*usual, *headers, start=f"POST {path}")


def test_who_may_begin_a_large_upload(room, owner):
    ann, avatar, lists = cookie_of(room.member("Ann")), "/account/avatar", "/office/members/import"
    picture = (pictures.MAX_FILE_MB << 20) + uploads.MAX_BODY_BYTES
    members = (grids.MAX_FILE_MB << 20) + uploads.MAX_BODY_BYTES
    as_text = "application/x-www-form-urlencoded"
    for request, status in (
        (upload_head(avatar, picture, ann), 100),
        (upload_head(avatar, picture + 1, ann), 413),
        (upload_head(avatar, picture, ann, kind=as_text), 413),
        (upload_head(avatar, picture), 303),
        (upload_head(lists, members, cookie_of(owner)), 100),
        (upload_head(lists, members + 1, cookie_of(owner)), 413),
        (upload_head(lists, members, ann), 403),
    ):
        assert status_of(room, request) == status, request


def test_uploads_at_once(room, owner):
    with ExitStack() as held:

        def begin(client):
            line = held.enter_context(connect(room))
            line.sendall(upload_head("/account/avatar", 1 << 20, cookie_of(client)))
            return int(line.recv(12)[9:])

        each = uploads.MAX_UPLOADS_EACH
        senders = [room.member(f"Sender {n}") for n in range(uploads.MAX_UPLOADS // each + 1)]
        assert [begin(senders[0]) for _ in range(each + 1)] == [100] * each + [429]
        rest = [begin(senders[n // each]) for n in range(each, uploads.MAX_UPLOADS + 1)]
        assert rest == [100] * (uploads.MAX_UPLOADS - each) + [429]
        assert begin(owner) == 100


def test_picture_bombs(owner):
    def answer(picture):
        return owner.http.post("/account/avatar", files={"picture": picture})

    def saved(size, kind, **how):
        file = io.BytesIO()
        Image.new("1", size).save(file, kind, **how)
        return file.getvalue()

    side = int((pictures.MAX_OTHER_MEGAPIXELS * 10**6) ** 0.5)
    assert answer(saved((side, side), "PNG")).status_code == 303
    assert "too many pixels" in answer(saved((side, side + 1), "PNG")).text
    photo = saved((64, 64), "JPEG", progressive=True)[:-2]
    last_scan, spare = photo[photo.rindex(b"\xff\xda") :], pictures.MAX_SCANS
    spare -= photo.count(b"\xff\xda")
    assert answer(photo + last_scan * spare + b"\xff\xd9").status_code == 303
    assert "passes" in answer(photo + last_scan * (spare + 1) + b"\xff\xd9").text


def test_wrong_passwords_count_against_an_ipv6_network(room):
    client = room.client()

    def tried(address):
        client.http.headers["X-Forwarded-For"] = address
        return client.post("/sign-in", name="Olive", password="wrong").status_code

    assert [tried(f"2001:db8::{n}") for n in range(1, 10)] == [403] * 8 + [429]
    assert tried("2001:db8:0:1::1") == 403


def test_the_length_of_a_password(room):
    def signed_up(length):
        return room.client().post("/sign-up", name=f"P{length}", password="a" * length).status_code

    assert [signed_up(passwords.MAX_LENGTH + more) for more in (0, 1)] == [303, 400]
