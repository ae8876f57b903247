import asyncio
from contextlib import closing
from datetime import UTC, datetime

import pytest
from sqlalchemy import select, update

from floorman.integrity.findings import Finding
from floorman.office import findings, members, scan_process
from floorman.office.office import Office
from floorman.office.scanning import Outcome, Scanner, last_night
from floorman.office.sessions import DAY_MS
from floorman.office.traces import KEPT_DAYS, household
from floorman.runtime.live import now_ms
from floorman.store.folder import existing_database
from floorman.store.hands import hand_at
from floorman.store.integrity_schema import findings as finding_rows
from floorman.store.integrity_schema import traces
from floorman.store.members_schema import members as member_rows
from floorman.store.schema import records
from tests.serving import Server


@pytest.fixture
def room(club):
    """Members 1 and 2 have played three hands, and a fourth is on the table."""
    with club.folder.database.write() as connection:
        for name in "Ann", "Bob":
            members.add_member(connection, "member", name, club.now)
    club.open()
    club.start(1, 2)
    for _ in range(3):
        club.wait(2500)
        club.act("call")
        club.finish()
        club.deal()
    return club


def scan(room, *devices):
    async def run():
        scanner = Scanner(Office(room.folder))
        for member, device, at in devices:
            scanner.traces.note(member, device, "127.0.0.1", at)
        first = scanner.start()
        assert scanner.running
        assert scanner.start() is first
        await first

    asyncio.run(run())
    with room.folder.database.read() as connection:
        order = finding_rows.c.stands.desc(), finding_rows.c.score.desc(), finding_rows.c.id
        ids = connection.scalars(select(finding_rows.c.id).order_by(*order)).all()
        stored = [findings.stored_finding(connection, each) for each in ids]
        return findings.last_scan(connection), stored


@pytest.fixture
def in_this_process(monkeypatch):
    async def read_hands(scanner):
        return scan_process.scan_room(scanner._office.database)

    monkeypatch.setattr(Scanner, "_read_hands", read_hands)


def test_a_scan_keeps_its_findings_with_their_finished_hands(room):
    """FPL-3"""
    last, [stored] = scan(room, (1, "one browser", now_ms()), (2, "one browser", now_ms()))
    assert (last.hands, last.pairs, last.failed) == (3, 1, False)
    assert (stored.finding.kind, stored.finding.players) == ("shared_device", (1, 2))
    with room.folder.database.read() as connection:
        places = findings.places_of(connection, stored.finding)
        assert sorted(hand_at(connection, *place).number for place in places) == [1, 2, 3]


def test_a_later_scan_updates_a_finding_and_can_withdraw_it(room, in_this_process):
    _, [first] = scan(room, (1, "one browser", now_ms()), (2, "one browser", now_ms()))
    room.finish()
    _, [second] = scan(room)
    assert (second.id, second.found_at, second.stands) == (first.id, first.found_at, True)
    assert (second.finding.shared_hands, len(second.finding.hands)) == (4, 4)
    with room.folder.database.write() as connection:
        connection.execute(update(traces).values(day=traces.c.day - KEPT_DAYS - 1))
    _, [third] = scan(room)
    assert (third.id, third.stands) == (first.id, False)


def test_findings_that_are_written_in_several_batches_all_stand(room, monkeypatch):
    many = [Finding("soft_play", (1, n), 60.0, (), 0, "", "", "") for n in range(2, 27)]

    async def read_hands(_):
        return Outcome(0, 0, many)

    monkeypatch.setattr(Scanner, "_read_hands", read_hands)
    assert [stored.finding for stored in scan(room)[1] if stored.stands] == many


def test_scripted_players_are_not_reported(room, in_this_process):
    with room.folder.database.write() as connection:
        connection.execute(update(member_rows).filter_by(id=2).values(kind="scripted"))
    assert scan(room, (1, "one browser", now_ms()), (2, "one browser", now_ms()))[1] == []


def test_a_failed_scan_is_recorded_and_withdraws_nothing(
    room, in_this_process, monkeypatch, caplog
):
    scan(room, (1, "one browser", now_ms()), (2, "one browser", now_ms()))
    monkeypatch.setattr(scan_process, "scan_room", lambda _: 1 / 0)
    last, [stored] = scan(room)
    assert last.failed
    assert stored.stands
    assert "scan failed" in caplog.text
    caplog.clear()


def test_a_players_time_is_read_from_the_log_and_a_time_out_has_none(room):
    while room.table.deal:
        room.run_clock()
    with room.folder.database.read() as connection:
        query = select(records.c.id, records.c.at, records.c.body).where(records.c.hand > 0)
        hands = [scan_process.summary_of(*row) for row in connection.execute(query)]
    assert [[move.think_ms for move in hand.moves] for hand in hands] == [[2500, 0]] * 3 + [[None]]


def test_the_nightly_scan_runs_once_a_night(room, in_this_process):
    async def is_started(opened_at, now):
        scanner = Scanner(Office(room.folder))
        await scanner.scan_if_due(opened_at, now)
        return scanner.running and await scanner.start() is None

    now = now_ms()
    assert not asyncio.run(is_started(now, now))
    assert asyncio.run(is_started(now - DAY_MS, now))
    assert not asyncio.run(is_started(now - DAY_MS, now))
    assert asyncio.run(is_started(now, now + DAY_MS + 60_000))


def test_night_is_on_the_rooms_own_clock():
    def at(day, hour):
        return int(datetime(2027, 1, day, hour, tzinfo=UTC).timestamp() * 1000)

    assert last_night(at(9, 9), "America/New_York") == at(8, 10)
    assert last_night(at(9, 10), "America/New_York") == at(9, 10)


def test_an_address_stands_for_a_household():
    assert household("2001:db8:1:2::a") == household("2001:db8:1:2::b") != household("2001:db8::a")
    assert household("::ffff:192.0.2.7") == household("192.0.2.7") != household("192.0.2.8")
    assert {household(none) for none in ("127.0.0.1", "::1", "::ffff:127.0.0.1", "", "x")} == {""}


def test_signing_in_and_connecting_leave_only_hashes(tmp_path):
    """FPL-3"""
    with Server(tmp_path / "room", "--trusted-proxy", "127.0.0.1") as server:
        server.owner()
        shared = server.member("Ann")
        shared.post("/sign-out")
        shared.http.headers["X-Forwarded-For"] = "192.0.2.7"
        assert shared.post("/sign-up", name="Bob", password="correct horse").status_code == 303
        shared.socket().send(type="ping")
    with closing(existing_database(server.data)) as database, database.read() as connection:
        rows = connection.execute(select(traces)).all()
    devices = {row.member: row.mark for row in rows if row.kind == "device"}
    assert devices[2] == devices[3] != devices[1]
    assert [row.member for row in rows if row.kind == "address"] == [3]
    assert {len(row.mark) for row in rows} == {12}
