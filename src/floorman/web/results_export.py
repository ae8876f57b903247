"""Results as text to paste into a chat, and as spreadsheets."""

from sqlalchemy import Connection

from floorman.money.amounts import format_amount
from floorman.office.members import every_name
from floorman.office.results import Results
from floorman.views.standings import Standing
from floorman.web.sheets import Cell, csv_bytes, figure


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
    def figures(*amounts: int) -> list[Cell]:
        return [figure(amount, results.group.decimals) for amount in amounts]

    result = "Provisional result" if results.provisional else "Result"
    rows: list[list[Cell]] = [["Player", "Buy-ins", "Cash-out", "On the table", result]]
    for line in results.lines:
        amounts = figures(line.bought, line.cashed, line.on_table, line.result)
        rows.append([line.player.name, *amounts])
    rows += [[], ["Payer", "Payee", "Amount"]]
    rows += [[debt.payer.name, debt.payee.name, *figures(debt.amount)] for debt in results.debts]
    return csv_bytes(rows)


def standings_csv(connection: Connection, standings: list[Standing], decimals: int) -> bytes:
    names = every_name(connection)
    rows: list[list[Cell]] = [["Place", "Player", "Entries", "Prize", "Bounties", "Knock-outs"]]
    for row in standings:
        won = (figure(amount, decimals) for amount in (row.prize, row.bounties))
        rows.append([row.rank or None, names[row.member], row.entries, *won, row.knockouts])
    return csv_bytes(rows)
