"""The templates and their filters. Everything put in a page is escaped."""

from datetime import UTC, datetime

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from floorman.games.terms import LIMIT_NAMES
from floorman.money.amounts import format_amount
from floorman.refusal import Code

STATUS: dict[Code, int] = {
    "malformed": 400,
    "forbidden": 403,
    "not_found": 404,
    "illegal": 409,
    "stale": 409,
    "repeated": 409,
    "funds": 409,
    "too_large": 413,
    "too_fast": 429,
    "unavailable": 503,
}


def _when(at_ms: int) -> Markup:
    """In UTC, until the browser rewrites it in its own zone."""
    at = datetime.fromtimestamp(at_ms // 1000, UTC)
    return Markup('<time datetime="{}">{}</time>').format(
        at.isoformat(), f"{at:%d %b %Y, %H:%M} UTC"
    )


TEMPLATES = Environment(
    loader=PackageLoader("floorman.web"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters |= {"amount": format_amount, "when": _when}
TEMPLATES.globals |= {"LIMITS": LIMIT_NAMES}
