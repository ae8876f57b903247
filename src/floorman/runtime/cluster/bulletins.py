"""What nodes tell each other. Each sends one numbered stream of bulletins to all the rest."""

from collections.abc import Iterator
from functools import cache

from msgspec import DecodeError, Struct, msgpack

from floorman.games.commands import Command
from floorman.games.machine import Actor, TableKey
from floorman.refusal import Code, Refusal

FORMAT = 1
"""Raise it when a node of the last release could not read what this one sends, or the reverse."""


class Item(Struct, frozen=True, array_like=True, gc=False):
    pass


class Logged(Struct, frozen=True, array_like=True, gc=False):
    """An entry as it is stored, so a hand's deck is sealed in it."""

    table_no: int
    seq: int
    body: bytes
    folded: bool


class Move(Item, frozen=True, tag=1):
    """What one command did. It is committed."""

    game: int
    entries: list[Logged]
    why: str
    only_a_bet: bool


class Ask(Item, frozen=True, tag=2):
    """A command for whichever node holds the game at this epoch."""

    number: int
    epoch: int
    table: TableKey
    actor: Actor
    kind: str
    command: bytes
    command_id: str


class Answer(Item, frozen=True, tag=3):
    node: int
    number: int
    epoch: int
    game: int
    refusal: tuple[Code, str] | None


class Attendance(Item, frozen=True, tag=4):
    """By member: the tables that they watch through the sender."""

    watching: dict[int, list[TableKey]]
    whole: bool


class WhoIsThere(Item, frozen=True, tag=5):
    node: int


class Tiding(Item, frozen=True, tag=6):
    """The office's own."""

    body: bytes


class LookAtTheRoll(Item, frozen=True, tag=7):
    """A lease has changed, or a letter is waiting."""


class Goodbye(Item, frozen=True, tag=8):
    """Nothing that matters follows, and the sender's players are on their way to other nodes."""


class Knock(Item, frozen=True, tag=9):
    """Each node is to say that it has `Heard` this bulletin."""


class Heard(Item, frozen=True, tag=10):
    node: int
    number: int


AnyItem = (
    Move | Ask | Answer | Attendance | WhoIsThere | Tiding | LookAtTheRoll | Goodbye | Knock | Heard
)


class Bulletin(Struct, array_like=True, gc=False):
    node: int
    number: int
    items: list[AnyItem]


def pack_command(command: Command) -> tuple[str, bytes]:
    return _name(type(command)), msgpack.encode(command)


def unpack_command(ask: Ask) -> Command:
    try:
        return msgpack.decode(ask.command, type=command_kinds()[ask.kind])
    except KeyError:
        raise Refusal("unavailable", "That cannot be done until the upgrade is over.") from None
    except DecodeError as error:
        raise Refusal("malformed", f"That cannot be done: {error}.") from None


@cache
def command_kinds() -> dict[str, type[Command]]:
    return {_name(kind): kind for kind in _descendants(Command)}


def _name(kind: type) -> str:
    """Online and live games have commands of the same tag."""
    return f"{kind.__module__.removeprefix('floorman.games.')}.{kind.__name__}"


def _descendants(kind: type[Command]) -> Iterator[type[Command]]:
    for child in kind.__subclasses__():
        yield child
        yield from _descendants(child)
