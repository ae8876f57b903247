import asyncio
from contextlib import ExitStack
from unittest.mock import AsyncMock, Mock

import pytest
from websockets.exceptions import ConnectionClosed

from floorman.office.members import Member
from floorman.refusal import Refusal
from floorman.web.sockets import pulse
from floorman.web.sockets.gate import FULL, MAX_SOCKETS_AN_ADDRESS, TRY_LATER, Gate
from floorman.web.sockets.viewer import Viewers
from tests.serving import Server
from tests.web.club import open_stake

ENTERED, NEW = (Member(number, "member", "player", "Ann", "ann", "") for number in (1, 2))
HALL = "203.0.113.7"


@pytest.fixture
def office():
    office = Mock()
    office.live.room.games = {}
    office.live.room.tournaments = {1: Mock(**{"director.players": {ENTERED.id}})}
    return office


def test_a_full_room_turns_newcomers_away_and_its_players_come_back(tmp_path):
    with Server(tmp_path / "room", "--capacity", "1") as server:
        owner = server.owner()
        table = open_stake(owner, "Crowded", book="play")
        ann, bob = server.member("Ann"), server.member("Bob")
        first = ann.socket()
        first.do(table, "sit", amount=100)
        with pytest.raises(ConnectionClosed) as closed:
            bob.socket().until(bool)
        assert closed.value.rcvd.code == FULL
        assert "The room is full" in closed.value.rcvd.reason

        told = ["The room is full" in each.get("/lobby").text for each in (bob, ann, owner)]
        assert told == [True, False, False]
        assert "newcomers are turned away" in owner.get("/office/today").text

        staff = owner.socket()
        staff.watch(table)
        first.connection.close()
        staff.update(table, lambda u: any(s and s.get("disconnected") for s in u["table"]["seats"]))
        assert "seat" in ann.socket().watch(table)["you"]


def test_one_address_has_so_many_sockets_but_its_players_still_get_in(office):
    gate = Gate(office, Viewers())
    with ExitStack() as sockets:
        for _ in range(MAX_SOCKETS_AN_ADDRESS):
            sockets.enter_context(gate.counting(HALL))
            sockets.enter_context(gate.counting("127.0.0.1"))
        assert not gate.has_room_at(HALL)
        assert (gate.objection_to(NEW, HALL), gate.objection_to(ENTERED, HALL)) == (FULL, None)
        assert gate.objection_to(NEW, "203.0.113.8") is gate.objection_to(NEW, "127.0.0.1") is None
    assert gate.objection_to(NEW, HALL) is None


def test_a_member_who_reconnects_without_end_is_slowed_alone(office):
    gate = Gate(office, Viewers())
    assert TRY_LATER in [gate.objection_to(NEW, HALL) for _ in range(200)]
    assert gate.objection_to(ENTERED, HALL) is None


def test_a_room_that_stays_behind_takes_no_newcomer_until_it_catches_up(office):
    gate = Gate(office, Viewers())
    gate.pulse.note(30)
    assert gate.objection_to(NEW, HALL) is None
    for _ in range(pulse.BEATS):
        gate.pulse.note(1)
    assert (gate.objection_to(NEW, HALL), gate.objection_to(ENTERED, HALL)) == (FULL, None)
    office.door.check_capacity(ENTERED)
    with pytest.raises(Refusal, match="The room is full"):
        office.door.check_capacity(NEW)
    for _ in range(pulse.BEATS):
        gate.pulse.note(0)
    office.door.check_capacity(NEW)


@pytest.mark.parametrize(("address", "is_held"), [("127.0.0.1", True), (HALL, False)])
def test_whoever_keeps_knocking_waits_if_their_address_has_room(
    office, monkeypatch, address, is_held
):
    gate, hold = Gate(office, Viewers()), AsyncMock()
    monkeypatch.setattr(asyncio, "sleep", hold)

    async def knock():
        for _ in range(30):
            await gate.turn_away(Mock(), address, TRY_LATER)

    with ExitStack() as crowd:
        for _ in range(MAX_SOCKETS_AN_ADDRESS):
            crowd.enter_context(gate.counting(address))
        asyncio.run(knock())
    assert hold.called == is_held
