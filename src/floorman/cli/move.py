"""`floorman move`: a room from SQLite to PostgreSQL."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option


def move(
    data: Annotated[Path, Option(metavar="DIR", help="The room's folder.")],
    database: Annotated[
        str,
        Option(metavar="URL", envvar="FLOORMAN_DATABASE", help="An empty PostgreSQL database."),
    ],
) -> None:
    """Take a stopped room from SQLite to PostgreSQL. If it is cut short, run it again."""
    from rich.console import Console
    from rich.progress import Progress

    from floorman.store.postgres.move import OLD_FILE, move_room

    bar = Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    with bar:
        task = bar.add_task("Copying", total=None)

        def show(done: int, total: int) -> None:
            step = "Copying" if done < total else "Auditing"
            bar.update(task, description=step, completed=done, total=total)

        moved = move_room(data, database, show)
    print(f"The room is now in {moved.database}.")
    if moved.report and moved.report.ok:
        print(f"The books balance and agree with the log. Hands checked: {moved.report.hands:,}.")
    elif moved.report:
        print("The audit finds the same faults as it did in SQLite:")
        print(*(f"- {fault}" for fault in moved.report.faults), sep="\n")
    print(f"The old database is kept as {data / OLD_FILE}. Delete it when you no longer need it.")
