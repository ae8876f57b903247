"""A socket's limits, on a transport and a clock that the test controls."""

import asyncio
import heapq
from itertools import combinations, count
from unittest.mock import Mock

import pytest
import uvicorn
from uvicorn.server import ServerState
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State

from floorman.refusal import Outage
from floorman.views import wire
from floorman.web.sockets import line as limits
from floorman.web.sockets.alarms import Alarms
from floorman.web.sockets.line import Line
from floorman.web.sockets.messages import CUT_OFF_BYTES
from floorman.web.sockets.outlet import Outlet
from floorman.web.sockets.slow_lane import JOBS_A_TURN, SlowLane
from floorman.web.sockets.viewer import SocketViewer


class Loop:
    def __init__(self):
        self.now, self._calls, self._order = 1000.0, [], count()

    def time(self):
        return self.now

    def call_later(self, seconds, call, *args):
        heapq.heappush(self._calls, (self.now + seconds, next(self._order), call, args))
        return Mock()

    def call_soon(self, call):
        self.call_later(0, call)

    def run(self, seconds):
        end = self.now + seconds
        while self._calls and self._calls[0][0] <= end:
            self.now, _, call, args = heapq.heappop(self._calls)
            call(*args)
        self.now = end


class NeverRead(asyncio.Transport):
    def __init__(self, line):
        super().__init__({"socket": Mock(getsockname=str, getpeername=str)})
        self.line, self.sent, self.reading, self.dropped = line, bytearray(), True, False

    def write(self, data):
        self.sent += data

    def get_write_buffer_size(self):
        return len(self.sent)

    def pause_reading(self):
        self.reading = False

    def resume_reading(self):
        self.reading = True

    def is_closing(self):
        return self.dropped

    def close(self):
        pass

    def abort(self):
        self.dropped = True
        self.line.connection_lost(None)


def open_line():
    config = uvicorn.Config(Mock(), interface="asgi3", factory=True, log_config=None)
    line = Line(config, ServerState(), {}, Loop())
    line.conn = type(line.conn)(state=State.OPEN, max_size=CUT_OFF_BYTES)
    line.handshake_initiated = True
    line.connection_made(NeverRead(line))
    line.start_keepalive()
    return line


@pytest.fixture(autouse=True)
def nothing_to_send(monkeypatch):
    monkeypatch.setattr(Outlet, "_written_to", [])
    monkeypatch.setattr(Line._alarms, "_due", {})


