"""One hand in the PHH format, checked for form. Whether it is legal poker is the replay's job."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Any, Literal

from msgspec import Struct

from floorman.cards.deck import Card, parse_cards
from floorman.hand.variants import VARIANTS
from floorman.history.extensions import Extensions, read_extensions
from floorman.history.flat_toml import flat_fields
from floorman.history.phh_file import MAX_HAND_CHARACTERS, WrittenHand
from floorman.history.variant_codes import GAMES, STANDARD
from floorman.money import MAX_AMOUNT
from floorman.refusal import Refusal
from floorman.rules.settings import Limit
from floorman.rules.toml_text import parse_toml

MAX_PLAYERS = 10

_UNKNOWN = Decimal("inf")
_PLAYER = re.compile(r"p[0-9]{1,3}")
_NUMBER = re.compile(r"([0-9]{1,30}(\.[0-9]{0,30})?|\.[0-9]{1,30})(e[+-]?[0-9]{1,2})?")

Number = int | Decimal
"""As written, in the major unit. A Decimal was written with a point."""


class Action(Struct, frozen=True, gc=False):
    kind: Literal[
        "hole",
        "board",
        "bring_in",
        "fold",
        "call",
        "raise",
        "discard",
        "show",
        "show_dealt",
        "muck",
    ]
    player: int = -1
    cards: tuple[Card, ...] = ()
    to: Number = 0


class History(Struct, frozen=True):
    variant: str
    limit: Limit
    stacks: list[Number | None]
    """None where unknown."""
    antes: list[Number]
    trims_antes: bool
    blinds: list[Number]
    """Below zero for a post, which does not change who acts first."""
    min_bet: Number
    big_bet: Number
    actions: list[Action]
    finishing_stacks: list[Number | None] | None
    winnings: list[Number] | None
    bring_in: Number
    smallest_chip: Number
    """0 if the history does not say."""
    extensions: Extensions
    written_actions: list[str]
    players: tuple[str, ...]
    """Empty unless each has a name of their own."""

    def place_of(self, action: int) -> str:
        """For a refusal: "Action 7 (p3 cbr 20)". Commentary is counted, as it is in the file."""
        numbered = [each for each in enumerate(self.written_actions, 1) if _words(each[1])]
        return _place(*numbered[action])


def read_history(written: WrittenHand) -> History:
    """A variant that the engine does not deal is refused as "unavailable"."""
    fields = _fields(written)
    code = _required(fields, "variant")
    if not isinstance(code, str) or not code.strip():
        raise _malformed("variant must be a code in quotes, such as 'NT'.")
    code = code.strip().upper()[:20]
    if code not in GAMES:
        known = ", ".join(STANDARD)
        raise Refusal("unavailable", f"The variant {code!r} is not dealt here. These are: {known}.")
    variant, limit = GAMES[code]
    stacks = _required(fields, "starting_stacks")
    if not isinstance(stacks, list) or not 2 <= len(stacks) <= MAX_PLAYERS:
        raise _malformed(f"starting_stacks must list 2 to {MAX_PLAYERS} players' stacks.")
    if 0 in stacks:
        raise _malformed(f"starting_stacks gives p{stacks.index(0) + 1} no chips.")
    trims_antes = fields.get("ante_trimming_status", False)
    if not isinstance(trims_antes, bool):
        raise _malformed("ante_trimming_status must be true or false.")
    players = len(stacks)
    fixed = limit == "fixed_limit"
    stud = VARIANTS[variant].forced == "bring_in"
    blinds: list[Number] = [0] * players
    if not stud:
        blinds = _amounts(fields, "blinds_or_straddles", players, least=-MAX_AMOUNT)
    history = History(
        variant,
        limit,
        _stacks(fields, "starting_stacks", players),
        _amounts(fields, "antes", players),
        trims_antes,
        blinds,
        _bet(fields, "small_bet" if fixed else "min_bet"),
        _bet(fields, "big_bet") if fixed else 0,
        _actions(_required(fields, "actions"), players),
        _stacks(fields, "finishing_stacks", players) if "finishing_stacks" in fields else None,
        _amounts(fields, "winnings", players) if "winnings" in fields else None,
        _number("bring_in", _required(fields, "bring_in")) if stud else 0,
        _bet(fields, "_smallest_chip") if "_smallest_chip" in fields else 0,
        read_extensions(fields),
        fields["actions"],
        _names(fields.get("players"), players),
    )
    if history.bring_in > history.min_bet:
        raise _malformed("bring_in cannot be more than small_bet.")
    return history


def _fields(written: WrittenHand) -> dict[str, Any]:
    if written.size > MAX_HAND_CHARACTERS:
        raise Refusal("too_large", f"A hand is at most {MAX_HAND_CHARACTERS // 1024} KB of text.")
    if written.blank:
        raise _malformed("The file holds no hand.")
    fields = flat_fields(written.lines, headed=written.label is not None)
    if fields is None:
        fields = parse_toml("\n".join(written.lines), written.first_line)
        if written.label is not None:
            fields = next(iter(fields.values()))
    return {name.lower(): value for name, value in fields.items()}


def _names(names: object, players: int) -> tuple[str, ...]:
    if not isinstance(names, list) or len(names) != players:
        return ()
    distinct = dict.fromkeys(str(name) for name in names if type(name) in (str, int) and name != "")
    return tuple(distinct) if len(distinct) == players else ()


def _malformed(reason: str) -> Refusal:
    return Refusal("malformed", reason)


def _required(fields: dict[str, Any], name: str) -> object:
    if name not in fields:
        raise _malformed(f"The field {name} is missing.")
    return fields[name]


def _number(name: str, value: object, least: int = 0) -> Number:
    if type(value) is int and least <= value <= MAX_AMOUNT:
        return value
    if type(value) is Decimal and value.is_finite() and least <= value <= MAX_AMOUNT:
        return value
    raise _malformed(f"{name} takes only numbers from {least:,} to {MAX_AMOUNT:,}.")


def _bet(fields: dict[str, Any], name: str) -> Number:
    if bet := _number(name, _required(fields, name)):
        return bet
    raise _malformed(f"{name} must be above zero.")


def _one_each(fields: dict[str, Any], name: str, players: int) -> list[object]:
    values = _required(fields, name)
    if not isinstance(values, list) or len(values) != players:
        raise _malformed(f"{name} must list one amount for each of the {players} players.")
    return values


def _amounts(fields: dict[str, Any], name: str, players: int, least: int = 0) -> list[Number]:
    return [_number(name, value, least) for value in _one_each(fields, name, players)]


def _stacks(fields: dict[str, Any], name: str, players: int) -> list[Number | None]:
    values = _one_each(fields, name, players)
    return [None if value == _UNKNOWN else _number(name, value) for value in values]


def _actions(texts: object, players: int) -> list[Action]:
    if not isinstance(texts, list):
        raise _malformed("actions must be a list.")
    actions = []
    for number, text in enumerate(texts, 1):
        if not isinstance(text, str):
            raise _malformed(f"Action {number} must be in quotes.")
        try:
            action = (_common_action if len(text) < 30 else _read_action)(text, players)
        except Refusal as refusal:
            raise _malformed(f"{_place(number, text)}: {refusal.reason}") from None
        if action:
            actions.append(action)
    return actions


def _place(number: int, text: str) -> str:
    return f"Action {number} ({' '.join(_words(text))[:40]})"


def _words(text: str) -> list[str]:
    return text.partition("#")[0].split()


def _read_action(text: str, players: int) -> Action | None:
    words = _words(text.lower())
    return _action(words, players) if words else None


_common_action = lru_cache(maxsize=4096)(_read_action)


def _action(words: list[str], players: int) -> Action:
    match words:
        case ["d", "dh", player, *cards] if cards:
            return Action("hole", _player(player, players), _cards(cards))
        case ["d", "db", *cards] if cards:
            return Action("board", cards=_cards(cards))
        case [player, "pb"]:
            return Action("bring_in", _player(player, players))
        case [player, "sd", *cards]:
            return Action("discard", _player(player, players), _cards(cards))
        case [player, "f"]:
            return Action("fold", _player(player, players))
        case [player, "cc"]:
            return Action("call", _player(player, players))
        case [player, "cbr", amount]:
            if not _NUMBER.fullmatch(amount):
                raise _malformed("Write the amount as a plain number, such as 1500 or 12.50.")
            to = _number("A bet", int(amount) if amount.isdigit() else Decimal(amount))
            return Action("raise", _player(player, players), to=to)
        case [player, "sm"]:
            return Action("muck", _player(player, players))
        case [player, "sm", "-"]:
            return Action("show_dealt", _player(player, players))
        case [player, "sm", *cards]:
            return Action("show", _player(player, players), _cards(cards))
    raise _malformed(
        "This is not an action. Those are: d dh pN CARDS, d db CARDS, pN pb, pN f, pN cc, "
        "pN cbr AMOUNT, pN sd [CARDS] and pN sm [CARDS]."
    )


@lru_cache
def _player(word: str, players: int) -> int:
    if not _PLAYER.fullmatch(word) or not 1 <= int(word[1:]) <= players:
        raise _malformed(f"The players are p1 to p{players}.")
    return int(word[1:]) - 1


def _cards(words: list[str]) -> tuple[Card, ...]:
    return tuple(parse_cards("".join(words)))
