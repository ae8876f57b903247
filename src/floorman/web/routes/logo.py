"""The room's logo: uploading it, and serving it."""

import asyncio
import io

from fastapi import APIRouter, Request
from starlette.datastructures import UploadFile
from starlette.responses import Response

from floorman.office import logo, pictures
from floorman.web.forms import Form
from floorman.web.routes.settings import settings_form_page
from floorman.web.static_files import FOR_GOOD
from floorman.web.visit import Visiting, needs, redirect

router = APIRouter()


@router.post("/office/settings/logo", dependencies=[needs("manage")])
async def change_logo(visit: Visiting, request: Request) -> Response:
    office, form, image = visit.office, Form(), None
    async with request.form() as fields:
        with form.attempt(), form.blaming("logo"):
            if not fields.get("remove"):
                visit.site.avatar_rate.spend(visit.me.id)
                picture = fields.get("logo")
                upload = picture.file if isinstance(picture, UploadFile) else io.BytesIO()
                async with visit.site.decoding_picture:
                    image = await asyncio.to_thread(logo.logo_from, upload)
            await office.write(logo.set_logo, image)
            office.reload_settings()
            visit.site.feeds.redraw_all()
            return redirect("/office/settings?saved=1")
    return settings_form_page(visit, form, saved=False)


@router.get("/logos/{token}.webp")
async def logo_image(visit: Visiting, token: str) -> Response:
    image = await visit.office.read(logo.logo_at, token)
    return Response(image, 200, {"Cache-Control": FOR_GOOD}, pictures.MEDIA_TYPE)
