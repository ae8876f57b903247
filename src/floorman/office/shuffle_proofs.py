"""A finished hand's shuffle proof, for one member."""

from floorman.cards.secret import seals
from floorman.history.shuffle.opening import open_cards
from floorman.history.shuffle.proof import Proof
from floorman.refusal import Refusal
from floorman.table.filed import FiledHand


def proof_for(filed: FiledHand, table: str, member: int) -> Proof:
    """It never holds the seed, from which every card would follow."""
    if filed.seed is None:
        raise Refusal("not_found", "This hand's deck was lost with the room's key, and it is void.")
    start = filed.start
    seats = [seat + 1 for seat in start.seats]
    viewer = start.members.index(member) if member in start.members else None
    moves, cards = open_cards(start.setup, filed.seed, filed.events, seats, viewer)
    return Proof(
        format="floorman-shuffle-1",
        table=table,
        hand=filed.number,
        variant=start.setup.variant,
        button=start.button + 1,
        seats=sorted(seats),
        own_seat=0 if viewer is None else seats[viewer],
        boards=start.setup.boards,
        moves=moves,
        cards=cards,
        commitment=start.commitment.hex(),
        seals=[seal.hex() for seal in seals(filed.seed)],
    )
