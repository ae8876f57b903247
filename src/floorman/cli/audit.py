"""`floorman audit`: the books against the event log."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from floorman.cli.options import JsonOption


def audit(
    data: Annotated[Path, typer.Option(metavar="DIR", help="The room's folder.")],
    fingerprint: Annotated[
        bool, typer.Option("--fingerprint", help="Print a line to keep elsewhere, for --since.")
    ] = False,
    since: Annotated[
        str | None,
        typer.Option(metavar="FINGERPRINT", help="Also check that all up to it is unchanged."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Check the books against the event log. The room may be running."""
    import msgspec
    from rich.console import Console
    from rich.progress import Progress
    from sqlalchemy.exc import DatabaseError

    from floorman.store.audit import Report, audit
    from floorman.store.folder import existing_database

    database = existing_database(data)
    bar = Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    replaying = bar.add_task("Replaying the log", total=1)
    try:
        with bar:
            report = audit(
                database,
                since=since,
                with_fingerprint=fingerprint,
                on_progress=lambda share: bar.update(replaying, completed=share),
            )
    except DatabaseError as error:
        report = Report(False, 0, [f"The database is damaged: {error.orig}."])
    finally:
        database.close()
    if as_json:
        print(msgspec.json.encode(report).decode())
    elif report.ok:
        print(f"The books balance and agree with the log. Hands checked: {report.hands:,}.")
        if since is not None:
            print("Nothing that the fingerprint covers has changed.")
        if fingerprint:
            print(f"Fingerprint: {report.fingerprint}")
    else:
        print("The audit found faults. Amounts are in minor units.", *report.faults, sep="\n- ")
    if not report.ok:
        raise typer.Exit(1)
