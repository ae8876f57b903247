"""The floor's commands at a cash table. Some serve a tournament too."""

from typing import Annotated, Literal

from msgspec import Meta

from floorman.games.commands.base import FloorCommand, Number
from floorman.games.commands.changes import Changes


class Answer(FloorCommand, frozen=True, tag="answer"):
    request: Number
    approve: bool
    draw: bool = False
    """For a table change from a short game: everyone there draws for the seat."""


class Pause(FloorCommand, frozen=True, tag="pause"):
    """The hand in play finishes and no other starts. A home game opens paused."""

    paused: bool


class Change(FloorCommand, frozen=True, tag="change"):
    changes: Changes


class Remove(FloorCommand, frozen=True, tag="remove"):
    member: Number


class HandOver(FloorCommand, frozen=True, tag="hand_over"):
    member: Number


class Fine(FloorCommand, frozen=True, tag="fine"):
    """Abuse costs a big blind to each player; manners one into the next pot, if all agree."""

    member: Number
    offence: Literal["abuse", "manners"]


class BombPot(FloorCommand, frozen=True, tag="bomb_pot"):
    """Make the next hand a bomb pot."""


class Veto(FloorCommand, frozen=True, tag="veto"):
    vote: Number


class Penalise(FloorCommand, frozen=True, tag="penalise"):
    member: Number
    hands: Annotated[int, Meta(ge=0, le=100)]
    """Hands to sit out; 0 lifts a penalty."""


class Mute(FloorCommand, frozen=True, tag="mute"):
    member: Number
    muted: bool


class VoidHand(FloorCommand, frozen=True, tag="void_hand"):
    """For a frozen table only: give every stake of its hand back, and play on."""

    hand: Number


class BreakTable(FloorCommand, frozen=True, tag="break_table"):
    """Close this table after the hand, and move its players to the stake's other tables."""

    refused_to_post: Number | None = None
    """The member who broke the game by refusing a blind, if any."""


class CloseGame(FloorCommand, frozen=True, tag="close_game"):
    """End the game after the hands in play, and cash everyone out."""

    move_to: Number | None = None
    """A game of the same or lower stakes that takes the players with their stacks."""
