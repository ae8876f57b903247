"""The cashier's requests, tickets, rakeback and the reports, in a room of their own."""

import csv
import io
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from openpyxl import load_workbook
from sqlalchemy import text

from floorman.store.audit import audit
from floorman.store.folder import existing_database
from floorman.web.reports.catalogue import REPORTS
from tests.serving import Client, Server
from tests.web.cash_floor import open_session, step
from tests.web.club import (
    deposit,
    field_at_fault,
    links,
    open_stake,
    play_to_a_fold_on_the_flop,
    value_of,
    words,
)
from tests.web.desk import Desk, walk_in

OWN, DESK = "/account/cashier", "/office/cashier/requests"
RAKEBACK, BALANCE = "/office/cashier/rakeback", "/office/reports/trial-balance"
FORMULA = "=1+1 <i x>"
TODAY = datetime.now(UTC).date()
LATELY = f"from={TODAY - timedelta(9)}&to={TODAY + timedelta(1)}"


@pytest.fixture(scope="module")
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    with Server(tmp_path_factory.mktemp("books") / "room") as server:
        yield server


def sql(server: Server, statement: str) -> None:
    with closing(existing_database(server.data)) as database, database.write() as connection:
        for each in statement.split(";"):
            connection.execute(text(each))


def faults(server: Server) -> list[str]:
    with closing(existing_database(server.data)) as database:
        return audit(database).faults


def report(owner: Client, name: str) -> str:
    return words(owner.get(f"/office/reports/{name}?{LATELY}"))


@pytest.fixture(scope="module")
def evening(server: Server, owner: Client) -> SimpleNamespace:
    """One raked hand online, a drop, a live event with its books closed, and one unpaid."""
    table = open_stake(owner, FORMULA, rake_percent="5", rake_cap="1")
    ann, bob = server.member("Ann"), server.member("Bob")
    sockets = [ann.socket(), bob.socket()]
    for name, socket in zip(("Ann", "Bob"), sockets, strict=True):
        deposit(owner, name, "500")
        socket.watch(table)
        socket.do(table, "sit", amount=100_00)
    play_to_a_fold_on_the_flop(table, sockets)
    for socket in sockets:
        socket.do(table, "leave")
    sockets[0].update(table, lambda update: not any(update["table"]["seats"]))

    cat, dan = walk_in(owner, "Cat Cole"), walk_in(owner, "Dan Dunn")
    session = open_session(owner)
    step(owner, session, "sell", member=cat, amount=80_00)
    step(owner, session, "drop", table=1, amount=7_00)
    for name in "Closed", "Unpaid":
        desk = Desk(owner, name, guarantee="300")
        desk.enter(cat)
        desk.enter(dan)
        desk.step("start")
        desk.step("close_registration")
        desk.out(dan)
        if name == "Closed":
            assert desk.post("close").status_code == 303
    return SimpleNamespace(ann=ann, bob=bob, unpaid=desk, winner=cat)


def test_the_reports_count_online_and_live_money(server: Server, owner: Client, evening) -> None:
    assert "Total €7.20 Online €0.20 Live €7 " in report(owner, "rake-by-day")
    assert f"{FORMULA}, table 1" in report(owner, "rake-by-table")
    assert "Ann 2 1 €0.10 Bob 3 1 €0.10" in report(owner, "rake-by-player")
    assert "Total €20 Online €0 Live €20" in report(owner, "fees")
    assert "Total €100 Online €0 Live €100" in report(owner, "overlays")
    assert (
        "Owed now €1,672.80 Balances €1,299.80 On the tables €0 Prize pools €0 Tickets €0 "
        "Withdrawals waiting €0 Live chips out €73 Live prize pools €0 Live prizes unpaid €300"
    ) in report(owner, "owed")
    assert "The books balance." in report(owner, "trial-balance")
    assert "The house owes €1,672.80" in words(owner.get("/office/today"))
    assert faults(server) == []


def test_a_column_of_money_lines_up_and_idle_days_make_no_table(owner: Client, evening) -> None:
    assert " €0.20 €7.00 €7.20 €0.00 " in report(owner, "rake-by-day")
    idle = words(owner.get("/office/reports/rake-by-day?from=2020-01-01&to=2020-01-07"))
    assert "Nothing in these days." in idle


def test_each_report_has_a_chart_and_the_same_rows_in_both_sheets(owner: Client, evening) -> None:
    for name in REPORTS:
        page = owner.get(f"/office/reports/{name}?{LATELY}")
        assert "<rect" in page.text
        assert "<i x" not in page.text
        plain, book = (owner.get(path) for path in links(page, f"/office/reports/{name}/sheet"))
        rows = list(csv.reader(io.StringIO(plain.content.decode("utf-8-sig"))))
        cells = list(load_workbook(io.BytesIO(book.content)).active.values)
        assert [float(row[-1]) for row in rows[1:]] == [row[-1] for row in cells[1:]] != []
        if name == "rake-by-table":
            assert (rows[2][0], rows[2][-1]) == (f"'{FORMULA}, table 1", "0.20")


def test_a_bad_period_names_its_field(owner: Client) -> None:
    asked = {"from=soon": "from", "from=2030-01-02&to=2030-01-01": "to", "from=2000-01-01": "from"}
    for query, field in asked.items():
        for path in "/office/reports/fees", f"{RAKEBACK}/preview":
            page = owner.get(f"{path}?{query}")
            assert (page.status_code, field_at_fault(page)) == (400, field)
        assert owner.get(f"/office/reports/fees/sheet?{query}").status_code == 400
    for name in REPORTS:
        assert owner.get(f"/office/reports/{name}?from=2190-01-01&to=2199-12-31").status_code == 200


