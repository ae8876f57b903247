"""The office on two real nodes. Each request goes to the one that did not take the last."""

import asyncio
import json
import re
import secrets
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from floorman.cli import run
from floorman.office import downtime
from floorman.office.office import Office
from floorman.refusal import Refusal
from floorman.runtime.cluster.node import HEARING_SECONDS
from floorman.store.folder import KEY_FILE, Folder, existing_database, remembered_url
from tests.api.programs import Program, Receiver
from tests.nodes import Balancer, Nodes, eventually, through
from tests.runtime.test_killed_server import audit
from tests.serving import PASSWORD, PATIENCE_SECONDS
from tests.web import cash_floor
from tests.web.club import open_stake, value_of, words
from tests.web.desk import Desk, walk_in
from tests.web.home import Home
from tests.web.staff import hire, set_up_authenticator
from tests.web.test_house_rules import FAR, in_force, publish
from tests.web.test_members import upload
from tests.web.test_membership import Person, say


@pytest.fixture(scope="module")
def nodes(tmp_path_factory, postgres, nats):
    folder = tmp_path_factory.mktemp("nodes")
    with Nodes(folder, postgres.new_database(), nats.url) as nodes:
        for _ in range(2):
            nodes.add("--backup-to", str(folder / "backups"), "--metrics-port", "0")
        yield nodes


@pytest.fixture(scope="module")
def server(nodes):
    return Balancer(nodes.servers)


@pytest.fixture(scope="module")
def owner(server):
    return server.owner()


@pytest.fixture
def on_each(nodes):
    return lambda client: [through(node, client) for node in nodes.servers]


def heard(socket, kind):
    return socket.until(lambda message: message["type"] == kind)


def wait_for_the_close(socket):
    with pytest.raises(ConnectionClosed):
        socket.until(lambda _: False)


@contextmanager
def feed(client, path):
    """Gives a function that waits for a view that is `wanted`."""

    def until(wanted):
        while not wanted(view := json.loads(socket.recv(PATIENCE_SECONDS))["view"]):
            pass
        return view

    cookies = "; ".join(f"{name}={value}" for name, value in client.http.cookies.items())
    url = f"ws{client.url.removeprefix('http')}/ws/live/{path}"
    headers = {"Cookie": cookies, "Origin": client.url}
    with connect(url, additional_headers=headers, proxy=None, close_timeout=1) as socket:
        yield until


def test_the_setup_link_works_once_and_a_node_that_joins_is_no_restart(nodes, server, owner):
    for node in nodes.servers:
        assert node.client().get(server.setup_path).status_code == 404
        assert "The Test Room" in node.client().get("/sign-in").text
    with closing(existing_database(nodes.servers[0].data)) as database, database.read() as rows:
        assert downtime.starts_between(rows, 0, 2**60) == []


def test_codes_wrong_passwords_and_signing_out(server, owner, on_each):
    *_, recovery = set_up_authenticator(hire(server, owner, "Mona", "manager"))
    mona = server.client()
    ticket = value_of(mona.post("/sign-in", name="Mona", password=PASSWORD), "ticket")
    assert mona.post("/sign-in/code", ticket=ticket, code=recovery[0]).status_code == 303
    assert "too long" in words(mona.post("/sign-in/code", ticket=ticket, code=recovery[1]))
    sockets = [each.socket() for each in on_each(mona)]
    mona.post("/sign-out")
    for socket in sockets:
        wait_for_the_close(socket)
    tries = [mona.post("/sign-in", name="Mona", password="wrong") for _ in range(10)]
    assert ["Too many" in each.text for each in tries] == [False] * 8 + [True] * 2


def test_a_role_a_picture_chat_and_a_ban_reach_both_nodes(server, owner, on_each):
    ann = Person(server, owner, "Ann", "300")
    tables = [open_stake(client, f"Stake {n}") for n, client in enumerate(on_each(owner))]
    sockets = [each.socket() for each in on_each(ann.client)]
    for socket, table in zip(sockets, reversed(tables), strict=True):
        socket.watch(table)
        socket.do(table, "sit", amount=10_000)
    ann.upload_avatar()
    owner.post(f"/office/staff/{ann.id}/role", role="floor")
    for socket in sockets:
        seen = socket.watch(tables[0])
        assert seen["you"]["floor"]
        assert "avatar" in json.dumps(seen["table"]["seats"])
    owner.post(f"/office/staff/{ann.id}/role", role="player")
    for socket in sockets:
        assert not socket.watch(tables[0])["you"].get("floor")

    assert say(sockets[0], tables[0], "Rude")["type"] == "done"
    assert heard(sockets[1], "chat")["text"] == "Rude"
    owner.post(f"{ann.page}/conduct/chat")
    assert [heard(socket, "chat_removed")["member"] for socket in sockets] == [ann.id] * 2

    ann.sanction("ban", days=3)
    for socket in sockets:
        wait_for_the_close(socket)
    watcher = owner.socket()
    for table in tables:
        watcher.watch(table)
        watcher.update(table, lambda seen: not any(seen["table"]["seats"]))


