import json

import pytest
from websockets.exceptions import ConnectionClosed

from floorman.web.sockets.messages import CUT_OFF_BYTES
from tests.serving import PASSWORD, Client, Server
from tests.web.club import deposit, game_of, open_stake, private_link, words


def seated(update: dict) -> list[str]:
    return [seat["person"]["name"] for seat in update["table"]["seats"] if seat]


def test_bad_frames_are_refused_and_change_nothing(server: Server, owner: Client) -> None:
    table = open_stake(owner, "Frames", book="play")
    ann = server.member("Ann")
    socket = ann.socket()
    assert "Sec-WebSocket-Extensions" not in socket.connection.response.headers
    before = socket.watch(table)

    def command(**command: object) -> str:
        return json.dumps({"type": "command", "id": "x1", "table": table, "command": command})

    for frame, code, id in [
        ("", "malformed", None),
        (b"\xff\xfe", "malformed", None),
        ("[1]", "malformed", None),
        ('{"a":' + "[" * 3000, "malformed", None),
        ('{"type":"nonsense","id":"x1"}', "malformed", "x1"),
        (command(type="sit", amount=-100), "malformed", "x1"),
        (command(type="sit", amount=100.5), "malformed", "x1"),
        (command(type="sit", amount=10**30), "malformed", "x1"),
        (command(type="sit", amount=100, member=1), "malformed", "x1"),
        (command(type="wake"), "malformed", "x1"),
        (command(type="sit", amount=100, padding="x" * 500_000), "too_large", "x1"),
        (command(type="sit", amount=1), "illegal", "x1"),
        (command(type="pause", paused=True), "forbidden", "x1"),
        (command(type="sit", amount=100).replace(table, "999-1"), "not_found", "x1"),
    ]:
        socket.connection.send(frame)
        answer = socket.until(bool)
        assert (answer["type"], answer["code"], answer.get("id")) == ("refused", code, id), frame[
            :99
        ]

    after = socket.watch(table)
    assert (after["seq"], after["table"]) == (before["seq"], before["table"])
    assert ann.balance(table) == 10_000
    with pytest.raises(ConnectionClosed):  # noqa: PT012 - it may close while we are sending
        socket.connection.send("x" * (CUT_OFF_BYTES + 1))
        socket.until(bool)


def test_a_flood_is_refused(server: Server) -> None:
    socket = server.member("Flo").socket()
    for _ in range(400):
        socket.send(type="ping")
    assert socket.until(lambda message: message["type"] != "pong")["code"] == "too_fast"


def test_two_tables_racing_for_one_balance_spend_it_once(server: Server, owner: Client) -> None:
    tables = [open_stake(owner, name) for name in ("Left", "Right")]
    bob = server.member("Bob")
    deposit(owner, "Bob", "150")
    tabs = [bob.socket(), bob.socket()]
    ids = [tab.begin(table, "sit", amount=100_00) for tab, table in zip(tabs, tables, strict=True)]
    answers = [tab.answer(id) for tab, id in zip(tabs, ids, strict=True)]
    assert sorted(answer.get("code", "done") for answer in answers) == ["done", "funds"]
    assert (bob.balance(tables[0]), len(bob.api("my-tables"))) == (50_00, 1)


def test_two_members_racing_for_one_seat_get_it_once(server: Server, owner: Client) -> None:
    table = open_stake(owner, "One seat", book="play")
    members = [server.member("Cat"), server.member("Dev")]
    sockets = [member.socket() for member in members]
    ids = [socket.begin(table, "sit", seat=3, amount=100) for socket in sockets]
    answers = [socket.answer(id) for socket, id in zip(sockets, ids, strict=True)]
    assert sorted(answer["type"] for answer in answers) == ["done", "refused"]
    assert len(seated(sockets[0].watch(table))) == 1
    assert sorted(member.balance(table) for member in members) == [9900, 10_000]


