"""Amounts as they are spoken: "3k", "twenty-five hundred", "two and a half thousand"."""

import re
from fractions import Fraction

_UNITS = "zero one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: number for number, word in enumerate(f"{_UNITS} {_TEENS}".split())} | {
    word: 10 * number for number, word in enumerate(_TENS.split(), 2)
}
_SCALES = dict.fromkeys(("k", "thousand", "grand"), 1000) | dict.fromkeys(
    ("m", "mil", "million"), 1_000_000
)
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([,.'][0-9]{3})+")
_DECIMAL = re.compile(r"[0-9]+([.,][0-9]+)?")


def is_number(word: str) -> bool:
    return word in _WORDS or word in _SCALES or word in ("hundred", "half") or word[0].isdigit()


def spoken_amount(words: list[str]) -> Fraction | None:
    """Of a run of number words. None if they can be heard in two ways, as "two five" can."""
    total = group = Fraction(0)
    last_scale = 0
    for index, word in enumerate(words):
        if word in _SCALES:
            if last_scale and _SCALES[word] >= last_scale:
                return None
            last_scale = _SCALES[word]
            total, group = total + (group or 1) * last_scale, Fraction(0)
        elif word == "hundred":
            group = (group or Fraction(1)) * 100
        elif word == "half":
            group += Fraction(1, 2)
        elif (value := _value(word, after_point=words[index - 1 : index] == ["point"])) is not None:
            fills_its_place = value < 100 and group % (10 if value < 10 else 100) == 0
            if not group or value < 1 or fills_its_place:
                group += value
            elif group < 100 and 10 <= value < 100:
                group = group * 100 + value  # "twelve fifty"
            else:
                return None
        elif word != "point":
            return None
    # "Two thousand five" is 2,500 more often than 2,005.
    return None if total and 0 < group * 100 < last_scale else total + group


def _value(word: str, *, after_point: bool) -> Fraction | None:
    if word in _WORDS:
        word = str(_WORDS[word])
    if after_point:
        return Fraction(f"0.{word}") if word.isdecimal() else None
    if _GROUPED.fullmatch(word):
        return Fraction(re.sub(r"\D", "", word))
    return Fraction(word.replace(",", ".")) if _DECIMAL.fullmatch(word) else None