def test_announcements_maintenance_and_new_rules(owner, on_each):
    sockets = [each.socket() for each in on_each(owner)]
    owner.post("/office/settings", room_name="New Name", hosting="anyone")
    assert "New Name" in owner.get("/account").text
    owner.post("/office/settings/announcements", text_en="Pizza", shown_until=FAR)
    owner.post("/office/settings/maintenance", starts_at="2098-01-01T00:00", ends_at=FAR)
    for socket in sockets:
        socket.until(
            lambda _, seen=socket.received: "Pizza" in str(seen) and "ends_at" in str(seen)
        )
    version = publish(owner, **{"clock.turn_seconds": 17})
    assert [in_force(each) for each in on_each(owner)] == [version] * 2


def test_a_home_game_by_its_link_and_a_device_link(server, owner, on_each):
    home = Home(server)
    phone, tablet = home.join("Dara"), server.client()
    assert server.client().post(home.link, player="Dara").status_code == 409
    for each in on_each(phone):
        each.socket().watch(home.table)
    phone.post(home.link, player="Dora")
    page = phone.post("/account/device")
    link = urlsplit(re.findall('"Your link" value="([^"]+)"', page.text)[0]).path
    for each in on_each(tablet):
        assert "Play here as Dora" in words(each.get(link))
    assert tablet.post(link).status_code == 303
    assert [each.post(link).status_code for each in on_each(server.client())] == [404] * 2
    home.sit(tablet)
    home.end()
    assert home.sheet()[1][0] == "Dora"


def test_a_live_event_with_its_tv_and_an_undo(nodes, server, owner, on_each):
    desk, key = Desk(owner, "Friday"), secrets.token_hex(16)
    code = through(nodes.servers[0], server.client()).api(f"tv/{key}")["code"]
    players = [walk_in(owner, name) for name in ("Eva One", "Fay Two", "Gil Three")]
    here, there = on_each(owner)
    assert there.post(f"{desk.path}/screens", code=code, name="Bar").status_code == 303
    with feed(here, f"tv/{key}") as tv, feed(there, f"tv/{key}") as other_tv:
        for player in players:
            desk.enter(player)
        desk.step("start")
        for screen in tv, other_tv:
            screen(lambda view: view["shown"]["left"] == 3)
        for client in here, there:
            step = desk.step("knock_out", client, losers=[{"member": players[0]}])
            for screen in tv, other_tv:
                screen(lambda view: view["shown"]["left"] == 2)
            desk.step("undo", there if client is here else here, step=step)
            for screen in tv, other_tv:
                screen(lambda view: view["shown"]["left"] == 3)


def test_a_step_that_a_node_has_not_heard_of_cannot_be_undone_through_it(nodes, owner, nats):
    """It could not tell which power that takes."""
    desk, player = Desk(owner, "Saturday"), walk_in(owner, "Kit Seven")
    deciding = eventually(lambda: nodes.owner_of(desk.id))
    [behind] = [through(node, owner) for node in nodes.servers if node is not deciding]
    nats.process.send_signal(signal.SIGSTOP)
    try:
        began = time.monotonic()
        step = desk.enter(player, by=through(deciding, owner))
        assert time.monotonic() - began >= HEARING_SECONDS, "it waits for the other to hear"
        refused = cash_floor.try_step(behind, desk.path, "undo", step=step)
    finally:
        nats.process.send_signal(signal.SIGCONT)
    assert refused.json()["reason"] == "There is no such step."


