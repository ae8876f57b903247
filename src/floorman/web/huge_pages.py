"""Asking Linux to keep a large room's memory in huge pages.

Each action reads objects that are scattered over hundreds of megabytes. In pages of 4 KB, looking
up their addresses is a tenth of its cost. Python takes memory in pieces too small to be given huge
pages, so they are joined afterwards: MADV_COLLAPSE, from Linux 6.1. Elsewhere nothing happens.
"""

import asyncio
import ctypes
import mmap
from array import array
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

LEAST_SOCKETS = 1000
HUGE_BYTES = 2 << 20

_SETTINGS = Path("/sys/kernel/mm/transparent_hugepage")
_MADV_COLLAPSE = 25
_PRESENT = 1 << 63
_EVERY_SECONDS = 5
_ROUNDS_REMEMBERED = 24
"""A huge page is split again when a part of it is given back."""
_REST_SECONDS = 0.03
"""Joining one takes about 3 ms."""
_MOST_UNUSED = 0.125
"""A huge page is in memory whole, which would be a waste for a thread's stack."""


def are_allowed() -> bool:
    try:
        size, enabled = ((_SETTINGS / name).read_text() for name in ("hpage_pmd_size", "enabled"))
    except OSError:
        return False
    return int(size) == HUGE_BYTES and "[never]" not in enabled


async def keep_joining(sockets: Callable[[], int]) -> None:
    """Runs until it is cancelled."""
    while are_allowed():
        tried: set[int] = set()
        for _ in range(_ROUNDS_REMEMBERED):
            await asyncio.sleep(_EVERY_SECONDS)
            if sockets() >= LEAST_SOCKETS:
                with suppress(OSError):  # A sandbox may hide /proc.
                    await join_pages(tried)


async def join_pages(tried: set[int]) -> None:
    """One at a time, since each is copied. Nothing is lost where the system refuses."""
    libc, size = ctypes.CDLL(None), ctypes.c_size_t(HUGE_BYTES)
    for start in set(_places()) - tried:
        await asyncio.sleep(0)
        if _is_in_use(start):
            tried.add(start)
            await asyncio.to_thread(libc.madvise, ctypes.c_void_p(start), size, _MADV_COLLAPSE)
            await asyncio.sleep(_REST_SECONDS)


def _is_in_use(start: int) -> bool:
    """`mincore` would tell too, but systemd's usual filter kills a service that calls it."""
    pages = HUGE_BYTES // mmap.PAGESIZE
    with Path("/proc/self/pagemap").open("rb", buffering=0) as pagemap:
        pagemap.seek(start // mmap.PAGESIZE * 8)
        entries = array("Q", pagemap.read(pages * 8))
    return sum(entry >= _PRESENT for entry in entries) >= (1 - _MOST_UNUSED) * pages


def _places() -> Iterator[int]:
    """Where a huge page could begin, in the memory that is no file's."""
    for line in Path("/proc/self/maps").read_bytes().splitlines():
        span, rights, _, _, _, *name = line.split()
        if rights == b"rw-p" and name in ([], [b"[heap]"]):
            start, end = (int(address, 16) for address in span.split(b"-"))
            yield from range(start + -start % HUGE_BYTES, end - HUGE_BYTES + 1, HUGE_BYTES)
