"""What a scan has to say: a pattern that chance explains badly, for a person to look into."""

from collections.abc import Callable
from typing import Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct

Player = TypeVar("Player", bound=int | str)
"""A member's id, or a name in a PHH file."""
Hand = TypeVar("Hand", bound=int | str)
"""A record's id, or a place in a PHH file such as "day1.phhs#12"."""

Kind = Literal[
    "chip_dumping",
    "soft_play",
    "checking_down",
    "squeezing",
    "shared_device",
    "shared_address",
    "machine_timing",
    "machine_hours",
]


class Offence(NamedTuple):
    title: str
    clause: str
    innocent: str
    """What else could explain it, to be ruled out first."""


OFFENCES: dict[Kind, Offence] = {
    "chip_dumping": Offence(
        "Chip dumping", "FPL-2", "A grudge can make a player refuse to fold to one opponent."
    ),
    "soft_play": Offence("Soft play", "FPL-1", "A player may fear one opponent, or trap them."),
    "checking_down": Offence(
        "Checking down",
        "FPL-1",
        "Near the prizes, checking down can be each player's own best play, with no agreement.",
    ),
    "squeezing": Offence(
        "Squeezing a third player", "FPL-3", "Two rivals may be fighting over the same pots."
    ),
    "shared_device": Offence("Shared device", "FPL-3", "A household may share a computer."),
    "shared_address": Offence(
        "Shared address", "FPL-3", "A home, an office or a phone network shares one address."
    ),
    "machine_timing": Offence(
        "Machine-like timing", "FPL-4", "Some players keep to one pace so as to give nothing away."
    ),
    "machine_hours": Offence(
        "Machine-like hours", "FPL-4", "People do play marathons, or share an account."
    ),
}

MOST_HANDS = 20


class Finding(Struct, Generic[Player, Hand], frozen=True):
    kind: Kind
    players: tuple[Player, ...]
    """Two, or one for the machine kinds. In chip dumping the giver comes first."""
    score: float
    """From 0 to 100, for ordering: the higher, the sooner it deserves a look."""
    hands: tuple[Hand, ...]
    """Up to MOST_HANDS that it rests on, the most telling first."""
    shared_hands: int
    """All in which its players were dealt in together."""
    measure: str
    """What was counted. The three texts have {0} and {1} for the players: see `explained`."""
    comparison: str
    """The same count for the room, and for these players against other opponents."""
    rarity: str
    """How often chance would give as much, allowing for how many were compared."""

    @property
    def offence(self) -> Offence:
        return OFFENCES[self.kind]

    def explained(self, name: Callable[[Player], str]) -> list[str]:
        """The three texts with names. None is stored with a name, so that names can be erased."""
        names = [name(player) for player in self.players]
        return [text.format(*names) for text in (self.measure, self.comparison, self.rarity)]
