"""`floorman audit`: the books against the event log."""

from typing import Annotated

import typer

from floorman.cli.options import DataOption, JsonOption
from floorman.cli.printing import audit_text
from floorman.cli.progress import progress_bar


def audit(
    data: DataOption,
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
    from sqlalchemy.exc import DatabaseError

    from floorman.store.audit import Report, audit
    from floorman.store.folder import existing_database

    database = existing_database(data)
    try:
        with progress_bar() as show:
            report = audit(
                database,
                since=since,
                with_fingerprint=fingerprint,
                on_progress=lambda share: show("Replaying the log", share, 1),
            )
    except DatabaseError as error:
        report = Report(False, 0, [f"The database is damaged: {error.orig}."])
    finally:
        database.close()
    if as_json:
        print(msgspec.json.encode(report).decode())
    elif report.ok:
        print(audit_text(report))
        if since is not None:
            print("Nothing that the fingerprint covers has changed.")
        if fingerprint:
            print(f"Fingerprint: {report.fingerprint}")
    else:
        print(audit_text(report))
    if not report.ok:
        raise typer.Exit(1)
