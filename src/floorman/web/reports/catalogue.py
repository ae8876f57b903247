"""Every report: its figures, its chart and its rows."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from floorman.money.transfers import FEES, OVERLAY, RAKE
from floorman.office.periods import Period
from floorman.office.reports import debts, takings
from floorman.office.reports.debts import DEBTS, LIVE_PRIZES, Debts
from floorman.office.reports.trial_balance import balances, trial_balance
from floorman.web.reports import charts
from floorman.web.reports.grid import Column, Grid, Row, Window

_ACCOUNTS = {
    "outside": "Bank and safe",
    "till": "Tills",
    "member": "Members' balances",
    "withdrawal": "Withdrawals waiting",
    "ticket": "Tickets",
    "hold": "Buy-ins on their way",
    "table": "Tables",
    "transit": "Between games",
    "pool": "Prize pools and live chips",
    "rake": "Rake",
    "fees": "Fees",
    "overlay": "Overlays",
    "gifts": "Tickets given",
    "forfeits": "Confiscations",
    "redress": "Refunds paid by the house",
}


class Asked(NamedTuple):
    period: Period
    window: Window
    today: date
    live_prizes: Debts


class Report(NamedTuple):
    figures: dict[str, int]
    grid: Grid
    columns: charts.Columns | None = None
    bars: Sequence[charts.Bar] = ()
    faults: dict[str, int] | None = None
    """Of a check: what is out, and by how much."""


def _split(taken: takings.Takings) -> dict[str, int]:
    online, live = taken.online.total(), taken.live.total()
    return {"Total": online + live, "Online": online, "Live": live}


def _rake_by_day(connection: Connection, asked: Asked) -> Report:
    period = asked.period
    online, live = taken = takings.by_day(connection, RAKE, period)
    back = takings.paid_to_members(connection, "rakeback", period)
    rows = [
        Row((day, online[day], live[day], online[day] + live[day], back[day]))
        for day in reversed(period.days())
    ]
    columns = [Column("Day", "day"), Column("Online"), Column("Live"), Column("Rake")]
    return Report(
        _split(taken) | {"Rakeback paid": back.total()},
        Grid([*columns, Column("Rakeback paid", roomy=True)], asked.window.cut(rows)),
        charts.columns(period, {"Online": online, "Live": live}),
    )


def _rake_by_table(connection: Connection, asked: Asked) -> Report:
    found = takings.by_game(connection, RAKE, asked.period, *asked.window)
    names = [f"{t.name}, {'live tables' if t.live else f'table {t.table_no}'}" for t in found]
    rows = [
        Row((name, table.game, table.last_day, table.times, table.amount))
        for name, table in zip(names, found, strict=True)
    ]
    columns = [Column("Table", "text"), Column("Game number", "text", roomy=True)]
    columns += [Column("Last raked", "day", roomy=True), Column("Hands or drops", "count")]
    return Report(
        _split(takings.by_day(connection, RAKE, asked.period)),
        Grid([*columns, Column("Rake")], rows),
        bars=charts.bars([(name, t.amount) for name, t in zip(names, found, strict=True)]),
    )


def _rake_by_player(connection: Connection, asked: Asked) -> Report:
    found = takings.by_player(connection, asked.period, *asked.window)
    rows = [Row((p.name, p.member, p.hands, p.rake), f"/office/members/{p.member}") for p in found]
    columns = [Column("Member", "text"), Column("Number", "text", roomy=True)]
    return Report(
        _split(takings.by_day(connection, RAKE, asked.period)),
        Grid([*columns, Column("Raked hands", "count"), Column("Rake")], rows),
        bars=charts.bars([(player.name, player.rake) for player in found]),
    )


def _by_tournament(account: str, label: str, connection: Connection, asked: Asked) -> Report:
    taken = takings.by_day(connection, account, asked.period)
    rows = [
        Row(
            (each.name, "Live" if each.live else "Online", each.last_day, each.amount),
            f"/live/{each.game}/payouts" if each.live else f"/tournament/{each.game}",
        )
        for each in takings.by_game(connection, account, asked.period, *asked.window)
    ]
    columns = [Column("Tournament", "text"), Column("Played", "text", roomy=True)]
    return Report(
        _split(taken),
        Grid([*columns, Column("Booked", "day"), Column(label)], rows),
        charts.columns(asked.period, {"Online": taken.online, "Live": taken.live}),
    )


def _owed(connection: Connection, asked: Asked) -> Report:
    now = debts.at_present(connection, asked.live_prizes)
    days = debts.by_day(connection, asked.period)
    days = {day: now if day == asked.today else days[day] for day in days if day <= asked.today}
    rows = [
        Row((day, owed.total(), *(owed[label] for label in DEBTS)))
        for day, owed in reversed(days.items())
    ]
    series = {label: {day: owed[label] for day, owed in days.items()} for label in DEBTS}
    return Report(
        {"Owed now": now.total()} | {label: now[label] for label in DEBTS},
        Grid([Column("Day", "day"), Column("Total"), *map(Column, DEBTS)], asked.window.cut(rows)),
        charts.columns(Period(min(days), max(days)), series, standing=True) if days else None,
    )


def _trial_balance(connection: Connection, asked: Asked) -> Report:
    headings = trial_balance(connection, asked.period)
    found = {_ACCOUNTS.get(each.kind, each.kind.capitalize()): each for each in headings}
    named = {name: found[name] for name in (*_ACCOUNTS.values(), *found) if name in found}
    figures = {
        name: (h.opening, h.debit, h.credit, h.closing, h.by_transfers, h.held, h.off)
        for name, h in named.items()
    }
    sums = [sum(row[column] for row in figures.values()) for column in range(7)]
    rows = [Row((name, *row)) for name, row in figures.items()]
    labels = ["Opening", "Debits", "Credits", "Closing", "Now, by transfers", "Now held", "Out by"]
    faults = {name: each.off for name, each in named.items() if each.off}
    if not (faults or balances(headings)):
        faults = {"Debits against credits": sums[1] - sums[2]}
    return Report(
        {"Debits": sums[1], "Credits": sums[2], "All accounts together": sums[5]},
        Grid([Column("Accounts", "text"), *map(Column, labels)], [*rows, Row(("Total", *sums))]),
        bars=charts.bars(
            sorted(((n, h.closing) for n, h in named.items()), key=lambda b: -abs(b[1]))
        ),
        faults=faults,
    )


class Entry(NamedTuple):
    title: str
    make: Callable[[Connection, Asked], Report]
    chart: str
    note: str


REPORTS = {
    "rake-by-day": Entry(
        "Rake by day",
        _rake_by_day,
        "Rake",
        "Live rake counts on the day that its drop is recorded, and rakeback when it is paid.",
    ),
    "rake-by-table": Entry(
        "Rake by table",
        _rake_by_table,
        "Tables, from the top of this page",
        "A session of the cash floor has one line for all its tables.",
    ),
    "rake-by-player": Entry(
        "Rake by player",
        _rake_by_player,
        "Players, from the top of this page",
        "A hand's rake is shared among its players by what each put in the pot. "
        "A live table's drop is nobody's in particular.",
    ),
    "fees": Entry(
        "Fees",
        partial(_by_tournament, FEES, "Fees"),
        "Fees",
        "Fees count when they leave the pool: when a tournament ends or its books close.",
    ),
    "overlays": Entry(
        "Overlays",
        partial(_by_tournament, OVERLAY, "Overlay"),
        "Overlays",
        "What the house added to prize pools, for a guarantee or to cover an overpayment.",
    ),
    "owed": Entry(
        "What the house owes",
        _owed,
        "Owed at the end of each day",
        f"Pools include fees that have not been taken yet. “{LIVE_PRIZES}” is known for today "
        "alone: on earlier days those prizes are in the live pools.",
    ),
    "trial-balance": Entry(
        "Trial balance",
        _trial_balance,
        "Closing balances",
        "A credit reached these accounts and a debit left them. A balance below nothing is where "
        "the money came from.",
    ),
}
