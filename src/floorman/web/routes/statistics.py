"""A member's own statistics and results graph."""

from fastapi import APIRouter
from msgspec.structs import replace
from sqlalchemy import Connection
from starlette.responses import Response

from floorman.money.transfers import MONEY, PLAY, is_tab
from floorman.office import groups
from floorman.office.review.search import Scope, recent_games
from floorman.office.review.statistics import stakes_played, statistics_of
from floorman.store.hand_index import TOURNAMENT_CHIPS
from floorman.web.forms import Form
from floorman.web.results_chart import results_chart
from floorman.web.review_form import game_choices, read_scope
from floorman.web.visit import Visiting

router = APIRouter()

_BOOK_NAMES = {MONEY: "Real money", PLAY: "Play chips", TOURNAMENT_CHIPS: "Tournaments"}


@router.get("/account/statistics")
async def statistics_page(visit: Visiting) -> Response:
    me, office = visit.me, visit.office
    visit.site.review.statistics_rate.spend(me.id)
    form = Form(visit.request.query_params)
    played = await office.read(stakes_played, me.id)
    if not played:
        return visit.page("review/statistics.html", books={})
    books = await office.read(_named, [stake.book for stake in played])
    book = form["book"] = form["book"] if form["book"] in books else played[0].book
    stakes = [stake for stake in played if stake.book == book]
    terms = (await visit.site.review.terms_of([stakes[0].game]))[stakes[0].game]
    in_big_blinds = book == TOURNAMENT_CHIPS
    figures, scope = None, Scope()
    with form.attempt():
        scope = replace(read_scope(form, office.settings.time_zone), book=book)
        figures = await office.read(statistics_of, me.id, scope)
    recent = await office.read(recent_games, me.id, Scope(book=book))
    unit = (0, "") if in_big_blinds else (terms.decimals, terms.symbol)
    blinds = sorted({stake.big_blind for stake in stakes})
    return visit.page(
        "review/statistics.html",
        form=form,
        books=books,
        in_big_blinds=in_big_blinds,
        unit=unit,
        variants={stake.variant for stake in stakes},
        blinds=[(blind, terms.text(blind)) for blind in blinds],
        games=await game_choices(visit, recent, scope.game),
        figures=figures,
        chart=figures and results_chart(figures.points, *unit),
    )


def _named(connection: Connection, books: list[str]) -> dict[str, str]:
    """Each home group's tab is a book of its own, with its own currency."""
    tabs = {book: groups.group_of_tab(connection, book).name for book in filter(is_tab, books)}
    return {book: name for book, name in _BOOK_NAMES.items() if book in books} | tabs
