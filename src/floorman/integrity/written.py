"""Summaries of the hands in PHH files, which have no timing and may hide cards."""

from typing import Literal, NamedTuple

from floorman.history.phh import read_history
from floorman.history.phh_file import WrittenHand
from floorman.history.replay import played_out
from floorman.integrity.summary import Summary, summarise
from floorman.refusal import Refusal
from floorman.rules.settings import HouseRules


class Skipped(NamedTuple):
    why: Literal["illegal", "unsupported", "incomplete", "unnamed", "void"]
    refusal: str = ""
    """With the hand's source."""


def summary_of(source: str, written: WrittenHand, rules: HouseRules) -> Summary[str, str] | Skipped:
    try:
        history = read_history(written)
        hand = played_out(history, rules)
    except Refusal as refusal:
        unsupported = refusal.code == "unavailable"
        return Skipped("unsupported" if unsupported else "illegal", f"{source}: {refusal.reason}")
    if hand is None:
        return Skipped("incomplete")
    if not history.players:
        return Skipped("unnamed")
    summary = summarise(source, history.players, hand.setup, hand.events, hand.holes)
    return summary or Skipped("void")


def fingerprint(written: WrittenHand) -> int | None:
    """The same for two copies of a hand. Without a number, two hands might merely be alike."""
    lines = tuple(filter(None, written.lines[written.label is not None :]))
    return hash(lines) if any(line.startswith(("hand =", "hand=")) for line in lines) else None
