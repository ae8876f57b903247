"""What the fuzzer needs to know of one parser."""

import re
from collections.abc import Callable, Iterable
from random import Random
from typing import NamedTuple


class Target(NamedTuple):
    read: Callable[[bytes], object]
    """Anything that it raises but a Refusal is a fault."""
    seeds: Callable[[], Iterable[bytes]]
    """Inputs to start from, of which some are read without a refusal."""
    vary: Callable[[bytes, Random], bytes] | None = None
    """A change that knows the format, where changed bytes would seldom pass the first check."""
    longest: int = 4096


def of_text(read: Callable[[str], object], seeds: Callable[[], Iterable[str]]) -> Target:
    return Target(
        lambda data: read(data.decode(errors="replace")),
        lambda: (seed.encode() for seed in seeds()),
        with_awkward_word,
    )


_AWKWARD = (
    *("0", "1", "-1", "13", "99", "9999", "100000", "9" * 13, "9" * 19, "9" * 400, "0.0000001"),
    *("1e999", "1e-999999999", "1e999999999", "inf", "nan", "²", "٣", "½", "İ", "\0", "\u0301", ""),
    *("true", "[]", "[[]]", "{}", "''", "0001-01-01", "9999-12-31", "9999-12-31T23:59"),
)


def with_awkward_word(data: bytes, random: Random) -> bytes:
    """One word or number gives way to an awkward one, or to another of the same input."""
    words = list(re.finditer(rb"[\w.]+", data))
    if not words:
        return random.choice(_AWKWARD).encode()
    start, end = random.choice(words).span()
    new = random.choice([random.choice(_AWKWARD).encode(), random.choice(words)[0]])
    return data[:start] + new + data[end:]
