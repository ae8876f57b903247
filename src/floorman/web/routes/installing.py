"""What a phone needs to keep the room on its home screen."""

import asyncio
import json
from functools import lru_cache

from fastapi import APIRouter
from starlette.responses import JSONResponse, Response

from floorman.office import logo, pictures
from floorman.refusal import Refusal
from floorman.web import languages
from floorman.web.rendering import TEMPLATES, icon_of
from floorman.web.static_files import FOR_GOOD, text_of
from floorman.web.visit import Visiting

router = APIRouter()

_ICON_SIDES = 192, 512
_BACKGROUND = "#0e1513"

_icon_from = lru_cache(len(_ICON_SIDES))(pictures.icon_from)


@router.get("/manifest.webmanifest")
async def manifest(visit: Visiting) -> Response:
    room = visit.office.settings
    icons = [
        {
            "src": icon_of(room.logo, side),
            "sizes": f"{side}x{side}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for side in _ICON_SIDES
    ]
    described = {
        "id": "/",
        "name": room.name,
        "start_url": "/",
        "display": "standalone",
        "background_color": _BACKGROUND,
        "theme_color": _BACKGROUND,
        "icons": icons,
    }
    return JSONResponse(described, media_type="application/manifest+json")


@router.get("/logos/{token}/{side}.png")
async def logo_as_icon(visit: Visiting, token: str, side: int) -> Response:
    if side not in _ICON_SIDES:
        raise Refusal("not_found", "There is no such picture.")
    image = await visit.office.read(logo.logo_at, token)
    icon = await asyncio.to_thread(_icon_from, image, side, _BACKGROUND)
    return Response(icon, 200, {"Cache-Control": FOR_GOOD}, "image/png")


@router.get("/service-worker.js")
async def service_worker(visit: Visiting) -> Response:
    """At the root, since it looks after the paths below its own. It holds the offline page."""
    with languages.speaking(visit.language):
        page = TEMPLATES.get_template("offline.html").render(
            room=visit.office.settings, language=visit.language
        )
    script = text_of("service-worker.js")
    script = script.replace('OFFLINE_PAGE = ""', f"OFFLINE_PAGE = {json.dumps(page)}")
    return Response(script, media_type="text/javascript")
