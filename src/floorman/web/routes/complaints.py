"""A player's reports and claims: making one, and following it."""

from typing import Literal

import msgspec
from fastapi import APIRouter, Request
from starlette.responses import Response

from floorman.office.cases import exhibits, notices, reporting
from floorman.office.cases.exhibits import Place
from floorman.office.cases.files import MAX_TEXT_LENGTH
from floorman.office.names import clean_line
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.store.hands import hand_at
from floorman.table.filed import FiledHand
from floorman.views.table import table_key
from floorman.views.wire.messages import TableId
from floorman.web.forms import Form, Posted
from floorman.web.json_body import json_body
from floorman.web.member_field import person_numbered
from floorman.web.visit import Id, Visit, Visiting, as_json, redirect

router = APIRouter()

OWN_REPORTS = "/account/reports"
_REPORT = "/hands/{game}-{table_no}/{seq}/report"


class Complaint(msgspec.Struct, forbid_unknown_fields=True):
    kind: Literal["cheating", "chat", "avatar"]
    table: TableId
    text: str = ""


@router.get(OWN_REPORTS)
async def own_reports(visit: Visiting) -> Response:
    office, me = visit.office, visit.me.id
    told = await office.read(notices.notices_for, me)
    if not all(notice.read for notice in told):
        await office.write(notices.mark_read, me, told[0].id)
    reports = await office.read(reporting.reports_by, me)
    return visit.page("complaints/own.html", notices=told, reports=reports)


@router.post("/api/reports/{member}")
async def report_player(visit: Visiting, request: Request, member: Id) -> Response:
    office, me, now = visit.office, visit.me, now_ms()
    sent = await json_body(request, msgspec.json.Decoder(Complaint))
    table, text = table_key(sent.table), clean_line(sent.text, "A report", MAX_TEXT_LENGTH)
    office.door.game(me, table[0])
    if person_numbered(visit, member).id == me.id:
        raise Refusal("illegal", "You cannot report yourself.")
    visit.site.review.rate.spend(me.id)
    with visit.site.complaint_rate.unless_refused(me.id):
        if sent.kind == "cheating":
            hands = await office.read(reporting.hands_against, me.id, member, table[0])
            await office.write(reporting.report_cheating, me.id, [member], hands, text, now)
        else:
            await office.write(reporting.report_conduct, me.id, sent.kind, member, table, text, now)
    return as_json(sent)


@router.get(_REPORT)
async def report_page(visit: Visiting, game: Id, table_no: Id, seq: Id) -> Response:
    return _page(visit, await _own_hand(visit, (game, table_no, seq)), Form({"kind": "cheating"}))


@router.post(_REPORT)
async def report_hand(visit: Visiting, form: Posted, game: Id, table_no: Id, seq: Id) -> Response:
    office, me, place = visit.office, visit.me.id, (game, table_no, seq)
    visit.site.review.rate.spend(me)
    filed = await _own_hand(visit, place)
    with form.attempt(), visit.site.complaint_rate.unless_refused(me):
        kind = form.choice("kind", ("cheating", "claim"))
        text = form.line("text", "Your account of it", MAX_TEXT_LENGTH)
        if kind == "claim":
            await office.write(reporting.claim, me, place, text, now_ms())
        else:
            named = [m for m in _opponents(visit, filed) if form[f"suspect_{m}"]]
            form.require("suspects", bool(named), "Tick at least one player.")
            hands = await office.read(exhibits.prepare, [place])
            await office.write(reporting.report_cheating, me, named, hands, text, now_ms())
        return redirect(OWN_REPORTS)
    return _page(visit, filed, form)


async def _own_hand(visit: Visit, place: Place) -> FiledHand:
    me, filed = visit.me, await visit.office.read(hand_at, *place)
    if filed is None or me.id not in filed.start.members:
        raise Refusal("forbidden", "A hand can be reported by those who were dealt in.")
    return filed


def _opponents(visit: Visit, filed: FiledHand) -> dict[int, str]:
    people = map(visit.office.directory.person, filed.start.members)
    return {p.id: p.name for p in people if p.id != visit.me.id and not p.scripted}


def _page(visit: Visit, filed: FiledHand, form: Form) -> Response:
    opponents = _opponents(visit, filed)
    return visit.page("complaints/hand.html", number=filed.number, opponents=opponents, form=form)
