import asyncio
import ctypes
import mmap
import sys

import pytest

from floorman.web import huge_pages
from floorman.web.huge_pages import HUGE_BYTES


@pytest.mark.parametrize(
    ("enabled", "size", "allowed"),
    [
        ("always [madvise] never", HUGE_BYTES, True),
        ("[always] madvise never", HUGE_BYTES, True),
        ("always madvise [never]", HUGE_BYTES, False),
        ("[always] madvise never", 512 << 20, False),
        (None, None, False),
    ],
)
def test_the_systems_own_setting_is_respected(tmp_path, monkeypatch, enabled, size, allowed):
    monkeypatch.setattr(huge_pages, "_SETTINGS", tmp_path)
    if enabled:
        (tmp_path / "enabled").write_text(f"{enabled}\n")
        (tmp_path / "hpage_pmd_size").write_text(f"{size}\n")
    assert huge_pages.are_allowed() is allowed


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux joins pages.")
def test_only_memory_that_is_in_use_is_joined_and_it_keeps_its_contents(monkeypatch):
    monkeypatch.setattr(huge_pages, "_REST_SECONDS", 0)
    with mmap.mmap(-1, 3 * HUGE_BYTES, mmap.MAP_PRIVATE) as memory:
        base = ctypes.addressof(ctypes.c_char.from_buffer(memory))
        full = -base % HUGE_BYTES
        sparse, contents = full + HUGE_BYTES, bytes(range(256)) * (HUGE_BYTES // 256)
        if huge_pages.are_allowed():
            # Some systems would make it a huge page at its first touch.
            memory.madvise(mmap.MADV_NOHUGEPAGE, sparse, HUGE_BYTES)
        memory[full : sparse + 1] = contents + b"!"
        tried = set()
        asyncio.run(huge_pages.join_pages(tried))
        assert (base + full in tried, base + sparse in tried) == (True, False)
        assert memory[full : sparse + 1] == contents + b"!"
