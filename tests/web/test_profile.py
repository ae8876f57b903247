"""Chat, private notes and avatars, as a client meets them."""

import io
import re
from collections.abc import Iterator

import httpx
import pytest
from PIL import Image

from tests.serving import Client, Message, Server, Socket
from tests.web.club import words
from tests.web.home import Home


@pytest.fixture(scope="module")
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    with Server(tmp_path_factory.mktemp("profile") / "room") as server:
        yield server


def say(socket: Socket, table: str, said_id: str, text: str) -> Message:
    socket.send(type="say", id=said_id, table=table, text=text)
    return socket.answer(said_id)


def heard(socket: Socket) -> list[str]:
    socket.send(type="ping")
    socket.until(lambda message: message["type"] == "pong")
    return [message["text"] for message in socket.received if message["type"] == "chat"]


def upload(client: Client, content: bytes) -> httpx.Response:
    fields = {"csrf_token": client.csrf_token()}
    return client.http.post("/account/avatar", data=fields, files={"picture": ("me.png", content)})


def test_chat_outlasts_a_kill_and_a_resent_line_posts_once(server: Server) -> None:
    home = Home(server)
    ann = home.join("Ann")
    talker, listener = home.watch(ann), home.watch(home.host)
    for _ in range(8):
        assert say(talker, home.table, "one", "good\u202e luck\x07")["type"] == "done"
    assert heard(listener) == ["good luck"]

    server.restart()
    talker = home.watch(ann)
    assert say(talker, home.table, "one", "good luck")["type"] == "done"
    assert heard(talker) == ["good luck"]


def test_fpl_9_chat_is_limited_and_the_muted_and_the_uninvited_are_not_heard(
    server: Server,
) -> None:
    home = Home(server)
    ann, host = home.join("Ann"), home.watch(home.host)
    talker = home.watch(ann)
    assert say(talker, home.table, "long", "x" * 301)["code"] == "malformed"
    assert say(server.member("Eve").socket(), home.table, "in", "hello")["code"] == "forbidden"
    host.do(home.table, "mute", member=home.id_of(ann), muted=True)
    assert say(talker, home.table, "muted", "hello")["code"] == "forbidden"
    assert heard(host) == []
    answers = [say(host, home.table, f"n{n}", "again").get("code") for n in range(12)]
    assert answers[:5] == [None] * 5
    assert "too_fast" in answers


def test_only_its_writer_reads_a_note(server: Server) -> None:
    home, owner = Home(server), server.owner()
    ann = home.join("Ann")
    subject = home.id_of(ann)
    asked = f"notes?member={subject}&member=999999"
    home.host.api(f"notes/{subject}", "PUT", {"text": "Never <b>bluffs</b>"})
    assert home.host.api(asked) == {str(subject): "Never <b>bluffs</b>"}
    assert ann.api(asked) == owner.api(asked) == home.host.api("notes") == {}
    assert server.client().get(f"/api/{asked}").status_code == 401

    def put(member: int, body: object) -> int:
        headers = {"X-CSRF-Token": home.host.csrf_token()}
        return home.host.http.put(f"/api/notes/{member}", json=body, headers=headers).status_code

    assert put(subject, {"text": "x" * 501}) == 413
    assert put(subject, {"text": 5}) == 400
    assert put(999999, {"text": "Who?"}) == 404
    assert home.host.get(f"/api/notes?member={2**64}").status_code == 400
    assert home.host.get("/api/notes?" + "&".join(["member=1"] * 251)).status_code == 413
    assert home.host.api(asked) == {str(subject): "Never <b>bluffs</b>"}
    assert put(subject, {"text": ""}) == 200
    assert home.host.api(asked) == {}


def test_an_avatar_is_shown_at_the_seat_replaced_and_removed(server: Server) -> None:
    home = Home(server)
    home.sit(home.host)

    def at_the_seat() -> str:
        seats = home.watch(home.host).latest[home.table]["table"]["seats"]
        return next(seat for seat in seats if seat)["person"].get("avatar", "")

    picture = io.BytesIO()
    Image.effect_noise((1800, 1800), 90).convert("RGB").save(picture, "BMP")
    assert "not a JPEG, PNG, WebP or GIF" in words(upload(home.host, picture.getvalue()))
    Image.open(picture).save(photo := io.BytesIO(), "JPEG")
    assert upload(home.host, photo.getvalue() + bytes(12 << 20)).status_code == 303
    first = at_the_seat()
    assert re.search(f'<img src="{first}"', home.host.get("/account").text)
    assert home.host.get(first).headers["content-type"] == "image/webp"

    too_large = upload(home.host, bytes(21 << 20))
    assert (too_large.status_code, "20 MB" in too_large.text) == (413, True)
    assert at_the_seat() == first
    upload(home.host, photo.getvalue())
    assert at_the_seat() not in ("", first)
    assert home.host.get(first).status_code == 404
    home.host.post("/account/avatar/remove")
    assert at_the_seat() == ""
