"""The templates and their filters. Everything put in a page is escaped."""

from datetime import UTC, datetime

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from floorman.cards.deck import card_text
from floorman.games.cash.state import CashGame
from floorman.games.kinds import EitherGame
from floorman.games.tournament.hands import blinds_of
from floorman.hand.variants import VARIANTS
from floorman.money.amounts import format_amount
from floorman.office import live_powers
from floorman.office.open_games import published
from floorman.office.periods import day_text
from floorman.refusal import Code
from floorman.rules.wording import counted
from floorman.table.mixes import GAME_NAMES, LIMIT_NAMES, MIXES, Leg, game_name
from floorman.table.stakes import Stakes, quoted, stakes_for
from floorman.tournament.plan import MAX_PLAYERS, Plan
from floorman.views.schedule import formats
from floorman.web import languages
from floorman.web.guides import GUIDES
from floorman.web.office_tabs import office_menus
from floorman.web.reports.grid import PAGE_LENGTH
from floorman.web.static_files import STATIC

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


def own_stakes(plan: Plan, level: int) -> Stakes | None:
    """For a tournament of one game that has no blinds."""
    if plan.variant in MIXES or VARIANTS[plan.variant].forced == "blinds":
        return None
    leg = Leg(plan.variant, plan.limit)
    return stakes_for(leg, plan.variant, blinds_of(plan, level), plan.rules.hand)


def way_in(game: EitherGame) -> str:
    """Where a home game's link leads."""
    return f"/table/{game.id}-1" if isinstance(game, CashGame) else f"/tournament/{game.id}"


def icon_of(logo: str, side: int) -> str:
    """The address of the room's logo as a square PNG."""
    if logo.endswith(".webp"):
        return f"{logo.removesuffix('.webp')}/{side}.png"
    return f"{STATIC}/icon-{side}.png"


TEMPLATES = Environment(
    loader=PackageLoader("floorman.web"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters |= {
    "amount": format_amount,
    "when": _when,
    "day": day_text,
    "ordinal": languages.say_ordinal,
    "counted": counted,
    "card_text": card_text,
    "isolated": Markup("<bdi>{}</bdi>").format,
    "translated": languages.translated,
}
TEMPLATES.globals |= {
    "_": languages.say,
    "plural": languages.say_plural,
    "LANGUAGES": languages.LANGUAGES,
    "script_words": languages.script_words,
    "language_name": languages.language_name,
    "is_model_translated": languages.is_model_translated,
    "DEALERS_CHOICE": [(leg.variant, leg.name) for leg in MIXES["dealers_choice"].legs],
    "FLOP_GAMES": {key for key, variant in VARIANTS.items() if variant.has_board},
    "GAMES": GAME_NAMES,
    "GUIDES": GUIDES,
    "MIXES": MIXES,
    "REPORT_ROWS": PAGE_LENGTH,
    "STATIC": STATIC,
    "VARIANTS": VARIANTS,
    "own_stakes": own_stakes,
    "quoted": quoted,
    "LIMITS": LIMIT_NAMES,
    "MAX_PLAYERS": MAX_PLAYERS,
    "formats": formats,
    "game_name": game_name,
    "icon_of": icon_of,
    "office_menus": office_menus,
    "may_at": live_powers.may,
    "published": published,
    "way_in": way_in,
}
