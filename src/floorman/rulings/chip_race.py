"""Racing off a chip that leaves play (TRN-26)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from floorman.cards.deck import DECK, UNKNOWN, Card, card_text
from floorman.refusal import Refusal
from floorman.rules.settings import FloorRules


class Racer(Struct, frozen=True):
    seat: int
    chips: int
    """How many of the old chips. Those that make up a new one are changed, not raced."""
    has_others: bool = True
    cards: tuple[Card, ...] = ()
    """One for each odd chip. The highest alone is enough."""


class Raced(Struct, frozen=True):
    seat: int
    changed: int
    """New chips for whole sets of old ones."""
    odd: int
    best: Card | None
    won: bool
    saved: bool
    """Gets a chip so as not to be raced out."""

    @property
    def receives(self) -> int:
        return self.changed + self.won + self.saved


class Race(Struct, frozen=True):
    seats: list[Raced]
    change: int
    """In the value of the chips in play."""


def chips_at_stake(rules: FloorRules, old: int, new: int, racers: Sequence[Racer]) -> int:
    per_chip = _per_chip(old, new)
    whole, left = divmod(sum(racer.chips % per_chip for racer in racers), per_chip)
    return whole + (left * 100 >= per_chip * rules.race_rounds_up_percent)


def deal_race(old: int, new: int, racers: Sequence[Racer], random: Random) -> list[Racer]:
    """`racers` are in order from the dealer's left. Each takes all their cards in turn."""
    odd = [racer.chips % _per_chip(old, new) for racer in racers]
    if sum(odd) > len(DECK):
        raise Refusal("too_large", f"That is {sum(odd)} odd chips, and a deck has 52 cards.")
    deck = random.sample(DECK, sum(odd))
    return [
        replace(racer, cards=tuple(deck.pop() for _ in range(count)))
        for racer, count in zip(racers, odd, strict=True)
    ]


def race(rules: FloorRules, old: int, new: int, racers: Sequence[Racer]) -> Race:
    per_chip = _per_chip(old, new)
    check_once_each(card for racer in racers for card in racer.cards)
    for racer in racers:
        odd = racer.chips % per_chip
        if len(racer.cards) > odd or (odd and not racer.cards):
            raise Refusal(
                "malformed",
                f"Seat {racer.seat} gets a card for each odd chip: {odd}, not {len(racer.cards)}.",
            )
    best_cards = sorted((max(racer.cards) for racer in racers if racer.cards), reverse=True)
    winning = best_cards[: chips_at_stake(rules, old, new, racers)]
    seats = []
    for racer in racers:
        changed, odd = divmod(racer.chips, per_chip)
        best = max(racer.cards, default=None)
        won = best in winning
        saved = bool(odd) and not (won or changed or racer.has_others)
        seats.append(Raced(racer.seat, changed, odd, best, won, saved))
    given = new * sum(seat.receives for seat in seats)
    return Race(seats, given - old * sum(racer.chips for racer in racers))


def found_later(old: int, new: int, chips: int) -> int:
    """What withdrawn chips are still worth: only as much as makes up whole chips in play."""
    _check_values(old, new)
    return chips * old // new * new


def check_once_each(cards: Iterable[Card]) -> None:
    for card, times in Counter(cards).items():
        if card == UNKNOWN:
            raise Refusal("malformed", "Every card must be known.")
        if times > 1:
            raise Refusal("malformed", f"{card_text(card)} is there more than once.")


def _per_chip(old: int, new: int) -> int:
    _check_values(old, new)
    if new % old:
        raise Refusal("malformed", f"Chips of {old:,} do not add up to one of {new:,}.")
    return new // old


def _check_values(old: int, new: int) -> None:
    if not 0 < old < new:
        raise Refusal(
            "malformed", "The chip that leaves must be worth less than the one that stays."
        )
