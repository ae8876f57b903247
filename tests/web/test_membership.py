"""Sanctions at each way in, joining, the age check, and a member's own data."""

import io
import json
import re
import secrets
import zipfile
from collections.abc import Iterator
from contextlib import closing
from datetime import date

import pytest
from PIL import Image
from websockets.exceptions import ConnectionClosed

from floorman.office import sanctions
from floorman.office.members import holder_of
from floorman.office.screen_names import names_of
from floorman.store.folder import existing_database
from floorman.store.moving import all_tables
from tests.serving import PASSWORD, Client, Server, Socket
from tests.web import cash_floor
from tests.web.club import (
    field_at_fault,
    game_of,
    links,
    open_stake,
    play_to_a_fold_on_the_flop,
    value_of,
    words,
)
from tests.web.desk import Desk
from tests.web.live_floor import Floor
from tests.web.staff import claim_path, id_of

JOINING = "/office/members/joining"


@pytest.fixture(scope="module")
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    with Server(tmp_path_factory.mktemp("membership") / "room") as server:
        yield server


class Person:
    def __init__(self, server: Server, owner: Client, name: str, money: str = "") -> None:
        self.client, self.owner = server.member(name), owner
        self.id = id_of(owner, name)
        self.page = f"/office/members/{self.id}"
        if money:
            assert self.pay(money).status_code == 303

    def pay(self, amount: str, kind: str = "deposit", note: str = ""):
        fields = {"slip": secrets.token_hex(8), "kind": kind, "amount": amount, "note": note}
        return self.owner.post(f"/office/cashier/{self.id}", **fields)

    def sanction(self, kind: str, **fields: object) -> None:
        path = f"{self.page}/conduct/sanctions"
        answer = self.owner.post(path, kind=kind, reason=f"Because of {kind}", **fields)
        assert answer.status_code == 303, words(answer)

    def lift(self):
        page = self.owner.get(f"{self.page}/conduct")
        path, number = re.findall(r'action="([^"]+/(\d+)/lift)"', page.text)[0]
        return self.owner.post(path, **{f"because_{number}": "On appeal"})

    def sit(self, table: str, amount: int = 10_000) -> Socket:
        socket = self.client.socket()
        socket.watch(table)
        socket.do(table, "sit", amount=amount)
        return socket

    def refusal(self, table: str, kind: str, **fields: object) -> str:
        return self.client.socket().command(table, kind, **fields).get("reason", "")

    def upload_avatar(self):
        picture = io.BytesIO()
        Image.new("RGB", (20, 20), "navy").save(picture, "PNG")
        files = {"picture": ("me.png", picture.getvalue())}
        token = {"csrf_token": self.client.csrf_token()}
        return self.client.http.post("/account/avatar", data=token, files=files)


def say(socket: Socket, table: str, text: str) -> dict:
    said = secrets.token_hex(4)
    socket.send(type="say", id=said, table=table, text=text)
    return socket.answer(said)


def sign_in(server: Server, name: str):
    return server.client().post("/sign-in", name=name, password=PASSWORD)


def test_mem_9_a_ban_closes_every_way_in_at_once_until_it_is_lifted(server, owner) -> None:
    table, ann = open_stake(owner, "Ban"), Person(server, owner, "Ann", "150")
    tournament = f"{owner.open_tournament()}-0"
    socket = ann.sit(table)
    socket.do(tournament, "register")
    ann.sanction("ban", days=3)
    with pytest.raises(ConnectionClosed):
        socket.until(lambda _: False)
    assert ann.client.get("/account").headers["location"].startswith("/sign-in")
    assert "Because of ban" in words(sign_in(server, "Ann"))
    assert (
        "Because of ban" not in server.client().post("/sign-in", name="Ann", password="wrong").text
    )
    link = claim_path(owner.post(f"/office/staff/{ann.id}/link"))
    assert "Ban until" in words(server.client().post(link, password="another one"))
    assert "Ban until" in words(ann.pay("1"))
    assert (
        "Ban until" in owner.socket().command(tournament, "enter_for_cash", member=ann.id)["reason"]
    )
    assert ann.pay("150", kind="withdrawal").status_code == 303
    assert ann.lift().status_code == 303
    assert sign_in(server, "Ann").status_code == 303
    assert "Lifted by Olive" in words(owner.get(f"{ann.page}/conduct"))


