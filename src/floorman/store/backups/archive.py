"""The backup file: a zip of a manifest and one SQLite database, whichever database the room has."""

import hashlib
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated

import msgspec
from msgspec import Meta, Struct

from floorman.refusal import Refusal
from floorman.store.backups.keys import LockedKey

FORMAT = 1
MANIFEST = "floorman-backup.json"
DATABASE = "room.db"

Progress = Callable[[str, int, int], None]
"""Told what is being done, and how much of how much. A total of 0 is not known."""

_BLOCK_BYTES = 2**20
_MOST_MANIFEST_BYTES = 2**16
_FIRST_NAME_AT = 30
_YEAR_9000_MS = 221_845_392_000_000
# What zipfile lets out when a header or a stream has been changed.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError)


class Manifest(Struct, frozen=True):
    format: int
    taken_at: Annotated[int, Meta(ge=0, le=_YEAR_9000_MS)]
    size: Annotated[int, Meta(ge=0)]
    sha256: str
    """Both of the database."""
    key_check: str
    """Tells the room's key from another. Empty if the room had lost it."""
    key: LockedKey | None = None


class _Numbered(Struct):
    """All that can be read of a manifest in any format."""

    format: int


def write(file: IO[bytes], manifest: Manifest, database: Path, progress: Progress) -> None:
    # The manifest goes first, so that even the start of a file is known for a backup's.
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open(MANIFEST, "w") as packed:
            packed.write(msgspec.json.encode(manifest))
        with database.open("rb") as source, archive.open(DATABASE, "w", force_zip64=True) as packed:
            while block := source.read(_BLOCK_BYTES):
                packed.write(block)
                progress("Packing", source.tell(), manifest.size)


def begins_as_backup(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(_FIRST_NAME_AT + len(MANIFEST))
    return start.startswith(b"PK\x03\x04") and start[_FIRST_NAME_AT:] == MANIFEST.encode()


def read_manifest(path: Path) -> Manifest:
    with _opened(path) as archive:
        with archive.open(MANIFEST) as packed:
            text = packed.read(_MOST_MANIFEST_BYTES)
        if msgspec.json.decode(text, type=_Numbered).format > FORMAT:
            raise Refusal("unavailable", f"{path} was written by a newer Floorman.")
        for name in archive.namelist():
            if name not in (MANIFEST, DATABASE):
                raise Refusal("malformed", f"{path} holds {name!r}, which no backup does.")
        manifest = msgspec.json.decode(text, type=Manifest)
        if len(archive.namelist()) != 2 or archive.getinfo(DATABASE).file_size != manifest.size:
            raise _damaged(path)
        return manifest


def read_database(path: Path, manifest: Manifest, progress: Progress) -> Iterator[bytes]:
    """Trust no block until the last has come. No name in the file is ever used as a path."""
    digest, done = hashlib.sha256(), 0
    with _opened(path) as archive, archive.open(DATABASE) as packed:
        while block := packed.read(_BLOCK_BYTES):
            digest.update(block)
            progress("Checking", done := done + len(block), manifest.size)
            yield block
    if digest.hexdigest() != manifest.sha256:
        raise _damaged(path)


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    is_ours = begins_as_backup(path)
    if not zipfile.is_zipfile(path):
        if is_ours:
            raise Refusal("malformed", f"{path} is cut short: its end is missing. Copy it again.")
        raise Refusal("malformed", f"{path} is not a Floorman backup.")
    try:
        with zipfile.ZipFile(path) as archive:
            if not is_ours and MANIFEST not in archive.namelist():
                raise Refusal("malformed", f"{path} is not a Floorman backup.")
            for member in archive.infolist():
                # Other methods can unpack one block into any amount of memory.
                is_plain = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
                if not is_plain or member.header_offset < 0:
                    raise _damaged(path)
            yield archive
    except (*_DAMAGE, KeyError, msgspec.DecodeError) as error:
        raise _damaged(path) from error


def _damaged(path: Path) -> Refusal:
    return Refusal("malformed", f"{path} is damaged: it does not match its checksums.")
