"""The bar that a long command shows on a terminal."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

Show = Callable[[str, float, float], None]
"""Takes what is being done, how much of it is done, and the total, or 0 if that is unknown."""

_CHUNK_BYTES = 64 * 1024
_REDRAW_SECONDS = 0.1


@contextmanager
def progress_bar(*, wanted: bool = True) -> Iterator[Show]:
    """On stderr. It has no thread of its own, because a scan forks while it shows."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda *_: None
        return
    from rich.console import Console
    from rich.progress import Progress

    console, drawn_at = Console(stderr=True), 0.0
    with Progress(
        console=console, transient=True, auto_refresh=False, redirect_stdout=False
    ) as bar:

        def show(doing: str, done: float, total: float) -> None:
            nonlocal drawn_at
            if [task.description for task in bar.tasks] != [doing]:
                for finished in bar.task_ids:
                    bar.remove_task(finished)
                bar.add_task(doing, total=total or None)
            if done == total or time.monotonic() >= drawn_at + _REDRAW_SECONDS:
                bar.update(bar.task_ids[0], completed=done, refresh=True)
                drawn_at = time.monotonic()

        yield show


class Reading:
    """Shows how much of some files has been read."""

    def __init__(self, doing: str, files: list[Path], show: Show) -> None:
        self._doing, self._show, self._done = doing, show, 0
        self._total = sum(file.stat().st_size for file in files if file.is_file())

    def chunks(self, read: Callable[[int], bytes]) -> Iterator[bytes]:
        while chunk := read(_CHUNK_BYTES):
            self._done += len(chunk)
            self._show(self._doing, self._done, self._total)
            yield chunk
