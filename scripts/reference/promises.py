"""A promise is one line. Most offer something, and must stay. The rest make a demand of the caller:

    floorman backup needs --out
    setting clock.turn_seconds at least 5

A demand may be eased or dropped, but not added to something that is promised already.
"""

import re
from collections.abc import Iterator

_DEMAND = re.compile(r"(.+?) (needs|matches|at least|at most) (.+)")


def bounds(subject: str, least: float | None, most: float | None) -> Iterator[str]:
    if least is not None:
        yield f"{subject} at least {least}"
    if most is not None:
        yield f"{subject} at most {most}"


def broken(before: set[str], now: set[str]) -> list[str]:
    gone = [f"gone: {line}" for line in before - now if not _DEMAND.fullmatch(line)]
    stricter = [f"stricter: {line}" for line in now - before if _is_stricter(line, before)]
    return sorted(gone + stricter)


def _is_stricter(line: str, before: set[str]) -> bool:
    demand = _DEMAND.fullmatch(line)
    if demand is None:
        return False
    subject, kind, value = demand.groups()
    if not any(old == subject or old.startswith(f"{subject} is ") for old in before):
        return False
    if kind in ("needs", "matches"):
        return True
    start, sign = f"{subject} {kind} ", 1 if kind == "at most" else -1
    earlier = [float(old.removeprefix(start)) for old in before if old.startswith(start)]
    return not earlier or sign * float(value) < sign * earlier[0]
