"""Players whose pace is too even, or whose hours are too long, for a person."""

from collections.abc import Iterator
from math import exp, log, sqrt
from statistics import median
from typing import Generic

from floorman.integrity import odds
from floorman.integrity.findings import MOST_HANDS, Finding, Hand, Player
from floorman.integrity.summary import Move

FEWEST_TIMED = 60
QUICKEST_MS = 500
"""Anything quicker counts as this, so that a network's jitter does not pass for thought."""
USUAL_SPREAD = 0.6
"""Of the logarithm of a person's time. It is assumed, and gives way to the room's own."""
SLEEPLESS = ((36, 36), (60, 72))
"""Play in this many hours of the clock, out of this many in a row."""

_HOUR_MS = 3_600_000
_REMEMBERED = (1 << max(window for _, window in SLEEPLESS)) - 1
_ASSUMED_PLAYERS = 5
_PEOPLE_DIFFER = 0.15
"""The least deviation that is granted between people's spreads, in logarithms."""


class Habits(Generic[Hand]):
    __slots__ = ("awake", "hands", "hour", "hourly", "longest", "squares", "sum", "timed", "vigil")

    def __init__(self) -> None:
        self.hands = self.timed = self.hour = 0
        self.sum = self.squares = 0.0
        self.awake = 0
        """A bit for each of the last hours, set if they acted in it."""
        self.hourly: tuple[Hand, ...] = ()
        """The first hand of each of their last hours."""
        self.longest = (0,) * len(SLEEPLESS)
        self.vigil: tuple[Hand, ...] = ()

    def note(self, move: Move, hand: Hand, at: int) -> None:
        if move.think_ms is None:
            return
        # A fold or a check can be chosen in advance, and then takes no time.
        if move.kind == "raise" or move.kind == "call":
            time = log(max(QUICKEST_MS, move.think_ms))
            self.timed += 1
            self.sum += time
            self.squares += time * time
        if at // _HOUR_MS > self.hour:
            self._wake(at // _HOUR_MS, hand)

    def _wake(self, hour: int, hand: Hand) -> None:
        self.awake = (self.awake << min(hour - self.hour, 100) | 1) & _REMEMBERED
        self.hour, self.hourly = hour, (hand, *self.hourly[: MOST_HANDS - 1])
        now = [(self.awake & (1 << window) - 1).bit_count() for _, window in SLEEPLESS]
        self.longest = tuple(map(max, self.longest, now))
        if any(hours >= most for hours, (most, _) in zip(now, SLEEPLESS, strict=True)):
            self.vigil = self.hourly

    @property
    def spread(self) -> float:
        return sqrt(max(1e-4, self.squares / self.timed - (self.sum / self.timed) ** 2))


def even_paces(habits: dict[Player, Habits[Hand]]) -> Iterator[Finding[Player, Hand]]:
    spreads = {
        player: log(own.spread) for player, own in habits.items() if own.timed >= FEWEST_TIMED
    }
    known = [*spreads.values(), *[log(USUAL_SPREAD)] * _ASSUMED_PLAYERS]
    usual = median(known)
    differ = max(_PEOPLE_DIFFER, 1.48 * median(abs(spread - usual) for spread in known))
    for player, spread in spreads.items():
        own = habits[player]
        chance = odds.tail((usual - spread) / sqrt(differ**2 + 1 / (2 * own.timed)))
        if odds.is_rare(chance, len(spreads)):
            yield Finding(
                "machine_timing",
                (player,),
                odds.score(chance, len(spreads)),
                own.hourly,
                own.hands,
                f"Over {own.timed:,} calls, bets and raises, {{0}} took about "
                f"{exp(own.sum / own.timed) / 1000:.1f} seconds, and that varied by only "
                f"{exp(own.spread) - 1:.0%}.",
                f"A typical player's time varies by {exp(exp(usual)) - 1:.0%}.",
                odds.rarity(chance, len(spreads), "players"),
            )


def long_hours(habits: dict[Player, Habits[Hand]]) -> Iterator[Finding[Player, Hand]]:
    sleepless = {player: own for player, own in habits.items() if own.vigil}
    if not sleepless:
        return
    timed = [own.longest for own in habits.values() if own.hour]
    usual = [median(hours) for hours in zip(*timed, strict=True)]
    for player, own in sleepless.items():
        worst = max(n for n, (most, _) in enumerate(SLEEPLESS) if own.longest[n] >= most)
        hours, window = own.longest[worst], SLEEPLESS[worst][1]
        yield Finding(
            "machine_hours",
            (player,),
            round(40 + own.longest[-1] * 0.6, 1),
            own.vigil,
            own.hands,
            f"{{0}} played in {hours} of {window} hours in a row.",
            f"For the room's middle player, the most is {usual[worst]:.0f} of {window}.",
            f"{len(sleepless):,} of the {len(timed):,} players compared went so long without "
            "sleep. This is a fixed limit, and no test of chance.",
        )
