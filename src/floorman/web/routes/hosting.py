"""Opening a home game, and coming to it by the group's link."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query
from sqlalchemy import Connection
from starlette.responses import Response

from floorman.games.cash.state import CashGame, Stake
from floorman.office import access, evenings, groups
from floorman.office.groups import Group
from floorman.office.home_games import needs_name
from floorman.office.names import clean_name
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.tournament.state import Director
from floorman.web import host_form, host_plan_form
from floorman.web.forms import Form, Posted
from floorman.web.rendering import way_in
from floorman.web.visit import SignInFirst, Visit, Visiting, redirect

router = APIRouter()

GroupId = Annotated[int | None, Query(ge=0, le=2**53)]
"""0 for a new group."""
Kind = Literal["cash", "tournament"]


@router.get("/host")
async def host_page(visit: Visiting, group: GroupId = None, kind: Kind = "cash") -> Response:
    check_may_host(visit)
    if group is None:
        resting = (own for own in await own_groups(visit) if not visit.site.home.tonight(own))
        chosen = next(resting, None)
    else:
        chosen = await _hosted_group(visit, group)
    last = await visit.office.read(groups.latest_game, chosen.id, kind) if chosen else None
    room = visit.office.settings
    if kind == "cash":
        form = host_form.offered_form(room, last.terms if isinstance(last, Stake) else None)
    else:
        plan = last.plan if isinstance(last, Director) else None
        form = host_plan_form.offered_form(room, chosen, plan)
    return await _host_page(visit, chosen, kind, form)


@router.post("/host")
async def open_game(
    visit: Visiting, form: Posted, group: GroupId = None, kind: Kind = "cash"
) -> Response:
    check_may_host(visit)
    chosen = await _hosted_group(visit, group or 0)
    with form.attempt():
        name = form.read("player", clean_name) if needs_name(visit.member) else visit.me.name
        room = visit.office.settings
        terms = (
            host_form.read_terms(form, room, chosen, name)
            if kind == "cash"
            else host_plan_form.read_plan(form, room, chosen, name, now_ms())
        )
        game, session = await visit.site.home.open(
            visit.network, visit.member, name, terms, chosen, carry_on=bool(form["carry_on"])
        )
        path = f"/table/{game}-1" if kind == "cash" else f"/tournament/{game}"
        return await _go(visit, session, path)
    return await _host_page(visit, chosen, kind, form)


def check_may_host(visit: Visit) -> None:
    settings = visit.office.settings
    if access.may_host(settings, visit.member):
        return
    if visit.member is None:
        raise SignInFirst
    raise Refusal("forbidden", f"In this room, only {settings.hosting} may host a home game.")


async def _hosted_group(visit: Visit, number: int) -> Group | None:
    if not number:
        return None
    me = visit.me
    group = await visit.office.read(groups.group_by_id, number)
    await visit.site.home.check_host(group, me)
    return group


async def own_groups(visit: Visit) -> list[Group]:
    def hosted(connection: Connection, member: int) -> list[Group]:
        known = groups.groups_of(connection, member)
        return [group for group in known if groups.is_host(connection, group.id, member)]

    return await visit.office.read(hosted, visit.member.id) if visit.member else []


async def _host_page(visit: Visit, group: Group | None, kind: Kind, form: Form) -> Response:
    home = visit.site.home
    tonight = home.tonight(group) if group else []
    running = {game.id: game for game in (*home.hosted_by(visit.member), *tonight)}
    same_kind = (game for game in tonight if isinstance(game, CashGame) == (kind == "cash"))
    here_only = visit.request.url.hostname in ("127.0.0.1", "localhost", "::1")
    return visit.page(
        "home/host.html",
        form=form,
        group=group,
        own_groups=await own_groups(visit),
        running=running.values(),
        kind=kind,
        in_the_way=next(same_kind, None),
        just_ended=group and await visit.office.read(evenings.just_ended, group, now_ms()),
        needs_name=needs_name(visit.member),
        unfolded=form.at_fault in host_form.FOLDED_AWAY,
        here_only=here_only and not visit.site.public_url,
    )


@router.get("/join/{token}")
async def follow_link(visit: Visiting, token: str) -> Response:
    office, me = visit.office, visit.member
    group = await office.read(groups.group_by_link, token)
    form = Form({"player": "" if needs_name(me) else visit.me.name})
    if me and me.id in await office.read(groups.friends, group.id):
        with form.attempt(), form.blaming("player"):
            # A guest whose namesake sat down first can sit only under another name.
            if me.guest:
                await visit.site.home.check_name(group, me, me.name, returning=True)
            return redirect(_tonight_or_group(visit, group))
    return _join_page(visit, group, form)


@router.post("/join/{token}")
async def join(visit: Visiting, token: str, form: Posted) -> Response:
    me = visit.member
    group = await visit.office.read(groups.group_by_link, token)
    with form.attempt():
        name = me.name if me and not me.guest else form.read("player", clean_name)
        with form.blaming("player", "illegal", "repeated"):
            session = await visit.site.home.join(
                visit.network, me, name, group, returning=bool(form["returning"])
            )
        return await _go(visit, session, _tonight_or_group(visit, group))
    return _join_page(visit, group, form)


def _join_page(visit: Visit, group: Group, form: Form) -> Response:
    game = next(iter(visit.site.home.tonight(group)), None)
    host = game and visit.office.directory.person(game.host)
    return visit.page("home/join.html", form=form, group=group, game=game, host=host)


def _tonight_or_group(visit: Visit, group: Group) -> str:
    games = visit.site.home.tonight(group)
    return way_in(games[0]) if len(games) == 1 else f"/groups/{group.id}"


async def _go(visit: Visit, new_session: str | None, path: str) -> Response:
    return await visit.enter(new_session, path) if new_session else redirect(path)
