"""A proof opens what its viewer saw and nothing else, and any change to it is caught."""

from functools import cache
from random import Random

import msgspec
import pytest

from floorman.cards.deck import card_text
from floorman.cards.secret import salts
from floorman.hand.variants import VARIANTS
from floorman.history.shuffle.check import faults_in
from floorman.history.shuffle.proof import REMOVED, proof_bytes, read_proof
from tests.history.proofs import TAMPERINGS, proof_of, tampered
from tests.history.random_hands import cards_met, random_hand, random_hands


@cache
def hands_of(variant):
    return random_hands(variant, 40, seed=2)


@pytest.mark.parametrize("variant", VARIANTS)
def test_hnd_19_a_proof_holds_and_opens_exactly_the_cards_that_were_seen(variant):
    for number, played in enumerate(hands_of(variant)):
        viewer = number % 2 or None
        proof = proof_of(played, viewer)
        assert faults_in(read_proof(proof_bytes(proof)), proof.commitment) == []
        opened = {card.card for card in proof.cards if card.to != REMOVED}
        assert opened == set(map(card_text, cards_met(played.hand, viewer)))
        written = proof_bytes(proof).decode()
        assert played.seed.hex() not in written
        given = {place for place, salt in enumerate(salts(played.seed), 1) if salt.hex() in written}
        assert given == {card.place for card in proof.cards} - {0}


def test_a_reshuffled_discard_does_not_tell_who_threw_it():
    played = random_hand("triple_draw", Random(1), full=True)
    proofs = [proof_of(played, viewer) for viewer in range(6)]
    assert any(not card.place for proof in proofs for card in proof.cards)
    for viewer, proof in enumerate(proofs):
        assert faults_in(proof) == []
        for card in proof.cards:
            holder = proof.seats.index(int(card.to.removeprefix("seat ")))
            kept = set(map(card_text, played.hand.holes[holder]))
            assert holder == viewer or card.card in kept


@pytest.mark.parametrize("tampering", TAMPERINGS)
@pytest.mark.parametrize("variant", ["holdem", "stud", "short_deck", "badugi"])
def test_a_tampered_proof_fails(variant, tampering):
    honest, spoilt, fault = tampered(variant, tampering)
    assert any(fault in found for found in faults_in(spoilt, honest.commitment))


def test_no_card_can_be_swapped_for_any_other():
    proof = proof_of(hands_of("holdem")[9], 0)
    first, *rest = proof.cards
    for other in {card_text(card) for card in range(52)} - {first.card}:
        cards = [msgspec.structs.replace(first, card=other), *rest]
        assert faults_in(msgspec.structs.replace(proof, cards=cards))
