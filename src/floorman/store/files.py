"""Files that only their owner can read, and that are on the disk once written."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Literal


@contextmanager
def private_file(path: Path, mode: Literal["wb", "xb"] = "wb") -> Iterator[IO[bytes]]:
    with open(path, mode, opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        yield file
        sync(file)


def put(path: Path, contents: bytes) -> None:
    """Whole or not at all."""
    draft = path.with_name(f"{path.name}.new")
    with private_file(draft) as file:
        file.write(contents)
    draft.replace(path)
    sync_folder(path.parent)


def sync(file: IO[bytes]) -> None:
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":
        import fcntl

        # There fsync leaves it in the drive's cache. Some file systems can do no better.
        with suppress(OSError):
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def sync_folder(path: Path) -> None:
    if os.name == "posix":
        handle = os.open(path, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
