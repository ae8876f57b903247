"""The name under which a browser saves an answer."""

import re
from urllib.parse import quote


def saved_as(name: str, ending: str) -> dict[str, str]:
    """`name` may be anyone's text."""
    name = re.sub(r"[^\w.-]+", "-", name).strip("-.")[:80] or "sheet"
    plain = name.encode("ascii", "replace").decode().replace("?", "_")
    disposition = f'attachment; filename="{plain}{ending}"'
    if plain != name:
        disposition += f"; filename*=UTF-8''{quote(name)}{ending}"
    return {"Content-Disposition": disposition}
