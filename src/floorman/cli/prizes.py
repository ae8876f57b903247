"""`floorman payouts`, `deal` and `refund`: a tournament's money, worked out without a room."""

import json
import re
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from floorman.cli.options import JsonOption, RulesOption, read_rules
from floorman.money.amounts import decimal_text, parse_amount
from floorman.refusal import Refusal, naming

_DECIMALS = 2

Entries = Annotated[int, typer.Option(metavar="N", help="How many entries were paid for.")]
Stacks = Annotated[str, typer.Option(metavar="A,B,…", help="The chips of each player left.")]


def payouts(
    entries: Entries,
    pool: Annotated[str, typer.Option(metavar="X", help="The money to pay out.")],
    buy_in: Annotated[
        str, typer.Option(metavar="X", help="Without the fee. 0 takes the pool over the entries.")
    ] = "0",
    unit: Annotated[str, typer.Option(metavar="X", help="Pay in multiples of this.")] = "0.01",
    rules: RulesOption = "standard",
    as_json: JsonOption = False,
) -> None:
    """Print a prize table."""
    from floorman.tournament.prizes import bands, prize_table

    _check_entries(entries)
    total, price, step = _money("--pool", pool), _money("--buy-in", buy_in), _money("--unit", unit)
    if not step:
        raise Refusal("malformed", "--unit must be 0.01 or more.")
    if price > total:
        raise Refusal("malformed", f"--pool ({_shown(total)}) is less than one --buy-in.")
    house = read_rules(rules).tournament
    prizes = prize_table(entries, total, buy_in=price, unit=step, rules=house)
    if as_json:
        print(json.dumps({"prizes": _decimal_texts(prizes)}))
        return
    print(f"{entries:,} entries, {len(prizes):,} paid, from a pool of {_shown(total)}\n")
    _print_table(
        ("Place", "Prize", "Share"),
        *(
            (f"{first}-{last}" if last > first else f"{first}", _shown(each), f"{each / total:.2%}")
            for first, last, each in bands(prizes)
        ),
    )


def deal(
    method: Annotated[str, typer.Argument(metavar="icm|chips", help="How to share.")],
    stacks: Stacks,
    prizes: Annotated[str, typer.Option(metavar="X,Y,…", help="The prizes, from first place.")],
    as_json: JsonOption = False,
) -> None:
    """Share the prizes among the players left, by ICM or by chips."""
    from floorman.tournament.deals import ICM_EXACT_UP_TO, chip_shares, icm_shares

    chips, table = _amounts("--stacks", stacks, 0), _amounts("--prizes", prizes, _DECIMALS)
    if method.lower() == "icm":
        shares, exact = icm_shares(chips, table)
    elif method.lower() == "chips":
        shares, exact = chip_shares(chips, table), True
    else:
        raise Refusal("malformed", f"A deal is by icm or by chips, not by “{method[:30]}”.")
    if as_json:
        print(json.dumps({"shares": _decimal_texts(shares), "exact": exact}))
        return
    _print_players("Share", chips, shares)
    if len(table) > len(chips):
        print(f"\nThe prizes below place {len(chips):,} are taken as already won.")
    if not exact:
        print(f"\nThis is an estimate: ICM is exact for up to {ICM_EXACT_UP_TO} players.")


def refund(
    option: Annotated[
        int,
        typer.Option(
            metavar="1|2|3",
            help="1: entries back. 2: half the pool equally and half by chips. "
            "3: the next prize each, then as 2.",
        ),
    ],
    buy_in: Annotated[str, typer.Option(metavar="X", help="What an entry put into the pool.")],
    entries: Entries,
    stacks: Stacks,
    fee: Annotated[str, typer.Option(metavar="X", help="What an entry paid the house.")] = "0",
    prizes: Annotated[
        str | None, typer.Option(metavar="X,Y,…", help="The whole table, from first place.")
    ] = None,
    rules: RulesOption = "standard",
    as_json: JsonOption = False,
) -> None:
    """Work out the refunds for a tournament that cannot be finished."""
    from floorman.tournament.refunds import OPTIONS, Unfinished

    if (chosen := OPTIONS.get(str(option))) is None:
        raise Refusal("malformed", f"--option must be 1, 2 or 3, not {option}.")
    if option == 3 and prizes is None:
        raise Refusal("malformed", "Option 3 pays each player the next prize, so give --prizes.")
    _check_entries(entries)
    house = read_rules(rules).tournament
    chips = _amounts("--stacks", stacks, 0)
    event = Unfinished(entries, _money("--buy-in", buy_in), _money("--fee", fee), chips)
    with naming("--stacks"):
        event.check_stacks()
    if prizes is not None:
        table = _amounts("--prizes", prizes, _DECIMALS)
        with naming("--prizes"):
            event = event.with_prizes(table, _DECIMALS)
    if (added := sum(event.prizes) - event.pool) > 0:
        print(
            f"floorman: the prizes are {_shown(added)} above the {_shown(event.pool)} "
            "collected. That is taken as a guarantee, which a refund does not pay.",
            file=sys.stderr,
        )
    remaining, eliminated = event.to_those_left(chosen), event.to_each_out(chosen, house)
    if as_json:
        each_out = decimal_text(eliminated, _DECIMALS)
        print(json.dumps({"remaining": _decimal_texts(remaining), "eliminated": each_out}))
        return
    _print_players("Refund", chips, remaining)
    if out := entries - len(chips):
        print(f"\nKnocked out: {out:,}. Each gets {_shown(eliminated)} beyond any prize.")


def _check_entries(entries: int) -> None:
    from floorman.tournament.plan import MAX_PLAYERS

    if not 2 <= entries <= MAX_PLAYERS:
        raise Refusal("malformed", f"--entries must be from 2 to {MAX_PLAYERS:,}.")


def _money(flag: str, text: str, decimals: int = _DECIMALS) -> int:
    with naming(flag):
        return parse_amount(text, decimals)


def _amounts(flag: str, text: str, decimals: int) -> list[int]:
    if re.search(r"\d,0\d", text):
        raise Refusal(
            "malformed", f"{flag}: commas divide the list, so write 5000 rather than 5,000."
        )
    items = text.strip().removesuffix(",").split(",")
    return [_money(f"{flag}, item {at}", item, decimals) for at, item in enumerate(items, 1)]


def _decimal_texts(amounts: Sequence[int]) -> list[str]:
    return [decimal_text(amount, _DECIMALS) for amount in amounts]


def _shown(amount: int) -> str:
    whole, fraction = decimal_text(amount, _DECIMALS).split(".")
    return f"{int(whole):,}.{fraction}"


def _print_players(heading: str, stacks: Sequence[int], amounts: Sequence[int]) -> None:
    players = enumerate(zip(stacks, amounts, strict=True), 1)
    _print_table(
        ("Player", "Stack", heading),
        *((f"{number}", f"{stack:,}", _shown(amount)) for number, (stack, amount) in players),
        ("Total", f"{sum(stacks):,}", _shown(sum(amounts))),
    )


def _print_table(*rows: Sequence[str]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(cell.rjust(width) for cell, width in zip(row, widths, strict=True)))
