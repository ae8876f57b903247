"""The host's form, read into a home game's terms."""

import unicodedata
from functools import cache

from msgspec import structs

from floorman.games.terms import MAX_BLIND, Terms
from floorman.money.amounts import decimal_text
from floorman.money.transfers import tab_of
from floorman.office.groups import Group
from floorman.office.settings import RoomSettings
from floorman.rules.loading import amended, preset
from floorman.web.forms import Form
from floorman.web.game_form import game_fields, read_game

_SWITCHES = {
    "straddle": "cash",
    "buy_button": "cash",
    "run_twice": "cash",
    "chop": "cash",
    "rabbit_hunting": "hand",
}
# Each with its section of the house rules, its least and its most.
_NUMBERS = {
    "min_buy_in_bb": ("cash", 1, 100_000),
    "max_buy_in_bb": ("cash", 0, 100_000),
    "bomb_pot_every": ("cash", 0, 1000),
    "bomb_pot_ante_bb": ("cash", 1, 100),
    "turn_seconds": ("clock", 5, 600),
}
FOLDED_AWAY = (*_NUMBERS, "unit", "hands_per_game")

_WITHOUT_CENTS = ("¥", "₩", "₫")
# In minor units. Each is a multiple of the one before, as in a real set of chips.
_CHIPS = [chip * 100**power for power in range(4) for chip in (1, 5, 25)]


@cache
def _usual_terms() -> Terms:
    wide_and_welcoming = {"min_buy_in_bb": 20, "max_buy_in_bb": 200, "newcomer_posts": False}
    rules = amended(preset("home"), {"cash": wide_and_welcoming})
    return Terms(name="", small_blind=10, big_blind=20, seats=9, rules=rules, approve_buy_ins=True)


def offered_form(room: RoomSettings, last: Terms | None) -> Form:
    """The group's last terms, or else the usual ones."""
    decimals = _decimals_of(room.symbol, room)
    terms = last or structs.replace(_usual_terms(), symbol=room.symbol, decimals=decimals)
    sections = _SWITCHES | {name: section for name, (section, _, _) in _NUMBERS.items()}
    fields = {
        "name": terms.name,
        **game_fields(terms),
        "small_blind": decimal_text(terms.small_blind, terms.decimals).removesuffix(".00"),
        "big_blind": decimal_text(terms.big_blind, terms.decimals).removesuffix(".00"),
        "symbol": terms.symbol,
        "seats": terms.seats,
        "approve_buy_ins": terms.approve_buy_ins,
        "latecomers_free": not terms.rules.cash.newcomer_posts,
        "double_board": terms.rules.cash.bomb_pot_boards == 2,
        "carry_on": True,
    } | {name: getattr(getattr(terms.rules, part), name) for name, part in sections.items()}
    return Form({name: value for name, value in fields.items() if value is not False})


def read_terms(form: Form, room: RoomSettings, group: Group | None, host_name: str) -> Terms:
    """A new group's game is on no real tab until the group is founded."""
    name = form.line("name", "A name", 40, required=False)
    decimals, symbol = read_currency(form, room, group)
    small, big = form.amount("small_blind", decimals), form.amount("big_blind", decimals)
    form.require("small_blind", small > 0, "The small blind must be above nothing.")
    form.require("big_blind", big >= small, "The big blind cannot be less than the small blind.")
    most = decimal_text(MAX_BLIND, decimals)
    form.require("big_blind", big <= MAX_BLIND, f"A blind is at most {most}.")
    unit = form.amount("unit", decimals, if_empty=smallest_chip(small, big))
    divides = unit > 0 and small % unit == 0 and big % unit == 0
    form.require("unit", divides, "Both blinds must be multiples of the smallest chip.")
    return Terms(
        name=name or (group.name if group else f"{host_name}’s game"),
        **read_game(form),
        small_blind=small,
        big_blind=big,
        unit=unit,
        seats=form.whole("seats", 2, 9),
        rules=amended(_usual_terms().rules, _rule_changes(form)),
        book=tab_of(group.id if group else 0),
        decimals=decimals,
        symbol=symbol,
        approve_buy_ins=bool(form["approve_buy_ins"]),
    )


def read_currency(form: Form, room: RoomSettings, group: Group | None) -> tuple[int, str]:
    if group:
        return group.unit
    symbol = _symbol(form)
    return _decimals_of(symbol, room), symbol


def smallest_chip(small_blind: int, big_blind: int) -> int:
    """Round enough for tidy bets, and fine enough for the blinds to go down as well as up."""
    fitting = (
        chip
        for chip in _CHIPS
        if 5 * chip <= small_blind and small_blind % chip == 0 and big_blind % chip == 0
    )
    return max(fitting, default=1)


def _rule_changes(form: Form) -> dict[str, object]:
    numbers = {
        f"{section}.{name}": form.whole(name, least, most)
        for name, (section, least, most) in _NUMBERS.items()
    }
    least, most = numbers["cash.min_buy_in_bb"], numbers["cash.max_buy_in_bb"]
    reason = f"The most ({most}) cannot be below the least ({least}). For no maximum, give 0."
    form.require("max_buy_in_bb", not 0 < most < least, reason)
    switches = {f"{section}.{name}": bool(form[name]) for name, section in _SWITCHES.items()}
    return {
        **numbers,
        **switches,
        "cash.newcomer_posts": not form["latecomers_free"],
        "cash.bomb_pot_boards": 2 if form["double_board"] else 1,
    }


def _symbol(form: Form) -> str:
    symbol = form.line("symbol", "A currency sign", 4, required=False)
    fits = all(sign.isalpha() or unicodedata.category(sign) == "Sc" for sign in symbol)
    form.require("symbol", fits, "Give a sign or letters, such as € or kr, or leave it empty.")
    return symbol


def _decimals_of(symbol: str, room: RoomSettings) -> int:
    has_none = symbol in _WITHOUT_CENTS or (symbol == room.symbol and not room.decimals)
    return 0 if has_none else 2
