"""A live event's log, and undoing or restoring a step once its consequences have been seen."""

import asyncio
from hashlib import sha256

import msgspec
from fastapi import APIRouter
from starlette.responses import Response

from floorman.games.venue.event.commands import Undo
from floorman.games.venue.event.game import LiveEvent
from floorman.office import rulings
from floorman.office.live_events import reasons
from floorman.office.live_powers import check_may, may, powers_for
from floorman.office.names import name_key
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.venue.facts import Line
from floorman.views.venue.floor import can_turn_over
from floorman.views.venue.step_words import Names, StepWords, members_in
from floorman.views.venue.undoing import Consequences, consequences, reckon_both_ways
from floorman.web.forms import Form, Posted
from floorman.web.paging import Page, PageNumber
from floorman.web.routes.live import names_in, staffed_event
from floorman.web.routes.live_floor import line_at
from floorman.web.visit import Id, Visit, Visiting, own_path, redirect

router = APIRouter()

PAGE_LENGTH = 50
MAX_REASON_LENGTH = 200


@router.get("/live/{number}/log")
async def log_page(
    visit: Visiting, number: Id, q: str = "", only: str = "", page: PageNumber = 1
) -> Response:
    event, me = await staffed_event(visit, number), visit.me
    name = names_in(visit.office, event)
    why = await visit.office.read(reasons, number)
    sees_rulings = may(me, event, "floor") and only != "lapsed"
    ruled = await visit.office.read(rulings.recorded, number) if sees_rulings else []
    log, standing = event.head.log, event.standing
    lines = [log[step - 1] for step in standing.lapsed] if only == "lapsed" else log
    about: set[int] = set()
    if q.strip():
        about = _named(log, q, name)
        lines = [line for line in lines if not about.isdisjoint(members_in(line.fact, log))]
        ruled = [ruling for ruling in ruled if ruling.member in about]
    rows: list[Line | rulings.Recorded] = [*lines, *reversed(ruled)]
    rows.sort(key=lambda row: row.at)
    return visit.page(
        "live/log.html",
        event=event,
        rows=Page(rows[::-1], page, PAGE_LENGTH),
        words=StepWords(standing, log, name, about),
        name=name,
        why=why,
        may_turn_over=lambda line: (
            can_turn_over(event, line) and may(me, event, *powers_for(event, Undo(line.number)))
        ),
    )


def _named(log: list[Line], typed: str, name: Names) -> set[int]:
    """From the log, so that a player whose entry was undone is found too."""
    key = name_key(typed[:100])
    everyone = {member for line in log for member in members_in(line.fact, log)}
    return {member for member in everyone if key in name_key(name(member))}


@router.get("/live/{number}/log/{step}")
async def undo_page(visit: Visiting, number: Id, step: Id, next: str = "") -> Response:
    event = await _event_to_correct(visit, number, step)
    return await _undo_page(visit, event, step, Form({"next": next}))


@router.post("/live/{number}/log/{step}")
async def undo(visit: Visiting, number: Id, step: Id, form: Posted) -> Response:
    event = await _event_to_correct(visit, number, step)
    with form.attempt():
        why = form.line("why", "A reason", MAX_REASON_LENGTH, required=False)
        restore = form.choice("do", ("undo", "restore")) == "restore"
        is_current = line_at(event, step).undone == restore
        if is_current and form["seen"] != _stakes(await _consequences(visit, event, step)):
            raise Refusal("stale", "Since you looked, this has come to change other things.")
        await visit.site.live_events.submit(visit.me, number, Undo(step, restore, why=why))
        return redirect(own_path(form["next"], f"/live/{number}/log"))
    return await _undo_page(visit, event, step, form)


async def _event_to_correct(visit: Visit, number: int, step: int) -> LiveEvent:
    event = await staffed_event(visit, number)
    line_at(event, step)
    check_may(visit.me, event, *powers_for(event, Undo(step)))
    return event


async def _consequences(visit: Visit, event: LiveEvent, step: int) -> Consequences:
    first, log = event.head.first, event.head.log.copy()
    assert first
    before, after = await asyncio.to_thread(reckon_both_ways, first, log, step)
    return consequences(before, after, log, step, names_in(visit.office, event), now_ms())


def _stakes(changes: Consequences) -> str:
    """What must be as it was shown. Places may shift while play goes on."""
    lapsing = [line.number for line, _ in changes.lapsing]
    return sha256(msgspec.json.encode((changes.money, lapsing))).hexdigest()[:16]


async def _undo_page(visit: Visit, event: LiveEvent, step: int, form: Form) -> Response:
    line, name = line_at(event, step), names_in(visit.office, event)
    # The page never offers the opposite of what was asked for.
    asked = form["do"] or visit.request.query_params.get("do", "undo")
    is_possible = can_turn_over(event, line) and line.undone == (asked == "restore")
    changes = await _consequences(visit, event, step) if is_possible else None
    return visit.page(
        "live/undo.html",
        event=event,
        line=line,
        verb="restore" if asked == "restore" else "undo",
        words=StepWords(event.standing, event.head.log, name),
        name=name,
        changes=changes,
        seen=changes and _stakes(changes),
        form=form,
        back=own_path(form["next"], f"/live/{event.id}/log"),
    )
