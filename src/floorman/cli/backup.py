"""`floorman backup` and `floorman restore`."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from getpass import getpass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from floorman.cli.options import DataOption, JsonOption
from floorman.cli.printing import audit_text
from floorman.cli.progress import progress_bar
from floorman.refusal import Refusal

if TYPE_CHECKING:
    from floorman.office.restoring import Restored
    from floorman.store.backups.archive import Progress

PASSPHRASE_VARIABLE = "FLOORMAN_PASSPHRASE"

PassphraseFile = Annotated[
    Path | None,
    Option(
        metavar="FILE",
        help=f"Its first line is the passphrase. Otherwise {PASSPHRASE_VARIABLE}, or a prompt.",
    ),
]

_WITHOUT_KEY = """\
The room has a new key. The books are whole, but what the old key sealed cannot be read:
- identity documents, the mail server's password and webhooks' secrets;
- authenticators: sign in with a recovery code, or run `floorman reset-password --lost-phone`;
- the cards of hands that were on a table, and the links between old and new visits' devices.
If you find room.key, restore again with --key before play starts."""


def backup(
    data: DataOption,
    out: Annotated[Path, Option(metavar="FILE", help="The backup to write.")],
    with_key: Annotated[
        bool, Option("--with-key", help="Put the room's key inside, under a passphrase.")
    ] = False,
    passphrase_file: PassphraseFile = None,
    as_json: JsonOption = False,
) -> None:
    """Write the whole room to one file. The room may be running."""
    import json

    from rich.filesize import decimal

    from floorman.store.backups.making import make_backup
    from floorman.store.folder import KEY_FILE

    passphrase = _passphrase(passphrase_file, twice=True) if with_key or passphrase_file else None
    with _showing_progress() as progress:
        manifest = make_backup(data, out, passphrase, progress)
    size, has_key = out.stat().st_size, manifest.key is not None
    if as_json:
        taken_at = _moment(manifest.taken_at).isoformat()
        print(json.dumps({"file": str(out), "bytes": size, "taken_at": taken_at, "key": has_key}))
        return
    print(f"Wrote {out} ({decimal(size)}): the room as of {_when(manifest.taken_at)}.")
    if has_key:
        print("The room's key is inside, under your passphrase. The rest is not encrypted.")
    else:
        print(f"It holds no key. Keep one copy of {data / KEY_FILE} in another place: it never")
        print("changes, and identity documents and authenticators cannot be read without it.")


def restore(
    file: Annotated[Path, Argument(metavar="FILE", help="The backup.")],
    data: Annotated[Path, Option(metavar="DIR", help="The room's folder; made if it is missing.")],
    key: Annotated[Path | None, Option(metavar="FILE", help="Your copy of room.key.")] = None,
    passphrase_file: PassphraseFile = None,
    without_key: Annotated[
        bool, Option("--without-key", help="Go on without the key that is in the backup.")
    ] = False,
    database: Annotated[
        str | None, Option(metavar="URL", help="Restore into this PostgreSQL database.")
    ] = None,
    replace: Annotated[
        bool, Option("--replace", help="Take the place of a stopped room, which is kept aside.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Make a room from a backup, and audit it. Hands in play are void, and tournaments paused."""
    from floorman.office import restoring
    from floorman.store.backups.archive import read_manifest

    if without_key and (key or passphrase_file):
        raise Refusal("malformed", "--without-key cannot go with a key or a passphrase.")
    manifest = read_manifest(file)
    room_key = None
    if not without_key:
        room_key = restoring.key_for(manifest, data, key, lambda: _passphrase(passphrase_file))
    with _showing_progress() as progress:
        restored = restoring.restore(
            file,
            manifest,
            data,
            room_key,
            database_url=database,
            replace=replace,
            progress=progress,
        )
    print(_as_json(restored) if as_json else _as_text(restored, data))
    if not restored.audit.ok:
        raise Exit(1)


def _as_json(restored: "Restored") -> str:
    import msgspec

    return msgspec.json.encode(
        {
            **msgspec.structs.asdict(restored.audit),
            "taken_at": _moment(restored.restoration.taken_at).isoformat(),
            "key": restored.restoration.with_key,
            **restored.changes._asdict(),
            "old_room": restored.aside and str(restored.aside),
        }
    ).decode()


def _as_text(restored: "Restored", data: Path) -> str:
    report, changes = restored.audit, restored.changes
    lines = [f"{data} holds the room as of {_when(restored.restoration.taken_at)}."]
    if restored.aside:
        lines.append(f"What it held before is in {restored.aside}.")
    lines.append(audit_text(report))
    counts = {
        "Hands voided and refunded": changes.hands_voided,
        "Tournaments paused until the floor resumes them": changes.tournaments_paused,
        "API tokens revoked": changes.tokens_revoked,
        "Webhooks paused": changes.webhooks_paused,
    }
    lines += (f"{what}: {count:,}." for what, count in counts.items() if count)
    lines.append("Staff must sign in again. Office > Room > Backups lists what to enter again.")
    if not restored.restoration.with_key:
        lines.append(_WITHOUT_KEY)
    return "\n".join(lines)


def _moment(at: int) -> datetime:
    return datetime.fromtimestamp(at // 1000, UTC)


def _when(at: int) -> str:
    return f"{_moment(at):%Y-%m-%d %H:%M:%S} UTC"


def _passphrase(file: Path | None, *, twice: bool = False) -> str:
    if file:
        with file.open(encoding="utf-8-sig", errors="surrogateescape") as lines:
            return lines.readline(4096).rstrip("\n")
    if given := os.environ.get(PASSPHRASE_VARIABLE):
        return given
    if not sys.stdin.isatty():
        otherwise = "" if twice else " --without-key restores the books without it."
        raise Refusal(
            "malformed",
            f"The key needs a passphrase, from --passphrase-file or {PASSPHRASE_VARIABLE}."
            + otherwise,
        )
    try:
        typed = getpass("Passphrase: ")
        if twice and getpass("Again: ") != typed:
            raise Refusal("malformed", "The two passphrases differ.")
    except EOFError:
        raise Refusal("malformed", "No passphrase was typed.") from None
    return typed


@contextmanager
def _showing_progress() -> Iterator["Progress"]:
    """On a terminal. Meanwhile SIGTERM acts as Ctrl+C, so that half-made files are removed."""
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with progress_bar() as show:
            yield show
    finally:
        signal.signal(signal.SIGTERM, usual)
