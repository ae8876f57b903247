"""What a supervisor or a load balancer asks. Neither answer reads the database."""

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from floorman.web.site import site_of


async def healthy(_request: Request) -> Response:
    """No request is answered until the room has opened."""
    return PlainTextResponse("ok")


async def ready(request: Request) -> Response:
    if site_of(request).is_ready:
        return PlainTextResponse("ok")
    return PlainTextResponse("not ready", 503)
