"""One case at the integrity desk: its people, hands, evidence and notes."""

from collections.abc import Callable

from fastapi import APIRouter
from sqlalchemy import Connection
from starlette.responses import Response

from floorman.office.cases import conduct, decisions, exhibits, faults, files, leads, reporting
from floorman.office.cases.exhibits import MOST_HANDS, Place
from floorman.office.cases.files import Case
from floorman.office.members import Member
from floorman.office.open_games import plays
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.views import wire
from floorman.web.flow_chart import flow_charts
from floorman.web.forms import Form, Posted
from floorman.web.member_field import person_named
from floorman.web.paging import Page, PageNumber
from floorman.web.replaying import Screening, replay_chances, replay_page
from floorman.web.routes.integrity import DESK, case_path
from floorman.web.visit import Id, Visit, Visiting, needs, redirect

router = APIRouter(prefix=DESK + "/cases/{id}", dependencies=[needs("investigate", "moderate")])
_INVESTIGATORS = [needs("investigate")]

_HAND = "/hands/{game}-{table_no}/{seq}"
HANDS_A_PAGE = 15


@router.get("")
async def case_page(visit: Visiting, id: Id, page: PageNumber = 1) -> Response:
    return await _page(visit, id, Form(), page)


async def _page(visit: Visit, id: int, form: Form, page: int = 1) -> Response:
    case = await visit.office.read(files.case_for, visit.me, id)
    hands = await visit.office.read(exhibits.hands_of, id)
    shown, charts = Page(hands, page, HANDS_A_PAGE), flow_charts(hands, case.suspects)
    games = {hand.game for hand in shown.rows} | {chart.game for chart in charts}
    return visit.page(
        "office/integrity/case.html",
        case=case,
        form=form,
        hands=shown,
        charts=charts,
        terms=await visit.site.review.terms_of(games),
        person=visit.office.directory.person,
        name_of=lambda member: visit.office.directory.person(member).name,
        **await visit.office.read(_papers, visit.me, case, hands),
    )


def _papers(
    connection: Connection, me: Member, case: Case, hands: list[exhibits.Exhibit]
) -> dict[str, object]:
    claimed = case.kind == "claim" and case.reporters
    finding = case.finding and leads.lead(connection, me, case.finding).stored.finding
    return {
        "finding": finding,
        "inquest": claimed and faults.inquest(connection, hands[0].place, case.reporters[0]),
        "interested": exhibits.has_interest(connection, case, me.id),
        "cards_hidden": exhibits.why_cards_are_hidden(connection, case, me),
        "reports": reporting.reports_in(connection, case.id),
        "evidence": conduct.evidence_in(connection, case.id),
        "told": files.those_told(connection, case.id),
        "history": files.history(connection, case.id),
        "posted": decisions.posted_by(connection, case.id),
    }


async def _change(
    visit: Visit, id: int, change: Callable[[Connection, Case], object], part: str, *kinds: str
) -> Response:
    """Of an undecided case, of one of these kinds."""

    def checked(connection: Connection) -> None:
        case = files.undecided(connection, visit.me, id)
        if case.kind not in kinds:
            raise Refusal("illegal", "That cannot be changed in a case of this kind.")
        change(connection, case)

    await visit.office.write(checked)
    return redirect(f"{case_path(id)}#{part}")


@router.post("/notes")
async def add_case_note(visit: Visiting, id: Id, form: Posted) -> Response:
    await visit.office.read(files.case_for, visit.me, id)
    with form.attempt():
        text = form.line("note", "A note", files.MAX_TEXT_LENGTH)
        await visit.office.write(files.note, id, visit.me.id, "note", now_ms(), text=text)
        return redirect(f"{case_path(id)}#history")
    return await _page(visit, id, form)


@router.post("/suspects", dependencies=_INVESTIGATORS)
async def add_suspect(visit: Visiting, id: Id, form: Posted) -> Response:
    def add(connection: Connection, _: Case) -> None:
        files.add_suspect(connection, id, visit.me.id, suspect.id, now_ms())

    with form.attempt(), form.blaming("suspect"):
        suspect = await person_named(visit, form["suspect"])
        return await _change(visit, id, add, "people", "cheating")
    return await _page(visit, id, form)


@router.post("/suspects/{member}/clear", dependencies=_INVESTIGATORS)
async def clear_suspect(visit: Visiting, id: Id, member: Id) -> Response:
    def clear(connection: Connection, case: Case) -> None:
        exhibits.check_no_interest(connection, case, visit.me)
        files.clear_suspect(connection, case, visit.me.id, member, now_ms())

    return await _change(visit, id, clear, "people", "cheating")


