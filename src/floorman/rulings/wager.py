"""What a player's words and chips amount to, in no limit (FLR-1 to FLR-6, FLR-8)."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from floorman.money import MAX_AMOUNT
from floorman.refusal import Refusal
from floorman.rules.settings import FloorRules
from floorman.rulings.ruling import FLOORS_CALL, Ruling, ruled
from floorman.rulings.words import Declaration, declaration

Action = Literal["check", "call", "bet", "raise", "fold", "floor"]

_UNSPOKEN_SCALES = (100, 1000, 100_000, 1_000_000)


class Spot(Struct, frozen=True, kw_only=True):
    """What the player faces. They speak before the chips land."""

    big_blind: int
    bet: int = 0
    already_in: int = 0
    """Their blind, or what they put in earlier in this round. It is left where it lies."""
    last_raise: int = 0
    """By how much the last full raise went up; 0 if it is not known, or there was none."""
    preflop: bool = False
    heads_up: bool = False
    stack: int = 0
    """With all that they put in this round; 0 if it is not known. So is `pot`."""
    pot: int = 0

    @property
    def faced(self) -> int:
        return max(self.bet, self.big_blind) if self.preflop else self.bet

    @property
    def owed(self) -> int:
        return self.faced - self.already_in

    def total_with(self, chips: tuple[int, ...]) -> int:
        return self.already_in + sum(chips) if chips else 0

    @property
    def full_raise(self) -> int:
        return max(self.big_blind, self.last_raise or self.faced - self.big_blind * self.preflop)

    @property
    def least(self) -> int:
        """The smallest bet, or the smallest total of a raise."""
        return self.faced + self.full_raise

    @property
    def faces_opening_bet(self) -> bool:
        return self.faced <= self.full_raise


class Wager(Struct, frozen=True):
    action: Action
    to: int | None
    """The player's total in this round. None for the floor's call, or an uncounted all-in."""
    ruling: Ruling


def rule_wager(
    rules: FloorRules,
    spot: Spot,
    said: str = "",
    chips: tuple[int, ...] = (),
    then: tuple[int, ...] = (),
) -> Wager:
    """`chips` are those of the first motion, and `then` those of a second."""
    words = declaration(said)
    _check(spot, words, chips, then)
    note = "Chips of a second motion add nothing to the bet."
    if then and words and words.verb in ("raise", "bet") and sum(chips) == spot.owed:
        chips, note = chips + then, "After “raise”, the call and one more motion are allowed."
    if words and words.amount:
        note = "Once it is said, the chips may follow in any number of motions."
    wager = _spoken(rules, spot, words, chips) if words else _silent(rules, spot, chips)
    if words and words.said_more:
        wager = _adding(wager, "What was said after that does not count.", "FLR-1", "FLR-6")
    return _adding(wager, note, "FLR-6") if then else wager


def _check(
    spot: Spot, words: Declaration | None, chips: tuple[int, ...], then: tuple[int, ...]
) -> None:
    if then and not chips:
        raise Refusal("malformed", "A second motion needs the chips of the first.")
    if not words and not chips:
        raise Refusal("malformed", "Give the chips that were put in, what was said, or both.")
    if spot.last_raise > max(spot.faced, spot.big_blind):
        raise Refusal("malformed", "The last raise cannot be more than the bet faced.")
    if spot.owed < 0:
        raise Refusal("malformed", "What the player has in cannot be more than the bet faced.")
    if spot.stack and spot.already_in + sum(chips + then) > spot.stack:
        raise Refusal("malformed", "The chips put in are more than the player's stack.")
    if words and (words.amount or 0) > MAX_AMOUNT:
        raise Refusal("too_large", f"An amount is at most {MAX_AMOUNT:,}.")


def _silent(rules: FloorRules, spot: Spot, chips: tuple[int, ...]) -> Wager:
    total = spot.total_with(chips)
    if not spot.faced:
        clause = "FLR-2" if len(chips) == 1 else "FLR-1"
        return _aggression(spot, total, "With no bet to face, chips are a bet.", clause)
    if total < spot.faced:
        return _short_call(rules, spot, total, one_chip=len(chips) == 1)
    if len(chips) == 1 and not spot.owed:
        why = "The blind has nothing to call, so one chip in silence may be a raise or a check."
        return _floor(why, "FLR-2", "FLR-8")
    if len(chips) == 1:
        return _call(spot, "One chip in silence is a call, whatever it is worth.", "FLR-2")
    if total - min(chips) < spot.faced:
        why = f"Without one chip of {min(chips):,} it would be less than the call."
        return _call(spot, why, "FLR-3")
    return _by_size(rules, spot, total, "FLR-3")


def _by_size(rules: FloorRules, spot: Spot, total: int, *clauses: str) -> Wager:
    over = total - spot.faced
    threshold = -(-spot.full_raise * rules.raise_made_up_percent // 100)
    why = f"{total:,} is {over:,} over the call, and {threshold:,} over makes a raise."
    if over < threshold:
        return _call(spot, why, *clauses, "FLR-4")
    return _aggression(spot, total, why, *clauses, "FLR-4")


def _short_call(rules: FloorRules, spot: Spot, total: int, *, one_chip: bool) -> Wager:
    if total == spot.stack:
        return _call(spot, "These are all the player's chips.", "FLR-1")
    choice = f"The floor has it made up to {spot.faced:,}, or allows a fold with {total:,} left in."
    large = spot.faced >= rules.large_bet_bb * spot.big_blind
    small = (total - spot.already_in) * 100 < spot.faced * rules.token_chip_percent
    if one_chip and large and small:
        return _floor(f"That is a token chip against a large bet. {choice}", "FLR-5", "FLR-1")
    if spot.faces_opening_bet or spot.heads_up:
        facing = "of the opening bet" if spot.faces_opening_bet else "heads-up"
        return _call(spot, f"A short call {facing} must be made up.", "FLR-5")
    return _floor(f"That is a short call of a raise, with others in. {choice}", "FLR-5", "FLR-1")


def _spoken(rules: FloorRules, spot: Spot, words: Declaration, chips: tuple[int, ...]) -> Wager:
    verb, total = words.verb, spot.total_with(chips)
    if verb == "unclear":
        why = "The words are conditional or unclear. The floor may hold the player to them"
        silent = _silent(rules, spot, chips) if chips else None
        chips_alone = f" In silence: {silent.ruling.verdict.lower()}." if silent else ""
        return _floor(f"{why}, or give a penalty.{chips_alone}", "FLR-8")
    if verb == "fold" or (verb == "pass" and spot.owed):
        why = "A fold said in turn binds." + (" The chips put in stay in." if chips else "")
        return Wager("fold", min(total or spot.already_in, spot.faced), ruled("Fold", why, "FLR-1"))
    if verb == "all_in":
        return _all_in(spot, words, chips)
    if verb in ("check", "call", "pass") and not spot.owed:
        why = "With no bet to face, that word is a check, and it binds."
        return Wager("check", spot.already_in, ruled("Check", why, "FLR-1"))
    if verb == "call":
        return _call(spot, "“Call” binds, whatever chips follow.", "FLR-1")
    if verb == "check":
        why = "Nobody can check a bet. Having said so, the player may call or fold, but not raise."
        if not chips:
            return _floor(why, "FLR-1", "FLR-8")
        if total < spot.faced:
            return _short_call(rules, spot, total, one_chip=len(chips) == 1)
        return _call(spot, why, "FLR-1")
    if words.amount:
        return _named_amount(rules, spot, words, words.amount, total)
    if words.least:
        return _aggression(spot, spot.least, "The player named the minimum.", "FLR-1")
    if len(chips) == 1:
        return _aggression(spot, total, "Said first, it is for the whole chip.", "FLR-1", "FLR-2")
    why = "The word binds, and the chips give the amount."
    if not chips:
        why = "The word binds. This is the least: the player may still name or put in more."
    return _aggression(spot, total or spot.least, why, "FLR-1")


def _named_amount(
    rules: FloorRules, spot: Spot, words: Declaration, figure: Fraction, put_in: int
) -> Wager:
    readings = _readings(spot, words, figure, put_in)
    if len(readings) != 1:
        meant = " or ".join(f"{each:,}" for each in readings) or "no whole number of chips"
        return _floor(f"The amount is unclear: it could mean {meant}.", "FLR-8")
    total = readings[0]
    if words.verb == "raise" or not spot.faced:
        why = "An amount said first binds" + ("." if words.on_top else ", and is the total.")
        return _aggression(spot, total, why, "FLR-1", "FLR-6")
    if total < spot.faced:
        return _short_call(rules, spot, total, one_chip=False)
    if total == spot.faced:
        return _call(spot, "The amount said is the bet faced.", "FLR-1")
    return _by_size(rules, spot, total, "FLR-1")


def _readings(spot: Spot, words: Declaration, figure: Fraction, put_in: int) -> list[int]:
    """The totals that a figure may mean: "five" at 200/400 is 500 or 5,000."""
    base = spot.faced * words.on_top
    plain = [base + int(figure)] if figure.denominator == 1 else []
    if not _is_shorthand(spot, figure):
        return plain
    scaled = [base + int(figure * by) for by in _UNSPOKEN_SCALES if figure * by % 1 == 0]
    calls = words.verb == "amount" and spot.faced
    legal = [total for total in scaled if total >= spot.least or (calls and total == spot.faced)]
    likely = [total for total in legal if total - base <= 10 * (legal[0] - base)]
    if put_in in likely:
        return [put_in]
    likely = [total for total in likely if not spot.stack or total <= spot.stack] or likely[:1]
    if spot.pot:
        likely = [total for total in likely if total <= spot.pot][-1:] or likely[:1]
    return likely or plain


def _is_shorthand(spot: Spot, figure: Fraction) -> bool:
    """So far below the blinds that its "hundred" or "thousand" must have been left off."""
    blind = spot.big_blind
    return (blind >= 50 and figure < min(100, blind // 2)) or figure * 50 <= blind


def _all_in(spot: Spot, words: Declaration, chips: tuple[int, ...]) -> Wager:
    why = "“All in” binds for every chip that the player has."
    # One chip that does not even raise is a token, and says nothing about the stack.
    token = len(chips) == 1 and spot.total_with(chips) < spot.least
    named = int(words.amount) if words.amount and not _is_shorthand(spot, words.amount) else 0
    stack = spot.stack or max(named, 0 if token else spot.total_with(chips))
    if not stack:
        ruling = ruled("All in", f"{why} Count the stack for the amount.", "FLR-1")
        return Wager("raise" if spot.faced else "bet", None, ruling)
    if not spot.stack:
        why += " Any that are still behind are in too."
    counted = replace(spot, stack=stack)
    if stack <= spot.faced:
        return _call(counted, why, "FLR-1")
    return _aggression(counted, stack, why, "FLR-1")


def _aggression(spot: Spot, total: int, why: str, *clauses: str) -> Wager:
    if 0 < spot.stack <= spot.faced:
        return _call(spot, "The player has too few chips to raise.", *clauses)
    to = min(max(total, spot.least), spot.stack or MAX_AMOUNT * 2)
    if total < to:
        why += f" It must be made up to {to:,}."
        clauses += ("FLR-4" if spot.faced else "HND-14",)
    if spot.faced and to < spot.least:
        why += " It is less than a full raise, so it does not reopen the betting."
        clauses += ("HND-13",)
    verdict = (f"Raise to {to:,}" if spot.faced else f"Bet {to:,}") + _if_all_in(spot, to)
    return Wager("raise" if spot.faced else "bet", to, ruled(verdict, why, *clauses))


def _call(spot: Spot, why: str, *clauses: str) -> Wager:
    to = min(spot.faced, spot.stack or spot.faced)
    return Wager("call", to, ruled(f"Call {to:,}{_if_all_in(spot, to)}", why, *clauses))


def _if_all_in(spot: Spot, to: int) -> str:
    return ", all in" if to == spot.stack else ""


def _floor(why: str, *clauses: str) -> Wager:
    return Wager("floor", None, ruled(FLOORS_CALL, why, *clauses))


def _adding(wager: Wager, sentence: str, *clauses: str) -> Wager:
    old = wager.ruling
    why = f"{old.why} {sentence}"
    return replace(wager, ruling=ruled(old.verdict, why, *old.clauses, *clauses))
