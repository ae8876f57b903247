"""The one way in which any part of Floorman says no."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

Code = Literal[
    "illegal",
    "stale",
    "repeated",
    "forbidden",
    "funds",
    "malformed",
    "too_large",
    "too_fast",
    "not_found",
    "unavailable",
]


class Refusal(Exception):
    """Nothing was changed. `code` is for programs and `reason` for people."""

    def __init__(self, code: Code, reason: str) -> None:
        super().__init__(reason)
        self.code: Code = code
        self.reason = reason


class Outage(Exception):
    """The database cannot be used for now. A write that meets this may have been stored.

    Its text names the cause, and holds no data or password.
    """


@contextmanager
def naming(label: str) -> Iterator[None]:
    """A refusal in this block starts with the name of the flag or field at fault."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{label}: {refusal.reason}") from None
