"""The store in memory, for simulations and tests."""

from collections import Counter, deque

from msgspec.structs import replace

from floorman.money.transfers import Book
from floorman.store import ledger
from floorman.store.batch import RECEIPT_LIFE_MS, Batch, Fold, Letter, Receipt, StoredPart
from floorman.store.codec import Codec
from floorman.store.ledger import Posting
from floorman.store.seal import Seal


class MemoryStore:
    def __init__(self, seal: Seal) -> None:
        self.codec = Codec(seal)
        self.balances: Counter[tuple[Book, str]] = Counter()
        self.records: list[Fold] = []
        self._parts: dict[int, dict[int, StoredPart]] = {}
        self._closed: set[int] = set()
        self._receipts: deque[Receipt] = deque()
        self._letters: dict[str, Letter] = {}

    def new_game(self, kind: str, at: int) -> int:
        game = len(self._parts) + 1
        self._parts[game] = {}
        return game

    def post(self, postings: list[Posting]) -> None:
        changes = ledger.net_changes(postings)
        for (book, account), change in changes.items():
            ledger.refuse_overdraft(book, account, self.balances[book, account] + change)
        self.balances.update(changes)

    def commit(self, batch: Batch) -> list[bool]:
        # The one step that can fail comes first, so a batch is stored whole or not at all.
        if batch.postings:
            self.post(batch.postings)
        for game, table_no, seq, body, link in batch.entries:
            parts = self._parts[game]
            if table_no not in parts:
                parts[table_no] = StoredPart(table_no, seq, link, None, [])
            part = parts[table_no]
            part.seq, part.hash = seq, link
            part.entries.append(body)
        for fold in batch.folds:
            part = self._parts[fold.game][fold.table_no]
            part.snapshot, part.folded_at = fold.snapshot, fold.at
            del part.entries[: len(part.entries) - (part.seq - fold.seq)]
            self.records.append(fold._replace(snapshot=b"", filed=None))
        receipts = self._receipts
        receipts += batch.receipts
        while receipts and receipts[0].at < receipts[-1].at - RECEIPT_LIFE_MS:
            receipts.popleft()
        for letter in batch.letters_sent:
            self._letters[letter.id] = letter
        for letter_id in batch.letters_read:
            del self._letters[letter_id]
        for game, _ in batch.games_closed:
            self._closed.add(game)
        return list(map(self._hold, batch.holds))

    def _hold(self, hold: Posting) -> bool:
        transfer = hold.transfer
        covered = self.balances[transfer.book, transfer.source] >= transfer.amount
        if covered:
            self.post([hold])
        return covered

    def open_games(self) -> list[int]:
        return [game for game in self._parts if game not in self._closed]

    def load(self, game: int) -> list[StoredPart]:
        return [
            replace(part, entries=part.entries.copy())
            for _, part in sorted(self._parts[game].items())
        ]

    def receipts(self, since: int) -> list[Receipt]:
        return [receipt for receipt in self._receipts if receipt.at >= since]

    def letters(self) -> list[Letter]:
        return list(self._letters.values())

    def holds(self) -> list[tuple[str, str, int]]:
        return [
            (book, name, balance)
            for (book, name), balance in self.balances.items()
            if balance and name.startswith("hold:")
        ]
