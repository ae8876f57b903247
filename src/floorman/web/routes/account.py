"""A member's balances and statement, down to each entry, sitting and hand."""

from typing import Annotated

from fastapi import APIRouter, Query
from starlette.responses import Response

from floorman.money.transfers import MONEY, PLAY, member_account, withdrawal_account
from floorman.office import access, cashier, play_chips, statement, tournament_records
from floorman.office.statement import NO_END, PAGE_LENGTH, Books
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.store import ledger
from floorman.store.hands import hand_at
from floorman.views.history import hand_lines
from floorman.web.forms import Form
from floorman.web.visit import Id, Visit, Visiting, redirect

router = APIRouter()

Before = Annotated[int, Query(ge=0, le=NO_END)]


async def statement_page(visit: Visit, member: int, book: Books, before: int) -> dict[str, object]:
    """What `statement.html` needs."""
    lines = await visit.office.read(statement.statement, member, book, before)
    room = visit.office.settings
    return {
        "book": book,
        "unit": room.unit_of(book),
        "lines": lines[:PAGE_LENGTH],
        "memos": await visit.office.read(statement.memos, member, lines),
        "older": lines[PAGE_LENGTH - 1].id if len(lines) > PAGE_LENGTH else None,
        "paged": before != NO_END,
    }


@router.get("/account")
async def account(visit: Visiting, book: Books | None = None, before: Before = NO_END) -> Response:
    office, me = visit.office, visit.me
    money = await office.read(ledger.balance, MONEY, member_account(me.id))
    chips = await office.read(ledger.balance, PLAY, member_account(me.id))
    has_tab = await office.read(statement.has_tab, me.id)
    if book is None:
        has_money = await office.read(statement.statement, me.id, "money", NO_END)
        book = "money" if has_money else "tab" if has_tab else "play"
    return visit.page(
        "account.html",
        money=money,
        set_aside=await office.read(ledger.balance, MONEY, withdrawal_account(me.id)),
        chips=chips,
        low=play_chips.LOW,
        full=play_chips.FULL,
        has_tab=has_tab,
        tickets=await office.read(tournament_records.tickets, me.id),
        **await statement_page(visit, me.id, book, before),
    )


@router.post("/account/play-chips")
async def refill(visit: Visiting) -> Response:
    await visit.office.write(play_chips.refill, visit.me.id, now_ms())
    return redirect("/account?book=play")


@router.get("/account/entries/{entry_id}")
async def entry(visit: Visiting, entry_id: Id) -> Response:
    return await entry_page(visit, entry_id, Form())


async def entry_page(visit: Visit, entry_id: int, form: Form) -> Response:
    me = visit.me
    found = await visit.office.read(cashier.entry, entry_id)
    access.check_account(me, found.slip.member)
    return visit.page(
        "entry.html",
        entry=found,
        form=form,
        slip=cashier.new_slip_id(),
        person=visit.office.directory.person,
    )


@router.get("/account/sittings/{transfer}")
async def sitting(visit: Visiting, transfer: Id, before: Before = NO_END) -> Response:
    me = visit.me
    found = await visit.office.read(statement.sitting_of, transfer)
    access.check_account(me, found.member)
    hands = await visit.office.read(statement.hands_of_sitting, found, before)
    return await _hands_page(visit, found.member, found.game, hands, found)


@router.get("/account/{member}/games/{game}")
async def game_hands(visit: Visiting, member: Id, game: Id, before: Before = NO_END) -> Response:
    access.check_account(visit.me, member)
    hands = await visit.office.read(statement.hands_in_game, member, game, before)
    if not hands.count:
        raise Refusal("not_found", "No hand of that game is on this account.")
    return await _hands_page(visit, member, game, hands, None)


async def _hands_page(
    visit: Visit, member: int, game: int, hands: statement.Hands, sitting: statement.Sitting | None
) -> Response:
    terms = await visit.office.read(statement.hand_terms, game)
    access.check_results(visit.me, member, terms.book)
    return visit.page(
        "hands.html",
        holder=visit.office.directory.person(member),
        terms=terms,
        sitting=sitting,
        hands=hands,
        page=hands.page[:PAGE_LENGTH],
        older=hands.page[PAGE_LENGTH - 1].id if len(hands.page) > PAGE_LENGTH else None,
    )


@router.get("/hands/{game}-{table_no}/{seq}")
async def hand(visit: Visiting, game: Id, table_no: Id, seq: Id) -> Response:
    """As the visitor saw it. Staff who were not dealt in see what a spectator did."""
    office, me = visit.office, visit.me
    net = await office.read(access.check_hand, me, (game, table_no, seq))
    filed = await office.read(hand_at, game, table_no, seq)
    if filed is None:
        raise Refusal("not_found", "There is no such hand.")
    lines, own_cards = hand_lines(filed, me.id, office.directory.person)
    return visit.page(
        "hand.html",
        terms=await office.read(statement.hand_terms, game),
        game=game,
        number=next((line.amount for line in lines if line.kind == "hand"), None),
        lines=lines,
        own_cards=own_cards,
        net=net,
    )