def test_fpl_5_frozen_funds_stay_put_online_and_live_and_after_a_restart(server, owner) -> None:
    table, ben = open_stake(owner, "Freeze"), Person(server, owner, "Ben", "300")
    desk, session = Desk(owner, "Sunday"), cash_floor.open_session(owner)
    sale = cash_floor.step(owner, session, "sell", member=ben.id, amount=5000)
    ben.sit(table)
    ben.sanction("freeze")
    assert ben.client.balance(table) == 30_000
    server.restart()
    assert "Funds frozen" in ben.refusal(table, "sit", amount=10_000)
    tournament = owner.open_tournament(name="Frozen out")
    assert "Funds frozen" in ben.refusal(f"{tournament}-0", "register")
    assert "Funds frozen" in words(ben.pay("1", kind="withdrawal"))
    with pytest.raises(AssertionError, match="Funds frozen"):
        desk.enter(ben.id)
    for kind in "sell", "cash_out":
        refused = cash_floor.try_step(owner, session, kind, member=ben.id, amount=5000)
        assert "Funds frozen" in refused.text
    refund = cash_floor.try_step(owner, session, "reverse", step=sale["step"])
    assert "Funds frozen" in refund.text
    cash_floor.step(owner, session, "cash_out", member=ben.id, amount=5000, form="balance")
    ben.lift()
    desk.step("undo", step=desk.enter(ben.id))
    ben.sanction("freeze")
    assert "Funds frozen" in words(desk.settle(ben.id, "pay_cash"))
    ben.lift()
    ben.sit(table)


def test_fpl_5_a_start_enforces_a_sanction_that_a_crash_cut_off(server, owner) -> None:
    table, bo = open_stake(owner, "Cut off"), Person(server, owner, "Bo", "100")
    bo.sit(table)
    with closing(existing_database(server.data)) as database, database.write() as connection:
        sanctions.impose(connection, bo.id, "freeze", holder_of(connection, "Olive"), "A case", 0)
    assert bo.client.balance(table) == 0
    server.restart()
    bo.client.socket().watch(table)
    assert bo.client.balance(table) == 10_000


def test_fpl_8_a_warning_is_shown_and_chat_and_an_avatar_are_taken_away(server, owner) -> None:
    table, cat = open_stake(owner, "Chat"), Person(server, owner, "Cat", "100")
    socket, watcher = cat.sit(table), owner.socket()
    assert cat.upload_avatar().status_code == 303
    assert say(socket, table, "<b>Rude</b>")["type"] == "done"
    assert "<b>Rude</b>" in words(owner.get(f"{cat.page}/conduct"))
    watcher.watch(table)
    for kind in "warning", "chat_ban", "avatar_loss":
        cat.sanction(kind)
    owner.post(f"{cat.page}/conduct/chat")
    assert watcher.until(lambda m: m["type"] == "chat_removed")["member"] == cat.id
    assert "Rude" not in owner.get(f"{cat.page}/conduct").text
    assert "Chat ban" in say(socket, table, "Again")["reason"]
    assert "/avatars/" not in cat.client.get("/account").text
    assert "Loss of the avatar" in words(cat.upload_avatar())
    assert "made a decision" in words(cat.client.get("/lobby"))
    read = words(cat.client.get("/account/sanctions"))
    assert "Because of warning Nothing else changes. Decided by Olive" in read
    assert "made a decision" not in words(cat.client.get("/lobby"))


def test_fpl_7_staff_bar_a_member_from_a_game_and_keep_two_apart(server, owner) -> None:
    table, other = open_stake(owner, "Apart", book="play"), open_stake(owner, "Next", book="play")
    dan, eve = Person(server, owner, "Dan"), Person(server, owner, "Eve")
    dan.sanction("bar", place=f"{game_of(other)}-0")
    assert "Barred" in dan.refusal(other, "join_list")
    dan.sit(table, 200)
    path = f"{dan.page}/conduct/apart"
    lost = owner.post(path, other="Nobody", why_apart="One household")
    assert (field_at_fault(lost), value_of(lost, "why_apart")) == ("other", "One household")
    assert owner.post(path, other="eve", why_apart="One household").status_code == 303
    assert "apart" in eve.refusal(table, "sit", amount=200)
    owner.post(f"{eve.page}/conduct/apart/{dan.id}/end")
    eve.sit(table, 200)


