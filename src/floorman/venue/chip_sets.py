"""Chip sets as they are commonly sold, to start a plan from."""

from typing import NamedTuple

from floorman.venue.programme import Chip

_WHITE, _RED, _BLUE, _GREEN, _BLACK = "#f2f0e6", "#c62828", "#1e5fbf", "#2e8b57", "#1b1b1f"
_PURPLE, _YELLOW, _ORANGE, _PINK, _GREY = "#7b3fa0", "#e9c935", "#e8772e", "#e58fb4", "#8d949c"


class ChipSet(NamedTuple):
    name: str
    chips: tuple[Chip, ...]


def _marked(*counts: int) -> tuple[Chip, ...]:
    values = (25, 100, 500, 1000, 5000, 25_000, 100_000)
    colours = (_GREEN, _BLACK, _PURPLE, _YELLOW, _ORANGE, _PINK, _GREY)
    return tuple(map(Chip, values, colours, counts))


def _plain(*counts: int) -> tuple[Chip, ...]:
    """Chips with no value printed on them: the commonest colour is worth least."""
    return tuple(map(Chip, (5, 25, 100, 500, 1000), (_WHITE, _RED, _GREEN, _BLUE, _BLACK), counts))


CHIP_SETS = {
    "plain_300": ChipSet("300 plain chips", _plain(100, 50, 50, 50, 50)),
    "plain_500": ChipSet("500 plain chips", _plain(150, 150, 100, 50, 50)),
    "marked_300": ChipSet("300 chips, 25 to 5,000", _marked(100, 100, 50, 25, 25)),
    "marked_500": ChipSet("500 chips, 25 to 5,000", _marked(150, 150, 75, 75, 50)),
    "marked_1000": ChipSet("1,000 chips, 25 to 5,000", _marked(300, 300, 150, 175, 75)),
    "club": ChipSet("A club's 5,000", _marked(1400, 1400, 600, 1000, 500, 100)),
    "festival": ChipSet(
        "A festival's 100,000", _marked(0, 30_000, 14_000, 30_000, 18_000, 6000, 2000)[1:]
    ),
}
