"""Stored events are read by position, so a tag may gain fields at its end and change no other way.

format.txt lists the shapes that rooms have stored. Add new ones; never edit or remove a line's
existing words.
"""

from pathlib import Path
from typing import get_args

import pytest
from msgspec import inspect, msgpack

from floorman.refusal import Refusal
from floorman.store.codec import EVENTS, FORMAT, Codec
from floorman.venue.facts import Fact

STEPS = get_args(Fact)
STORED = Path(__file__).with_name("format.txt")


def shapes():
    """Each event by its tag, and each struct inside one by its name, with its fields in order."""
    found = {}

    def visit(kind):
        if isinstance(kind, inspect.StructType):
            name = f"step:{kind.tag}" if kind.cls in STEPS else kind.tag or kind.cls.__name__
            assert found.setdefault(name, kind).cls is kind.cls, f"two shapes are called {name}"
            inner = [field.type for field in kind.fields]
        else:
            parts = [getattr(kind, name, None) for name in ("item_type", "value_type")]
            inner = [*parts, *getattr(kind, "types", ()), *getattr(kind, "item_types", ())]
        for part in filter(None, inner):
            visit(part)

    for event in EVENTS:
        visit(inspect.type_info(event))
    return found


def test_every_stored_shape_can_still_be_read_and_every_new_one_is_listed():
    current = shapes()
    stored = {name: fields for name, *fields in map(str.split, STORED.read_text().splitlines())}
    assert current.keys() == stored.keys()
    for name, fields in stored.items():
        kind = current[name]
        names = [field.encode_name for field in kind.fields]
        assert names[: len(fields)] == fields if kind.array_like else set(fields) <= set(names), (
            name
        )
        assert not any(field.required for field in kind.fields if field.encode_name not in fields)


@pytest.mark.parametrize("events", [[], [["of a later release", 1]]])
def test_an_entry_of_a_newer_format_is_refused_as_that_and_not_as_damage(events):
    with pytest.raises(Refusal, match="newer Floorman"):
        Codec(seal=None).decode_entry(msgpack.encode([FORMAT + 1, 0, 0, events]))
