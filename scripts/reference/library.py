"""What `import floorman` gives."""

import inspect
import re
from collections.abc import Iterator
from typing import Any, get_args

import msgspec

import floorman
from floorman.hand.variants import VARIANTS
from floorman.refusal import Code
from scripts.reference.markdown import codes, table


def _members() -> dict[str, Any]:
    return {name: each for name, each in vars(floorman.Hand).items() if not name.startswith("_")}


def _signature(member: Any) -> inspect.Signature:
    whole = inspect.signature(getattr(member, "fget", member))
    return whole.replace(parameters=[p for p in whole.parameters.values() if p.name != "self"])


def _type(annotation: object) -> str:
    return re.sub(r"\b(?:\w+\.)+", "", inspect.formatannotation(annotation))


def _as_called(name: str, member: Any) -> str:
    if isinstance(member, property):
        return name
    bare = [p.replace(annotation=p.empty) for p in _signature(member).parameters.values()]
    return name + str(inspect.Signature(bare))


def _option_names() -> list[str]:
    return [field.name for field in msgspec.structs.fields(floorman.Options)]


def reference() -> Iterator[str]:
    yield "## Python"
    yield f"`{_as_called('floorman.Hand', floorman.Hand)}`"
    yield inspect.getdoc(floorman.Hand) or ""
    yield table(
        ["A hand's", "Gives", "Note"],
        (
            [
                f"`{_as_called(name, member)}`",
                f"`{_type(_signature(member).return_annotation)}`".replace("`None`", ""),
                member.__doc__ or "",
            ]
            for name, member in _members().items()
        ),
    )
    yield f"`floorman.Options` has {codes(_option_names())}."
    yield f"`floorman.Refusal` has a `reason` and a `code`: {codes(get_args(Code))}."


def promises() -> Iterator[str]:
    yield from (f"python {name}" for name in floorman.__all__)
    yield from (f"python Hand deals {variant}" for variant in VARIANTS)
    yield from (f"python Options.{name}" for name in _option_names())
    yield from (f"python Refusal.{name}" for name in vars(floorman.Refusal("illegal", "")))
    yield from (f"python Refusal.code may be {code}" for code in get_args(Code))
    members = {f"Hand.{name}": member for name, member in _members().items()}
    for name, member in (members | {"Hand": floorman.Hand}).items():
        subject, signature = f"python {name}", _signature(member)
        yield f"{subject} is {'read' if isinstance(member, property) else 'called'}"
        yield f"{subject} gives {_type(signature.return_annotation)}"
        for place, each in enumerate(signature.parameters.values(), 1):
            yield f"{subject} takes {each.name}"
            if each.kind is not each.KEYWORD_ONLY:
                yield f"{subject} takes {each.name} in place {place}"
            if each.default is each.empty:
                yield f"{subject} needs {each.name}"
            else:
                yield f"{subject} {each.name} defaults to {each.default!r}"
