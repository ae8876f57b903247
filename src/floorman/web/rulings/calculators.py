"""The showdown and the chip race, read from a form with a row for each seat."""

import secrets
from collections.abc import Iterable

from floorman.cards.deck import Card, card_text, parse_cards
from floorman.hand.variants import VARIANTS
from floorman.refusal import Refusal, naming
from floorman.rules.settings import HouseRules
from floorman.rules.wording import counted
from floorman.rulings.chip_race import Racer, chips_at_stake, deal_race, race
from floorman.rulings.ruling import ruled
from floorman.rulings.showdown import Contender, settle
from floorman.rulings.typed import MAX_CHIPS
from floorman.web.forms import Form
from floorman.web.rulings.questions import Answer

SEATS = range(1, 11)


def showdown_answer(form: Form, _rules: HouseRules) -> Answer:
    form["variant"] = form["variant"] or "holdem"
    variant = VARIANTS[form.choice("variant", VARIANTS)]
    with naming("The button"):
        button = form.whole("button", SEATS[0], SEATS[-1], if_empty=SEATS[-1])
    players = []
    for seat in (*SEATS[button:], *SEATS[:button]):
        if form[f"put_in{seat}"].strip() or form[f"cards{seat}"].strip():
            with naming(f"Seat {seat}"):
                put_in, cards = form.amount(f"put_in{seat}", 0), _cards(form, f"cards{seat}")
            players.append(Contender(seat, put_in, bool(form[f"folded{seat}"]), cards))
    with naming("The board"):
        board = _cards(form, "board")
    with naming("Dead chips"):
        dead = form.amount("dead", 0, if_empty=0)
    with naming("The smallest chip"):
        unit = form.amount("unit", 0, if_empty=1)
    result = settle(variant, players, board, dead=dead, smallest_chip=unit)
    if all(pot.shares for pot in result.pots):
        takings = sorted(result.takings.items(), key=lambda taking: -taking[1])
        verdict = ", ".join(f"seat {seat} takes {amount:,}" for seat, amount in takings)
        odd = "HND-8" if variant.up_cards or len(variant.halves) > 1 else "HND-7"
        why = "Each pot is awarded by itself, and odd chips go by the rule."
        ruling = ruled(verdict.capitalize() or "Nothing is in the pot", why, "HND-11", odd)
    else:
        main, *sides = (f"{pot.amount:,}" for pot in result.pots)
        verdict = ", ".join((f"Main pot {main}", *(f"side pot {side}" for side in sides)))
        ruling = ruled(verdict, "Tap in the cards to see who wins.", "HND-11")
    facts = [f"{variant.name}, button {button}, smallest chip {unit:,}, {dead:,} already in"]
    facts += [f"board {_text(board)}"] * bool(board)
    for each in players:
        holding = "folded" if each.folded else _text(each.cards)
        facts.append(f"seat {each.seat}: {each.put_in:,} {holding}".strip())
    return Answer(ruling, "; ".join(facts), result)


def race_answer(form: Form, rules: HouseRules) -> Answer:
    old, new, racers = _racers(form)
    at_stake = chips_at_stake(rules.floor, old, new, racers)
    facts = f"Chips of {old:,} for {new:,}; " + "; ".join(
        f"seat {each.seat}: {each.chips} {_text(each.cards)}".strip() for each in racers
    )
    due = {each.seat: odd for each in racers if (odd := each.chips % (new // old))}
    if any(each.seat in due and not each.cards for each in racers):
        cards = ", ".join(f"{odd} to seat {seat}" for seat, odd in due.items())
        then = "Tap in each player's highest card, or let the room deal."
        why = f"Deal from the dealer's left: {cards}. {then}"
        return Answer(ruled(f"Race for {counted(at_stake, 'chip')}", why, "TRN-26"), facts)
    result = race(rules.floor, old, new, racers)
    given = [f"seat {each.seat} gets {each.receives}" for each in result.seats if each.receives]
    verdict = ", ".join(given).capitalize() or "Nobody gets a chip"
    change = f"go {'up' if result.change > 0 else 'down'} by {abs(result.change):,}"
    why = f"Each is worth {new:,}. The chips in play {change if result.change else 'are the same'}."
    return Answer(ruled(verdict, why, "TRN-26"), facts, result)


def cards_for_race(form: Form) -> dict[str, str]:
    """The form's card fields, dealt by the room."""
    old, new, racers = _racers(form)
    dealt = deal_race(old, new, racers, secrets.SystemRandom())
    return {f"cards{racer.seat}": _text(racer.cards) for racer in dealt}


def _racers(form: Form) -> tuple[int, int, list[Racer]]:
    with naming("The chip that leaves"):
        old = form.amount("old", 0)
    with naming("The smallest that stays"):
        new = form.amount("new", 0)
    racers = []
    for seat in SEATS:
        with naming(f"Seat {seat}"):
            if chips := form.whole(f"chips{seat}", 0, MAX_CHIPS, if_empty=0):
                cards = _cards(form, f"cards{seat}")
                racers.append(Racer(seat, chips, not form[f"last{seat}"], cards))
    if not racers:
        raise Refusal("malformed", "Give each seat's number of the chips that leave.")
    return old, new, racers


def _cards(form: Form, name: str) -> tuple[Card, ...]:
    return tuple(parse_cards(form[name].replace("10", "T")))


def _text(cards: Iterable[Card]) -> str:
    return " ".join(map(card_text, cards))
