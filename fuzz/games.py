"""Commands, decoded as the server does and given to a real game in memory. None may freeze it.

An input is a line for each step. Its first byte says who sends the rest: a member from 1 to 6,
`f` for the floor, or `t` for whoever is to act, with their hand and turn. `w` waits instead.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from floorman.games import commands
from floorman.games.machine import Actor, Published
from floorman.games.terms import Terms
from floorman.games.venue.cash.commands import FloorStep
from floorman.games.venue.cash.session import Session
from floorman.games.venue.cash.state import CardRoom
from floorman.games.venue.event.commands import EventCommand
from floorman.games.venue.event.game import LiveEvent
from floorman.money.transfers import MONEY, OUTSIDE, Transfer, member_account, tab_of
from floorman.refusal import Refusal
from floorman.rules.loading import preset
from floorman.runtime.room import Room
from floorman.store.ledger import Posting
from floorman.store.memory import MemoryStore
from floorman.store.seal import KEY_BYTES, Seal
from floorman.tournament.plan import Extra, Level, Plan
from floorman.venue.programme import Programme
from floorman.views import wire
from floorman.views.table import table_key
from floorman.views.venue import cash_floor, clock_face, floor, payouts
from floorman.web.json_body import decoded_json
from floorman.web.sockets.messages import id_in, read_message
from fuzz.examples import example
from fuzz.target import Target

_MEMBERS = range(1, 7)
_FLOOR = 9
_MOST_STEPS = 60


def _person(member: int) -> wire.Person:
    return wire.Person(member, f"P{member}")


class _Screen:
    floor = False

    def __init__(self, member: int) -> None:
        self.member = member

    def send(self, message: object) -> None:
        msgspec.json.encode(message)

    def update(self, frame: Any, you: Any) -> None:
        frame.text(you)


class _Club:
    def __init__(self, kind: str, terms: Published, host: int = 0) -> None:
        self.now = 1_800_000_000_000
        self._store = MemoryStore(Seal(bytes(KEY_BYTES)))
        for member in _MEMBERS:
            deposit = Transfer(MONEY, OUTSIDE, member_account(member), 10**6, "deposit")
            self._store.post([Posting(deposit, self.now)])
        self._start()
        self.id = self._store.new_game(kind, self.now)
        self.room.open_game(self.id, terms, _FLOOR, host, _insist)
        self.commit()

    def _start(self) -> None:
        self.room = Room(self._store, _person, lambda: self.now, Random(1).randbytes)
        self.room.recover()
        self.commit()

    def commit(self) -> None:
        while (batch := self.room.take_batch()) is not None:
            self.room.committed(self._store.commit(batch))

    def prepare(self, member: int, command: commands.Command, table: int = 0) -> None:
        self.room.submit((self.id, table), Actor(member, member == _FLOOR), command, "", _insist)
        self.commit()

    def wait(self) -> None:
        if (deadline := self.room.next_deadline()) is not None:
            self.now = max(self.now, deadline)
            self.room.wake()
            self.commit()

    def play(self, script: bytes, take_step: Callable[["_Club", bytes, bytes], None]) -> None:
        """Then start again from the log, which must read back."""
        for line in script.split(b"\n")[:_MOST_STEPS]:
            if line.startswith(b"w"):
                self.wait()
            else:
                with suppress(Refusal):
                    take_step(self, line[:1], line[1:])
                self.commit()
        self._start()


def _insist(refusal: Refusal | None) -> None:
    assert refusal is None, refusal


@contextmanager
def _logged_faults_raised() -> Iterator[None]:
    """The room outlives an exception by logging it."""
    logged: list[logging.LogRecord] = []
    log = logging.getLogger("floorman.runtime")
    handler = logging.Handler(logging.ERROR)
    handler.addFilter(lambda record: bool(logged.append(record)))  # type: ignore[func-returns-value]
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)
    for record in logged:
        raise (record.exc_info and record.exc_info[1]) or AssertionError(record.getMessage())


def _stake(rules: str, **terms: Any) -> Terms:
    usual: dict[str, Any] = {"small_blind": 5, "big_blind": 10, "book": MONEY, "decimals": 0}
    return Terms(name="Stake", rules=preset(rules), seats=6, **usual | terms)


def _plan() -> Plan:
    return Plan(
        name="Event",
        levels=tuple(Level(50 * n, 100 * n, 0, 2) for n in range(1, 9)),
        starting_stack=1500,
        rules=preset("standard"),
        book=MONEY,
        buy_in=100,
        fee=10,
        seats=3,
        starts_at=1_800_000_060_000,
        late_levels=2,
        re_entries=1,
        add_on=Extra(price=100, chips=1500, last_level=2),
    )


def _cash_table(terms: Terms, host: int = 0) -> _Club:
    club = _Club("cash", terms, host)
    for member in _MEMBERS[:3]:
        club.room.watch(_Screen(member), (club.id, 1))
        club.prepare(member, commands.Sit(amount=500, seat=member - 1), table=1)
    if host:
        club.prepare(_FLOOR, commands.Pause(False), table=1)
    club.wait()
    return club


def _tournament() -> _Club:
    club = _Club("tournament", _plan())
    for member in _MEMBERS[:4]:
        club.room.watch(_Screen(member), (club.id, 0))
        club.prepare(member, commands.Register())
    club.prepare(_FLOOR, commands.Start())
    for member in _MEMBERS[:4]:
        game = club.room.tournaments[club.id]
        club.room.watch(_Screen(member), (club.id, min(game.tables_of(member))))
    club.wait()
    return club


def _send_frame(club: _Club, sender: bytes, frame: bytes) -> None:
    id_in(frame)
    message = read_message(frame)
    if not isinstance(message, wire.Send):
        return
    key, command = table_key(message.table), message.command
    member = int(sender) if sender.isdigit() and int(sender) in _MEMBERS else _FLOOR
    game = club.room.game(key[0])
    table = game.tables.get(key[1]) if game and sender == b"t" else None
    if table and table.deal and table.deal.hand.to_act is not None:
        member = table.deal.members[table.deal.hand.to_act]
        moment = {"hand": table.hands, "turn": table.deal.hand.turn}
        command = replace(command, **{n: v for n, v in moment.items() if hasattr(command, n)})
    club.room.submit(key, Actor(member, member == _FLOOR), command, message.id)


_PLAYER_COMMAND = msgspec.inspect.type_info(commands.PlayerCommand)
_ACT = msgspec.inspect.type_info(commands.Act)


def _frame_line(random: Random) -> bytes:
    sender = random.choice("ttttffff12345www")
    if sender == "w":
        return b"w"
    kind = _ACT if sender == "t" and random.random() < 0.8 else _PLAYER_COMMAND
    frame = {"type": "command", "id": f"c{random.randrange(999)}"}
    rest = {"table": f"1-{random.choice('011112')}", "command": example(kind, random)}
    return sender.encode() + msgspec.json.encode(frame | rest)


_EVENT_COMMANDS = msgspec.json.Decoder(EventCommand)
_FLOOR_STEPS = msgspec.json.Decoder(FloorStep)


def _live_event() -> _Club:
    club = _Club("live_event", Programme(plan=_plan(), tables=3))
    for member in _MEMBERS[:5]:
        entry = {"type": "enter", "member": member, "amount": 110}
        club.prepare(_FLOOR, msgspec.convert(entry, EventCommand))
    return club


def _cash_floor() -> _Club:
    club = _Club("cash_floor", Session(name="Tonight", decimals=0, stakes=(_stake("standard"),)))
    steps: list[dict[str, object]] = [{"type": "open_table", "stake": 1, "table": 1, "seats": 6}]
    for member in _MEMBERS[:3]:
        steps.append({"type": "sell", "member": member, "amount": 500})
        steps.append({"type": "seat", "member": member, "table": 1, "seat": member, "amount": 500})
    for step in steps:
        club.prepare(_FLOOR, msgspec.convert(step, FloorStep))
    return club


def _send_step(decoder: msgspec.json.Decoder[Any], club: _Club, sender: bytes, body: bytes) -> None:
    command = decoded_json(body, decoder)
    game = club.room.venue.get(club.id)
    club.now += 20_000
    answers: list[Refusal | None] = []
    staff = Actor(_FLOOR + (sender == b"2"), True)
    club.room.submit((club.id, 0), staff, command, command.slip, answers.append)
    club.commit()
    if any(answers):
        return
    if isinstance(game, LiveEvent):
        floor.floor_view(game, str, club.now)
        clock_face.clock_face(game, club.now)
        payouts.books(game.standing, game.head.log)
    elif game and isinstance(game.head, CardRoom):
        cash_floor.floor_view(game.head, _person, club.now)


def _step_line(kind: msgspec.inspect.Type, random: Random) -> bytes:
    step = example(kind, random)
    assert isinstance(step, dict)
    step.pop("slip", None)
    return random.choice([b"1", b"2"]) + msgspec.json.encode(step)


def _target(
    opened: Callable[[], _Club],
    take_step: Callable[[_Club, bytes, bytes], None],
    new_line: Callable[[Random], bytes],
) -> Target:
    def read(script: bytes) -> None:
        with _logged_faults_raised():
            opened().play(script, take_step)

    def seeds() -> Iterator[bytes]:
        for random in map(Random, range(8)):
            yield b"\n".join(new_line(random) for _ in range(30))

    def vary(script: bytes, random: Random) -> bytes:
        lines = script.split(b"\n")
        for _ in range(random.randint(1, 6)):
            at = random.randint(0, len(lines))
            lines[at : at + random.randrange(2)] = [new_line(random)]
        return b"\n".join(lines)

    return Target(read, seeds, vary, longest=8192)


def _online(opened: Callable[[], _Club]) -> Target:
    return _target(opened, _send_frame, _frame_line)


def _live(opened: Callable[[], _Club], decoder: msgspec.json.Decoder[Any]) -> Target:
    kind = msgspec.inspect.type_info(decoder.type)
    return _target(opened, partial(_send_step, decoder), partial(_step_line, kind))


TARGETS = {
    "cash_table": _online(lambda: _cash_table(_stake("online"))),
    "home_game": _online(lambda: _cash_table(_stake("home", book=tab_of(1)), host=_FLOOR)),
    "tournament": _online(_tournament),
    "live_event": _live(_live_event, _EVENT_COMMANDS),
    "cash_floor": _live(_cash_floor, _FLOOR_STEPS),
}
