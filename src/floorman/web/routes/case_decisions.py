"""Deciding a case: the verdict, a preview of its amounts, and the decision."""

from fastapi import APIRouter
from starlette.responses import Response

from floorman.money.transfers import Book
from floorman.office import cashier
from floorman.office.cases import decisions, exhibits, files, refunds, verdicts
from floorman.office.cases.decisions import Decision, Sums
from floorman.office.cases.files import Case
from floorman.office.cases.verdicts import Plan, Verdict
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.web import decision_form
from floorman.web.forms import Form, Posted
from floorman.web.routes.cases import clear_from_tables
from floorman.web.routes.integrity import DESK, case_path
from floorman.web.visit import Id, Visit, Visiting, needs, redirect

router = APIRouter(
    prefix=DESK + "/cases/{id}/decision", dependencies=[needs("investigate", "moderate")]
)


@router.get("")
async def verdict_page(visit: Visiting, id: Id) -> Response:
    case = await visit.office.read(files.case_for, visit.me, id)
    if case.closed_at is not None:
        return redirect(case_path(id))
    clause = await visit.office.read(verdicts.likely_clause, case)
    return _page(visit, "verdict", case, Form({"clause": clause}))


@router.post("")
async def decide_case(visit: Visiting, id: Id, form: Posted) -> Response:
    office = visit.office
    case = await office.read(files.case_for, visit.me, id)
    if case.closed_at is not None:
        if form["slip"] != case.slip:
            raise Refusal("stale", "This case has been decided.")
        return redirect(case_path(id))
    visit.as_staff = False  # A preview is no deed.
    if form["do"] != "back":
        with form.attempt():
            verdict = decision_form.verdict_in(form, case, visit.me)
            plan = await office.read(verdicts.plan, case, visit.me, verdict)
            return await _preview_or_decide(visit, case, form, verdict, plan)
    return _page(visit, "verdict", case, form)


async def _preview_or_decide(
    visit: Visit, case: Case, form: Form, verdict: Verdict, plan: Plan
) -> Response:
    office, room = visit.office, visit.office.settings
    sums: dict[Book, Sums] = {}
    changed = form["do"] != "preview" and form["basis"] != plan.basis
    step = "preview" if changed else form["do"]
    with form.attempt():
        if step == "preview":
            form["slip"], form["basis"] = cashier.new_slip_id(), plan.basis
            decision_form.propose_takings(form, plan, room)
        if step in ("preview", "share"):
            decision_form.propose_refunds(form, verdict, plan, room)
        sums = decision_form.sums_in(form, verdict, plan, room)
        if changed:
            raise Refusal("stale", "The case has changed, so the amounts are worked out afresh.")
        if step == "decide":
            await _decide(visit, case, Decision(form.slip(), verdict, plan, sums))
            return redirect(case_path(case.id))
    paid_for = await office.read(refunds.paid_for_before, case)
    hands = await office.read(exhibits.hands_of, case.id)
    earlier = sorted({paid_for[hand.place] for hand in hands if hand.place in paid_for})
    return _page(
        visit, "preview", case, form, verdict=verdict, plan=plan, sums=sums, earlier=earlier
    )


async def _decide(visit: Visit, case: Case, decision: Decision) -> None:
    office, me = visit.office, visit.me
    unsaid = await office.write(decisions.decide, me, case.id, decision, now_ms())
    visit.as_staff = True
    clear_from_tables(visit, case, unsaid)
    for removal in decision.plan.removals:
        if removal.running:
            await decisions.disqualify(office, me, case.id, removal)
    for member in decision.verdict.penalties:
        await visit.site.ushers.enforce(member)


def _page(visit: Visit, name: str, case: Case, form: Form, **context: object) -> Response:
    return visit.page(
        f"office/integrity/{name}.html",
        case=case,
        form=form,
        offered={p: verdicts.WORDS[p] for p in verdicts.penalties_open_to(visit.me, case)},
        clauses=[(id, f"{id}: {about}") for id, about in case.matter.clauses.items()],
        lasting=verdicts.LASTING,
        person=visit.office.directory.person,
        **context,
    )
