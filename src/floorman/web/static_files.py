"""The client's files: read once, compressed once, and kept by browsers until one changes."""

import gzip
import hashlib
from functools import cache
from pathlib import Path, PurePosixPath

from starlette.requests import Request
from starlette.responses import Response

from floorman.refusal import Refusal
from floorman.web.linking import link

FOR_GOOD = "max-age=31536000, immutable"

_FOLDER = Path(__file__).with_name("static")
_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
_TABLE_SHEETS = "page journal cards felt seat sizer dock variants dialog tournament"

_FILES = {
    path.relative_to(_FOLDER).as_posix(): path.read_bytes()
    for path in sorted(_FOLDER.rglob("*"))
    if path.suffix in _MEDIA_TYPES
}


def text_of(name: str) -> str:
    return _FILES[name].decode().replace("\r\n", "\n")


def _table_styles() -> str:
    sheets = ["base.css", *(f"table/styles/{name}.css" for name in _TABLE_SHEETS.split())]
    return "".join(map(text_of, sheets))


_FILES["table.js"] = link("table/main.js", text_of).encode()
_FILES["table.css"] = _table_styles().encode()

_VERSION = hashlib.sha256(b"\0".join(_FILES.values())).hexdigest()[:12]
STATIC = f"/static/v-{_VERSION}"
"""The version is a folder, so that a module's relative imports carry it too."""


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_FILES[name], mtime=0)


async def serve_static(request: Request) -> Response:
    """Under another version or none, as a page from before an upgrade asks, it is not kept."""
    name = request.path_params["name"]
    if name.startswith("v-"):
        name = name.partition("/")[2]
    if name not in _FILES:
        raise Refusal("not_found", "There is no such file.")
    is_current = request.scope["path"].startswith(f"{STATIC}/")
    headers = {
        "Cache-Control": FOR_GOOD if is_current else "no-cache",
        "ETag": f'W/"{_VERSION}"',
        "Vary": "Accept-Encoding",
    }
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(None, 304, headers)
    body = _FILES[name]
    if "gzip" in request.headers.get("accept-encoding", ""):
        body, headers["Content-Encoding"] = _compressed(name), "gzip"
    return Response(body, 200, headers, _MEDIA_TYPES[PurePosixPath(name).suffix])
