"""`floorman export`: a room's finished hands, for trackers and other tools."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from floorman.cli.options import DataOption, JsonOption
from floorman.cli.progress import Show, progress_bar
from floorman.refusal import Refusal

_DAY = "on this day in the room's time zone, such as 2027-01-31."


def export(
    data: DataOption,
    format_name: Annotated[
        str, typer.Option("--format", metavar="F", help="phh, ohh or pokerstars.")
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Gets one file for each game.")],
    player: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Only this player's hands, with their own cards."),
    ] = None,
    game: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=2**53, help="Only this game.")
    ] = None,
    first_day: Annotated[str, typer.Option("--from", metavar="DAY", help=f"Start {_DAY}")] = "",
    last_day: Annotated[str, typer.Option("--to", metavar="DAY", help=f"End {_DAY}")] = "",
    as_json: JsonOption = False,
) -> None:
    """Write hand histories. Without --player, they hold only the cards that a spectator saw."""
    import json

    from floorman.history.writing.formats import format_named
    from floorman.office.exports import days, histories
    from floorman.office.screen_names import player_named
    from floorman.office.settings import load_settings
    from floorman.store.folder import existing_database
    from floorman.store.hand_selection import Selection, selected_records

    form = format_named(format_name)
    if out.exists() and not out.is_dir():
        raise Refusal("malformed", f"{out} is a file, and --out takes a folder.")
    with _naming_damage(data), closing(existing_database(data)) as database, progress_bar() as show:
        member = None if player is None else player_named(database, player)
        with database.read() as connection:
            since, before = days(first_day, last_day, load_settings(connection).time_zone)
            wanted = Selection(member=member, game=game, since=since, before=before)
            records = selected_records(connection, wanted)
        out.mkdir(parents=True, exist_ok=True)
        whose = "" if member is None else f"-player-{member}"
        files = []
        texts = _counting(histories(database, records, form, member), len(records), show)
        for number, hands in groupby(texts, key=lambda hand: hand[0]):
            files.append(out / f"game-{number}{whose}{form.suffix}")
            _write(files[-1], (text for _, text in hands))
    if as_json:
        print(json.dumps({"hands": len(records), "files": list(map(str, files))}))
    else:
        print(f"Hands exported: {len(records):,}. Files written in {out}: {len(files):,}.")


def _counting(
    batches: Iterable[list[tuple[int, str]]], total: int, show: Show
) -> Iterator[tuple[int, str]]:
    done = 0
    for batch in batches:
        done += len(batch)
        show("Exporting", done, total)
        yield from batch


@contextmanager
def _naming_damage(data: Path) -> Iterator[None]:
    import zlib

    from msgspec import DecodeError
    from sqlalchemy.exc import DatabaseError

    try:
        yield
    except DatabaseError as error:
        raise Refusal("unavailable", f"The room in {data} cannot be used: {error.orig}.") from None
    except (zlib.error, DecodeError):
        raise Refusal("unavailable", "The log is damaged. `floorman audit` says where.") from None


def _write(path: Path, texts: Iterable[str]) -> None:
    """Whole or not at all, since a tracker may be watching the folder."""
    draft = path.with_suffix(".part")
    try:
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(texts)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
