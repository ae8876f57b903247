"""Games that exist only to use what Hold'em does not: face-up cards, draws and a low half."""

from floorman.hand.variants import HIGH, VARIANTS, Half, Street, Variant


def _low_hole(hole, board):
    """The lowest pair of hole cards, if both are eights or lower."""
    ranks = sorted(card >> 2 for card in hole)
    return 100 - 10 * ranks[1] - ranks[0] if ranks[1] <= 6 else 0


LOW_HOLE = Half(_low_hole, lambda hole, board: tuple(hole), str)

SPLIT = Variant("Split", VARIANTS["holdem"].streets, (HIGH, LOW_HOLE))
STUD = Variant(
    "Stud", (Street("third", down=2, up=1), Street("fourth", up=1), Street("last", down=1)), (HIGH,)
)
DRAW = Variant("Draw", (Street("deal", down=5), Street("draw", draw=True)), (HIGH,))
