"""`floorman audit`: the books against the event log."""

from pathlib import Path
from typing import Annotated

import typer

from floorman.cli.options import JsonOption


def audit(
    data: Annotated[Path, typer.Option(metavar="DIR", help="The room's folder.")],
    as_json: JsonOption = False,
) -> None:
    """Check the books against the event log. The room may be running."""
    import msgspec
    from sqlalchemy.exc import DatabaseError

    from floorman.store.audit import Report, audit
    from floorman.store.folder import existing_database

    database = existing_database(data)
    try:
        report = audit(database)
    except DatabaseError as error:
        report = Report(False, 0, [f"The database is damaged: {error.orig}."])
    finally:
        database.close()
    if as_json:
        print(msgspec.json.encode(report).decode())
    elif report.ok:
        print(f"The books balance and agree with the log. Hands checked: {report.hands:,}.")
    else:
        print("The audit found faults. Amounts are in minor units.", *report.faults, sep="\n- ")
    if not report.ok:
        raise typer.Exit(1)
