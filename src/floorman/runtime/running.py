"""A game in memory, with its place in the log."""

from floorman.games.cash.books import MOVES_MONEY, transfer_of
from floorman.games.cash.state import CashGame, CashTable, Stake
from floorman.journal import Event
from floorman.store import codec
from floorman.store.batch import Batch, EntryRow, Fold, StoredPart
from floorman.store.codec import Codec
from floorman.store.ledger import Posting
from floorman.table.events import HandFiled
from floorman.table.filed import filed_hand

ENTRIES_IN_A_RECORD = 100
"""Where no hand ends to fold them: at an idle table, or on a stake's list."""


class RunningGame:
    def __init__(self, game_id: int, stored: list[StoredPart], coder: Codec) -> None:
        self.game = CashGame(game_id)
        self.logs = {part.table_no: part for part in stored}
        self.steps = 0
        self._codec = coder
        self._logged: dict[int, int] = {}
        """By part: how much of its journal is in the log."""
        for part in stored:
            self._restore(part)

    def _restore(self, log: StoredPart) -> None:
        part = self._codec.rebuild(log.table_no, log.snapshot, log.entries)
        self._logged[log.table_no] = len(part.journal.events)
        self.game.adopt(part)

    def news(self) -> dict[int, list[Event]]:
        """The events that are not in the log yet, by part."""
        found = {}
        for number in sorted(self.game.touched):
            if events := self.game.part(number).journal.events[self._logged.get(number, 0) :]:
                found[number] = events
        return found

    def roll_back(self) -> None:
        """Forget a command that broke off half-way."""
        game = self.game
        for number in sorted(game.touched):
            if number in self.logs:
                self._restore(self.logs[number])
            elif number:
                game.adopt(CashTable(number=number))
                del game.tables[number]
            else:
                game.adopt(Stake(number=0))
        game.touched.clear()

    def write(self, batch: Batch, news: dict[int, list[Event]], at: int, by: int) -> None:
        """Put the news in the batch, with the money that it moves."""
        game = self.game
        # All that can fail comes before the first change to the batch.
        bodies = [self._codec.encode_entry(at, by, events) for events in news.values()]
        postings = [
            Posting(transfer, at, game.id, number, self.seq(number) + 1)
            for number, events in news.items()
            for event in events
            if type(event) in MOVES_MONEY
            and (transfer := transfer_of(game.terms.book, game.id, number, event))
        ]
        batch.postings += postings
        for (number, events), body in zip(news.items(), bodies, strict=True):
            log = self.logs.get(number)
            if log is None:
                log = StoredPart(number, 0, codec.first_link(game.id, number), None, [])
                self.logs[number] = log
            log.seq += 1
            log.hash = codec.next_link(log.hash, body)
            log.entries.append(body)
            batch.entries.append(EntryRow(game.id, number, log.seq, body, log.hash))
            part = game.part(number)
            if part.is_at_rest() and (
                len(log.entries) >= ENTRIES_IN_A_RECORD or HandFiled in map(type, events)
            ):
                batch.folds.append(self._fold(part, log, at))
            self._logged[number] = len(part.journal.events)
        game.touched.clear()
        self.steps += 1

    def _fold(self, part: Stake | CashTable, log: StoredPart, at: int) -> Fold:
        hand = filed_hand(part.journal.events, at)
        record, log.entries = codec.fold(log.entries), []
        log.snapshot = codec.encode_snapshot(part)
        part.journal.events = []
        return Fold(
            self.game.id,
            log.table_no,
            log.seq,
            hand.number if hand else None,
            at,
            record,
            log.hash,
            log.snapshot,
            hand.results() if hand else [],
        )

    def seq(self, number: int) -> int:
        log = self.logs.get(number)
        return log.seq if log else 0
