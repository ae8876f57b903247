"""A finished hand, as one viewer saw it."""

from floorman.hand.sight import cards_seen
from floorman.table.filed import FiledHand
from floorman.views.narrator import Narrator, People, texts
from floorman.views.wire import Line


def hand_lines(filed: FiledHand, viewer: int, people: People) -> tuple[list[Line], list[str]]:
    """The hand's log, and the viewer's own cards if they were dealt in."""
    narrator = Narrator(people)
    lines = narrator.tell(filed.events)
    if narrator.hand is None or viewer not in filed.start.members:
        return lines, []
    player = filed.start.members.index(viewer)
    narrator.hand.holes = [list(hole) for hole in filed.holes]
    return lines, texts(cards_seen(narrator.hand, player, player))
