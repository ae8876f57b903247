"""Choosing a language, and the words that scripts need in it."""

from functools import cache

from fastapi import APIRouter
from starlette.responses import Response

from floorman.web.forms import Posted
from floorman.web.languages import COOKIE, LANGUAGES, catalogue
from floorman.web.visit import Visiting, as_json, own_path, redirect

router = APIRouter()

_YEAR_SECONDS = 365 * 86_400
_SHOWN_BY_SCRIPTS = (".js", "common_words.py")


@router.post("/language")
async def choose_language(form: Posted) -> Response:
    response = redirect(own_path(form["next"], "/"))
    chosen = form.choice("language", LANGUAGES)
    response.set_cookie(COOKIE, chosen, max_age=_YEAR_SECONDS, httponly=True, samesite="lax")
    return response


@router.get("/words.json")
async def words(visit: Visiting) -> Response:
    return as_json(_for_scripts(visit.language))


@cache
def _for_scripts(language: str) -> dict[str, str]:
    return {
        message.id: message.string
        for message in catalogue(language)
        if isinstance(message.id, str) and isinstance(message.string, str)
        if message.string and not message.fuzzy
        if any(file.endswith(_SHOWN_BY_SCRIPTS) for file, _ in message.locations)
    }
