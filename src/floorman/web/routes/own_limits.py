"""A member's own limits and self-exclusion, and the sanctions on their account."""

from fastapi import APIRouter
from sqlalchemy import Connection
from starlette.responses import Response

from floorman.office import sanctions
from floorman.office.membership import deposit_limits
from floorman.office.membership.deposit_limits import DAYS, Period
from floorman.office.sessions import DAY_MS
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.web.forms import Form, Posted, typed_text
from floorman.web.visit import Visit, Visiting, redirect

router = APIRouter(prefix="/account")

BREAKS = {
    "1": "24 hours",
    "7": "A week",
    "30": "30 days",
    "183": "Six months",
    "366": "A year",
    "1827": "Five years",
}
"""By their days."""


@router.get("/sanctions")
async def own_sanctions(visit: Visiting) -> Response:
    record = await visit.office.read(sanctions.record_of, visit.me.id)
    if not all(sanction.read for sanction in record):
        await visit.office.write(sanctions.mark_read, visit.me.id)
    person = visit.office.directory.person
    return visit.page("membership/sanctions.html", record=record, person=person, now=now_ms())


@router.get("/limits")
async def limits_page(visit: Visiting) -> Response:
    return await _page(visit)


@router.post("/limits")
async def set_limits(visit: Visiting, form: Posted) -> Response:
    me, decimals = visit.me, visit.office.settings.decimals

    def save(connection: Connection, wanted: dict[Period, int | None]) -> None:
        for period, amount in wanted.items():
            deposit_limits.set_limit(connection, me.id, period, amount, now_ms())

    with form.attempt():
        visit.site.own_change_rate.spend(me.id)
        wanted = {p: form.amount(p, decimals) if form[p].strip() else None for p in DAYS}
        await visit.office.write(save, wanted)
        return redirect("/account/limits?saved=1")
    return await _page(visit, limits=form)


@router.post("/limits/exclusion")
async def exclude_self(visit: Visiting, form: Posted) -> Response:
    me, now = visit.me, now_ms()
    with form.attempt():
        until = now + int(form.choice("days", BREAKS)) * DAY_MS
        if not form["understood"]:
            raise Refusal("malformed", "Tick the box: this cannot be undone.")
        with form.blaming("password"):
            if not me.guest:
                await visit.site.credentials.check_password(me.id, form["password"])
        visit.site.own_change_rate.spend(me.id)
        await visit.office.write(sanctions.exclude_self, me.id, now, until)
        await visit.site.ushers.enforce(me.id)
        return redirect("/account/limits")
    return await _page(visit, exclusion=form)


async def _page(visit: Visit, **refused: Form) -> Response:
    office, me, now = visit.office, visit.me, now_ms()
    limits = await office.read(deposit_limits.limits_of, me.id, now)
    typed: dict[str, str] = {
        period: typed_text(limit.wanted, office.settings.decimals)
        for period, limit in limits.items()
        if limit.wanted is not None
    }
    standing = await office.read(sanctions.standing, me.id, now)
    return visit.page(
        "membership/limits.html",
        form=next(iter(refused.values()), None),
        forms={"limits": Form(typed), "exclusion": Form()} | refused,
        limits=limits,
        deposited=await office.read(
            lambda db: {period: deposit_limits.deposited(db, me.id, period, now) for period in DAYS}
        ),
        exclusion=next((each for each in standing if each.kind == "self_exclusion"), None),
        breaks=BREAKS,
        wait_days=deposit_limits.RAISE_WAITS_DAYS,
    )