@router.post("/suspects/{member}/tell")
async def tell_suspect(visit: Visiting, id: Id, member: Id) -> Response:
    def tell(connection: Connection, case: Case) -> None:
        files.tell_suspect(connection, case, visit.me.id, member, now_ms())

    return await _change(visit, id, tell, "people", *files.MATTERS)


@router.post("/hands", dependencies=_INVESTIGATORS)
async def add_hands(visit: Visiting, id: Id, form: Posted) -> Response:
    office = visit.office
    case = await office.read(files.undecided, visit.me, id)
    people = {*case.suspects, *case.reporters}

    def add(connection: Connection, _: Case) -> None:
        exhibits.add(connection, id, visit.me.id, hands, now_ms())

    with form.attempt(), form.blaming("count" if form["do"] == "shared" else "hand"):
        if form["do"] == "shared":
            most = form.whole("count", 1, MOST_HANDS)
            places = await office.read(exhibits.shared_hands, people, most)
            form.require("count", bool(places), "They have finished no hand together.")
        else:
            places = [exhibits.place_in(form["hand"])]
        hands = await office.read(exhibits.prepare, places)
        if case.kind == "cheating":
            dealt_in = await office.read(exhibits.results_in, hands[0])
            form.require("hand", bool(people & dealt_in.keys()), "Nobody in this case played it.")
        return await _change(visit, id, add, "hands", "cheating", "fault")
    return await _page(visit, id, form)


@router.post(f"{_HAND}/remove", dependencies=_INVESTIGATORS)
async def remove_hand(visit: Visiting, id: Id, game: Id, table_no: Id, seq: Id) -> Response:
    def remove(connection: Connection, case: Case) -> None:
        exhibits.check_no_interest(connection, case, visit.me)
        exhibits.remove(connection, id, visit.me.id, (game, table_no, seq), now_ms())

    return await _change(visit, id, remove, "hands", "cheating", "fault")


@router.get(_HAND, dependencies=_INVESTIGATORS)
async def case_replay(visit: Visiting, id: Id, game: Id, table_no: Id, seq: Id) -> Response:
    place = (game, table_no, seq)
    hidden = await _look(visit, id, place, anew=True)
    return await replay_page(
        visit,
        Screening(place, visit.me.id, all_cards=not hidden),
        from_case={"number": id, "cards_hidden": hidden, "log": f"/hands/{game}-{table_no}/{seq}"},
    )


@router.get(f"{_HAND}/chances", dependencies=_INVESTIGATORS)
async def case_chances(visit: Visiting, id: Id, game: Id, table_no: Id, seq: Id) -> Response:
    place = (game, table_no, seq)
    hidden = await _look(visit, id, place, anew=False)
    return await replay_chances(visit, Screening(place, visit.me.id, all_cards=not hidden))


async def _look(visit: Visit, id: int, place: Place, *, anew: bool) -> str:
    """As `exhibits.look`. Nobody may study the cards of those whom they are playing against."""
    office, me = visit.office, visit.me
    game = office.live.room.game(place[0])
    if game and plays(me.id, game):
        await office.read(files.case_for, me, id)
        await office.read(exhibits.exhibit_at, id, place)
        return "You play in this game, so you see only the cards that you saw at the table."
    return await office.write(exhibits.look, me, id, place, now_ms(), anew=anew)


@router.get("/evidence/{piece}")
async def reported_picture(visit: Visiting, id: Id, piece: Id) -> Response:
    await visit.office.read(files.case_for, visit.me, id)
    for kept in await visit.office.read(conduct.evidence_in, id):
        if kept.id == piece and kept.image:
            headers = {"Cache-Control": "no-store"}
            return Response(kept.image, media_type="image/webp", headers=headers)
    raise Refusal("not_found", "There is no such picture.")


@router.post("/evidence/{piece}/take-down")
async def take_down(visit: Visiting, id: Id, piece: Id) -> Response:
    case = await visit.office.read(files.case_for, visit.me, id)
    unsaid = await visit.office.write(conduct.take_down, id, visit.me.id, now_ms(), piece)
    clear_from_tables(visit, case, unsaid)
    return redirect(f"{case_path(id)}#evidence")


def clear_from_tables(visit: Visit, case: Case, unsaid: list[conduct.Unsaid]) -> None:
    for table, member, line in unsaid:
        visit.site.talk.take_down(table, wire.ChatRemoved(member, line))
    for member in case.suspects:
        visit.office.directory.forget(member)
