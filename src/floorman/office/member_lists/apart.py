"""An import for a page. A process of its own does it, so that the room's games keep their pace."""

import asyncio
import multiprocessing
import secrets
from contextlib import closing
from multiprocessing.connection import Connection as Pipe
from pathlib import Path

from msgspec import Struct

from floorman.office.member_lists.applicants import Refused
from floorman.office.member_lists.grids import read_grid
from floorman.office.member_lists.importing import Reading, import_members
from floorman.office.member_lists.roll import Newcomer
from floorman.office.members import Member
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.store.folder import existing_database

SHOWN_ADDED = 50
SHOWN_REFUSED = 500
_UPLOADS_KEPT = 3


class Summary(Struct, frozen=True):
    added: int
    refused: int
    paid_in: int
    notes: list[str]
    some_added: list[Newcomer]
    """Those with another name in the room come first."""
    some_refused: list[Refused]


class Upload(Struct, frozen=True):
    token: str
    filename: str
    data: bytes


class Imports:
    """Keeps a member of staff's latest upload, in memory, from its preview until it is imported."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._uploads: dict[int, Upload] = {}
        self._running = asyncio.Lock()

    def keep(self, by: Member, filename: str, data: bytes) -> Upload:
        self._uploads.pop(by.id, None)
        upload = Upload(secrets.token_urlsafe(12), filename, data)
        self._uploads = dict([*self._uploads.items(), (by.id, upload)][-_UPLOADS_KEPT:])
        return upload

    def kept(self, by: Member, token: str) -> Upload:
        upload = self._uploads.get(by.id)
        if upload is None or upload.token != token:
            raise Refusal("stale", "That list has been imported or put away. Choose it again.")
        return upload

    async def run(self, by: Member, upload: Upload, reading: Reading, *, save: bool) -> Summary:
        async with self._running:
            summary = await asyncio.to_thread(_apart, self._folder, upload.data, reading, by, save)
        if save and self._uploads.get(by.id) is upload:
            del self._uploads[by.id]
        return summary


def _apart(*job: object) -> Summary:
    context = multiprocessing.get_context("spawn")
    answers, pipe = context.Pipe(duplex=False)
    process = context.Process(target=_answer, args=(pipe, *job), daemon=True)
    process.start()
    pipe.close()
    try:
        answer = answers.recv()
    except EOFError:
        answer = "unavailable", "The import was cut short. Run it again: nobody is added twice."
    finally:
        answers.close()
        process.join()
    if isinstance(answer, Summary):
        return answer
    raise Refusal(*answer)


def _answer(
    pipe: "Pipe[object, object]", folder: Path, data: bytes, how: Reading, by: Member, save: bool
) -> None:
    try:
        grid = read_grid(data, how.code_page)
        with closing(existing_database(folder)) as database:
            outcome = import_members(database, grid, how.dates, by=by, now=now_ms(), save=save)
    except Refusal as refusal:
        pipe.send((refusal.code, refusal.reason))
        return
    listed = {one.name_key: one for one in outcome.renamed + outcome.added[:SHOWN_ADDED]}
    pipe.send(
        Summary(
            len(outcome.added),
            len(outcome.refused),
            outcome.paid_in,
            outcome.notes,
            list(listed.values())[:SHOWN_ADDED],
            outcome.refused[:SHOWN_REFUSED],
        )
    )
