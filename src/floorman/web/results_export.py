"""Results as text to paste into a chat, and as spreadsheets."""

import csv
import io
import re

from sqlalchemy import Connection

from floorman.money.amounts import decimal_text, format_amount
from floorman.office.members import every_name
from floorman.office.results import Results
from floorman.views.standings import Standing


def as_text(results: Results, link: str) -> str:
    def money(amount: int) -> str:
        return format_amount(amount, *results.group.unit)

    state = "so far (provisional)" if results.provisional else "final"
    lines = [f"{results.group.name}: results, {state}", ""]
    for line in results.lines:
        won = f"{'+' if line.result > 0 else ''}{money(line.result)}"
        held = f", on the table {money(line.on_table)}" if results.provisional else ""
        lines.append(
            f"{line.player.name}: {won} (in {money(line.bought)}, out {money(line.cashed)}{held})"
        )
    debts = [f"{d.payer.name} pays {d.payee.name} {money(d.amount)}" for d in results.debts]
    return "\n".join([*lines, "", *(debts or ["Nobody owes anything."]), "", link])


def as_csv(results: Results) -> bytes:
    """With a byte order mark, without which Excel misreads accented names."""

    def figures(*amounts: int) -> list[str]:
        return [decimal_text(amount, results.group.decimals) for amount in amounts]

    sheet = io.StringIO()
    rows = csv.writer(sheet)
    result = "Provisional result" if results.provisional else "Result"
    rows.writerow(["Player", "Buy-ins", "Cash-out", "On the table", result])
    for line in results.lines:
        amounts = figures(line.bought, line.cashed, line.on_table, line.result)
        rows.writerow([_cell(line.player.name), *amounts])
    rows.writerows([[], ["Payer", "Payee", "Amount"]])
    for debt in results.debts:
        rows.writerow([_cell(debt.payer.name), _cell(debt.payee.name), *figures(debt.amount)])
    return sheet.getvalue().encode("utf-8-sig")


def standings_csv(connection: Connection, standings: list[Standing], decimals: int) -> bytes:
    names, sheet = every_name(connection), io.StringIO()
    rows = csv.writer(sheet)
    rows.writerow(["Place", "Player", "Entries", "Prize", "Bounties", "Knock-outs"])
    for row in standings:
        won = (decimal_text(amount, decimals) for amount in (row.prize, row.bounties))
        rows.writerow([row.rank or "", _cell(names[row.member]), row.entries, *won, row.knockouts])
    return sheet.getvalue().encode("utf-8-sig")


def _cell(name: str) -> str:
    """Never a formula or a number, even where a semicolon is taken to start a new cell."""
    name = re.sub(r";(?=[\s\"]*[-=+@])", ";'", name)
    return name if name[0].isalpha() else f"'{name}"
