"""A member's home groups, and each group's page."""

from typing import Annotated

from fastapi import APIRouter, Query
from starlette.responses import Response

from floorman.office import evenings, groups, results
from floorman.office.groups import Group
from floorman.refusal import Refusal
from floorman.web.forms import Form, Posted
from floorman.web.qr import qr_svg
from floorman.web.season_chart import season_chart
from floorman.web.visit import Id, Visit, Visiting, redirect

router = APIRouter()

_MOST_ID = 2**53


@router.get("/groups")
async def own_groups(visit: Visiting) -> Response:
    own = await visit.office.read(groups.groups_of, visit.me.id)
    rows = [(group, visit.site.home.tonight(group)) for group in own]
    return visit.page("home/groups.html", rows=rows)


async def own_group(visit: Visit, number: int) -> Group:
    me = visit.me
    if not (me.may("floor") or me.id in await visit.office.read(groups.friends, number)):
        raise Refusal("forbidden", "That is for the group's own players. Ask for its link.")
    return await visit.office.read(groups.group_by_id, number)


async def _hosted_group(visit: Visit, number: int) -> Group:
    group = await own_group(visit, number)
    await visit.site.home.check_host(group, visit.me)
    return group


@router.get("/groups/{number}")
async def group_page(
    visit: Visiting, number: Id, season: Annotated[int, Query(ge=0)] = 0
) -> Response:
    group = await own_group(visit, number)
    if season > group.season:
        raise Refusal("not_found", "That season has not begun.")
    return await _page(visit, group, season or group.season, Form())


async def _page(visit: Visit, group: Group, season_number: int, form: Form) -> Response:
    office = visit.office
    season = await office.read(results.season_of, group.id, season_number)
    friends = await office.read(groups.friends, group.id)
    apart = [friend for friend in friends.values() if friend.counted_as == friend.id]
    first_called = {friend.name_key: friend for friend in reversed(apart)}
    return visit.page(
        "home/group.html",
        form=form,
        group=group,
        season=season,
        chart=season_chart(season.standings, group.decimals),
        games=visit.site.home.tonight(group),
        link=visit.link(f"/join/{group.token}"),
        is_host=await visit.site.home.is_host(group, visit.me),
        friends=friends,
        apart=apart,
        namesakes=[(f, first_called[f.name_key]) for f in apart if first_called[f.name_key] != f],
    )


@router.get("/groups/{number}/tonight")
async def tonight(visit: Visiting, number: Id) -> Response:
    """The part of the group's page that its script keeps fresh."""
    group = await own_group(visit, number)
    return visit.page(
        "home/group_frame.html",
        group=group,
        games=visit.site.home.tonight(group),
        is_host=await visit.site.home.is_host(group, visit.me),
    )


@router.get("/groups/{number}/qr.svg")
async def link_as_qr(visit: Visiting, number: Id) -> Response:
    group = await own_group(visit, number)
    return Response(qr_svg(visit.link(f"/join/{group.token}")), media_type="image/svg+xml")


@router.post("/groups/{number}/link")
async def replace_link(visit: Visiting, number: Id) -> Response:
    await _hosted_group(visit, number)
    await visit.office.write(groups.replace_link, number)
    return redirect(f"/groups/{number}")


@router.post("/groups/{number}/merge")
async def merge(visit: Visiting, number: Id, form: Posted) -> Response:
    group = await _hosted_group(visit, number)
    with form.attempt(), form.blaming("into"):
        member, into = form.whole("member", 1, _MOST_ID), form.whole("into", 1, _MOST_ID)
        await visit.office.write(groups.merge, number, member, into)
        return redirect(f"/groups/{number}")
    return await _page(visit, group, group.season, form)


@router.post("/groups/{number}/separate")
async def separate(visit: Visiting, number: Id, form: Posted) -> Response:
    await _hosted_group(visit, number)
    await visit.office.write(groups.separate, number, form.whole("member", 1, _MOST_ID))
    return redirect(f"/groups/{number}")


@router.post("/groups/{number}/seasons")
async def new_season(visit: Visiting, number: Id, form: Posted) -> Response:
    group = await _hosted_group(visit, number)
    with form.attempt():
        await visit.office.write(evenings.end_season, number)
        return redirect(f"/groups/{number}")
    return await _page(visit, group, group.season, form)
