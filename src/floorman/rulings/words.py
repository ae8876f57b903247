"""What a player's words declare. Of several declarations, the first is the one (FLR-1)."""

import re
from fractions import Fraction
from itertools import takewhile
from typing import Literal

from msgspec import Struct

from floorman.refusal import Refusal
from floorman.rulings.numbers import is_number, spoken_amount

MAX_WORDS_LENGTH = 200

Verb = Literal["check", "call", "bet", "raise", "fold", "pass", "all_in", "amount", "unclear"]

_SAME_AS = {
    r"\b(call(ing)? (the |a )?(clock|floor|time)|check(ing)? (my|the|your))\b": "aside",
    r"\b(all ?in|shov(e|ing)|jam(ming)?)\b": "all_in",
    r"\b(min(imum)? ?(raise|bet)|(raise|bet) (the )?min(imum)?)\b": "least",
    r"\b((three|four|five|[345]) ?bet|(re ?)?rais(e|es|ing)|make it|bump it)\b": "raise",
    r"\b(calls|calling|(see|match) (you|your|that|it)|flat)\b": "call",
    r"\b(folds|folding|muck|i('?m| am) out(?! of))\b": "fold",
    r"\b(checks|checking)\b": "check",
    r"\b(bets|betting)\b": "bet",
    r"\bon top\b": "more",
    r"\b(and a half|half a)\b": "half",
    r"\b(hundred|thousand|million) and\b(?! [^ ]+( [^ ]+)? more)": r"\1",
    r"(?<=[0-9]) (?=[0-9]{3}\b)": ",",
}
_VERBS: dict[str, Verb] = {
    "check": "check",
    "call": "call",
    "bet": "bet",
    "raise": "raise",
    "least": "raise",
    "fold": "fold",
    "pass": "pass",
    "all_in": "all_in",
}
_CONDITIONS = {"if", "unless", "provided", "depending", "whatever", "when", "or", "?"}
_DOUBTS = {"maybe", "might", "perhaps", "probably", "should", "could", "would", "i'd", "how"}
_DENIALS = {"not", "never", "don't", "dont", "won't", "wont", "can't", "cant", "cannot"}
_BEFORE_AN_AMOUNT = {"to", "it", "by", "you", "a", "an", "of", "is", "total", "up", "for"}
_FILLERS = _BEFORE_AN_AMOUNT | {"another", "i", "i'm", "im", "am", "that", "um", "uh", "er", "the"}
_WORD = re.compile(r"[0-9]+(?:[.,'][0-9]+)*|[^\W\d]+(?:'[a-z]+)?|[?,]")


class Declaration(Struct, frozen=True):
    verb: Verb
    amount: Fraction | None = None
    on_top: bool = False
    """The amount is added to the bet faced. Otherwise it is the total."""
    least: bool = False
    said_more: bool = False
    """Another declaration followed, and counts for nothing."""


def declaration(said: str) -> Declaration | None:
    """None for silence."""
    if len(said) > MAX_WORDS_LENGTH:
        raise Refusal("too_large", f"What was said has at most {MAX_WORDS_LENGTH} characters.")
    if not said.strip(" .…"):
        return None
    text = " ".join(re.sub(r"[-‐–—_]", " ", said.lower().replace("’", "'")).split())
    for pattern, word in _SAME_AS.items():
        text = re.sub(pattern, word, text)
    sentences = [_WORD.findall(each) for each in re.split(r"(?<=[^.][.?!;]) ", text)]
    for number, words in enumerate(sentences):
        start = _first_declared(words)
        if start is None:
            continue
        if _is_hedged(words, start):
            if "?" in words and any(map(_declares, sentences[number + 1 :])):
                continue
            break
        following = [word for later in sentences[number + 1 :] for word in later]
        return _read(words[start:] + following)
    return Declaration("unclear")


def _declares(words: list[str]) -> bool:
    return _first_declared(words) is not None


def _first_declared(words: list[str]) -> int | None:
    """A number counts if it opens the sentence, so "nice one" and "seat 3 calls" bet nothing."""
    for index, word in enumerate(words):
        opens = all(
            before in _FILLERS or before in (",", "ok", "okay", "make") for before in words[:index]
        )
        if word in _VERBS or (is_number(word) and opens):
            return index
    return None


def _is_hedged(words: list[str], start: int) -> bool:
    return bool(_CONDITIONS.intersection(words) or (_DOUBTS | _DENIALS).intersection(words[:start]))


def _read(words: list[str]) -> Declaration:
    verb = _VERBS.get(words[0], "amount")
    rest = words if verb == "amount" else words[1:]
    if verb not in ("bet", "raise", "amount", "all_in") or words[0] == "least":
        return Declaration(verb, least=words[0] == "least", said_more=_conflicts(verb, rest))
    lead = list(takewhile(lambda word: word in _FILLERS or word in (",", "raise"), rest))
    figure = list(takewhile(lambda word: is_number(word) or word == "point", rest[len(lead) :]))
    after = rest[len(lead) + len(figure) :]
    if verb == "all_in" or (after[:1] == ["all_in"] and not figure):
        stack = spoken_amount(figure) if figure else None
        return Declaration("all_in", stack, said_more=_conflicts("all_in", after))
    if not figure:
        return Declaration(verb, said_more=_conflicts(verb, after))
    amount = spoken_amount(figure)
    if not amount or after[:1] in (["x"], ["times"], ["pot"], ["big"], ["bb"], ["blinds"]):
        return Declaration("unclear")
    if after[:1] == ["all_in"]:
        return Declaration("all_in", amount)
    on_top = "by" in lead or "another" in lead or after[:1] == ["more"]
    said_more = _conflicts(verb, after) or any(map(is_number, after))
    return Declaration("raise" if on_top else verb, amount, on_top, said_more=said_more)


def _conflicts(verb: Verb, later: list[str]) -> bool:
    return any(_VERBS.get(word, verb) != verb for word in later)
