"""The office's front page: today's figures, and what waits for someone."""

from datetime import date
from typing import NamedTuple

from fastapi import APIRouter
from sqlalchemy import Connection
from starlette.responses import Response

from floorman.money.transfers import FEES, OVERLAY, RAKE
from floorman.office import backups, bookkeeper, cashier_requests, first_steps
from floorman.office.cases import files, leads
from floorman.office.membership import data_requests, joining
from floorman.office.open_games import every_game
from floorman.office.periods import Period
from floorman.office.reports import debts, takings
from floorman.office.reports.trial_balance import balances, trial_balance
from floorman.office.roles import Power
from floorman.runtime.live import now_ms
from floorman.store.leases import running_nodes
from floorman.web.reports import charts
from floorman.web.reports.period_form import days_up_to
from floorman.web.routes.floor import (
    frozen_tables,
    frozen_tournaments,
    paused_tournaments,
    waiting_on_the_floor,
)
from floorman.web.visit import Visit, Visiting, needs, redirect

router = APIRouter(prefix="/office", dependencies=[needs("manage")])

CHARTED_DAYS = 14


class Waiting(NamedTuple):
    what: str
    number: int
    path: str
    power: Power
    """Who deals with it. Others see the number without the link."""


class Day(NamedTuple):
    figures: list[tuple[str, int, str]]
    """Each with the name of its report, if it has one."""
    chart: charts.Columns | None
    balanced: bool


@router.get("/today")
async def today_page(visit: Visiting) -> Response:
    office, day = visit.office, None
    today = office.today()
    if await bookkeeper.catch_up(office):
        day = await office.read(_day, today, debts.live_prizes(visit.site.live_events.running()))
    tables = [t for game in every_game(office.live.room) for t in game.tables.values()]
    seated = [count for table in tables if (count := len(table.taken()))]
    return visit.page(
        "office/books/today.html",
        today=today,
        day=day,
        seated=seated,
        backup_warning=backups.warning(office.settings, now_ms()),
        is_full=visit.site.gate.is_full,
        nodes=await office.read(running_nodes) if office.live.is_shared else [],
        steps=await _first_steps(visit),
        live_events=len(visit.site.live_events.running()),
        waiting=[each for each in await _waiting(visit) if each.number],
    )


@router.post("/today/first-steps", dependencies=[needs("own")])
async def put_away_first_steps(visit: Visiting) -> Response:
    await visit.office.change_settings(first_steps_shown=False)
    return redirect("/office/today")


async def _first_steps(visit: Visit) -> list[first_steps.Step]:
    room = visit.office.settings
    if not (room.first_steps_shown and visit.me.may("own")):
        return []
    scheduled = bool(visit.site.orders.in_force)
    return await visit.office.read(first_steps.steps, room, has_schedule=scheduled)


async def _waiting(visit: Visit) -> list[Waiting]:
    office, room = visit.office, visit.office.live.room
    prizes = debts.unpaid_prizes(
        visit.site.live_events.running(), office.settings.time_zone, now_ms()
    )
    overdue, frozen = sum(bool(p.missed) for p in prizes), len(frozen_tables(every_game(room)))
    stopped = len(frozen_tournaments(room.tournaments))
    paused = len(paused_tournaments(room.tournaments))
    at_tables = len(waiting_on_the_floor(room.games))
    at_the_desk = await office.read(cashier_requests.count_waiting)
    open_cases = await office.read(files.count_open, visit.me)
    findings = await office.read(leads.count_waiting, visit.me)
    applicants = await office.read(joining.count_waiting)
    about_data = await office.read(data_requests.count_waiting)
    return [
        Waiting("Frozen tables", frozen, "/office/requests", "floor"),
        Waiting("Frozen tournaments", stopped, "/office/requests", "floor"),
        Waiting("Paused tournaments", paused, "/office/requests", "floor"),
        Waiting("Prizes overdue", overdue, "/office/cashier/prizes", "manage"),
        Waiting("Requests to the cashier", at_the_desk, "/office/cashier/requests", "cash"),
        Waiting("Requests to the floor", at_tables, "/office/requests", "floor"),
        Waiting("Applications to join", applicants, "/office/members/joining", "manage"),
        Waiting("Requests about personal data", about_data, "/office/members/requests", "manage"),
        Waiting("Open cases", open_cases, "/office/integrity", "investigate"),
        Waiting("Findings", findings, "/office/integrity/findings", "investigate"),
    ]


def _day(connection: Connection, today: date, live_prizes: debts.Debts) -> Day:
    lately, now = days_up_to(today, CHARTED_DAYS), Period(today, today)
    taken = {}
    for account in RAKE, FEES, OVERLAY:
        taken[account], live = takings.by_day(connection, account, lately)
        taken[account].update(live)

    def to_members(reason: str) -> int:
        return takings.paid_to_members(connection, reason, now).total()

    figures = [
        ("Rake", taken[RAKE][today], "rake-by-table"),
        ("Fees", taken[FEES][today], "fees"),
        ("Overlays", taken[OVERLAY][today], "overlays"),
        ("Deposits", to_members("deposit"), ""),
        ("Withdrawals", -to_members("withdrawal"), ""),
        ("The house owes", debts.at_present(connection, live_prizes).total(), "owed"),
    ]
    chart = charts.columns(lately, {"Rake": taken[RAKE], "Fees": taken[FEES]})
    return Day(figures, chart, balances(trial_balance(connection, now)))
