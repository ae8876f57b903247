"""A form as it was typed, and which of its fields was at fault."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, TypeVar

from fastapi import Depends, Request

from floorman.money.amounts import decimal_text, parse_amount
from floorman.office.names import clean_line
from floorman.office.recurrence import moment_of
from floorman.refusal import Code, Refusal

T = TypeVar("T")
Choice = TypeVar("Choice", bound=str)


class Form:
    """Read it inside `with form.attempt():`, and show its page again if that block falls out."""

    def __init__(self, typed: Mapping[str, object] | None = None) -> None:
        self._typed = {name: str(value) for name, value in (typed or {}).items()}
        self.at_fault = ""
        self.reason = ""
        self.code: Code | None = None

    def __getitem__(self, name: str) -> str:
        return self._typed.get(name, "")

    def __setitem__(self, name: str, value: str) -> None:
        self._typed[name] = value

    @contextmanager
    def attempt(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.code, self.reason = refusal.code, refusal.reason

    @contextmanager
    def blaming(self, name: str, *codes: Code) -> Iterator[None]:
        """A refusal in this block, or one with any of `codes`, is this field's fault."""
        try:
            yield
        except Refusal as refusal:
            if not codes or refusal.code in codes:
                self.at_fault = self.at_fault or name
            raise

    def read(self, name: str, parse: Callable[[str], T]) -> T:
        with self.blaming(name):
            return parse(self[name])

    def require(self, name: str, holds: bool, reason: str) -> None:
        if not holds:
            self.at_fault = name
            raise Refusal("malformed", reason)

    def line(self, name: str, what: str, most: int, *, required: bool = True) -> str:
        line = self.read(name, lambda typed: clean_line(typed, what, most))
        self.require(name, bool(line) or not required, f"{what} is needed here.")
        return line

    def amount(self, name: str, decimals: int, *, if_empty: int | None = None) -> int:
        if if_empty is not None and not self[name].strip():
            return if_empty
        return self.read(name, lambda typed: parse_amount(typed, decimals))

    def whole(self, name: str, least: int, most: int, if_empty: int | None = None) -> int:
        typed = self[name].strip()
        if if_empty is not None and not typed:
            return if_empty
        fits = typed.isdecimal() and len(typed) < 16 and least <= int(typed) <= most
        self.require(name, fits, f"Give a whole number from {least:,} to {most:,}.")
        return int(typed)

    def slip(self, most: int = 64) -> str:
        """The id that the page gave the form, so that it counts once."""
        self.require("", 0 < len(self["slip"]) <= most, "That form was incomplete. Send it again.")
        return self["slip"]

    def moment(self, name: str, zone_name: str) -> int:
        return self.read(name, lambda typed: moment_of(typed, zone_name))

    def filled(self) -> list[str]:
        """The names of the fields that are not empty."""
        return [name for name, value in self._typed.items() if value]

    def touches(self, *prefixes: str) -> bool:
        """Whether a field that starts with one of these is filled in, or at fault."""
        return any(name.startswith(prefixes) for name in (self.at_fault, *self.filled()))

    def choice(self, name: str, options: Collection[Choice]) -> Choice:
        self.require(name, self[name] in options, f"Choose one of: {', '.join(options)}.")
        return next(option for option in options if option == self[name])


def typed_text(amount: int, decimals: int) -> str:
    """To offer in a field. A fourth place keeps 1.250 from being read as 1250."""
    text = decimal_text(amount, decimals) + "0" * (decimals == 3)
    return text.partition(".")[0] if amount % 10**decimals == 0 else text


async def _posted(request: Request) -> Form:
    fields = await request.form()
    return Form({name: value for name, value in fields.items() if isinstance(value, str)})


Posted = Annotated[Form, Depends(_posted)]
