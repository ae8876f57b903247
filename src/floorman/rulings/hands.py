"""Dead hands, and what is owed after a wrong count (FLR-15 to FLR-18)."""

from typing import Literal

from floorman.refusal import Refusal
from floorman.rules.settings import HouseRules
from floorman.rules.wording import counted
from floorman.rulings.ruling import FLOORS_CALL, Ruling, ruled

_DEAD = "The hand is dead"


def dead_hand(
    rules: HouseRules,
    what: Literal["away", "pushed_facing_bet", "pushed", "mucked"],
    identifiable: bool,
) -> Ruling:
    if what == "away":
        return _away(rules)
    if what != "mucked" and rules.floor.cards_pushed_forward == "folded":
        return ruled(_DEAD, "Here cards pushed forward are folded for good.", "FLR-15")
    if what == "pushed":
        why = "With no bet to face, cards pushed forward are live until they reach the muck."
        return ruled("The hand is live", why, "FLR-15")
    cause = "It reached the muck" if what == "mucked" else "It was pushed forward facing a bet"
    if identifiable:
        why = f"{cause}, so it is dead unless the floor revives it, as it may."
        return ruled(FLOORS_CALL, why, "FLR-15")
    return ruled(_DEAD, f"{cause}, and cannot be clearly identified.", "FLR-15")


def _away(rules: HouseRules) -> Ruling:
    absent = rules.tournament.absent_player
    if absent == "dead_at_deal":
        return ruled(_DEAD, "Its owner was away when the last card was dealt.", "FLR-15")
    if absent == "folds":
        why = "Here it is folded in turn, even with nothing to call, unless its owner is back."
        return ruled("Live until its turn", why, "FLR-15", "TRN-9")
    why = "Here an absent player checks when that is free, and folds to a bet."
    return ruled("Live until it faces a bet", why, "FLR-15", "TRN-8")


def killed_hand(_rules: HouseRules, bet: int, called: int) -> Ruling:
    """`called` is the most that any other player has put in during this round."""
    why = "A player must protect their own hand, and has no redress if it is killed."
    if bet <= called:
        return ruled("Dead, and nothing goes back", why, "FLR-16")
    why += " Only the part of a bet or raise that nobody called is returned."
    return ruled(f"Dead, and {bet - called:,} goes back", why, "FLR-16")


def wrong_count(_rules: HouseRules, told: int, true: int, stack: int) -> Ruling:
    """`stack` is the caller's, or 0 if it covers the bet."""
    if not true:
        raise Refusal("malformed", "Give the true amount of the bet.")
    owed = min(true, stack or true)
    why = "A caller owes the true amount" + (f", though told {told:,}." if told else ".")
    return ruled(f"The caller owes {owed:,}{', all in' * (owed == stack)}", why, "FLR-17")


def asked_count(rules: HouseRules, of: Literal["bet", "all_in", "stack"], given: int) -> Ruling:
    if of == "stack":
        why = "A stack is counted only when it is all-in. It must be in plain view."
        return ruled("No count is owed", why, "FLR-17")
    owed = rules.floor.counts_owed
    why = f"A player is owed {counted(owed, 'count')} of a bet or an all-in."
    return ruled("Count it" if given < owed else "No further count is owed", why, "FLR-17")


def hidden_chips(_rules: HouseRules, count: int, hidden: int, caller: int, won: bool) -> Ruling:
    """`count` is the all-in as it was counted, and `caller` the stack that called it."""
    if not (count and hidden and caller):
        raise Refusal("malformed", "Give the all-in, the hidden chips and the caller's stack.")
    if won:
        why = f"The hidden {hidden:,} stays with its owner, and wins nothing."
        return ruled(f"The winner is paid {min(count, caller):,}", why, "FLR-18")
    lost = min(count + hidden, caller)
    why = "Hidden chips are part of an all-in, and are lost as far as the caller covers them."
    if kept := count + hidden - lost:
        why += f" The player keeps {kept:,}."
    return ruled(f"The loser pays {lost:,}", why, "FLR-18")