def test_the_cash_floor_opens_once_and_a_slip_counts_once(owner, on_each):
    with ThreadPoolExecutor(2) as threads:
        opened = threads.map(lambda each: each.post("/cash-floor").status_code, on_each(owner))
        assert sorted(opened) == [303, 409]
    session = owner.get("/cash-floor").headers["location"].removesuffix("/cashier")
    sale = {"member": walk_in(owner, "Hal Four"), "amount": 10_000, "slip": "one-slip"}
    first, again = (cash_floor.step(each, session, "sell", **sale) for each in on_each(owner))
    assert first == again


def test_a_list_is_previewed_on_one_node_and_imported_on_the_other(owner):
    rows = {"list": ("a.csv", b"Name,Born\nIda Five,1980-05-17\n")}
    chosen = {"upload": value_of(upload(owner, "/office/members/import", rows), "upload")}
    answers = [owner.post("/office/members/import/confirm", **chosen) for _ in range(2)]
    assert [each.status_code for each in answers] == [200, 409]
    assert len(owner.api("members?q=Five")) == 1


def test_an_api_write_sent_to_both_at_once_is_done_and_told_once(nodes, owner):
    apis = [Program(node, owner) for node in nodes.servers]
    apis[1].http.headers.update(apis[0].http.headers)
    member = apis[0].member("Jo Six", "100")
    writes = [
        ("/members", {"name": "Only one"}),
        (f"/members/{member}/credits", {"amount": "7"}),
        (f"/tournaments/{owner.open_tournament(buy_in='10', fee='1')}/players", {"member": member}),
    ]
    with Receiver() as receiver, ThreadPoolExecutor(2) as threads:
        topics = dict.fromkeys(("member.joined", "own_network"), "on")
        hook = owner.post("/office/api/webhooks", url=receiver.url, **topics).headers["location"]
        with closing(existing_database(nodes.servers[0].data)) as database:
            for key, (path, body) in enumerate(writes):
                # Both look for an earlier answer, and then wait their turn to write.
                with database.write() as connection:
                    sent = [threads.submit(api.send, path, f"key-{key}", **body) for api in apis]
                    waiting = "SELECT count(*) > 1 FROM pg_locks WHERE NOT granted"
                    eventually(lambda: connection.exec_driver_sql(waiting).scalar())  # noqa: B023
                first, second = (each.result() for each in sent)
                assert (first.status_code, second.status_code) == (201, 201), second.text
                assert first.text == second.text
        assert apis[1].money(member) == "96.00"
        apis[1].member("Last")
        told = [receiver.next().headers["webhook-id"] for _ in range(2)]
        owner.post(f"{hook}/control", do="remove")
        assert len(set(told)) == 2
        assert receiver.received.empty()


def test_a_backup_the_list_of_nodes_and_the_metrics(nodes, owner, on_each, capsys):
    owner.post("/office/backups/now")
    page = eventually(
        lambda: re.findall(r"floorman-[\d-]+\.zip", owner.get("/office/backups").text)
    )
    for each in on_each(owner):
        assert each.post("/office/backups/download", name=page[0]).content.startswith(b"PK")
    assert run(["nodes", "--data", str(nodes.servers[1].data)]) == 0
    assert capsys.readouterr().out.count("serving") == 2
    for node in nodes.servers:
        url = re.findall(r"http://[\d.:]+/metrics", node.log)[0]
        assert "floorman_ready 1.0" in httpx.get(url, trust_env=False, verify=False).text


def test_a_server_without_nats_may_not_join(nodes, tmp_path):
    first = nodes.servers[0].data
    shutil.copy(first / KEY_FILE, tmp_path)
    with (
        closing(Folder(tmp_path, remembered_url(first))) as folder,
        pytest.raises(Refusal, match="Give every node --nats"),
    ):
        asyncio.run(Office(folder).live.start())


def test_a_repeating_tournament_opens_once_whichever_node_leads(nodes, owner):
    def open_now():
        listed = api.every("/tournaments")
        return {t["id"] for t in listed if (t["name"], t["stage"]) == ("Again", "registering")}

    lead = nodes.owner_of(0)
    [other] = [node for node in nodes.servers if node is not lead]
    api = Program(other, owner)
    assert owner.submit_tournament("heads_up", name="Again", start="reopen").status_code == 303
    [first] = eventually(open_now)
    assert lead.stop() == 0
    through(other, owner).socket().do(f"{first}-0", "cancel", option=1)
    [second] = eventually(lambda: open_now() - {first})
    assert second == first + 1
    assert audit(lead.data)["faults"] == []
