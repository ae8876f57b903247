"""A player's picture, their private notes, and a guest's move to another device."""

import asyncio
import io
from typing import Annotated

import msgspec
from fastapi import APIRouter, Query, Request
from pydantic import Field
from starlette.datastructures import UploadFile
from starlette.responses import Response

from floorman.office import avatars, devices, notes, pictures, sanctions, sessions
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.web.forms import Form, Posted
from floorman.web.json_body import json_body
from floorman.web.qr import qr_data
from floorman.web.visit import Id, Visit, Visiting, as_json, redirect

router = APIRouter()

Subjects = Annotated[list[Annotated[int, Field(ge=0, le=2**53)]], Query(default_factory=list)]


class Note(msgspec.Struct, forbid_unknown_fields=True):
    text: str


@router.get("/api/notes")
async def read_notes(visit: Visiting, member: Subjects) -> Response:
    return as_json(await visit.office.read(notes.read_notes, visit.me.id, member))


@router.put("/api/notes/{member}")
async def write_note(visit: Visiting, request: Request, member: Id) -> Response:
    visit.site.note_rate.spend(visit.me.id)
    note = await json_body(request, msgspec.json.Decoder(Note))
    await visit.office.write(notes.write_note, visit.me.id, member, note.text)
    return as_json(note)


@router.post("/account/avatar")
async def upload_avatar(visit: Visiting, request: Request) -> Response:
    me, form = visit.me, Form()
    async with request.form() as fields:
        with form.attempt(), form.blaming("picture"):
            await visit.office.read(sanctions.check_free_of, me.id, sanctions.AVATAR, now_ms())
            visit.site.avatar_rate.spend(me.id)
            picture = fields.get("picture")
            upload = picture.file if isinstance(picture, UploadFile) else io.BytesIO()
            async with visit.site.decoding_picture:
                portrait = await asyncio.to_thread(avatars.portrait_from, upload)
            return await _set_avatar(visit, portrait)
    return visit.page("home/avatar.html", form=form)


@router.post("/account/avatar/remove")
async def remove_avatar(visit: Visiting) -> Response:
    return await _set_avatar(visit, None)


async def _set_avatar(visit: Visit, portrait: bytes | None) -> Response:
    await visit.office.write(avatars.set_avatar, visit.me.id, portrait)
    visit.office.directory.forget(visit.me.id)
    return redirect("/account")


@router.get("/avatars/{token}.webp")
async def avatar(visit: Visiting, token: str) -> Response:
    image = await visit.office.read(avatars.avatar_at, token)
    for_good = {"Cache-Control": "private, max-age=31536000, immutable"}
    return Response(image, headers=for_good, media_type=pictures.MEDIA_TYPE)


@router.post("/account/device")
async def make_device_link(visit: Visiting) -> Response:
    if not visit.me.guest:
        raise Refusal("illegal", "You have an account: sign in with it on the other device.")
    link = visit.link(f"/device/{visit.site.device_links.make(visit.me.id, visit.token)}")
    qr = qr_data(link)
    return visit.page("home/device_link.html", link=link, qr=qr, minutes=devices.LIFE_MINUTES)


@router.get("/device/{token}")
async def ask_to_move(visit: Visiting, token: str) -> Response:
    """It only asks, because a messenger fetches each link that it is to preview."""
    move = await _move(visit, token)
    return visit.page("home/device.html", guest=visit.office.directory.person(move.guest))


@router.post("/device/{token}")
async def move_here(visit: Visiting, token: str, form: Posted) -> Response:
    office, move = visit.office, await _move(visit, token)
    visit.site.device_links.spend(token)
    session = await office.write(sessions.open_session, move.guest, now_ms())
    if form["sign_out"]:
        await office.write(sessions.close_session, move.session)
        visit.site.ushers.sign_out(move.guest, move.session)
    games = office.live.room.games.values()
    seats = (f"/table/{game.id}-{table}" for game in games for table in game.tables_of(move.guest))
    return await visit.enter(session, next(seats, "/groups"))


async def _move(visit: Visit, token: str) -> devices.Move:
    """A link dies with the session that made it, as when the guest makes an account."""
    move = visit.site.device_links.look(token)
    if not await visit.office.read(sessions.find_session, move.session, now_ms()):
        raise Refusal("not_found", devices.SPENT)
    return move
