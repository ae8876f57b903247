"""What people type into one field. Where a text has several readers, each is given it."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial

from floorman.cards.deck import parse_cards
from floorman.money.amounts import format_amount, parse_amount
from floorman.office import colours, exports, periods, recurrence
from floorman.office.chat import clean_chat
from floorman.office.member_lists.dates import read_born
from floorman.office.names import clean_name, name_key
from floorman.office.register import details, words
from floorman.office.webhooks.addresses import destination
from floorman.refusal import Refusal
from floorman.rulings.typed import parse_blinds, parse_chips
from floorman.rulings.words import declaration
from floorman.tournament import points
from floorman.tournament.level_text import levels_text, parse_levels
from floorman.tournament.templates import TEMPLATES
from floorman.venue.schedule_text import parse_schedule
from floorman.web.floor_form import read_bands
from floorman.web.plan_form import read_shares
from fuzz.target import of_text


def _each(*readers: Callable[[str], object]) -> Callable[[str], None]:
    def read(text: str) -> None:
        refusals = []
        for reader in readers:
            try:
                reader(text)
            except Refusal as refusal:
                refusals.append(refusal)
        if len(refusals) == len(readers):
            raise refusals[0]

    return read


def _amount(text: str, decimals: int) -> None:
    amount = parse_amount(text, decimals)
    with suppress(Refusal):  # As the room shows it, 1,000 may be ambiguous, but never another sum.
        assert parse_amount(format_amount(amount, decimals), decimals) == amount


def _formula(text: str) -> None:
    formula = points.parse_formula(text)
    for value in 0, 1, 7, 10**13:
        assert abs(formula.points(**dict.fromkeys(points.NAMES, value))) <= points.MAX_NUMBER


def _levels(text: str) -> None:
    levels = parse_levels(text)
    assert parse_levels(levels_text(levels)) == levels


TARGETS = {
    "amount": of_text(
        _each(
            *(partial(_amount, decimals=decimals) for decimals in (0, 2, 3)),
            partial(read_bands, decimals=2),
            parse_blinds,
            parse_chips,
            read_shares,
        ),
        lambda: ("$1,000.50", "1.5k", "1 000", "25/50", "16x100 1k", "50, 30, 20", "1 90\n2-3 5"),
    ),
    "formula": of_text(
        _formula, lambda: ("round(sqrt(entries) ^ 2 / max(place, 1), 2)", *points.FORMULAS.values())
    ),
    "date": of_text(
        _each(
            partial(read_born, order=None, today=date(2027, 1, 31)),
            partial(read_born, order="month-first", today=date(2027, 1, 31)),
            partial(recurrence.moment_of, zone_name="Pacific/Kiritimati"),
            lambda text: exports.days(text, text, "America/Adak"),
            periods.read_day,
            recurrence.zone_named,
        ),
        lambda: ("31/01/90", "3 Feb 1971", "29221", "2027-03-28T02:30", "2027-01-31", "Asia/Tokyo"),
    ),
    "spoken": of_text(
        declaration,
        lambda: ("raise to two and a half thousand", "I call", "all in", "bet 1.5k", "pot", "five"),
    ),
    "levels": of_text(
        _each(_levels, parse_schedule),
        lambda: (
            *(levels_text(plan.levels[:4]) for plan in TEMPLATES.values()),
            'Level,SB,BB,Ante,Minutes\n1,25,50,0,20\nBreak,,,,10\n2,"1,000",2k,2k,1:00',
            "25/50 0 20\nbreak 15 colour up 25\n50/100",
        ),
    ),
    "words": of_text(
        _each(
            lambda text: name_key(clean_name(text)),
            lambda text: words.person_key(details.clean_full_name(text)),
            lambda text: words.phone_key(details.clean_phone(text)),
            details.clean_email,
            clean_chat,
            parse_cards,
            colours.accent_from,
            partial(destination, own_network=False),
        ),
        lambda: (
            "Zoë 李",
            "+44 20 7946",
            "a@example.org",
            "As Td",
            "#d4a017",
            "https://a.example:8/b",
        ),
    ),
}
