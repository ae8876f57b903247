"""Honest shuffle proofs, and the ways in which a room might cheat in one."""

from random import Random

from msgspec.structs import replace

from floorman.cards.deck import card_text
from floorman.cards.secret import commitment, salts, shuffled
from floorman.history.shuffle.proof import REMOVED, Move
from floorman.office.shuffle_proofs import proof_for
from floorman.table.events import HandStarted
from floorman.table.filed import FiledHand
from tests.history.random_hands import random_hand


def proof_of(played, viewer):
    """Each player is the member, and has the seat, of their own number."""
    hand, players = played.hand, tuple(range(len(played.hand.stacks)))
    sealed = commitment(played.seed)
    start = HandStarted(1, players[-1], players, players, hand.setup, None, 1, sealed, None)
    return proof_for(FiledHand(1, 0, start, hand.events, (), played.seed), "1-1", viewer)


def _own(proof):
    return next(card for card in proof.cards if card.to == f"seat {proof.own_seat}")


def _with_own(proof, **changes):
    cards = [replace(card, **changes) if card == _own(proof) else card for card in proof.cards]
    return replace(proof, cards=cards)


def _another_card(proof, played):
    return _with_own(proof, card="As" if _own(proof).card != "As" else "Ks")


def _another_salt(proof, played):
    return _with_own(proof, salt="00" * 16)


def _dealt_from_the_bottom(proof, played):
    """The seal is a true one, of a card that was not next."""
    taken = {card.place for card in proof.cards}
    place = max(set(range(1, 53)) - taken)
    card, salt = shuffled(played.seed)[place - 1], salts(played.seed)[place - 1]
    return _with_own(proof, card=card_text(card), place=place, salt=salt.hex())


def _called_a_discard(proof, played):
    return _with_own(proof, place=0, salt="")


def _left_out(proof, played):
    return replace(proof, cards=[card for card in proof.cards if card != _own(proof)])


def _another_seal(proof, played):
    return replace(proof, seals=[*proof.seals[:51], "0" * 64])


def _another_button(proof, played):
    return replace(proof, button=1)


def _a_street_too_many(proof, played):
    return replace(proof, moves=[*proof.moves, Move("deal")])


def _a_card_called_removed(proof, played):
    return _with_own(proof, to=REMOVED, street="")


def _another_deck(proof, played):
    return proof_of(random_hand(proof.variant, Random(5), full=True), 0)


TAMPERINGS = {
    "another card": (_another_card, "is not the card sealed"),
    "another salt": (_another_salt, "is not the card sealed"),
    "dealt from the bottom": (_dealt_from_the_bottom, "was not due to seat 1"),
    "called a discard": (_called_a_discard, "the deck had not run out"),
    "left out": (_left_out, "is not opened"),
    "another seal": (_another_seal, "The seals are not those"),
    "another button": (_another_button, ""),
    "a street too many": (_a_street_too_many, "No hand of this game"),
    "a card called removed": (_a_card_called_removed, "was not due to nobody"),
    "another deck": (_another_deck, "not the one that was given at the deal"),
}


def tampered(variant, tampering):
    """The honest proof, the spoilt one, and a part of the fault that must be found."""
    played = random_hand(variant, Random(4), full=True)
    spoil, fault = TAMPERINGS[tampering]
    honest = proof_of(played, 0)
    return honest, spoil(honest, played), fault
