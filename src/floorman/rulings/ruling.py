"""What every ruling looks like."""

from msgspec import Struct

FLOORS_CALL = "The floor's call"


class Ruling(Struct, frozen=True):
    verdict: str
    """A few words, to be said aloud at the table."""
    why: str
    clauses: tuple[str, ...]

    @property
    def floors_call(self) -> bool:
        return self.verdict == FLOORS_CALL


def ruled(verdict: str, why: str, *clauses: str) -> Ruling:
    return Ruling(verdict, why, tuple(dict.fromkeys(clauses)))