def test_a_member_limits_deposits_and_excludes_themself(server, owner) -> None:
    table, fay = open_stake(owner, "Limits"), Person(server, owner, "Fay", "100")
    assert field_at_fault(fay.client.post("/account/limits", week="lots")) == "week"
    fay.client.post("/account/limits", week="120")
    fay.client.post("/account/limits", week="500")
    assert "It stays at €120" in words(fay.client.get("/account/limits"))
    assert "leaves €20" in words(fay.pay("21"))
    fay.sit(table)
    fields = {"days": "7", "understood": "on"}
    wrong = fay.client.post("/account/limits/exclusion", password="wrong", **fields)
    assert field_at_fault(wrong) == "password"
    fay.client.post("/account/limits/exclusion", password=PASSWORD, **fields)
    assert fay.client.balance(table) == 10_000
    assert "Self-exclusion" in fay.refusal(table, "sit", amount=10_000)
    assert "/lift" not in owner.get(f"{fay.page}/conduct").text
    assert "self-exclusion has not run out" in words(owner.get(f"{fay.page}/data"))


def test_mem_9_joining_by_invitation_and_with_approval(server, owner) -> None:
    def sign_up(name: str, **fields: str):
        client = server.client()
        return client, client.post("/sign-up", name=name, password=PASSWORD, **fields)

    table = open_stake(owner, "Joining", book="play")
    owner.post(JOINING, kind="invitation")
    assert sign_up("Gus")[1].status_code == 403
    owner.post(f"{JOINING}/invitations", label="Friends", count=2, days=1)
    link = re.findall(r"/sign-up\?invitation=[\w-]+", owner.get(JOINING).text)[0]
    token = value_of(server.client().get(link), "invitation")
    assert sign_up("Olive", invitation=token)[1].status_code == 409
    assert sign_up("Gus", invitation=token)[1].status_code == 303
    owner.post(JOINING, kind="approval")
    sign_up("Hal", invitation=token)[0].socket().do(table, "join_list")
    assert "used up" in words(sign_up("Ida", invitation=token)[1])

    ida, _ = sign_up("Ida", message="Hal's sister")
    sign_up("Jon")
    owner.post(JOINING, kind="open")
    socket = ida.socket()
    assert "approval" in socket.command(table, "sit", amount=200)["reason"]
    assert not ida.games()
    Floor(owner, "Members only")
    owner.submit("/office/tournaments/leaderboard", name="Members only")
    for path in "/lobby", "/lobby/leaderboards":
        assert "Members only" in words(owner.get(path))
        assert "Members only" not in words(ida.get(path))
    assert "Hal's sister" in words(owner.get(JOINING))
    owner.post(f"{JOINING}/{id_of(owner, 'Ida')}/approve")
    socket.do(table, "sit", amount=200)
    jon = id_of(owner, "Jon")
    owner.post(f"{JOINING}/{jon}/decline", **{f"reason_{jon}": "The club is full"})
    assert "The club is full" in words(sign_in(server, "Jon"))


def test_mem_1_nobody_under_the_age_signs_up_or_plays_for_money(tmp_path) -> None:
    child = f"{date.today().year - 17}-01-02"
    with Server(tmp_path / "room") as server:
        owner = server.owner(preset="casino")
        for born in "", "soon", child:
            refused = server.client().post("/sign-up", name="Kid", password=PASSWORD, born=born)
            assert field_at_fault(refused) == "born"
        adult = server.client()
        adult.post("/sign-up", name="Kid", password=PASSWORD, born="1990-02-28")
        assert "Give your date of birth" not in words(adult.get("/lobby"))

        table = open_stake(owner, "Under the standard rules")
        assert "Give your date of birth" in words(owner.get("/lobby"))
        assert "date of birth" in owner.socket().command(table, "join_list")["reason"]
        for born in child, "1990-02-28":
            owner.post("/account/data/details", full_name="Olive", born=born)
        assert "Under the minimum age" in owner.socket().command(table, "join_list")["reason"]
        cash = owner.socket().command(f"{owner.open_tournament()}-0", "enter_for_cash", member=1)
        assert "Under the minimum age" in cash["reason"]
        adult.socket().do(table, "join_list")


