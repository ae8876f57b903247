"""Summaries of the hands in PHH files, which have no timing and may hide cards."""

from collections import Counter
from collections.abc import Iterable, Iterator
from sys import intern

from floorman.history.phh import read_history
from floorman.history.phh_file import WrittenHand, written_hands
from floorman.history.replay import played_out
from floorman.integrity.summary import Summary, summarise
from floorman.refusal import Refusal
from floorman.rules.settings import HouseRules

MOST_REMEMBERED = 1_500_000


class WrittenHands:
    def __init__(self, rules: HouseRules) -> None:
        self._rules = rules
        self._seen: set[int] = set()
        self.skipped: Counter[str] = Counter()
        self.first_refused = ""
        """Its source, and why."""

    def read(self, chunks: Iterable[bytes], name: str) -> Iterator[Summary[str, str]]:
        for written in written_hands(chunks, single=not name.lower().endswith(".phhs")):
            source = name if written.label is None else f"{name}#{written.label}"
            try:
                found = "repeated" if self._is_repeat(written) else self._summary(written, source)
            except Refusal as refusal:
                found = "unsupported" if refusal.code == "unavailable" else "illegal"
                self.first_refused = self.first_refused or f"{source}: {refusal.reason}"
            if isinstance(found, str):
                self.skipped[found] += 1
            else:
                yield found

    def _summary(self, written: WrittenHand, source: str) -> Summary[str, str] | str:
        """Or why it is skipped."""
        history = read_history(written)
        if not history.players:
            return "unnamed"
        hand = played_out(history, self._rules)
        if hand is None:
            return "incomplete"
        players = list(map(intern, history.players))
        return summarise(source, players, hand.setup, hand.events, hand.holes) or "void"

    def _is_repeat(self, written: WrittenHand) -> bool:
        """A hand that counted twice would make luck look like a habit. It takes a number to tell."""
        lines = tuple(filter(None, written.lines[written.label is not None :]))
        if not any(line.startswith(("hand =", "hand=")) for line in lines):
            return False
        if len(self._seen) >= MOST_REMEMBERED:
            self._seen.clear()
        before = len(self._seen)
        self._seen.add(hash(lines))
        return len(self._seen) == before
