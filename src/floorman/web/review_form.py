"""The filters that a member's search and statistics share."""

from datetime import datetime

from floorman.hand.variants import VARIANTS
from floorman.office import exports
from floorman.office.recurrence import zone_named
from floorman.office.review.search import Scope
from floorman.web.forms import Form
from floorman.web.visit import Visit

MOST_BIG_BLINDS = 100_000
_MOST_ID = 2**31 - 1


def read_scope(form: Form, zone: str) -> Scope:
    def number(name: str, least: int, most: int) -> int | None:
        return form.whole(name, least, most) if form[name].strip() else None

    form.read("from", lambda first: exports.days(first, "", zone))
    since, before = form.read("to", lambda last: exports.days(form["from"], last, zone))
    least_pot = number("least_pot", 0, MOST_BIG_BLINDS)
    return Scope(
        since=since,
        before=before,
        game=number("game", 1, _MOST_ID),
        table_no=number("table", 1, _MOST_ID),
        variant=form.choice("variant", VARIANTS) if form["variant"] else None,
        big_blind=number("big_blind", 1, 10**15 - 1),
        least_pot=least_pot,
        most_pot=number("most_pot", least_pot or 0, MOST_BIG_BLINDS),
    )


async def game_choices(
    visit: Visit, recent: list[tuple[int, int]], chosen: int | None
) -> list[tuple[int | str, str]]:
    """A game that is asked for by number is not named: it may be another's private one."""
    terms = await visit.site.review.terms_of([game for game, _ in recent])
    zone = zone_named(visit.office.settings.time_zone)
    choices: list[tuple[int | str, str]] = []
    for game, at in recent:
        choices.append(
            (game, f"{terms[game].name}, {datetime.fromtimestamp(at // 1000, zone):%d %b}")
        )
    if chosen and chosen not in terms:
        choices.append((chosen, f"Game {chosen}"))
    return choices
