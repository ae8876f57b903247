"""Whose turn it was, and for how long (FLR-7 to FLR-9, FLR-19, FLR-20)."""

from typing import Literal

from floorman.refusal import Refusal
from floorman.rules.settings import HouseRules
from floorman.rules.wording import counted
from floorman.rulings.ruling import FLOORS_CALL, Ruling, ruled


def out_of_turn(
    rules: HouseRules, did: Literal["check", "call", "raise", "fold"], changed: bool
) -> Ruling:
    """`changed`: one of the players who were skipped has since bet or raised."""
    if did == "fold":
        return ruled("The fold stands", "A fold out of turn is never taken back.", "FLR-7")
    stands = f"The {'bet or raise' if did == 'raise' else did} stands"
    if not changed:
        return ruled(stands, "Checks, calls and folds do not change the action.", "FLR-7")
    if rules.floor.out_of_turn_binds == "if_unchanged":
        why = "A bet or raise changed the action. The chips go back, and every choice is open."
        return ruled("The player is free", why, "FLR-7")
    why = "Here action out of turn binds even when the action changes."
    if did == "check":
        return ruled("Call or fold, but no raise", f"{why} A bet cannot be checked.", "FLR-7")
    return ruled(stands, f"{why} It is made up to what the new bet requires.", "FLR-7")


def unclear_action(_rules: HouseRules, what: Literal["condition", "gesture"]) -> Ruling:
    act = "A conditional statement" if what == "condition" else "An unclear gesture"
    why = f"{act} may be held binding, or earn a penalty. Ask whether anyone acted on it."
    return ruled(FLOORS_CALL, why, "FLR-8")


def significant_action(rules: HouseRules, with_chips: int, without_chips: int) -> Ruling:
    floor, actions = rules.floor, with_chips + without_chips
    enough = floor.significant_with_chips if with_chips else floor.significant_actions
    why = (
        f"{counted(actions, 'action')} in turn. It takes {floor.significant_with_chips} if one "
        f"puts in chips, or any {floor.significant_actions}. Blinds do not count."
    )
    significant = actions >= min(enough, floor.significant_actions)
    return ruled("Significant action" if significant else "No significant action", why, "FLR-9")


def clock_times(rules: HouseRules, level_minutes: int, shortened_to: int = 0) -> tuple[int, int]:
    """The seconds to think, and those then counted aloud. No levels, as in cash, is 0 minutes."""
    floor = rules.floor
    seconds, count = floor.clock_seconds, floor.clock_count
    if 0 < level_minutes <= floor.fast_level_minutes:
        seconds, count = floor.fast_clock_seconds, floor.fast_clock_count
    if shortened_to > seconds:
        raise Refusal("illegal", f"The floor may shorten the {seconds} seconds, not add to them.")
    return shortened_to or seconds, count


def called_clock(
    rules: HouseRules,
    level_minutes: int,
    shortened_to: int,
    acted: Literal["waiting", "in_time", "tie", "late"],
) -> Ruling:
    seconds, count = clock_times(rules, level_minutes, shortened_to)
    time = f"{counted(seconds, 'second')} and a count of {count}"
    verdict, why = {
        "waiting": (time, "If the player has not acted by the end of the count, the hand is dead."),
        "in_time": ("The action stands", f"The player acted within {time}."),
        "tie": ("The action stands", "A tie with the end of the count goes to the player."),
        "late": ("The hand is dead", f"The player did not act within {time}."),
    }[acted]
    return ruled(verdict, why, "FLR-19")


def dispute(rules: HouseRules, when: Literal["before_award", "awarded", "shuffling"]) -> Ruling:
    if when == "shuffling":
        return ruled("Too late", "The next shuffle has started, so the result stands.", "FLR-20")
    if when == "awarded" and rules.hand.pot_final == "awarded":
        return ruled("Too late", "Here a pot is final once it is awarded.", "FLR-20", "HND-18")
    return ruled("It can still be disputed", "Hold the next shuffle and hear it.", "FLR-20")
