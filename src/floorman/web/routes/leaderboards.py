"""Leaderboards: reading them, and the operator's form for a new one."""

from datetime import timedelta

from fastapi import APIRouter
from starlette.responses import Response

from floorman.money.transfers import MONEY, PLAY
from floorman.office import leaderboards
from floorman.office.leaderboards import Board
from floorman.office.periods import read_day
from floorman.office.recurrence import start_of, today_in
from floorman.office.standing_orders import every_order
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.tournament.points import FORMULAS, NAMES, parse_formula
from floorman.web.forms import Form, Posted
from floorman.web.paging import Page, PageNumber
from floorman.web.visit import Id, Visit, Visiting, needs, redirect

router = APIRouter()
_STAFF = [needs("manage")]

SCORES_SHOWN = 50
_USUAL_SEASON = timedelta(days=90)


@router.get("/lobby/leaderboards")
async def leaderboard(visit: Visiting, board: int = 0, page: PageNumber = 1) -> Response:
    office, me, now = visit.office, visit.me, now_ms()
    boards = await office.read(leaderboards.every_board) if me.admitted else []
    boards.sort(key=lambda each: not each.begins_at <= now < each.ends_at)
    chosen = next((each for each in boards if board in (0, each.id)), None)
    if chosen is None:
        if board:
            raise Refusal("not_found", "There is no such leaderboard.")
        return visit.page("tournament/leaderboard.html")
    decimals, _ = office.settings.unit_of(chosen.book)
    counted, scores = await visit.site.scoreboards.scores(office, chosen, decimals)
    return visit.page(
        "tournament/leaderboard.html",
        boards=boards,
        board=chosen,
        days=[
            today_in(office.settings.time_zone, at) for at in (chosen.begins_at, chosen.ends_at - 1)
        ],
        counted=counted,
        scores=Page(scores, page, SCORES_SHOWN),
        own=next((score for score in scores if score.member == me.id), None),
        person=office.directory.person,
    )


@router.get("/office/tournaments/leaderboard", dependencies=_STAFF)
async def new_board_page(visit: Visiting) -> Response:
    today = visit.office.today()
    usual = {"first_day": today, "last_day": today + _USUAL_SEASON, "points": "Top heavy"}
    return await _new_board_page(visit, Form(usual | {"book": MONEY, "series": 0}))


@router.post("/office/tournaments/leaderboard", dependencies=_STAFF)
async def new_board(visit: Visiting, form: Posted) -> Response:
    office = visit.office
    books = {o.id: o.instruction.plan.book for o in await office.read(every_order)}
    with form.attempt(), form.blaming("name", "repeated"):
        name, book = form.line("name", "A name", 60), form.choice("book", (MONEY, PLAY))
        zone = office.settings.time_zone
        begins_at = start_of(form.read("first_day", read_day), zone)
        ends_at = start_of(form.read("last_day", read_day) + timedelta(days=1), zone)
        form.require("last_day", ends_at > begins_at, "The last day cannot be before the first.")
        series = form.whole("series", 0, 2**53)
        reason = "That tournament is not played for what you chose above."
        form.require("series", not series or books.get(series) == book, reason)
        points = form.choice("points", (*FORMULAS, "own"))
        formula = FORMULAS.get(points) or form.read("formula", parse_formula).text
        board = Board(0, name, book, formula, series, begins_at, ends_at)
        number = await office.write(leaderboards.add_board, board)
        return redirect(f"/lobby/leaderboards?board={number}")
    return await _new_board_page(visit, form)


@router.post("/office/tournaments/leaderboard/{board}/remove", dependencies=_STAFF)
async def remove_board(visit: Visiting, board: Id) -> Response:
    await visit.office.write(leaderboards.remove_board, board)
    return redirect("/lobby/leaderboards")


async def _new_board_page(visit: Visit, form: Form) -> Response:
    orders = await visit.office.read(every_order)
    return visit.page(
        "office/new_leaderboard.html",
        form=form,
        series=[
            (0, "Every public tournament"),
            *((o.id, o.instruction.plan.name + " (stopped)" * o.stopped) for o in orders),
        ],
        formulas=[*((k, k, text) for k, text in FORMULAS.items()), ("own", "Your own formula")],
        names=NAMES,
    )
