"""Changing a folder's room for a restored one. If a crash cuts it short, a start finishes it."""

import time
from itertools import count
from pathlib import Path

from floorman.store.files import sync_folder

READY = "room.restored"
"""A folder of the files that are to take the room's place."""
_ASIDE_NOTE = "aside"
"""In that folder until the old files have gone. Its one entry names the folder that they go to."""
_ENDINGS = ("db", "db-wal", "db-shm", "db-journal", "key", "url", "id", "copy", "stamp")


def room_files(folder: Path) -> list[Path]:
    return [file for end in _ENDINGS if (file := folder / f"room.{end}").exists()]


def new_aside(folder: Path) -> Path:
    """A name for the folder in which the old room is kept."""
    stem = time.strftime("replaced-%Y%m%d-%H%M%S", time.gmtime())
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(folder / name for name in names if not (folder / name).exists())


def commit_swap(folder: Path, staged: Path, aside: Path) -> None:
    """The caller holds the folder's lock. From the rename on, the swap is certain."""
    (staged / _ASIDE_NOTE).mkdir()
    (staged / _ASIDE_NOTE / aside.name).mkdir()
    sync_folder(staged / _ASIDE_NOTE)
    sync_folder(staged)
    staged.rename(folder / READY)
    sync_folder(folder)


def finish_swap(folder: Path) -> None:
    """The caller holds the folder's lock. Any step may be repeated."""
    ready = folder / READY
    if not ready.is_dir():
        return
    if (ready / _ASIDE_NOTE).exists():
        for note in list((ready / _ASIDE_NOTE).iterdir()):
            _move(room_files(folder), folder, folder / note.name)
            note.rmdir()
        (ready / _ASIDE_NOTE).rmdir()
        sync_folder(ready)
    _move(list(ready.iterdir()), ready, folder)
    ready.rmdir()
    sync_folder(folder)


def _move(files: list[Path], source: Path, target: Path) -> None:
    if files:
        target.mkdir(mode=0o700, exist_ok=True)
        for file in files:
            file.rename(target / file.name)
        sync_folder(target)
        sync_folder(source)
