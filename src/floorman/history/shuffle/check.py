"""Checking a proof, with nothing else from the room. `static/shuffle/check.js` is its twin."""

from collections import Counter
from collections.abc import Iterator
from hashlib import sha256

from floorman.cards.deck import DECK, parse_cards
from floorman.cards.secret import seal
from floorman.hand.variants import VARIANTS, Street, Variant
from floorman.history.shuffle.proof import RABBIT, REMOVED, Proof, face_up
from floorman.refusal import Refusal

Share = tuple[str, str]
"""Who is dealt a card, and on which street."""

_UNDEALT = ("", "")


def faults_in(proof: Proof, kept: str | None = None) -> list[str]:
    """`kept` is the commitment as it was received at the deal."""
    if proof.variant not in VARIANTS:
        raise Refusal("unavailable", f"The variant {proof.variant!r} is not dealt here.")
    faults = []
    if kept is not None and kept != proof.commitment:
        faults.append("The commitment is not the one that was given at the deal.")
    if sha256(bytes.fromhex("".join(proof.seals))).hexdigest() != proof.commitment:
        faults.append("The seals are not those that were committed to.")
    sealed = [opened for opened in proof.cards if opened.place]
    for opened in sealed:
        found = seal(bytes.fromhex(opened.salt), *parse_cards(opened.card))
        if not opened.salt or found.hex() != proof.seals[opened.place - 1]:
            faults.append(f"{opened.card} is not the card sealed at place {opened.place}.")
    for card, times in Counter(opened.card for opened in sealed).items():
        if times > 1:
            faults.append(f"{card} is in the deck twice.")
    try:
        return [*faults, *_faults_of_order(proof, VARIANTS[proof.variant])]
    except _Impossible:
        return [*faults, "No hand of this game can be dealt as the proof says."]


class _Impossible(Exception):
    pass


def _faults_of_order(proof: Proof, variant: Variant) -> Iterator[str]:
    by_place = {opened.place: opened for opened in proof.cards if opened.place}
    removed = {p for p, opened in by_place.items() if parse_cards(opened.card)[0] < variant.deck[0]}
    if len(removed) != len(DECK) - len(variant.deck):
        yield "The cards that this game leaves out are not all shown."
        return
    order = order_of_dealing(proof, variant)
    places = [place for place in range(1, len(DECK) + 1) if place not in removed]
    shares = dict(zip(places, order, strict=False)) | dict.fromkeys(removed, (REMOVED, ""))
    for opened in by_place.values():
        if shares.get(opened.place, _UNDEALT) != (opened.to, opened.street) or not opened.to:
            yield f"{opened.card}, at place {opened.place}, was not due to {opened.to}."

    def must_be_opened(to: str, street: str) -> bool:
        is_hidden = not to or (to.startswith("seat") and not street.endswith(face_up("")))
        return to == f"seat {proof.own_seat}" or not is_hidden

    for place, share in shares.items():
        if place not in by_place and must_be_opened(*share):
            yield f"The card at place {place} went to {share[0]}, and is not opened."
    unsealed = Counter((opened.to, opened.street) for opened in proof.cards if not opened.place)
    if unsealed - Counter(order[len(places) :]):
        yield "A card is said to be a reshuffled discard, but the deck had not run out."


def order_of_dealing(proof: Proof, variant: Variant) -> list[Share]:
    """From the top of the deck. A street goes to each player from the button's left, whole, and
    then to each board. No card is burnt."""
    live = sorted(set(proof.seats), key=lambda seat: (seat <= proof.button, seat))
    streets, boards = list(variant.streets), [f"board {n + 1}" for n in range(proof.boards)]
    order: list[Share] = []
    street: Street | None = None
    to_draw: list[int] = []
    for move in proof.moves:
        if move.kind == "deal" and streets and not to_draw:
            street = streets.pop(0)
            to_draw = live.copy() if street.draw else []
            order += _street(street, live, boards, len(variant.deck) - len(order))
        elif move.kind == "fold" and move.seat in live:
            live.remove(move.seat)
        elif move.kind == "draw" and street and to_draw and move.seat == to_draw.pop(0):
            order += [(f"seat {move.seat}", street.name)] * move.cards
        elif move.kind == "twice" and len(boards) == proof.boards:
            boards = [f"board {n + 1}" for n in range(2 * proof.boards)]
        elif move.kind == "rabbit":
            for undealt in streets:
                shares = _street(undealt, live, boards, len(DECK))
                order += [(RABBIT, "") if to == "board 1" else _UNDEALT for to, _ in shares]
            streets = []
        else:
            raise _Impossible
    return order


def _street(street: Street, live: list[int], boards: list[str], cards_left: int) -> list[Share]:
    if street.down + street.up == 1 and len(live) > cards_left:
        return [("board 1", street.name)]
    each = [street.name] * street.down + [face_up(street.name)] * street.up
    shares = [(f"seat {seat}", name) for seat in live for name in each]
    return shares + [(board, street.name) for board in boards for _ in range(street.board)]
