"""Amounts as people type and read them. `decimals` is how many places the currency has."""

import re
import unicodedata
from typing import NoReturn

from floorman.money import MAX_AMOUNT
from floorman.refusal import Refusal

MAX_TYPED_LENGTH = 40

_SCALE_PLACES = {"": 0, "k": 3, "m": 6}
_TYPED = re.compile(r"¤? ?(?P<number>[0-9.,' ]*?) ?(?P<scale>[km]?) ?¤?")
_TWO_READINGS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,' ])[0-9]{3}(\1[0-9]{3})*")
_DIGITS = re.compile(r"[0-9]*")


def parse_amount(text: str, decimals: int) -> int:
    """Minor units from "12,50", "1 000", "$1,000.50" or "1.5k". It never guesses or rounds."""
    if len(text) > MAX_TYPED_LENGTH:
        raise Refusal("malformed", f"An amount has at most {MAX_TYPED_LENGTH} characters.")
    plain = _plain(text)
    if re.match(r"¤? ?[-−]", plain):
        raise Refusal("malformed", "An amount cannot be negative.")
    typed = _TYPED.fullmatch(plain)
    if typed is None:
        _refuse_unreadable(text, decimals)
    number, scale = typed["number"], typed["scale"]
    places = decimals + _SCALE_PLACES[scale]
    if places and _TWO_READINGS.fullmatch(number):
        _refuse_ambiguous(number, scale, places)
    parts = _whole_and_fraction(number)
    if parts is None:
        _refuse_unreadable(text, decimals)
    whole, fraction = parts[0], parts[1].rstrip("0")
    if len(fraction) > places:
        allowed = f"at most {decimals} decimal places" if decimals else "whole numbers only"
        raise Refusal("malformed", f"“{text.strip()}” is too fine: use {allowed}.")
    amount = int("0" + whole + fraction.ljust(places, "0"))
    if amount > MAX_AMOUNT:
        raise Refusal("malformed", f"An amount is at most {format_amount(MAX_AMOUNT, decimals)}.")
    return amount


def decimal_text(amount: int, decimals: int) -> str:
    """For programs and spreadsheets: "1250.00"."""
    whole, fraction = divmod(abs(amount), 10**decimals)
    sign = "-" if amount < 0 else ""
    return f"{sign}{whole}.{fraction:0{decimals}}" if decimals else f"{sign}{whole}"


def format_amount(amount: int, decimals: int, symbol: str = "", *, padded: bool = False) -> str:
    """For people: "$1,250", "$12.50", "-$3". Padded, "-$3.00" lines up in a column."""
    whole, fraction = divmod(abs(amount), 10**decimals)
    text = f"{'-' if amount < 0 else ''}{symbol}{whole:,}"
    return f"{text}.{fraction:0{decimals}}" if fraction or (padded and decimals) else text


def _plain(text: str) -> str:
    """With one kind of space, one of apostrophe, and ¤ for any currency sign."""
    signed = "".join("¤" if unicodedata.category(letter) == "Sc" else letter for letter in text)
    return " ".join(signed.replace("’", "'").lower().split())


def _whole_and_fraction(number: str) -> tuple[str, str] | None:
    if _GROUPED.fullmatch(number) or number.isdigit():
        return re.sub(r"\D", "", number), ""
    point = max(number.rfind("."), number.rfind(","))
    if point < 0 or len(number) == 1:
        return None
    whole, fraction = number[:point], number[point + 1 :]
    if number[point] in whole or not _DIGITS.fullmatch(fraction):
        return None
    if _DIGITS.fullmatch(whole) or _GROUPED.fullmatch(whole):
        return re.sub(r"\D", "", whole), fraction
    return None


def _refuse_unreadable(text: str, decimals: int) -> NoReturn:
    examples = "25, 12.50 or 2k" if decimals else "25, 1500 or 2k"
    problem = f"“{text.strip()}” is not an amount" if text.strip() else "The amount is missing"
    raise Refusal("malformed", f"{problem}. Write it like {examples}.")


def _refuse_ambiguous(number: str, scale: str, places: int) -> NoReturn:
    whole, fraction = number[:-4], number[-3:].rstrip("0")
    large = f"{whole}{number[-3:]}{scale}"
    if len(fraction) < 3:
        small = f"{whole}.{fraction.ljust(min(places, 2), '0')}{scale}"
    elif places >= 3:
        small = f"{whole}.{fraction}0{scale}"
    else:
        small = f"{whole}.{fraction[:places]}"
    raise Refusal(
        "malformed",
        f"“{number}{scale}” is ambiguous. Did you mean {large} or {small}? "
        "Write it in one of those two ways.",
    )
