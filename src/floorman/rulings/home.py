"""A home game's fines (FPL-12) and votes (TRN-31), with real cards."""

from typing import Literal

from floorman.refusal import Refusal
from floorman.rules.settings import HouseRules
from floorman.rulings.ruling import Ruling, ruled


def fine(
    _rules: HouseRules, blinds: int, offence: Literal["abuse", "manners"], others: int, agreed: bool
) -> Ruling:
    if offence == "manners":
        why = "Bad manners cost one big blind, if all the others agree."
        return ruled(f"{blinds:,} into the next pot" if agreed else "No fine", why, "FPL-12")
    if not others:
        raise Refusal("malformed", "Say how many other players are at the table.")
    why = "Abuse costs one big blind to every other player, and takes no vote."
    return ruled(f"{blinds:,} to each player, {blinds * others:,} in all", why, "FPL-12")


def change(
    _rules: HouseRules, change: str, scope: Literal["hand", "game"], agreed: bool, vetoed: bool
) -> Ruling:
    if not change:
        raise Refusal("malformed", "Say what is to change.")
    if vetoed:
        return ruled("No change", "The host has a veto.", "TRN-31")
    why = f"It takes everyone in the {scope}, and the host may veto it."
    holds = "It holds for this hand" if scope == "hand" else "It holds from the next hand"
    return ruled(holds if agreed else "No change", why, "TRN-31")
