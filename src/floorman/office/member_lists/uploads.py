"""A list that was uploaded to a page, from its preview to its import."""

import asyncio
import secrets
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from floorman.office.apart import apart, confine
from floorman.office.member_lists.applicants import Refused
from floorman.office.member_lists.dates import Order
from floorman.office.member_lists.encodings import CodePage
from floorman.office.member_lists.grids import read_grid
from floorman.office.member_lists.importing import import_members
from floorman.office.member_lists.roll import Newcomer
from floorman.office.members import Member
from floorman.office.tidings import Everywhere
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.store.folder import existing_database

SHOWN_ADDED = 50
SHOWN_REFUSED = 500
MAX_MEMORY_MB = 1500
MAX_CPU_SECONDS = 600
_UPLOADS_KEPT = 3


class Reading(Struct, frozen=True):
    """What the person who imports says, where the file cannot."""

    dates: Order | None = None
    code_page: CodePage | None = None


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

    def __init__(self, folder: Path, everywhere: Everywhere) -> None:
        self._folder = folder
        self._keep = everywhere("list uploaded", self._keep_here)
        self._drop = everywhere("list imported", self._drop_here)
        self._uploads: dict[int, Upload] = {}
        self._running = asyncio.Lock()

    def keep(self, by: Member, filename: str, data: bytes) -> Upload:
        upload = Upload(secrets.token_urlsafe(12), filename, data)
        self._keep(by.id, upload)
        return upload

    def _keep_here(self, by: int, upload: Upload) -> None:
        self._uploads.pop(by, None)
        self._uploads = dict([*self._uploads.items(), (by, upload)][-_UPLOADS_KEPT:])

    def _drop_here(self, token: str) -> None:
        self._uploads = {by: each for by, each in self._uploads.items() if each.token != token}

    def kept(self, by: Member, token: str) -> Upload:
        upload = self._uploads.get(by.id)
        if upload is None or upload.token != token:
            raise Refusal("stale", "That list has been imported or put away. Choose it again.")
        return upload

    async def run(self, by: Member, upload: Upload, reading: Reading, *, save: bool) -> Summary:
        async with self._running:
            summary = await apart(_summary, self._folder, upload.data, reading, by, save=save)
        if save:
            self._drop(upload.token)
        return summary


def _summary(folder: Path, data: bytes, reading: Reading, by: Member, *, save: bool) -> Summary:
    confine(megabytes=MAX_MEMORY_MB, cpu_seconds=MAX_CPU_SECONDS)
    grid = read_grid(data, reading.code_page)
    with closing(existing_database(folder)) as database:
        outcome = import_members(database, grid, reading.dates, by=by, now=now_ms(), save=save)
    listed = {one.name_key: one for one in outcome.renamed + outcome.added[:SHOWN_ADDED]}
    return Summary(
        len(outcome.added),
        len(outcome.refused),
        outcome.paid_in,
        outcome.notes,
        list(listed.values())[:SHOWN_ADDED],
        outcome.refused[:SHOWN_REFUSED],
    )
