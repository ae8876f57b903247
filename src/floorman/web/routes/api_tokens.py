"""The owner's page of API tokens and webhooks, and the API's reference for anyone."""

from fastapi import APIRouter
from sqlalchemy import Connection
from starlette.responses import Response

from floorman.office.api import tokens
from floorman.office.webhooks import deliveries, hooks
from floorman.runtime.live import now_ms
from floorman.web.api import PREFIX
from floorman.web.api.openapi import document
from floorman.web.forms import Form, Posted
from floorman.web.visit import Id, Visiting, needs, redirect
from floorman.web.witness import write_witnessed

router = APIRouter()
_OWN = [needs("own")]


@router.get("/api-reference")
async def reference(visit: Visiting) -> Response:
    return visit.page("api/reference.html", document=document(), base=visit.link(PREFIX))


@router.get("/office/api", dependencies=_OWN)
async def overview(visit: Visiting) -> Response:
    def webhooks(connection: Connection) -> list[tuple[object, ...]]:
        return [
            (
                hook,
                hooks.topics_of(connection, hook.id),
                *deliveries.waiting_and_failed(connection, hook.id),
            )
            for hook in hooks.every(connection)
        ]

    return visit.page(
        "api/overview.html",
        tokens=await visit.office.read(tokens.listed),
        webhooks=await visit.office.read(webhooks),
        maker=visit.office.directory.get,
    )


@router.get("/office/api/tokens", dependencies=_OWN)
async def new_token(visit: Visiting) -> Response:
    form = Form({"per_minute": tokens.USUAL_PER_MINUTE})
    return visit.page("api/new_token.html", form=form, scopes=tokens.SCOPES)


@router.post("/office/api/tokens", dependencies=_OWN)
async def make_token(visit: Visiting, form: Posted) -> Response:
    with form.attempt():
        name = form.line("name", "A name", tokens.MAX_NAME_LENGTH)
        scopes = [scope for scope in tokens.SCOPES if form[scope]]
        form.require("scopes", bool(scopes), "Tick at least one.")
        per_minute = form.whole("per_minute", 1, tokens.MAX_PER_MINUTE)
        secret = await write_witnessed(
            visit, tokens.make, name, scopes, per_minute, visit.me.id, now_ms()
        )
        return visit.page("api/token.html", name=name, secret=secret, base=visit.link(PREFIX))
    return visit.page("api/new_token.html", form=form, scopes=tokens.SCOPES)


@router.post("/office/api/tokens/{token}/revoke", dependencies=_OWN)
async def revoke_token(visit: Visiting, token: Id) -> Response:
    await write_witnessed(visit, tokens.revoke, token, now_ms())
    return redirect("/office/api")
