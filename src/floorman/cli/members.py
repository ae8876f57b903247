"""`floorman members import`."""

import json
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from floorman.cli.options import JsonOption
from floorman.cli.progress import progress_bar

if TYPE_CHECKING:
    from floorman.office.member_lists.importing import Outcome
    from floorman.store.database import Database

app = typer.Typer(help="The member list.")


@app.command("import")
def import_list(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="CSV or xlsx, with a header.")],
    data: Annotated[
        Path, typer.Option(metavar="DIR", help="The room's folder; made if it is missing.")
    ],
    dates: Annotated[
        Literal["day-first", "month-first"] | None,
        typer.Option(help="How to read 01/02/1990, if the column does not show it."),
    ] = None,
    code_page: Annotated[
        Literal["cp1252", "cp1250", "cp1251"] | None,
        typer.Option(help="Western, central European or Cyrillic, if the guess is wrong."),
    ] = None,
    preview: Annotated[bool, typer.Option("--preview", help="Add nobody yet.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Add members from a list. Nobody is added twice, and the room may be running."""
    from floorman.office.member_lists.grids import MAX_FILE_MB, read_grid
    from floorman.office.member_lists.importing import import_members
    from floorman.runtime.live import now_ms
    from floorman.store.folder import Folder, existing_database, holds_room

    with file.open("rb") as opened, progress_bar() as show:
        show("Reading the list", 0, 0)
        grid = read_grid(opened.read((MAX_FILE_MB << 20) + 1), code_page)
    if not holds_room(data):
        Folder(data).close()
    with closing(existing_database(data)) as database, progress_bar() as show:
        outcome = import_members(
            database,
            grid,
            dates,
            by=None,
            now=now_ms(),
            save=not preview,
            on_progress=partial(show, "Importing"),
        )
        if not preview:
            _log_import(database, len(outcome.added), now_ms())
    print(_as_json(outcome) if as_json else _as_text(outcome, preview=preview))


def _log_import(database: "Database", added: int, now: int) -> None:
    """Its deposits are in the owner's name, so the staff log says where they came from."""
    from floorman.store import staff_log

    what = ("members", "import list", "/office/members/import", f"count: {added}")
    with database.write() as connection:
        staff_log.append(connection, staff_log.Deed(now, staff_log.COMMAND_LINE, "", *what))


def _as_json(outcome: "Outcome") -> str:
    from msgspec import to_builtins

    renamed = [
        {"row": one.applicant.row, "name": one.applicant.details.full_name, "room_name": one.name}
        for one in outcome.renamed
    ]
    return json.dumps(
        {
            "added": [one.applicant.details.full_name for one in outcome.added],
            "refused": to_builtins(outcome.refused),
            "renamed": renamed,
            "notes": outcome.notes,
        }
    )


def _as_text(outcome: "Outcome", *, preview: bool) -> str:
    from floorman.rules.wording import counted

    added, refused = counted(len(outcome.added), "member"), counted(len(outcome.refused), "row")
    lines = [
        f"Row {one.applicant.row}, {one.applicant.details.full_name}: plays as {one.name}."
        for one in outcome.renamed
    ]
    lines += [f"Row {one.row}, {one.name or 'no name'}: {one.reason}" for one in outcome.refused]
    total = (
        f"Would add {added} and refuse {refused}."
        if preview
        else f"Added {added} and refused {refused}."
    )
    return "\n".join([*lines, *outcome.notes, total])
