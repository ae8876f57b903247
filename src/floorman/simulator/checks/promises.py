"""What the room has said stays true: it was stored first, and the store still has it."""

from floorman.games.machine import TableKey
from floorman.simulator.agenda import MINUTE, Agenda
from floorman.simulator.checks import Report
from floorman.store.batch import Batch, Store
from floorman.views import wire
from floorman.views.table import table_key

RECEIPTS_SOUGHT_FOR_MS = 2 * MINUTE
"""The store may let older ones go. The log that they led to is compared whatever its age."""


class Promises:
    def __init__(self, report: Report, store: Store, agenda: Agenda) -> None:
        self._report = report
        self._store = store
        self._agenda = agenda
        self._ends: dict[TableKey, tuple[int, bytes]] = {}
        """The number and hash of each part's last committed entry."""
        self._changed: set[TableKey] = set()
        self._told: dict[tuple[int, str], int] = {}
        """By member and table: the latest entry that they know of."""
        self._acknowledged: list[tuple[int, tuple[int, int, str]]] = []

    def stored(self, batch: Batch) -> None:
        for entry in batch.entries:
            key = (entry.game, entry.table_no)
            if entry.seq != self._ends.get(key, (0,))[0] + 1:
                self._report(f"table {key[0]}-{key[1]} stored entry {entry.seq} out of turn")
            self._ends[key] = (entry.seq, entry.hash)
            self._changed.add(key)

    def told(self, member: int, update: wire.Update) -> None:
        table, seq = update.table.id, update.seq
        if seq > self._ends.get(table_key(table), (0,))[0]:
            self._report(f"table {table} told member {member} of entry {seq} before it was stored")
        if seq < (known := self._told.get((member, table), 0)):
            self._report(f"table {table} took member {member} back from entry {known} to {seq}")
        self._told[member, table] = seq

    def acknowledged(self, game: int, member: int, command_id: str) -> None:
        self._acknowledged.append((self._agenda.elapsed, (game, member, command_id)))

    def compare_with_store(self) -> None:
        for game in sorted({game for game, _ in self._changed}):
            found = {(game, p.table_no): (p.seq, p.hash) for p in self._store.load(game)}
            for key in sorted(key for key in self._changed if key[0] == game):
                if found.get(key) != (end := self._ends[key]):
                    self._report(f"the store has lost entry {end[0]} of table {game}-{key[1]}")
        receipts = {receipt[:3] for receipt in self._store.receipts(since=0)}
        since = self._agenda.elapsed - RECEIPTS_SOUGHT_FOR_MS
        for at, receipt in self._acknowledged:
            if at > since and receipt not in receipts:
                _, member, command = receipt
                self._report(
                    f"member {member}'s acknowledged command {command} is not in the store"
                )
        self._changed, self._acknowledged = set(), []
