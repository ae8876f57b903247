"""How large a request's body may be, and how many large ones may be on their way at once."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from starlette.requests import Request

from floorman.office.member_lists import grids
from floorman.office.pictures import MAX_FILE_MB
from floorman.refusal import Refusal
from floorman.web.visit import Visit

MAX_BODY_BYTES = 32 * 1024
MAX_RULES_FORM_BYTES = 1 << 20
MAX_UPLOADS_EACH = 3
MAX_UPLOADS = 32
"""Each is spooled to a temporary file. Staff are let in beyond this."""

_FILE_BYTES = {
    "/account/avatar": MAX_FILE_MB << 20,
    "/office/settings/logo": MAX_FILE_MB << 20,
    "/office/members/documents": 2 * MAX_FILE_MB << 20,
    "/office/members/import": grids.MAX_FILE_MB << 20,
}


class Uploads:
    def __init__(self) -> None:
        self._arriving: Counter[int] = Counter()

    @contextmanager
    def allowing(self, request: Request) -> Iterator[int]:
        """Gives the most bytes that it may bring."""
        most, declared = _most_for(request), int(request.headers.get("content-length", 0))
        if declared > most:
            raise too_large(most)
        may_be_large = declared > MAX_BODY_BYTES or "transfer-encoding" in request.headers
        if most == MAX_BODY_BYTES or not may_be_large:
            yield most
            return
        # A form is read before its route asks who sent it.
        sender = Visit(request).me
        if request.scope["path"].startswith("/office/") and not sender.staff:
            raise Refusal("forbidden", "This page is for the room's staff.")
        is_full = self._arriving.total() >= MAX_UPLOADS and not sender.staff
        if is_full or self._arriving[sender.id] >= MAX_UPLOADS_EACH:
            raise Refusal("too_fast", "Too many files are on their way. Try again in a moment.")
        self._arriving[sender.id] += 1
        try:
            yield most
        finally:
            self._arriving -= Counter([sender.id])


def too_large(most: int) -> Refusal:
    size = f"{most >> 20} MB" if most >> 20 else f"{most >> 10} KB"
    return Refusal("too_large", f"The most that can be sent here is {size}.")


def _most_for(request: Request) -> int:
    path = request.scope["path"]
    if path == "/office/rules":
        return MAX_RULES_FORM_BYTES
    has_files = request.headers.get("content-type", "").startswith("multipart/form-data")
    return MAX_BODY_BYTES + (_FILE_BYTES.get(path, 0) if has_files else 0)
