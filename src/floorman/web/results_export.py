"""Results as text to paste into a chat, and as spreadsheets."""

from sqlalchemy import Connection

from floorman.money.amounts import format_amount
from floorman.office.members import every_name
from floorman.office.results import Results
from floorman.rules.wording import Translator
from floorman.views.standings import Standing
from floorman.web.sheets import Cell, csv_bytes, figure


def as_text(results: Results, link: str, _: Translator) -> str:
    def money(amount: int) -> str:
        return format_amount(amount, *results.group.unit)

    state = _("results, so far (provisional)") if results.provisional else _("results, final")
    lines = [f"{results.group.name}: {state}", ""]
    for line in results.lines:
        won = f"{'+' if line.result > 0 else ''}{money(line.result)}"
        sums = [
            _("in {amount}", amount=money(line.bought)),
            _("out {amount}", amount=money(line.cashed)),
        ]
        if results.provisional:
            sums.append(_("on the table {amount}", amount=money(line.on_table)))
        lines.append(f"{line.player.name}: {won} ({', '.join(sums)})")
    debts = [
        f"{_('{payer} pays {payee}', payer=d.payer.name, payee=d.payee.name)} {money(d.amount)}"
        for d in results.debts
    ]
    return "\n".join([*lines, "", *(debts or [_("Nobody owes anything.")]), "", link])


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
