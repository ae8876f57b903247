"""What one part of the office decides holds in all the others."""

import io
import secrets
import zipfile
from collections.abc import Iterator
from contextlib import closing

import pytest

from floorman.cli import run
from floorman.store.folder import existing_database
from tests.serving import Client, Server
from tests.web import cash_floor
from tests.web.club import field_at_fault, open_stake, value_of, words
from tests.web.desk import Desk, walk_in
from tests.web.live_floor import walk_ins
from tests.web.staff import hire, id_of

ABOUT_YOU = "That is about you"


@pytest.fixture(scope="module")
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    with Server(tmp_path_factory.mktemp("seams") / "room") as server:
        yield server


@pytest.fixture(scope="module")
def cashier(server: Server, owner: Client) -> Client:
    return hire(server, owner, "Cass", "cashier")


@pytest.fixture(scope="module")
def manager(server: Server, owner: Client) -> Client:
    return hire(server, owner, "Max", "manager")


def rows(server: Server, query: str) -> list[tuple]:
    with closing(existing_database(server.data)) as database, database.read() as connection:
        return [tuple(row) for row in connection.exec_driver_sql(query)]


def pay(by: Client, member: int, amount: str):
    slip = secrets.token_hex(8)
    return by.post(f"/office/cashier/{member}", slip=slip, kind="deposit", amount=amount)


def correct(by: Client, paid, amount: str):
    entry = paid.headers["location"].rpartition("/")[2]
    slip = secrets.token_hex(8)
    return by.post(f"/office/entries/{entry}/correct", slip=slip, amount=amount, note="A slip")


def test_a_cashier_neither_pays_nor_corrects_their_own_account(owner, cashier) -> None:
    own = id_of(owner, "Cass")
    refused = pay(cashier, own, "500")
    assert ABOUT_YOU in words(refused)
    assert value_of(refused, "amount") == "500"
    assert ABOUT_YOU in words(correct(cashier, pay(owner, own, "5"), "5"))
    assert pay(owner, 1, "5").status_code == 303


def test_a_manager_leaves_their_own_rate_details_and_notes_to_others(server, owner, manager):
    own, rates = id_of(owner, "Max"), "/office/cashier/rakeback/rates"
    assert field_at_fault(manager.post(rates, do="member", member="Max", rate="100")) == "member"
    assert owner.post(rates, do="member", member="Max", rate="10").status_code == 303
    assert f"member: {own}; rate: 10" in words(owner.get("/office/log?q=rate"))

    page = f"/office/members/{own}"
    assert ABOUT_YOU in words(manager.post(f"{page}/details", full_name="Max", born="1980-01-01"))
    owner.post(f"{page}/conduct/notes", note="Left the safe open")
    [(note,)] = rows(server, f"SELECT id FROM staff_notes WHERE member = {own}")
    assert manager.post(f"{page}/conduct/notes/{note}/remove").status_code == 403


def test_a_manager_removes_neither_their_own_chat_nor_an_owners(owner, manager) -> None:
    for member in 1, id_of(owner, "Max"):
        assert manager.post(f"/office/members/{member}/conduct/chat").status_code == 403


def test_fpl_5_a_correction_takes_no_frozen_funds_out(owner) -> None:
    member = walk_in(owner, "Fred Frozen")
    paid = pay(owner, member, "50")
    owner.post(f"/office/members/{member}/conduct/sanctions", kind="freeze", reason="A case")
    assert "Funds frozen" in words(correct(owner, paid, "50"))


def test_mem_9_mem_10_cash_buys_no_way_round_an_approval(server, owner, cashier) -> None:
    owner.post("/office/members/joining", kind="approval")
    server.member("Wendy")
    owner.post("/office/members/joining", kind="open")
    waiting, online, socket = id_of(owner, "Wendy"), owner.open_tournament(), cashier.socket()
    relative = walk_ins(owner, "Rex")["Rex"]
    owner.post(f"/office/members/{relative}/tie", tie="relative")
    for member, why in [
        (waiting, "waiting for approval"),
        (relative, "MEM-10"),
        (id_of(owner, "Cass"), ABOUT_YOU),
        (9999, "no such member"),
    ]:
        assert why in socket.command(f"{online}-0", "enter_for_cash", member=member)["reason"]
    with pytest.raises(AssertionError, match="waiting for approval"):
        Desk(owner, "Sunday").enter(waiting)
    session = cash_floor.open_session(owner)
    sale = cash_floor.try_step(owner, session, "sell", member=waiting, amount=5000)
    assert "waiting for approval" in sale.text


def test_rulings_and_the_import_command_reach_the_staff_log(server, owner, tmp_path) -> None:
    assert owner.post("/rulings/out-of-turn?did=call", slip="one").status_code == 303
    assert owner.post("/rulings/record/1/strike", reason="Wrong table").status_code == 303
    (file := tmp_path / "list.csv").write_text("Name,Balance\nIvy Import,20")
    for flags in ["--preview"], []:
        assert run(["members", "import", str(file), "--data", str(server.data), *flags]) == 0
    assert rows(server, "SELECT action, place FROM staff_log ORDER BY id")[-3:] == [
        ("record", "/rulings/out-of-turn"),
        ("strike out", "/rulings/record/1/strike"),
        ("import list", "/office/members/import"),
    ]


def test_mem_7_a_manager_fetches_no_owners_data_and_nobodys_reports(server, owner, manager):
    assert manager.post("/office/members/1/data/download").status_code == 403
    rita, number = server.member("Rita"), id_of(owner, "Rita")
    ticket = {"member": "Rita", "amount": "5", "count": 1, "note": "For her birthday"}
    assert owner.submit("/office/cashier/tickets", do="grant", **ticket).status_code == 303
    own = zipfile.ZipFile(io.BytesIO(rita.post("/account/data/download").content))
    fetched = manager.post(f"/office/members/{number}/data/download").content
    assert set(own.namelist()) - set(zipfile.ZipFile(io.BytesIO(fetched)).namelist()) == {
        *("own-notes.jsonl", "reports-made.jsonl", "fair-play-notices.jsonl")
    }
    assert b"For her birthday" in own.read("statement.jsonl")


def test_fpl_8_a_warning_reaches_the_table_until_it_is_read(server, owner) -> None:
    table, warned = open_stake(owner, "Warned", book="play"), server.member("Walt")
    socket, page = warned.socket(), f"/office/members/{id_of(owner, 'Walt')}"

    def is_pointed_to_it() -> bool:
        fresh = warned.socket()
        fresh.watch(table)
        return {"type": "sanctioned"} in fresh.received

    assert not is_pointed_to_it()
    owner.post(f"{page}/conduct/sanctions", kind="warning", reason="Slow play")
    socket.until(lambda message: message["type"] == "sanctioned")
    assert is_pointed_to_it()
    warned.get("/account/sanctions")
    assert not is_pointed_to_it()
