"""Blinds and handfuls of chips, as they are typed."""

import re

from floorman.money.amounts import parse_amount
from floorman.refusal import Refusal

MAX_CHIPS = 1000

_SEVERAL = re.compile(r"([0-9]{1,6})[x×*](.+)")


def parse_blinds(text: str) -> tuple[int, int]:
    parts = text.split("/")
    if len(parts) != 2:
        raise Refusal("malformed", "Write the blinds as small/big, like 200/400.")
    small, big = (parse_amount(part, 0) for part in parts)
    if not big or small > big:
        raise Refusal("malformed", "The big blind comes second, and is at least the small and 1.")
    return small, big


def parse_chips(text: str) -> tuple[int, ...]:
    """Each chip's value, from "1000,500", "1k 500" or "16x100"."""
    chips: list[int] = []
    for word in re.findall(r"[^,;+\s]+", re.sub(r" ?([x×*]) ?", r"\1", text.lower())):
        several = _SEVERAL.fullmatch(word)
        count, value = (int(several[1]), several[2]) if several else (1, word)
        if not count or re.fullmatch(r"0[0-9]*", value) or not parse_amount(value, 0):
            raise Refusal(
                "malformed",
                f"“{word[:30]}” is not a chip. Commas divide the chips, so write 1000 or 1k.",
            )
        if len(chips) + count > MAX_CHIPS:
            raise Refusal("too_large", f"A bet has at most {MAX_CHIPS:,} chips.")
        chips += [parse_amount(value, 0)] * count
    return tuple(chips)
