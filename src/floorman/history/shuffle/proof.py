"""The file that a player downloads. Seats, boards and places in the deck count from 1."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from floorman.refusal import Refusal
from floorman.rules.toml_text import decoded

MAX_PROOF_BYTES = 64 * 1024

REMOVED = "nobody"
"""Who gets the cards that a short deck leaves out."""
RABBIT = "the rabbit hunt"

Digest = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
Small = Annotated[int, Meta(ge=0, le=52)]
Words = Annotated[str, Meta(pattern=r"^[a-z0-9_ ,-]{0,40}\Z")]


class Move(Struct, frozen=True, omit_defaults=True):
    """Something that decides where the next cards go."""

    kind: Literal["deal", "fold", "draw", "twice", "rabbit"]
    seat: Small = 0
    cards: Small = 0


class Opened(Struct, frozen=True, omit_defaults=True):
    card: Annotated[str, Meta(pattern=r"^[2-9TJQKA][cdhs]\Z")]
    to: Words
    """Such as "seat 3" or "board 1"."""
    street: Words = ""
    place: Small = 0
    salt: Annotated[str, Meta(pattern=r"^([0-9a-f]{32})?\Z")] = ""
    """A reshuffled discard has no place or salt: they would tell who threw it away."""


class Proof(Struct, frozen=True, kw_only=True):
    format: Literal["floorman-shuffle-1"]
    table: Words
    hand: int
    variant: Words
    button: Small
    seats: Annotated[list[Small], Meta(min_length=2, max_length=10)]
    own_seat: Small
    """0 for one who was not dealt in."""
    boards: Annotated[int, Meta(ge=1, le=2)]
    moves: Annotated[list[Move], Meta(max_length=60)]
    cards: list[Opened]
    commitment: Digest
    seals: Annotated[list[Digest], Meta(min_length=52, max_length=52)]


def face_up(street: str) -> str:
    return f"{street}, face up"


def proof_bytes(proof: Proof) -> bytes:
    return msgspec.json.format(msgspec.json.encode(proof)) + b"\n"


def read_proof(data: bytes) -> Proof:
    if len(data) > MAX_PROOF_BYTES:
        raise Refusal("too_large", f"A shuffle proof is at most {MAX_PROOF_BYTES // 1024} KB.")
    try:
        return msgspec.json.decode("".join(decoded([data])), type=Proof)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal("malformed", f"This is not a shuffle proof: {str(error)[:200]!r}.") from None
