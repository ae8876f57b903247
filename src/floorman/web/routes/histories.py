"""Downloads of one's own hands or the whole room's, and the check of a hand's shuffle."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from typing import Annotated

import msgspec
from fastapi import APIRouter, Query
from starlette.responses import Response, StreamingResponse

from floorman.hand.variants import VARIANTS
from floorman.history.shuffle.proof import Proof, proof_bytes
from floorman.history.writing.formats import Format, format_named
from floorman.office import access, exports, statement
from floorman.office.shuffle_proofs import proof_for
from floorman.refusal import Refusal
from floorman.store.hand_selection import Selection, selected_records
from floorman.store.hands import hand_at
from floorman.views.table import table_id
from floorman.web.downloads import saved_as
from floorman.web.forms import Form, Posted
from floorman.web.visit import Id, Visit, Visiting, needs

router = APIRouter()

FormatName = Annotated[str, Query(alias="format")]

_HAND = "/hands/{game}-{table_no}/{seq}"


@router.get("/account/histories")
async def by_date(visit: Visiting) -> Response:
    """The form, and its answer."""
    me, asked = visit.me, visit.request.query_params
    form = Form(asked or {"format": "pokerstars"})
    if asked:
        with form.attempt():
            wanted, since, before = _read_choice(visit, form)
            records = await _select(visit, Selection(member=me.id, since=since, before=before))
            return _download(visit, records, wanted, "hands", me.id)
    return visit.page("histories.html", form=form)


@router.get("/office/histories", dependencies=[needs("own")])
async def room_histories_page(visit: Visiting) -> Response:
    return visit.page("office/histories.html", form=Form({"format": "phh"}))


@router.post("/office/histories", dependencies=[needs("own")])
async def download_histories(visit: Visiting, form: Posted) -> Response:
    """As a spectator saw them. A POST, so that the staff log has it."""
    with form.attempt():
        wanted, since, before = _read_choice(visit, form)
        visit.site.download_rate.spend(visit.me.id)
        records = await visit.office.read(selected_records, Selection(since=since, before=before))
        if not records:
            raise Refusal("not_found", "No hand ended in those days.")
        return _download(visit, records, wanted, "room", None)
    return visit.page("office/histories.html", form=form)


def _read_choice(visit: Visit, form: Form) -> tuple[Format, int | None, int | None]:
    wanted, zone = form.read("format", format_named), visit.office.settings.time_zone
    form.read("from", lambda first: exports.days(first, "", zone))
    return wanted, *form.read("to", lambda last: exports.days(form["from"], last, zone))


@router.get("/account/histories/{game}")
async def of_game(visit: Visiting, game: Id, format_name: FormatName) -> Response:
    wanted = format_named(format_name)
    records = await _select(visit, Selection(member=visit.me.id, game=game))
    return _download(visit, records, wanted, f"game-{game}", visit.me.id)


@router.get(f"{_HAND}/history")
async def of_hand(
    visit: Visiting, game: Id, table_no: Id, seq: Id, format_name: FormatName
) -> Response:
    await visit.office.read(access.check_hand, visit.me, (game, table_no, seq))
    wanted = format_named(format_name)
    records = await _select(visit, Selection(game=game, table_no=table_no, seq=seq))
    return _download(visit, records, wanted, f"hand-{game}-{table_no}-{seq}", visit.me.id)


async def _select(visit: Visit, wanted: Selection) -> Sequence[int]:
    visit.site.download_rate.spend(visit.me.id)
    records = await visit.office.read(selected_records, wanted)
    if not records:
        raise Refusal("not_found", "There is no finished hand of yours to download there.")
    return records


def _download(
    visit: Visit, records: Sequence[int], form: Format, name: str, viewer: int | None
) -> Response:
    batches = exports.histories(visit.office.database, records, form, viewer)

    def next_batch() -> str:
        return "".join(text for _, text in next(batches, ()))

    async def body() -> AsyncIterator[str]:
        while True:
            async with visit.site.writing_histories:
                text = await asyncio.to_thread(next_batch)
            if not text:
                return
            yield text

    return StreamingResponse(body(), 200, saved_as(f"floorman-{name}", form.suffix), "text/plain")


async def _proof(visit: Visit, game: int, table_no: int, seq: int) -> Proof:
    await visit.office.read(access.check_hand, visit.me, (game, table_no, seq))
    filed = await visit.office.read(hand_at, game, table_no, seq)
    if filed is None:
        raise Refusal("not_found", "There is no such hand.")
    return proof_for(filed, table_id((game, table_no)), visit.me.id)


@router.get(f"{_HAND}/shuffle")
async def shuffle(visit: Visiting, game: Id, table_no: Id, seq: Id) -> Response:
    proof = await _proof(visit, game, table_no, seq)
    variant = VARIANTS[proof.variant]
    return visit.page(
        "shuffle.html",
        proof=proof,
        hand_page=_HAND.format(game=game, table_no=table_no, seq=seq),
        terms=await visit.office.read(statement.hand_terms, game),
        dealing=msgspec.json.encode({"streets": variant.streets, "deck": variant.deck}).decode(),
    )


@router.get(f"{_HAND}/proof")
async def proof_file(visit: Visiting, game: Id, table_no: Id, seq: Id) -> Response:
    proof = await _proof(visit, game, table_no, seq)
    headers = saved_as(f"floorman-shuffle-{proof.table}-{proof.hand}", ".json")
    return Response(proof_bytes(proof), headers=headers, media_type="application/json")
