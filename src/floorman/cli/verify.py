"""`floorman verify`: a hand's shuffle proof, checked away from the room."""

import json
import re
from pathlib import Path
from typing import Annotated

import typer

from floorman.cli.options import JsonOption
from floorman.refusal import Refusal

_UNANCHORED = "That is the proof's own commitment. Give --commitment the one kept from the deal."


def verify(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A proof from a hand's page.")],
    commitment: Annotated[
        str | None,
        typer.Option(metavar="HEX", help="The commitment that your browser kept at the deal."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Check that the cards you saw came in order from the deck committed to. Exits 1 if not."""
    from floorman.history.shuffle.check import faults_in
    from floorman.history.shuffle.proof import MAX_PROOF_BYTES, REMOVED, read_proof

    kept = None if commitment is None else "".join(commitment.lower().split())
    if kept is not None and not re.fullmatch("[0-9a-f]{64}", kept):
        raise Refusal("malformed", "A commitment is 64 hexadecimal digits.")
    with file.open("rb") as opened:
        proof = read_proof(opened.read(MAX_PROOF_BYTES + 1))
    faults = faults_in(proof, kept)
    cards = [card for card in proof.cards if card.to != REMOVED]
    if as_json:
        sealed = sum(card.place > 0 for card in cards)
        counts = {"cards": sealed, "reshuffled": len(cards) - sealed}
        print(
            json.dumps(
                {"ok": not faults, "faults": faults, "commitment": proof.commitment} | counts
            )
        )
    elif faults:
        print(f"The proof of hand {proof.hand} at table {proof.table} fails.", *faults, sep="\n- ")
    else:
        print(f"The proof of hand {proof.hand} at table {proof.table} holds.")
        for card in cards:
            place = f"place {card.place:2}" if card.place else "a reshuffled discard, not proved"
            print(f"  {card.card}  {place}  {', '.join(filter(None, [card.to, card.street]))}")
        print(f"Commitment {proof.commitment}")
        print("It is the one that you gave." if kept else _UNANCHORED)
    if faults:
        raise typer.Exit(1)
