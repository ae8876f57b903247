"""The fields by which our own PHH files say what the format cannot."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from floorman.refusal import Refusal


class Extensions(Struct, frozen=True, rename=lambda name: f"_{name}"):
    """Players count from 1."""

    other_boards: Annotated[tuple[str, ...], Meta(max_length=3)] = ()
    run_twice: tuple[int, ...] = ()
    """Those who agreed to it."""
    killed: tuple[int, ...] = ()
    """These may fold out of turn."""
    called_off: Literal["", "chop", "void"] = ""


def read_extensions(fields: dict[str, Any]) -> Extensions:
    try:
        return msgspec.convert(fields, Extensions)
    except msgspec.ValidationError as error:
        raise Refusal("malformed", f"{str(error)[-200:].replace('$.', '')}.") from None
