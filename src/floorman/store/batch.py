"""What the running room asks of a store."""

from typing import NamedTuple, Protocol

from msgspec import Struct

from floorman.store.codec import Codec
from floorman.store.ledger import Posting
from floorman.table.filed import FiledHand

RECEIPT_LIFE_MS = 15 * 60_000
"""How long a repeated command is known for one. Clients give up retrying after a minute."""


class EntryRow(NamedTuple):
    game: int
    table_no: int
    seq: int
    body: bytes
    hash: bytes


class Fold(NamedTuple):
    """Replaces a table's entries up to `seq` with one record."""

    game: int
    table_no: int
    seq: int
    hand: int | None
    at: int
    body: bytes
    hash: bytes
    snapshot: bytes
    filed: FiledHand | None
    book: str
    """These two are for a store that indexes its hands."""


class Receipt(NamedTuple):
    game: int
    member: int
    command: str
    at: int


class Remark(NamedTuple):
    game: int
    table_no: int
    seq: int
    member: int
    text: str


class Joining(NamedTuple):
    game: int
    member: int
    at: int
    keeps_rules: bool
    """Whether the game stays under the rules that were in force when it opened."""


class Letter(NamedTuple):
    id: str
    game: int
    body: bytes


class Finish(NamedTuple):
    game: int
    member: int
    place: int
    prize: int
    bounties: int
    knockouts: int
    disqualified: bool


class Outcome(NamedTuple):
    game: int
    name: str
    book: str
    stage: str
    private: bool
    series: int
    buy_in: int
    entries: int
    pool: int
    ended_at: int


Results = tuple[Outcome, list[Finish]]


class Batch(Struct):
    """The work of many commands, stored whole or not at all."""

    entries: list[EntryRow] = []
    folds: list[Fold] = []
    postings: list[Posting] = []
    holds: list[Posting] = []
    """Each is posted only if the balance covers it, so an overdraft fails nobody else."""
    receipts: list[Receipt] = []
    remarks: list[Remark] = []
    joinings: list[Joining] = []
    letters_sent: list[Letter] = []
    letters_read: list[str] = []
    results: list[Results] = []
    games_closed: list[tuple[int, int]] = []
    """The game, and when."""

    def is_empty(self) -> bool:
        return not (
            self.entries or self.postings or self.holds or self.receipts or self.letters_read
        )


class StoredPart(Struct):
    table_no: int
    seq: int
    hash: bytes
    snapshot: bytes | None
    """The state after the last record; None if there is no record yet."""
    entries: list[bytes]
    folded_at: int = 0


class Store(Protocol):
    codec: Codec

    def new_game(self, kind: str, at: int) -> int: ...

    def commit(self, batch: Batch) -> list[bool]:
        """Gives, for each hold, whether it was made."""

    def open_games(self) -> list[int]: ...

    def load(self, game: int) -> list[StoredPart]: ...

    def receipts(self, since: int) -> list[Receipt]: ...

    def letters(self) -> list[Letter]: ...

    def holds(self) -> list[tuple[str, str, int]]:
        """The book, name and balance of each hold account that is not empty."""
