"""A leaderboard's points formula (TRN-29). It is parsed here, and never run as Python."""

import math
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import NamedTuple, NoReturn

from floorman.refusal import Refusal

NAMES = ("place", "entries", "buy_in", "prize", "pool", "knockouts")
MAX_LENGTH = 300
MAX_NESTING = 20
MAX_NUMBER = 10**12
"""For a number in the formula, and for its result."""

FORMULAS = {
    "Players beaten": "entries - place + 1",
    "Top heavy": "round(10 * sqrt(entries / place), 1)",
    "Field and buy-in": "round(10 * sqrt(entries / place) * (1 + log(1 + buy_in, 10)), 1)",
}

_Term = Callable[[Mapping[str, float]], float]


def _round_half_up(number: float, places: float = 0) -> float:
    scale = math.pow(10, places)
    return math.copysign(math.floor(abs(number) * scale + 0.5), number) / scale


class _Function(NamedTuple):
    apply: Callable[..., float]
    fewest: int
    most: int
    takes: str


_FUNCTIONS = {
    "sqrt": _Function(math.sqrt, 1, 1, "one value"),
    "log": _Function(math.log, 1, 2, "a value and, if you like, a base"),
    "round": _Function(_round_half_up, 1, 2, "a value and, if you like, the decimal places"),
    "min": _Function(min, 2, MAX_LENGTH, "two values or more"),
    "max": _Function(max, 2, MAX_LENGTH, "two values or more"),
}
_OPERATORS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}
_LOOKALIKES = str.maketrans("×·÷−–", "**/--")
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?|\.[0-9]+")
_TOKEN = re.compile(rf"{_NUMBER.pattern}|[A-Za-z_][A-Za-z0-9_]*|\*\*|\S")


@dataclass(frozen=True)
class Formula:
    text: str
    _term: _Term = field(compare=False, repr=False)

    def points(self, **values: float) -> float:
        """A name left out counts as 0. A result that is undefined or too large scores 0."""
        try:
            points = self._term(values)
        except (ArithmeticError, ValueError):
            return 0.0
        return points if 0 < abs(points) <= MAX_NUMBER else 0.0


def parse_formula(text: str) -> Formula:
    if len(text) > MAX_LENGTH:
        raise Refusal("too_large", f"A formula has at most {MAX_LENGTH} characters.")
    if not text.strip():
        raise Refusal("malformed", "The formula is empty. Try entries - place + 1.")
    return Formula(text.strip(), _Parser(text).formula())


def _applied(function: Callable[..., float], *terms: _Term) -> _Term:
    return lambda values: function(*[term(values) for term in terms])


class _Parser:
    def __init__(self, text: str) -> None:
        found = _TOKEN.finditer(text.translate(_LOOKALIKES))
        self._tokens = [(token[0].lower(), token.start() + 1) for token in found]
        self._tokens.append(("", len(text.rstrip()) + 1))
        self._at = 0
        self._depth = 0

    def formula(self) -> _Term:
        self._take("=")  # As a spreadsheet starts one.
        term = self._sum()
        if self._tokens[self._at][0]:
            self._expected("one of + - * / ^")
        return term

    def _sum(self) -> _Term:
        term = self._product()
        while sign := self._take("+", "-"):
            term = _applied(_OPERATORS[sign], term, self._product())
        return term

    def _product(self) -> _Term:
        term = self._power()
        while sign := self._take("*", "/"):
            term = _applied(_OPERATORS[sign], term, self._power())
        return term

    def _power(self) -> _Term:
        """Every kind of nesting passes through here."""
        if self._depth > MAX_NESTING:
            self._refuse(self._at, f"a formula nests at most {MAX_NESTING} deep.")
        self._depth += 1
        if sign := self._take("-", "+"):
            term = _applied(operator.neg if sign == "-" else operator.pos, self._power())
        else:
            term = self._value()
            if self._take("^", "**"):
                term = _applied(math.pow, term, self._power())
        self._depth -= 1
        return term

    def _value(self) -> _Term:
        start, word = self._at, self._tokens[self._at][0]
        if self._take("("):
            term = self._sum()
            self._need(")")
            return term
        if self._take(*NAMES):
            return lambda values: float(values.get(word, 0))
        if self._take(*_FUNCTIONS):
            return self._call(word, start)
        if _NUMBER.fullmatch(word):
            number = float(self._take(word))
            if number > MAX_NUMBER:
                self._refuse(start, f"a number is at most {MAX_NUMBER:,}.")
            return lambda values: number
        if word.isidentifier():
            nearest = get_close_matches(word, [*NAMES, *_FUNCTIONS], n=1)
            hint = f" Did you mean {nearest[0]}?" if nearest else ""
            self._refuse(
                start,
                f"“{word[:30]}” is unknown.{hint} The names are {', '.join(NAMES)}, "
                f"and the functions {', '.join(_FUNCTIONS)}.",
            )
        return self._expected("a number, a name or “(”")

    def _call(self, name: str, start: int) -> _Term:
        self._need("(")
        terms = [self._sum()]
        while self._take(",", ";"):
            terms.append(self._sum())
        self._need(")")
        function = _FUNCTIONS[name]
        if not function.fewest <= len(terms) <= function.most:
            self._refuse(start, f"{name} takes {function.takes}.")
        return _applied(function.apply, *terms)

    def _take(self, *wanted: str) -> str:
        word = self._tokens[self._at][0]
        if word not in wanted:
            return ""
        self._at += 1
        return word

    def _need(self, sign: str) -> None:
        if not self._take(sign):
            self._expected(f"“{sign}”")

    def _expected(self, what: str) -> NoReturn:
        word = self._tokens[self._at][0]
        found = f"“{word[:30]}”" if word else "the end of the formula"
        self._refuse(self._at, f"expected {what}, but found {found}.")

    def _refuse(self, token: int, problem: str) -> NoReturn:
        raise Refusal("malformed", f"At character {self._tokens[token][1]}: {problem}")
