"""The dealer's slips (FLR-10 to FLR-14)."""

from typing import Literal

from floorman.rules.settings import HouseRules
from floorman.rulings.ruling import Ruling, ruled

Slip = Literal["wrong_seat", "seat_out", "left_out", "button", "two_to_button"]
Exposed = Literal["first_two", "first_round", "second_round"]

_REDEAL = (
    "Deal again with the same button, level and players. Penalised and absent players are dealt "
    "in and their hands then killed. It counts as one hand of a penalty."
)
_SLIPS: dict[Slip, str] = {
    "wrong_seat": "The first card went to the wrong seat.",
    "seat_out": "A hand was dealt to a seat that is out.",
    "left_out": "A player was left out.",
    "button": "The button was in the wrong place.",
}


def redeal(_rules: HouseRules) -> Ruling:
    return ruled("An exact repeat", _REDEAL, "FLR-11")


def wrong_deal(_rules: HouseRules, slip: Slip, significant: bool) -> Ruling:
    if slip == "two_to_button":
        return ruled("Play on", "Two cards running to the button are not a misdeal.", "FLR-10")
    return _misdeal(_SLIPS[slip], "FLR-12" if slip == "button" else "FLR-10", significant)


def exposed_hole_cards(
    rules: HouseRules, which: Exposed, several: bool, significant: bool
) -> Ruling:
    """`which` is the earliest of the cards that the dealer exposed."""
    floor = rules.floor
    players_choice = floor.exposed_hole_card == "players_choice"
    if players_choice and which != "second_round":
        return _misdeal("A card was exposed in the first round of dealing.", "FLR-14", significant)
    if several:
        return _misdeal("More than one card was exposed.", "FLR-10", significant)
    if players_choice:
        why = "If it is changed, the exposed card is the first burn."
        return _unless_late(
            ruled("The player keeps it or takes another", why, "FLR-14"), significant
        )
    if which == "first_two" and floor.first_cards_exposed == "either":
        return _misdeal("One of the first two cards was exposed.", "FLR-10", significant)
    why = "It is no misdeal. Finish the deal, replace the card, and use it as the first burn."
    return _unless_late(ruled("Replace the card", why, "FLR-10"), significant)


def wrong_board(rules: HouseRules, slip: Literal["four_card_flop", "early", "shown"]) -> Ruling:
    if slip == "four_card_flop":
        why = "The floor picks one at random as the next burn. The other three are the flop."
        return ruled("Mix the four face down", why, "FLR-13")
    if slip == "shown":
        return ruled("Show it to all, and play on", "Everyone is to know the same.", "FLR-14")
    if rules.floor.early_board_card == "stays":
        return ruled("The card stays", "Finish the betting with it on the board.", "FLR-14")
    why = "Finish the betting, shuffle it back into the stub, and deal the street again."
    return ruled("The card is reshuffled", why, "FLR-14")


def _misdeal(cause: str, clause: str, significant: bool) -> Ruling:
    return _unless_late(ruled("Misdeal", f"{cause} {_REDEAL}", clause, "FLR-11"), significant)


def _unless_late(ruling: Ruling, significant: bool) -> Ruling:
    if not significant:
        return ruling
    why = "There has been significant action, so it is too late to change the deal."
    return ruled("The hand stands", why, ruling.clauses[0], "FLR-9")
