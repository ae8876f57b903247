"""The front page, and the ways in and out."""

from collections.abc import Mapping

from fastapi import APIRouter
from starlette.responses import Response

from floorman.games.cash.state import CashGame
from floorman.office.membership import joining
from floorman.office.names import clean_name
from floorman.office.passwords import check_password
from floorman.office.reception import CodeDue
from floorman.office.register.details import check_age
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.views.lobby import GameRow, lobby
from floorman.web.forms import Form, Posted
from floorman.web.member_file import read_born
from floorman.web.visit import COOKIE, Visit, Visiting, own_path, redirect

router = APIRouter()


@router.api_route("/", methods=["GET", "HEAD"])
async def front(visit: Visiting) -> Response:
    return visit.page("front.html", unowned=visit.site.founding.token is not None)


@router.post("/play")
async def play_now(visit: Visiting) -> Response:
    """Go to a demo table: the one with the visitor's seat, else the first with a free one."""
    demo_games = visit.office.door.demo_games
    member = visit.member.id if visit.member else 0

    def demo_rows(games: Mapping[int, CashGame]) -> list[GameRow]:
        return lobby({game: games[game] for game in demo_games if game in games}, member)

    tables = [table for row in await visit.office.live.read(demo_rows) for table in row.tables]
    if not tables:
        raise Refusal("not_found", "This room has no demo tables.")
    path = f"/table/{min(tables, key=lambda table: (not table.seated, not table.free)).id}"
    if visit.member:
        return redirect(path)
    _, token = await visit.site.reception.welcome_guest(visit.network)
    return await visit.enter(token, path)


@router.get("/sign-up")
async def sign_up_page(visit: Visiting, next: str = "", invitation: str = "") -> Response:
    if visit.member and not visit.member.guest:
        return redirect(own_path(next))
    if invitation:
        await visit.office.read(joining.check_way_in, visit.office.settings, invitation, now_ms())
    name = visit.member.name if visit.member else ""
    form = Form({"next": own_path(next), "name": name, "invitation": invitation})
    return visit.page("sign_up.html", form=form)


@router.post("/sign-up")
async def sign_up(visit: Visiting, form: Posted) -> Response:
    guest = visit.member if visit.member and visit.member.guest else None
    with form.attempt():
        name = form.read("name", clean_name)
        password = form.read("password", check_password)
        given = await _particulars(visit, form)
        with form.blaming("name", "illegal"):
            token = await visit.site.reception.sign_up(visit.network, name, password, guest, given)
        return await visit.enter(token, own_path(form["next"]))
    return visit.page("sign_up.html", form=form)


async def _particulars(visit: Visit, form: Form) -> joining.Particulars:
    room, born = visit.office.settings, None
    await visit.office.read(joining.check_way_in, room, form["invitation"], now_ms())
    if minimum_age := room.rules.members.minimum_age:
        born = read_born(form, visit.office.today())
        form.require("born", born is not None, "Give your date of birth.")
        with form.blaming("born"):
            check_age(born, minimum_age, visit.office.today())
    message = form.line("message", "A message", joining.MAX_MESSAGE_LENGTH, required=False)
    return joining.Particulars(born, form["invitation"], message)


@router.get("/sign-in")
async def sign_in_page(visit: Visiting, next: str = "") -> Response:
    if visit.member and not visit.member.guest:
        return redirect(own_path(next))
    return visit.page("sign_in.html", form=Form({"next": own_path(next)}))


@router.post("/sign-in")
async def sign_in(visit: Visiting, form: Posted) -> Response:
    with form.attempt():
        with form.blaming("password", "forbidden"):
            way_in = await visit.site.reception.sign_in(
                visit.network, form["name"], form["password"]
            )
        return await let_in(visit, way_in, own_path(form["next"]))
    return visit.page("sign_in.html", form=form)


async def let_in(visit: Visit, way_in: str | CodeDue, path: str) -> Response:
    if isinstance(way_in, CodeDue):
        return visit.page("security/code.html", form=Form({"ticket": way_in.ticket, "next": path}))
    return await visit.enter(way_in, path)


@router.post("/sign-in/code")
async def give_code(visit: Visiting, form: Posted) -> Response:
    with form.attempt():
        with form.blaming("code", "forbidden"):
            token = await visit.site.reception.give_code(form["ticket"], form["code"])
        return await visit.enter(token, own_path(form["next"]))
    return visit.page("sign_in.html" if form.code == "stale" else "security/code.html", form=form)


@router.post("/sign-out")
async def sign_out(visit: Visiting) -> Response:
    if visit.member:
        await visit.end_session()
    response = redirect("/")
    response.delete_cookie(COOKIE)
    return response
