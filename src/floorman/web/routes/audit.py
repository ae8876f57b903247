"""The office's page for running the audit, and reading its verdict and fingerprint."""

from fastapi import APIRouter
from starlette.responses import Response

from floorman.office.audits import ask_for_audit
from floorman.web.forms import Form, Posted
from floorman.web.visit import Visiting, needs, redirect

PAGE = "/office/audit"

router = APIRouter(prefix=PAGE, dependencies=[needs("manage")])


@router.get("")
async def audit_page(visit: Visiting) -> Response:
    return visit.page("office/audit.html", form=Form())


@router.post("")
async def run_audit(visit: Visiting, form: Posted) -> Response:
    with form.attempt(), form.blaming("since", "malformed"):
        await ask_for_audit(visit.office, form["since"])
        return redirect(PAGE)
    return visit.page("office/audit.html", form=form)