def frame(opcode, data=b"", fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


@pytest.mark.parametrize("size", [0, 125, 126, 65_535, 65_536])
def test_a_message_of_any_size_is_framed_as_the_library_reads_it(size):
    line, client = open_line(), ClientProtocol(None, state=State.OPEN)
    line.outlet.write(b"x" * size)
    line.loop.run(0)
    client.receive_data(bytes(line.transport.sent))
    assert client.events_received() == [Frame(Opcode.TEXT, b"x" * size)]


def heard_from(pieces, *, slow=(), before_the_answer=b""):
    """What a listener is handed, and when it has finished with each of the `slow` messages."""
    line, heard = open_line(), []
    line.conn.state = State.CONNECTING
    line.data_received(before_the_answer)
    line.conn.state = State.OPEN

    async def finish(message):
        for _ in range(3):
            await asyncio.sleep(0)
        heard.append(("finished", message))

    def hear(message):
        heard.append(message)
        return finish(message) if message in slow else None

    async def talk():
        listening = asyncio.create_task(line.listen(hear))
        for piece in pieces:
            await asyncio.sleep(0)
            line.data_received(piece)
        line.transport.abort()
        await listening

    asyncio.run(talk())
    return heard


def unmasked(payload):
    """A frame under a mask of noughts, so that its payload stands in it as it is."""
    return bytes([0x81, 0x80 | len(payload)]) + bytes(4) + payload


@pytest.mark.parametrize("size", [0, 1, 2, 125, 126, 127, 1000])
def test_a_lone_message_is_heard_whole(size):
    message = bytes(33 + place % 90 for place in range(size))
    assert heard_from([frame(Opcode.TEXT, message)] * 2) == [message] * 2


def test_a_message_is_heard_the_same_wherever_the_network_cuts_it():
    inner = unmasked(b"not a message")
    sent = unmasked(inner) + unmasked(b"second")
    for first, second in combinations(range(1, len(sent)), 2):
        pieces = [sent[:first], sent[first:second], sent[second:], unmasked(b"third")]
        assert heard_from(pieces) == [inner, b"second", b"third"], (first, second)


def test_a_part_of_a_message_that_looks_like_a_pong_is_not_taken_for_one():
    pong = frame(Opcode.PONG)
    assert heard_from([pong, unmasked(pong)[:6], pong, pong, unmasked(b"next")]) == [pong, b"next"]


def test_a_frame_begun_before_the_handshake_is_answered_is_read_as_one():
    inner = unmasked(b"not a message")
    assert heard_from([inner], before_the_answer=unmasked(inner)[:6]) == [inner]


def test_a_fault_in_obeying_a_lone_message_reaches_the_application():
    line, hear = open_line(), Mock(side_effect=Outage)

    async def talk():
        listening = asyncio.create_task(line.listen(hear))
        await asyncio.sleep(0)
        line.data_received(frame(Opcode.TEXT, b"sit"))
        line.data_received(frame(Opcode.TEXT, b"act"))
        with pytest.raises(Outage):
            await listening

    asyncio.run(talk())
    hear.assert_called_once_with(b"sit")


def test_a_new_message_in_the_middle_of_a_fragmented_one_is_not_heard():
    assert heard_from([frame(Opcode.TEXT, b"one", fin=False), frame(Opcode.TEXT, b"two")]) == []


def test_a_frame_with_no_mask_is_not_heard():
    assert heard_from([Frame(Opcode.TEXT, b"x" * 20).serialize(mask=False)]) == []


def test_messages_wait_for_one_that_is_still_being_obeyed():
    heard = heard_from([frame(Opcode.TEXT, text) for text in (b"say", b"act")], slow=[b"say"])
    assert heard == [b"say", ("finished", b"say"), b"act"]


def test_a_flood_of_pings_is_read_at_the_set_pace_and_none_is_lost():
    line, ping = open_line(), frame(Opcode.PING)
    line.data_received(ping * 1000)

    def answered():
        return bytes(line.transport.sent).count(b"\x8a\x00")

    assert answered() <= 1024 // len(ping)
    line.loop.run(10)
    assert answered() == pytest.approx(
        limits.READS_AT_ONCE + 10 * limits.FLOOD_READS_A_SECOND, abs=200
    )
    assert not line.transport.reading
    line.loop.run(30)
    assert (answered(), line.transport.reading) == (1000, True)


@pytest.mark.parametrize(
    "lone", [frame(Opcode.PONG), frame(Opcode.TEXT, b"{}")], ids=["pong", "text"]
)
def test_frames_that_come_one_by_one_are_paced_too(lone):
    line, read = open_line(), 0

    async def talk():
        nonlocal read
        listening = asyncio.create_task(line.listen(lambda _: None))
        await asyncio.sleep(0)
        while line.transport.reading and read < 1000:
            line.data_received(lone)
            read += 1
        listening.cancel()

    asyncio.run(talk())
    assert limits.READS_AT_ONCE / 2 < read <= limits.READS_AT_ONCE


def test_large_frames_are_paced_by_their_size_and_only_their_ends_are_kept():
    line = open_line()
    line.data_received(frame(Opcode.TEXT, b"<" + b"x" * 2_000_000 + b">") * 2)
    line.loop.run(1)
    kept = line.queue.get_nowait()["bytes"]
    assert (kept[:1], len(kept), kept[-1:], line.queue.empty()) == (b"<", 8192, b">", True)
    line.loop.run(30)
    assert line.queue.empty()
    line.loop.run(10)
    assert not line.queue.empty()


def test_a_client_that_is_ahead_of_the_room_is_held_back_and_not_dropped():
    line = open_line()
    line.data_received(frame(Opcode.TEXT, b"{}") * 5000)
    line.loop.run(9)
    assert line.queue.qsize() < limits.READS_AT_ONCE // 2
    assert (line.transport.dropped, line.transport.reading) == (False, False)


def test_only_so_many_sockets_may_hold_an_unfinished_large_message():
    lines = [open_line() for _ in range(limits.MAX_BULKY + 1)]
    for line in lines:
        line.data_received(frame(Opcode.TEXT, b"x" * 30_000)[:-1])
        line.loop.run(0)
    assert [line.transport.dropped for line in lines] == [False] * limits.MAX_BULKY + [True]
    for line in lines[:-1]:
        line.transport.abort()


def test_a_client_that_never_reads_is_dropped_in_bounded_memory():
    line = open_line()
    for _ in range(1000):
        line.outlet.write(b"x" * 2000)
    assert line.transport.dropped
    assert limits.MAX_UNSENT_BYTES < len(line.transport.sent) < limits.MAX_UNSENT_BYTES + 70_000


@pytest.mark.parametrize(
    "end",
    [
        lambda line: line.close(4401),
        lambda line: asyncio.run(line.send({"type": "websocket.close"})),
        Line.shutdown,
    ],
)
def test_what_was_written_goes_out_in_order_before_a_close_and_nothing_after(end):
    line, client = open_line(), ClientProtocol(None, state=State.OPEN)
    line.handshake_complete = True
    line.outlet.write(b"one")
    line.outlet.write(b"t", b"wo")
    end(line)
    line.outlet.write(b"three")
    line.loop.run(0)
    client.receive_data(bytes(line.transport.sent))
    *texts, last = client.events_received()
    assert ([text.data for text in texts], last.opcode) == ([b"one", b"two"], Opcode.CLOSE)
    assert b"three" not in line.transport.sent


def test_only_a_silent_client_is_pinged_and_only_one_that_stays_silent_is_dropped():
    line = open_line()
    for _ in range(5):
        line.loop.run(9)
        line.data_received(frame(Opcode.TEXT, b"{}"))
    assert not line.transport.sent
    line.loop.run(19)
    assert line.transport.sent == b"\x89\x00"
    line.data_received(frame(Opcode.PONG))
    line.loop.run(19)
    assert not line.transport.dropped
    line.loop.run(2)
    assert line.transport.dropped


def test_a_socket_that_has_gone_is_not_kept_for_its_ping():
    line = open_line()
    assert any(line in due for due in Line._alarms._due.values())
    line.transport.abort()
    assert not any(Line._alarms._due.values())


def test_an_alarm_that_fails_silences_no_other(caplog):
    loop, rung = Loop(), []
    alarms = Alarms(lambda number: rung.append(1 // number))
    for number in 0, 1:
        alarms.set(loop, number, loop.now + 1)
    loop.run(2)
    assert (rung, caplog.messages) == ([1], ["An alarm failed"])


def test_a_player_is_written_to_before_a_crowd_which_misses_nothing_and_keeps_its_order():
    written = []
    update = Mock(**{"public.return_value": b"update"})

    def viewer(number, slow_lane):
        line = Mock(outlet=Mock(write=lambda text, _=b"": written.append((number, text))))
        return SocketViewer(line, slow_lane, Mock(), Mock(), "", lambda *_: None)

    async def tell():
        slow_lane = SlowLane()
        *crowd, player = (viewer(number, slow_lane) for number in range(JOBS_A_TURN + 3))
        for each in crowd:
            each.update(update, wire.You(1))
        player.update(update, wire.You(2, seat=0))
        crowd[-1].send(wire.Resync())
        assert written == [
            (len(crowd), b"update"),
            (len(crowd) - 1, b"update"),
            (len(crowd) - 1, b'{"type":"resync"}'),
        ]
        written.clear()
        await asyncio.sleep(0)
        assert len(written) == JOBS_A_TURN
        await asyncio.sleep(0)
        assert written == [(number, b"update") for number in range(len(crowd) - 1)]

    asyncio.run(tell())
