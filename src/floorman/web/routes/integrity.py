"""The integrity desk's lists: cases, findings and the scan."""

from typing import Literal

from fastapi import APIRouter
from sqlalchemy import Connection
from starlette.responses import Response

from floorman.office import findings
from floorman.office.cases import exhibits, files, leads
from floorman.runtime.live import now_ms
from floorman.web.forms import Form, Posted
from floorman.web.member_field import person_named
from floorman.web.paging import PageNumber
from floorman.web.visit import Id, Visit, Visiting, needs, redirect

DESK = "/office/integrity"

router = APIRouter(prefix=DESK, dependencies=[needs("investigate", "moderate")])
_INVESTIGATORS = [needs("investigate")]

Shelf = Literal["waiting", "past"]


def case_path(case: int) -> str:
    return f"{DESK}/cases/{case}"


@router.get("")
async def cases(visit: Visiting, show: Shelf = "waiting", page: PageNumber = 1) -> Response:
    return await _cases_page(visit, Form(), show, page)


@router.post("/open", dependencies=_INVESTIGATORS)
async def open_case(visit: Visiting, form: Posted) -> Response:
    office, me, now = visit.office, visit.me.id, now_ms()

    def against(connection: Connection, suspect: int) -> int:
        case = files.open_case(connection, "cheating", f"of {suspect}", me, now)
        files.add_suspect(connection, case.id, me, suspect, now)
        return case.id

    def over(connection: Connection, hand: exhibits.Exhibit) -> int:
        case = files.open_case(connection, "fault", f"in {hand.address}", me, now)
        exhibits.add(connection, case.id, me, [hand], now)
        return case.id

    with form.attempt():
        if form.choice("kind", ("cheating", "fault")) == "cheating":
            with form.blaming("suspect"):
                suspect = await person_named(visit, form["suspect"])
                return redirect(case_path(await office.write(against, suspect.id)))
        with form.blaming("hand"):
            [hand] = await office.read(exhibits.prepare, [exhibits.place_in(form["hand"])])
            return redirect(case_path(await office.write(over, hand)))
    return await _cases_page(visit, form, "waiting", 1)


async def _cases_page(visit: Visit, form: Form, show: Shelf, page: int) -> Response:
    found = await visit.office.read(files.listed, visit.me, closed=show == "past", page=page)
    return await _list_page(visit, "cases", found, show, page, form=form)


@router.get("/findings", dependencies=_INVESTIGATORS)
async def list_findings(visit: Visiting, show: Shelf = "waiting", page: PageNumber = 1) -> Response:
    return await _findings_page(visit, Form(), show, page)


@router.post("/findings/scan", dependencies=_INVESTIGATORS)
async def scan_now(visit: Visiting) -> Response:
    visit.site.scanner.start()
    return redirect(f"{DESK}/findings")


@router.post("/findings/{finding}/dismiss", dependencies=_INVESTIGATORS)
async def dismiss_finding(visit: Visiting, finding: Id, form: Posted) -> Response:
    with form.attempt():
        reason = form.line(f"reason_{finding}", "A reason", files.MAX_TEXT_LENGTH)
        await visit.office.write(leads.dismiss, visit.me, finding, reason, now_ms())
        return redirect(f"{DESK}/findings")
    return await _findings_page(visit, form, "waiting", 1)


@router.post("/findings/{finding}/open", dependencies=_INVESTIGATORS)
async def open_case_from_finding(visit: Visiting, finding: Id) -> Response:
    hands = await visit.office.read(leads.hands_behind, visit.me, finding)
    case = await visit.office.write(leads.open_case, visit.me, finding, hands, now_ms())
    return redirect(case_path(case))


async def _findings_page(visit: Visit, form: Form, show: Shelf, page: int) -> Response:
    office, scanner = visit.office, visit.site.scanner
    # Read first, so that a scan which ends meanwhile is not shown as over without its findings.
    percent = scanner.percent if scanner.running else None
    found = await office.read(leads.leads, visit.me, waiting=show == "waiting", page=page)
    last = await office.read(findings.last_scan)
    return await _list_page(
        visit, "findings", found, show, page, form=form, percent=percent, last_scan=last
    )


async def _list_page(
    visit: Visit,
    name: str,
    rows: list[files.Case] | list[leads.Lead],
    show: Shelf,
    page: int,
    **context: object,
) -> Response:
    office = visit.office
    return visit.page(
        f"office/integrity/{name}.html",
        rows=rows[: files.PAGE_LENGTH],
        more=len(rows) > files.PAGE_LENGTH,
        show=show,
        page=page,
        open_cases=await office.read(files.count_open, visit.me),
        waiting_findings=await office.read(leads.count_waiting, visit.me),
        person=office.directory.person,
        name_of=lambda member: visit.office.directory.person(member).name,
        **context,
    )
