"""The JSON of a request or a frame, however broken."""

from typing import TypeVar

import msgspec
from starlette.requests import Request

from floorman.refusal import Refusal

T = TypeVar("T")


async def json_body(request: Request, decoder: msgspec.json.Decoder[T]) -> T:
    """For a page's script. A form would have been read already, for its CSRF token."""
    if "form" in request.headers.get("content-type", ""):
        raise Refusal("malformed", "That is sent as JSON, and not as a form.")
    return decoded_json(await request.body(), decoder)


def decoded_json(body: bytes, decoder: msgspec.json.Decoder[T], what: str = "The body") -> T:
    try:
        return decoder.decode(body)
    except RecursionError:
        raise Refusal("malformed", f"{what} is nested too deeply.") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal("malformed", f"{what} cannot be read: {str(error)[:200]}.") from None
