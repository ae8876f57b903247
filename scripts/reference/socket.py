"""The messages of `/ws`, from their structs."""

import ast
import inspect
import sys
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any, get_args

import msgspec

from floorman.games.commands import FloorCommand, PlayerCommand
from floorman.views import wire
from floorman.web.sockets import gate, viewer
from floorman.web.visit import COOKIE
from scripts.reference.markdown import table
from scripts.reference.shapes import Schema, fields_table, promises_of

_PRIVATE = [wire.Bulletin]
_SENT = [
    each
    for each in wire.Message.__subclasses__()
    if each in vars(wire).values() and each not in _PRIVATE
]
_TAKEN = get_args(wire.ClientMessage)
_COMMANDS = get_args(PlayerCommand)
_CLOSE_CODES = {
    1009: "A frame was far too large",
    1012: "The room is stopping. Connect again",
    gate.TRY_LATER: "Too many new sockets. Wait, and connect again",
    viewer.SIGNED_OUT: "The session is missing or has ended",
    viewer.TOO_MANY_SOCKETS: "The member has too many sockets, and this was the oldest",
    gate.FULL: "The room is full, or this address has too many sockets",
}


@cache
def _named() -> dict[str, Schema]:
    return dict(msgspec.json.schema_components([*_SENT, *_TAKEN])[1])


def _tag(struct: Any) -> str:
    return str(struct.__struct_config__.tag)


def _own_fields(struct: type) -> Schema:
    """Without its tag, and without a request's command, which has a section of its own."""
    shape = _named()[struct.__name__]
    return shape | {
        "properties": {k: v for k, v in shape["properties"].items() if k not in ("type", "command")}
    }


def _notes(struct: type) -> Iterator[tuple[str, str]]:
    """Python keeps no field's docstring, so they are read from the source."""
    for field, after in pairwise(_classes(struct.__module__)[struct.__name__].body):
        match field, after:
            case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(note))):
                yield name, note


@cache
def _classes(module: str) -> dict[str, ast.ClassDef]:
    source = ast.parse(inspect.getsource(sys.modules[module]))
    return {node.name: node for node in source.body if isinstance(node, ast.ClassDef)}


def _section(heading: str, struct: type) -> Iterator[str]:
    shape, notes = _own_fields(struct), dict(_notes(struct))
    fields = {
        name: field | {"description": notes.get(name, "")}
        for name, field in shape["properties"].items()
        if not (name == "why" and issubclass(struct, FloorCommand))
    }
    yield f"### {heading}"
    yield inspect.cleandoc(struct.__doc__ or "")
    yield fields_table(shape | {"properties": fields})


def _parts() -> list[type]:
    found: dict[str, type] = {}

    def visit(kind: Any) -> None:
        if isinstance(kind, msgspec.inspect.StructType):
            if kind.tag is None:
                found[kind.cls.__name__] = kind.cls
            inner = [field.type for field in kind.fields]
        else:
            inner = [getattr(kind, name, None) for name in ("item_type", "value_type")]
            inner += [*getattr(kind, "types", ()), *getattr(kind, "item_types", ())]
        for part in filter(None, inner):
            visit(part)

    for kind in msgspec.inspect.multi_type_info([*_SENT, *_TAKEN]):
        visit(kind)
    return [found[name] for name in sorted(found)]


def reference() -> Iterator[str]:
    yield "## Close codes"
    yield table(["Code", "Meaning"], ((str(code), why) for code, why in _CLOSE_CODES.items()))
    for title, structs in {
        "From the client": _TAKEN,
        "From the room": _SENT,
        "A player's commands": [c for c in _COMMANDS if not issubclass(c, FloorCommand)],
        "The floor's commands": [c for c in _COMMANDS if issubclass(c, FloorCommand)],
    }.items():
        yield f"## {title}"
        for struct in structs:
            yield from _section(f"`{_tag(struct)}`", struct)
    yield "## Parts"
    for part in _parts():
        yield from _section(part.__name__, part)


def promises() -> Iterator[str]:
    yield f"socket reads the cookie {COOKIE}"
    yield from (f"socket closes with {code}" for code in _CLOSE_CODES)
    for verb, structs in {"sends": _SENT, "takes": _TAKEN, "command": _COMMANDS}.items():
        for struct in structs:
            path = f"socket {verb} {_tag(struct)}"
            yield from promises_of(path, _own_fields(struct), _named(), taken=verb != "sends")
