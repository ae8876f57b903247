"""`floorman nodes`."""

import json
from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Option

from floorman.cli.options import JsonOption
from floorman.refusal import Refusal


def nodes(
    data: Annotated[Path, Option(metavar="DIR", help="Any node's folder.")],
    as_json: JsonOption = False,
) -> None:
    """List the nodes that are running a room in PostgreSQL, and their games."""
    from floorman.store.folder import existing_database
    from floorman.store.leases import running_nodes

    with closing(existing_database(data)) as database:
        if not database.is_postgres:
            raise Refusal("illegal", f"The room in {data} is in SQLite, so it has only one node.")
        with database.read() as connection:
            running = running_nodes(connection)
    if as_json:
        print(json.dumps([node._asdict() for node in running]))
        return
    for node in running:
        games = ", ".join(map(str, node.games)) or "none"
        print(f"{node.place}: {node.stage}{', the lead' * node.lead}; games: {games}")
    if not running:
        print("No node is running.")