def test_mem_7_a_member_corrects_objects_opts_out_and_downloads(server, owner) -> None:
    kim = Person(server, owner, "Kim", "5")
    client = kim.client
    client.post("/account/data/details", full_name="Kim Lee", email="kim@example.org")
    assert owner.api("members?q=lee")[0]["id"] == kim.id
    client.post("/account/data/consents", marketing="on")
    client.post("/account/data/consents", filming="on")
    owner.post(f"{kim.page}/conduct/notes", note="Pays late")
    assert "Pays late" in words(client.get("/account/data"))
    client.post("/account/data/requests", kind="objection", text="I pay on time")
    assert f"{kim.page}/data" in links(owner.get("/office/members/requests"), kim.page)
    path, number = re.findall(r'"([^"]+/requests/(\d+))"', owner.get(f"{kim.page}/data").text)[0]
    owner.post(path, **{f"answer_{number}": "Agreed"})
    assert "Answer: Agreed" in words(client.get("/account/data"))

    archive = zipfile.ZipFile(io.BytesIO(client.post("/account/data/download").content))

    def records(name: str) -> list[dict]:
        return [json.loads(line) for line in archive.read(f"{name}.jsonl").splitlines()]

    assert [one["email"] for one in records("details")] == ["kim@example.org"]
    assert [c["given"] for c in records("consents") if c["purpose"] == "marketing"] == [True, False]
    assert [t["amount"] for t in records("statement") if t["book"] == "money"] == [500]
    assert records("staff-notes")[0]["text"] == "Pays late"
    assert not any(b"argon2" in archive.read(name) for name in archive.namelist())


def tables_holding(server: Server, *planted: str) -> set[str]:
    with closing(existing_database(server.data)) as database, database.read() as connection:
        rows = {each.name: repr(connection.execute(each.select()).all()) for each in all_tables()}
    return {name for name, text in rows.items() if any(word in text.lower() for word in planted)}


def test_mem_7_erasure_leaves_a_name_and_an_email_in_no_table(server, owner) -> None:
    table = open_stake(owner, "Erasure")
    gone, stays = Person(server, owner, "Zanzibar", "100"), Person(server, owner, "Lou", "100")
    named, planted = "Zanzibar Quux, quux@example.org", ("zanzibar", "quux")
    gone.client.post("/account/data/details", full_name="Zanzibar Quux", email="quux@example.org")
    gone.client.post("/account/data/requests", kind="erasure", text=named)
    gone.upload_avatar()
    sockets = [gone.sit(table), stays.sit(table)]
    sockets[0].update(table, lambda update: "hand" in update["table"])
    owner.socket().do(table, "pause", paused=True)
    play_to_a_fold_on_the_flop(table, sockets)
    say(sockets[0], table, "I am Quux")
    say(sockets[1], table, "Nice hand, ZANZIBAR!")
    stays.client.api(f"notes/{gone.id}", "PUT", {"text": named})
    owner.post(f"{stays.page}/conduct/notes", note=f"Came with {named}")
    owner.post(f"{gone.page}/conduct/notes", note="Known as Quux")
    owner.post(f"{gone.page}/conduct/sanctions", kind="warning", reason="Quux was rude")
    with closing(existing_database(server.data)) as database:
        names_of(database, [gone.id])

    def erase():
        return owner.post(f"{gone.page}/data/erase", member=gone.id)

    assert "still open" in words(erase())
    owner.socket().do(table, "close_game", why=f"At the wish of {named}")
    sockets[1].update(table, lambda update: update["table"]["status"] == "closed")
    assert "balance must be paid out" in words(erase())
    balance = re.findall(r'class="figure">€([\d.]+)', gone.client.get("/account").text)[0]
    gone.pay(balance, kind="withdrawal", note=f"To {named}")
    assert tables_holding(server, *planted) >= {
        *("members", "member_details", "member_words", "screen_names", "chat_lines", "notes"),
        *("remarks", "staff_notes", "sanctions", "cashier_entries", "data_requests"),
    }

    assert erase().status_code == 303
    assert tables_holding(server, *planted) == set()
    with closing(existing_database(server.data)) as database, database.read() as connection:
        for name in "sessions", "avatars", "traces":
            left = connection.exec_driver_sql(f"SELECT * FROM {name} WHERE member = {gone.id}")
            assert not left.all()
        kept = connection.exec_driver_sql(f"SELECT * FROM hand_players WHERE member = {gone.id}")
        assert kept.all()
    assert "Came with [erased], [erased]" in words(owner.get(f"{stays.page}/conduct"))
    assert gone.client.get("/account").status_code == 303
    assert gone.page not in links(owner.get("/office/members"), "/office/members/")
    server.member("Zanzibar")
