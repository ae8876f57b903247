"""The rooms that `scripts/store_room.py` has made, and the command line to try on them."""

import itertools
import json
import tarfile
from pathlib import Path

from floorman.office.members import full_member
from floorman.office.register import documents
from tests.cardroom import CardRoom

STORED = sorted(Path(__file__).with_name("rooms").glob("*.tar.xz"))
PLAYERS = (1, 2, 3)
OWNER = 4


def unpack(folder, stored=STORED[0]):
    """Gives what the script noted of the room. Its backup is `backup.zip` in the folder."""
    with tarfile.open(stored) as files:
        files.extractall(folder, filter="data")
    return json.loads((folder / "facts.json").read_text())


class Reopened(CardRoom):
    """A start of the room in `path`, at a given time and with nobody connected."""

    def __init__(self, path, now, game):
        self._opens_at = now
        super().__init__(path)
        # The stored room remembers the ids that the script gave its commands.
        self._ids = itertools.count(1_000_000)
        self.game_id = game
        self.funded.update(PLAYERS)

    def restart(self, **how):
        self.now, self._opens_at = self._opens_at or self.now, None
        super().restart(**how)

    def passport(self):
        with self.folder.database.write() as connection:
            owner = full_member(connection, OWNER)
            return documents.view_document(connection, self.folder.seal, 1, by=owner, now=0)[1]


def contents(folder):
    """Every byte under it. The lock is always empty."""
    files = (file for file in folder.rglob("*") if file.is_file() and file.name != "room.lock")
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}
