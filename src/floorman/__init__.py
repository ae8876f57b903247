"""Floorman, a self-hosted poker room. These three names are its whole Python interface."""

from floorman.hand.betting import Options
from floorman.library import Hand
from floorman.refusal import Refusal

__all__ = ["Hand", "Options", "Refusal"]
