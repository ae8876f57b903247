"""`floorman move`: a room from SQLite to PostgreSQL."""

from typing import Annotated

from typer import Option

from floorman.cli.options import DataOption
from floorman.cli.printing import audit_text
from floorman.cli.progress import progress_bar


def move(
    data: DataOption,
    database: Annotated[
        str,
        Option(metavar="URL", envvar="FLOORMAN_DATABASE", help="An empty PostgreSQL database."),
    ],
) -> None:
    """Take a stopped room from SQLite to PostgreSQL. If it is cut short, run it again."""
    from floorman.store.postgres.move import OLD_FILE, move_room

    with progress_bar() as show:

        def show_step(done: int, total: int) -> None:
            show("Copying" if done < total else "Auditing", done, total)

        moved = move_room(data, database, show_step)
    print(f"The room is now in {moved.database}.")
    if moved.report and moved.report.ok:
        print(audit_text(moved.report))
    elif moved.report:
        print("The audit finds the same faults as it did in SQLite:")
        print(*(f"- {fault}" for fault in moved.report.faults), sep="\n")
    print(f"The old database is kept as {data / OLD_FILE}. Delete it when you no longer need it.")
