"""The one way in which any part of Floorman says no."""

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
