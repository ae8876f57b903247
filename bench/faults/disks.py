"""A small disk that can really be filled. Mounting it takes root, on Linux."""

import errno
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

MEGABYTES = 160


class CannotMount(Exception):
    pass


@contextmanager
def small_disk(folder: Path) -> Iterator[None]:
    found = folder.stat()
    options = f"size={MEGABYTES}m,mode=700,uid={found.st_uid},gid={found.st_gid}"
    command = ["mount", "-t", "tmpfs", "-o", options, "tmpfs", str(folder)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise CannotMount(f"A disk to fill cannot be mounted: {done.stderr.strip()}")
    try:
        yield
    finally:
        subprocess.run(["umount", "--lazy", str(folder)], check=True)


def fill(folder: Path) -> None:
    assert folder.is_mount(), "only a disk of our own may be filled"
    with (folder / "ballast").open("ab", buffering=0) as ballast:
        try:
            while True:
                ballast.write(bytes(1 << 20))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise


def free(folder: Path) -> None:
    (folder / "ballast").unlink()
