"""A game's whole state as text, to tell whether two are the same."""

from msgspec import structs

from floorman.games.game import AnyGame
from floorman.journal import Part
from floorman.table.state import Deal


def likeness(game: AnyGame) -> dict[str, str]:
    found = {
        f"{name} index": repr(sorted(index))
        for name, index in vars(game).items()
        if isinstance(index, set)
    }
    parts: list[Part] = [game.head, *game.tables.values()]
    for part in parts:
        found |= {f"part {part.number}'s {name}": text for name, text in _fields(part).items()}
    return found


def differences(one: dict[str, str], other: dict[str, str]) -> str:
    return ", ".join(sorted({name for name, _ in one.items() ^ other.items()}))


def _fields(part: Part) -> dict[str, str]:
    fields = structs.asdict(part)
    del fields["journal"]
    if isinstance(deal := fields.get("deal"), Deal):
        del fields["deal"]
        fields |= {f"deal.{name}": getattr(deal, name) for name in Deal.__slots__}
        hand = fields.pop("deal.hand")
        fields |= {f"hand.{name}": getattr(hand, name) for name in hand.__slots__}
        fields["deal.secret"] = deal.secret.seed
        del fields["hand.events"], fields["hand.variant"]
    return {name: repr(value) for name, value in fields.items()}