def test_trn_30_unpaid_prizes_are_listed_across_events(owner: Client, evening) -> None:
    page = owner.get("/office/cashier/prizes")
    assert "Cat Cole Unpaid , 1st Not overdue" in words(page)
    assert f"{evening.unpaid.path}/payouts/{evening.winner}" in links(page, "/live/")


def test_the_trial_balance_shows_damage(server: Server, owner: Client, evening) -> None:
    shift = "UPDATE accounts SET balance = balance + {} WHERE book = 'money' AND name = 'member:2'"
    sql(server, shift.format(150))
    assert "Members' balances: €1.50 more than" in words(owner.get(BALANCE))
    assert "do not balance" in words(owner.get("/office/today"))
    sql(server, shift.format(-150))
    edit = "UPDATE transfers SET amount = amount + {} WHERE reason = 'fee'"
    for change, verdict in (5, "Fees: €0.05 less than"), (-5, "The books balance."):
        sql(server, edit.format(change))
        assert any("reports' totals" in fault for fault in faults(server))
        owner.post("/office/reports/recount")
        assert verdict in words(owner.get(BALANCE))
    sql(server, "UPDATE day_shares SET rake = rake + 1 WHERE member = 2")
    assert faults(server) == ["The reports' rake of member 2 differs from their hands on 1 day(s)."]
    sql(server, "UPDATE day_shares SET rake = rake - 1 WHERE member = 2")


def test_a_withdrawal_stays_aside_through_a_restart(server: Server, owner: Client, evening) -> None:
    eve = server.member("Eve")
    deposit(owner, "Eve", "100")
    refused = eve.submit(OWN, kind="withdrawal", amount="101", note="To my bank")
    assert (field_at_fault(refused), "To my bank" in refused.text) == ("amount", True)
    for amount in "10", "20", "30":
        assert eve.submit(OWN, kind="withdrawal", amount=amount, note=FORMULA).status_code == 303
    server.restart()
    assert "€40 €60 more is set aside" in words(eve.get("/account"))
    assert "Requests to the cashier 3" in words(owner.get("/office/today"))
    assert "<i x" not in owner.get(DESK).text + eve.get(OWN).text
    assert eve.post(f"{OWN}/1/take-back").status_code == 303
    assert "A note is needed" in words(owner.post(f"{DESK}/2", answer="decline"))
    assert owner.post(f"{DESK}/2", answer="decline", note="Which bank?").status_code == 303
    assert owner.post(f"{DESK}/3", answer="approve").status_code == 303
    assert "already been approved" in words(owner.post(f"{DESK}/3", answer="approve"))
    assert "The cashier: Which bank?" in words(eve.get(OWN))
    account = words(eve.get("/account"))
    for line in "Real money €70 ", "Set aside for a", "request taken back", "request declined":
        assert line in account
    assert "The books balance." in words(owner.get(BALANCE))
    assert faults(server) == []


def test_a_granted_ticket_enters_a_tournament(server: Server, owner: Client, evening) -> None:
    path, order = "/office/cashier/tickets", {"amount": "11", "count": 2, "note": "Sorry"}
    assert field_at_fault(owner.submit(path, member="Nobody", **order)) == "member"
    assert owner.submit(path, member="#2", **order).status_code == 303
    game = owner.open_tournament(buy_in="10", fee="1")
    evening.ann.socket().do(f"{game}-0", "register", pay="ticket")
    assert "Ann 1 × €11" in words(owner.get(f"{path}?holder=ann"))
    assert field_at_fault(owner.submit(path, do="withdraw", member="Ann", **order)) == "count"
    assert "Ticket from the house: Sorry" in words(evening.ann.get("/account"))
    assert faults(server) == []


def test_rakeback_from_rate_to_statement(server: Server, owner: Client, evening) -> None:
    assert field_at_fault(owner.post(f"{RAKEBACK}/rates", do="room", room_rate=101)) == "room_rate"
    owner.post(f"{RAKEBACK}/rates", do="room", room_rate="30%")
    owner.post(f"{RAKEBACK}/rates", do="member", member="Bob", rate="50")
    assert "days that are over" in words(owner.get(f"{RAKEBACK}/preview?{LATELY}"))
    sql(server, "UPDATE day_shares SET day = day - 3")
    preview = owner.get(f"{RAKEBACK}/preview")
    assert "Bob 3 €0.10 50% €0.05 Ann 2 €0.10 30% €0.03" in words(preview)
    form = {name: value_of(preview, name) for name in ("from", "to", "seen")}
    paid = owner.post(f"{RAKEBACK}/pay", **form).headers["location"]
    assert "has been paid" in words(owner.post(f"{RAKEBACK}/pay", **form))
    assert "€0.08 Paid to 2 members by Olive" in words(owner.get(paid))
    assert "Bob,3,0.10,50.00,0.05" in owner.get(f"{paid}/sheet").text
    assert "Rakeback: 50% of your rake" in words(evening.bob.get("/account"))
    assert "Live €7 Rakeback paid €0.08" in report(owner, "rake-by-day")
    sql(server, "UPDATE day_shares SET day = day + 3")
    assert faults(server) == []
