"""`floorman ruling`: what a live player's words and chips amount to."""

import json
import textwrap
from collections.abc import Callable
from typing import Annotated, TypeVar

import typer

from floorman.cli.options import JsonOption, RulesOption, read_rules
from floorman.money.amounts import parse_amount
from floorman.refusal import naming

T = TypeVar("T")


def ruling(
    blinds: Annotated[str, typer.Option(metavar="SB/BB", help="Such as 200/400.")],
    bet: Annotated[str, typer.Option(metavar="N", help="The total faced.")] = "0",
    already_in: Annotated[
        str, typer.Option(metavar="N", help="The player's blind, or earlier bet in this round.")
    ] = "0",
    last_raise: Annotated[
        str, typer.Option(metavar="N", help="By how much the last full raise went up, if any.")
    ] = "0",
    chips: Annotated[
        str, typer.Option(metavar="A,B,…", help="Each chip put in. 16x100 is sixteen of 100.")
    ] = "",
    said: Annotated[str, typer.Option(metavar="WORDS", help="What was said first.")] = "",
    then: Annotated[str, typer.Option(metavar="A,B,…", help="The chips of a second motion.")] = "",
    preflop: Annotated[
        bool, typer.Option("--preflop", help="The big blind is the opening bet.")
    ] = False,
    heads_up: Annotated[bool, typer.Option("--heads-up", help="Two are in the hand.")] = False,
    stack: Annotated[str, typer.Option(metavar="N", help="The player's whole stack.")] = "0",
    pot: Annotated[str, typer.Option(metavar="N", help="Settles a figure like “five”.")] = "0",
    rules: RulesOption = "standard",
    as_json: JsonOption = False,
) -> None:
    """Rule on what a live player's words and chips amount to."""
    from floorman.rules.floor_wording import floor_clauses
    from floorman.rulings.typed import parse_blinds, parse_chips
    from floorman.rulings.wager import Spot, rule_wager

    house = read_rules(rules)
    spot = Spot(
        big_blind=_read("--blinds", parse_blinds, blinds)[1],
        bet=_read("--bet", _chip_amount, bet),
        already_in=_read("--already-in", _chip_amount, already_in),
        last_raise=_read("--last-raise", _chip_amount, last_raise),
        preflop=preflop,
        heads_up=heads_up,
        stack=_read("--stack", _chip_amount, stack),
        pot=_read("--pot", _chip_amount, pot),
    )
    motions = _read("--chips", parse_chips, chips), _read("--then", parse_chips, then)
    wager = rule_wager(house.floor, spot, said, *motions)
    found = wager.ruling
    if as_json:
        facts = {"action": wager.action, "to": wager.to, "clauses": found.clauses}
        print(json.dumps(facts | {"verdict": found.verdict, "why": found.why}))
        return
    print(f"{found.verdict} ({', '.join(found.clauses)})\n{textwrap.fill(found.why, 80)}")
    for clause, text in floor_clauses(house).items():
        if clause in found.clauses:
            print("\n" + textwrap.fill(f"{clause:<8}{text}", 80, subsequent_indent=" " * 8))


def _chip_amount(text: str) -> int:
    return parse_amount(text, 0)


def _read(flag: str, parse: Callable[[str], T], text: str) -> T:
    with naming(flag):
        return parse(text)
