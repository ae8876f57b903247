"""The operator's forms for a stake, read into its terms or into changes to them."""

from msgspec import structs

from floorman.games.commands import Changes
from floorman.games.terms import MAX_BLIND, MAX_TABLES, Terms
from floorman.money.amounts import decimal_text
from floorman.money.transfers import MONEY, PLAY
from floorman.office.settings import RoomSettings
from floorman.office.stakes import USUAL_MAX_TABLES, check_playable, stake_name
from floorman.rules.loading import amended
from floorman.rules.settings import HouseRules
from floorman.web.forms import Form
from floorman.web.game_form import game_fields, read_game, read_seats
from floorman.web.rule_choices import chosen_rules, current_choice

SWITCHES = {
    "straddle": "Straddle",
    "buy_button": "Buy the button",
    "run_twice": "Run it twice",
    "chop": "Chop the blinds",
}
_MOST_BIG_BLINDS = 100_000


def blank_form(room: RoomSettings) -> Form:
    return Form(
        {
            "book": MONEY,
            "seats": 6,
            "max_tables": USUAL_MAX_TABLES,
            "preset": current_choice(room.rules),
        }
    )


def read_terms(form: Form, room: RoomSettings) -> Terms:
    book = form.choice("book", (MONEY, PLAY))
    decimals, symbol = room.unit_of(book)
    unit = form.amount("unit", decimals, if_empty=1)
    form.require("unit", unit > 0, "The smallest chip must be above nothing.")
    small, big, ante = _forced_bets(form, decimals, unit)
    rules = _with_buy_ins(form, chosen_rules(form, room.rules))
    game = read_game(form)
    terms = Terms(
        name=form.line("name", "A name", 40, required=False)
        or stake_name(small, big, decimals, symbol, game["variant"]),
        description=form.line("description", "A description", 200, required=False),
        **game,
        small_blind=small,
        big_blind=big,
        ante=ante,
        unit=unit,
        seats=read_seats(form, game["variant"]),
        max_tables=form.whole("max_tables", 1, MAX_TABLES),
        private=bool(form["private"]),
        rules=_with_rake(form, rules, decimals) if book == MONEY else rules,
        book=book,
        decimals=decimals,
        symbol=symbol,
    )
    with form.blaming("big_blind"):
        check_playable(terms)
    return terms


def filled_form(terms: Terms) -> Form:
    typed = _changeable(terms) | game_fields(terms)
    amounts = {
        # A fourth place keeps 1.250 from being read as 1250.
        name: decimal_text(getattr(terms, name), terms.decimals) + "0" * (terms.decimals == 3)
        for name in ("small_blind", "big_blind", "ante")
    }
    return Form({name: value for name, value in typed.items() if value is not False} | amounts)


def read_changes(form: Form, terms: Terms) -> Changes:
    """Only what differs, because each change is announced at the tables."""
    small, big, ante = _forced_bets(form, terms.decimals, terms.unit)
    cash = _with_buy_ins(form, terms.rules).cash
    wanted = Changes(
        **read_game(form),
        small_blind=small,
        big_blind=big,
        ante=ante,
        min_buy_in_bb=cash.min_buy_in_bb,
        max_buy_in_bb=cash.max_buy_in_bb,
        turn_seconds=form.whole("turn_seconds", 5, 600),
        max_tables=form.whole("max_tables", 1, MAX_TABLES),
    )
    wanted = structs.replace(wanted, **{name: bool(form[name]) for name in SWITCHES})
    with form.blaming("big_blind"):
        check_playable(terms.changed(wanted))
    same = [name for name, value in _changeable(terms).items() if getattr(wanted, name) == value]
    # A new game would otherwise take its usual limit.
    same = [name for name in same if name != "limit" or "variant" in same]
    return structs.replace(wanted, **dict.fromkeys(same))


def _changeable(terms: Terms) -> dict[str, object]:
    owners = [
        (terms, ("variant", "limit", "hands_per_game")),
        (terms, ("small_blind", "big_blind", "ante", "max_tables")),
        (terms.rules.cash, ("min_buy_in_bb", "max_buy_in_bb", *SWITCHES)),
        (terms.rules.clock, ("turn_seconds",)),
    ]
    return {name: getattr(owner, name) for owner, names in owners for name in names}


def _forced_bets(form: Form, decimals: int, unit: int) -> tuple[int, int, int]:
    small, big = form.amount("small_blind", decimals), form.amount("big_blind", decimals)
    ante = form.amount("ante", decimals, if_empty=0)
    form.require("small_blind", small > 0, "The small blind must be above nothing.")
    form.require("big_blind", big >= small, "The big blind cannot be less than the small blind.")
    chip, most = decimal_text(unit, decimals), decimal_text(MAX_BLIND, decimals)
    for name, bet in ("small_blind", small), ("big_blind", big), ("ante", ante):
        form.require(name, bet <= MAX_BLIND, f"This can be at most {most}.")
        form.require(
            name, bet % unit == 0, f"This must be a multiple of the smallest chip, {chip}."
        )
    return small, big, ante


def _with_buy_ins(form: Form, rules: HouseRules) -> HouseRules:
    limits = {
        f"cash.{name}": form.whole(name, least, _MOST_BIG_BLINDS)
        if form[name].strip()
        else getattr(rules.cash, name)
        for name, least in (("min_buy_in_bb", 1), ("max_buy_in_bb", 0))
    }
    least, most = limits.values()
    reason = f"The most ({most}) cannot be below the least ({least}). For no maximum, give 0."
    form.require("max_buy_in_bb", not 0 < most < least, reason)
    return amended(rules, limits)


def _with_rake(form: Form, rules: HouseRules, decimals: int) -> HouseRules:
    if form["rake_percent"].strip():
        form["rake_percent"] = form["rake_percent"].strip().removesuffix("%")
        hundredths = form.amount("rake_percent", 2)
        form.require("rake_percent", hundredths <= 100_00, "The rake is at most 100 percent.")
        rules = amended(rules, {"rake.percent": decimal_text(hundredths, 2)})
    if form["rake_cap"].strip():
        with form.blaming("rake_cap"):
            cap = decimal_text(form.amount("rake_cap", decimals), decimals)
            rules = amended(rules, {"rake.cap": cap})
    return rules