def test_mem_3_real_and_play_chips_never_mix(server: Server, owner: Client) -> None:
    real, play = open_stake(owner, "Real"), open_stake(owner, "Pretend", book="play")
    eve = server.member("Eve")
    socket = eve.socket()
    assert socket.command(real, "sit", amount=80_00)["code"] == "funds"
    assert deposit(owner, "Eve", "1", kind="withdrawal").status_code == 409
    socket.do(play, "sit", amount=200)
    assert (
        owner.socket().command(play, "close_game", move_to=int(game_of(real)))["type"] == "refused"
    )
    socket.do(play, "leave")
    assert (eve.balance(real), eve.balance(play)) == (0, 10_000)


def test_look_alike_names_cannot_sit_in_one_game(server: Server, owner: Client) -> None:
    table = open_stake(owner, "Twins", book="play", private="on")
    guest = server.client()
    guest.post("/play")
    guest.get(private_link(owner, table))
    name = f"Guest {guest.socket().watch(table)['you']['member']}"
    twin = server.member(name.upper().replace("E", "\u0415"))
    twin.get(private_link(owner, table))

    sockets = [guest.socket(), twin.socket()]
    ids = [socket.begin(table, "sit", amount=100) for socket in sockets]
    answers = {socket.answer(id)["type"]: socket for socket, id in zip(sockets, ids, strict=True)}
    assert "looks like it" in answers["refused"].command(table, "sit", amount=100)["reason"]
    assert "looks like it" in answers["refused"].command(table, "join_list")["reason"]
    answers["done"].do(table, "leave")
    answers["refused"].do(table, "sit", amount=100)


def test_a_seated_guest_cannot_sign_up_under_a_neighbours_name(
    server: Server, owner: Client
) -> None:
    table = open_stake(owner, "Neighbours", book="play", private="on")
    guests = [server.client(), server.client()]
    for guest in guests:
        guest.post("/play")
        guest.get(private_link(owner, table))
        guest.socket().do(table, "sit", amount=100)
    first, _ = seated(owner.socket().watch(table))
    assert "Someone in this game" in words(
        guests[1].post("/sign-up", name=first, password=PASSWORD)
    )
    assert guests[0].post("/sign-up", name=first, password=PASSWORD).status_code == 303


def test_an_all_in_brings_its_chances_to_every_viewer(server: Server, owner: Client) -> None:
    table = open_stake(owner, "All in", book="play")
    spectator = owner.socket()
    spectator.watch(table)
    players = [server.member(name).socket() for name in ("Gil", "Hal")]
    for player in players:
        player.watch(table)
        player.do(table, "sit", amount=100)
    dealt = spectator.update(table, lambda u: "to_act" in u["table"].get("hand", {}))
    players.sort(key=lambda p: p.watch(table)["you"]["seat"] != dealt["table"]["hand"]["to_act"])
    for player, action in zip(
        players, [{"action": "raise", "to": 100}, {"action": "call"}], strict=True
    ):
        hand = player.update(table, lambda u: "options" in u["you"])["table"]["hand"]
        player.do(table, "act", hand=hand["number"], turn=hand["turn"], **action)
    chances = spectator.until(lambda message: message["type"] == "chances")
    assert chances["street"] == "preflop"
    assert sum(chances["percent"].values()) == pytest.approx(100, abs=0.2)


def test_a_member_cannot_fill_the_log_from_many_sockets(server: Server, owner: Client) -> None:
    table = open_stake(owner, "Fidget", book="play")
    ivy = server.member("Ivy")
    ivy.socket().do(table, "sit", amount=100)
    answers = [
        socket.command(table, "prefer", entry="post")
        for socket in (ivy.socket() for _ in range(4))
        for _ in range(60)
    ]
    assert "too_fast" in [answer.get("code") for answer in answers]
    assert ivy.socket().command(table, "act", hand=1, turn=1, action="fold")["code"] == "stale"


def test_a_seated_member_cannot_come_and_go_without_end(server: Server, owner: Client) -> None:
    table = open_stake(owner, "Revolving door", book="play")
    jo = server.member("Jo")
    jo.socket().do(table, "sit", amount=100)
    answers = []
    for socket in (jo.socket() for _ in range(6)):
        for _ in range(50):
            socket.send(type="watch", table=table)
            answers.append(socket.until(lambda m: m.get("fresh") or m["type"] == "refused"))
            socket.send(type="unwatch", table=table)
    assert "too_fast" in [answer.get("code") for answer in answers]
