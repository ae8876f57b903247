"""Watching a hand again, and sharing it."""

from fastapi import APIRouter
from starlette.responses import Response

from floorman.office import access
from floorman.office.review import shares
from floorman.runtime.live import now_ms
from floorman.web.forms import Form, Posted
from floorman.web.replaying import Screening, replay_chances, replay_page
from floorman.web.visit import Id, Visit, Visiting, own_path, redirect

router = APIRouter()

_REPLAY = "/hands/{game}-{table_no}/{seq}/replay"


@router.get(_REPLAY)
async def own_replay(visit: Visiting, game: Id, table_no: Id, seq: Id) -> Response:
    hand = (game, table_no, seq)
    return await replay_page(
        visit,
        Screening(hand, visit.me.id),
        dealt_in=await visit.office.read(access.check_hand, visit.me, hand) is not None,
        shares=await visit.office.read(shares.shares_of, visit.me.id, hand),
        link=visit.link,
        form=Form(),
    )


@router.get(f"{_REPLAY}/chances")
async def own_chances(visit: Visiting, game: Id, table_no: Id, seq: Id) -> Response:
    hand = (game, table_no, seq)
    await visit.office.read(access.check_hand, visit.me, hand)
    return await replay_chances(visit, Screening(hand, visit.me.id))


@router.post(_REPLAY)
async def share(visit: Visiting, form: Posted, game: Id, table_no: Id, seq: Id) -> Response:
    visit.site.review.rate.spend(visit.me.id)
    await visit.office.write(
        shares.share_hand,
        visit.me.id,
        (game, table_no, seq),
        now_ms(),
        hide_names=bool(form["hide_names"]),
        hide_cards=bool(form["hide_cards"]),
    )
    return redirect(_REPLAY.format(game=game, table_no=table_no, seq=seq) + "#share")


@router.get("/account/shared")
async def shared_hands(visit: Visiting) -> Response:
    found = await visit.office.read(shares.shares_of, visit.me.id)
    terms = await visit.site.review.terms_of({share.game for share in found})
    return visit.page("review/shared.html", shares=found, terms=terms, link=visit.link)


@router.post("/account/shared/revoke")
async def revoke(visit: Visiting, form: Posted) -> Response:
    visit.site.review.rate.spend(visit.me.id)
    await visit.office.write(shares.revoke, visit.me.id, form.line("token", "A link", 64))
    return redirect(own_path(form["next"], "/account/shared"))


async def _shared(visit: Visit, token: str) -> Screening:
    found = await visit.office.read(shares.share_at, token)
    viewer = None if found.hide_cards else found.member
    hand = (found.game, found.table_no, found.seq)
    return Screening(hand, viewer, found.member, found.hide_names)


@router.get("/h/{token}")
async def shared_replay(visit: Visiting, token: str) -> Response:
    return await replay_page(visit, await _shared(visit, token))


@router.get("/h/{token}/chances")
async def shared_chances(visit: Visiting, token: str) -> Response:
    return await replay_chances(visit, await _shared(visit, token))
