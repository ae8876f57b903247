"""The reports' pages and downloads, and the list of overdue prizes."""

from fastapi import APIRouter
from starlette.responses import Response

from floorman.office import bookkeeper
from floorman.office.periods import Period
from floorman.office.reports import debts
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.store import day_books
from floorman.web import sheets
from floorman.web.forms import Form
from floorman.web.paging import Page, PageNumber
from floorman.web.reports.catalogue import REPORTS, Asked, Entry, Report
from floorman.web.reports.grid import PAGE_LENGTH, Window, download
from floorman.web.reports.period_form import days_up_to, read_period, shortcuts
from floorman.web.visit import Visit, Visiting, needs, redirect

router = APIRouter(prefix="/office", dependencies=[needs("cash", "manage")])

USUAL_DAYS = 30


@router.get("/reports")
async def first_report() -> Response:
    return redirect(f"/office/reports/{next(iter(REPORTS))}")


@router.get("/reports/{name}")
async def report_page(visit: Visiting, name: str, page: PageNumber = 1) -> Response:
    entry, form, period, report = _entry(name), Form(visit.request.query_params), None, None
    today = visit.office.today()
    with form.attempt():
        period = read_period(form, days_up_to(today, USUAL_DAYS))
        report = await _make(visit, entry, period, Window.of_page(page))
    return visit.page(
        "office/books/report.html",
        name=name,
        entry=entry,
        reports=REPORTS,
        form=form,
        period=period,
        shortcuts=shortcuts(today),
        report=report,
        page=page,
    )


@router.get("/reports/{name}/sheet")
async def report_sheet(visit: Visiting, name: str, kind: sheets.Format = "csv") -> Response:
    entry, room = _entry(name), visit.office.settings
    usual = days_up_to(visit.office.today(), USUAL_DAYS)
    period = read_period(Form(visit.request.query_params), usual)
    visit.site.download_rate.spend(visit.me.id)
    report = await _make(visit, entry, period, Window())
    if report is None:
        raise Refusal("unavailable", "The ledger is still being added up. Try again in a minute.")
    return await download(report.grid, room, f"{name}-{period.first}-to-{period.last}", kind)


@router.post("/reports/recount")
async def recount(visit: Visiting) -> Response:
    await visit.office.write(day_books.start_again)
    return redirect("/office/reports/trial-balance")


@router.get("/cashier/prizes")
async def unpaid_prizes(visit: Visiting, page: PageNumber = 1) -> Response:
    zone = visit.office.settings.time_zone
    prizes = debts.unpaid_prizes(visit.site.live_events.running(), zone, now_ms())
    overdue = [prize for prize in prizes if prize.missed]
    return visit.page(
        "office/books/prizes.html",
        prizes=Page(prizes, page, PAGE_LENGTH),
        overdue=overdue,
        unpaid=sum(prize.amount for prize in prizes),
        person=visit.office.directory.person,
    )


def _entry(name: str) -> Entry:
    if name not in REPORTS:
        raise Refusal("not_found", "There is no such report.")
    return REPORTS[name]


async def _make(visit: Visit, entry: Entry, period: Period, window: Window) -> Report | None:
    """None while the day books are far behind the ledger."""
    office = visit.office
    if not await bookkeeper.catch_up(office):
        return None
    today = office.today()
    asked = Asked(period, window, today, debts.live_prizes(visit.site.live_events.running()))
    return await office.read(entry.make, asked)
