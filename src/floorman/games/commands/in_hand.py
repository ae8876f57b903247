"""In a hand. Each names the hand it answers, so a late click cannot land on another."""

from typing import Annotated, Literal

from msgspec import Meta

from floorman.games.commands.base import Amount, Command, Number


class Act(Command, frozen=True, tag="act"):
    hand: Number
    turn: Number
    action: Literal["fold", "check", "call", "raise"]
    to: Amount = 0
    """For a bet or raise: the player's whole bet on this street."""


class Draw(Command, frozen=True, tag="draw"):
    hand: Number
    turn: Number
    discards: Annotated[tuple[Annotated[str, Meta(max_length=3)], ...], Meta(max_length=5)] = ()
    """The cards to change; none to stand pat."""


class Show(Command, frozen=True, tag="show"):
    hand: Number
    cards: Annotated[
        tuple[Annotated[str, Meta(max_length=3)], ...], Meta(min_length=1, max_length=7)
    ]


class RunTwice(Command, frozen=True, tag="run_twice"):
    hand: Number
    agree: bool


class Rabbit(Command, frozen=True, tag="rabbit"):
    hand: Number
