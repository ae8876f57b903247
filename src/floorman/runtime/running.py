"""A game in memory, with its place in the log."""

from floorman.games.books import MOVES_MONEY, transfer_of
from floorman.games.cash.state import CashGame
from floorman.games.events import GameClosed
from floorman.games.game import AnyGame
from floorman.games.joining import JOINS, joiners
from floorman.games.kinds import AnyPart, RoomGame, blank_game
from floorman.games.tournament.state import TournamentGame
from floorman.games.venue.event.game import LiveEvent
from floorman.journal import Event
from floorman.store import codec
from floorman.store.batch import (
    Batch,
    EntryRow,
    Finish,
    Fold,
    Joining,
    Outcome,
    Results,
    StoredPart,
)
from floorman.store.codec import Codec
from floorman.store.hand_index import TOURNAMENT_CHIPS
from floorman.store.ledger import Posting
from floorman.table.events import HandFiled
from floorman.table.filed import filed_hand

ENTRIES_IN_A_RECORD = 100
"""Where no hand ends to fold them: at an idle table, or on a stake's list."""
_NOTABLE = frozenset({*MOVES_MONEY, *JOINS, HandFiled, GameClosed})
"""The events that put more in a batch than their entry."""


class RunningGame:
    def __init__(
        self, game_id: int, stored: list[StoredPart], coder: Codec, new: RoomGame | None = None
    ) -> None:
        """Give either what is stored of the game, or a `new` one."""
        self.logs = {part.table_no: part for part in stored}
        self.steps = 0
        self.left_at: dict[int, int] = {}
        """By member: when they last stopped watching. It is not stored."""
        self._codec = coder
        self._logged: dict[int, int] = {}
        """By part: how much of its journal is in the log."""
        parts = [self._rebuild(log) for log in stored]
        self.game = new or blank_game(game_id, parts[0])
        for part in parts:
            self._adopt(part)

    @classmethod
    def begun_by(cls, game_id: int, first_entry: bytes, coder: Codec) -> "RunningGame":
        """Blank, and ready to `follow` that entry."""
        head = codec.blank_part(0, coder.decode_entry(first_entry).events[0])
        return cls(game_id, [], coder, blank_game(game_id, head))

    def follow(self, number: int, body: bytes, *, folded: bool) -> codec.Entry:
        """Apply the next entry, which another node has stored. `logs` then only tells how far."""
        game, entry = self.game, self._codec.decode_entry(body)
        part = (
            game.part(number) if not number or number in game.tables else game.blank_table(number)
        )
        for event in entry.events:
            part.replay(event)
        if folded:
            part.journal.events = []
        self._adopt(part)
        self._logged[number] = len(part.journal.events)
        self.logs[number] = StoredPart(number, self.seq(number) + 1, b"", None, [body])
        game.touched.clear()
        self.steps += 1
        return entry

    def catch_up(self, stored: list[StoredPart]) -> bool:
        """Whether any part was behind."""
        later = [log for log in stored if log.seq > self.seq(log.table_no)]
        for log in later:
            self.logs[log.table_no] = log
            self._adopt(self._rebuild(log))
        return bool(later)

    def _rebuild(self, log: StoredPart) -> AnyPart:
        part = self._codec.rebuild(log.table_no, log.snapshot, log.entries)
        self._logged[log.table_no] = len(part.journal.events)
        return part

    def _adopt(self, part: AnyPart) -> None:
        game: AnyGame = self.game
        (game.adopt if part.number else game.adopt_head)(part)

    def last_ran_at(self) -> int:
        """A closed table is left out: its last time may be from before the clock was set back."""
        return max(
            self._codec.decode_entry(log.entries[-1]).at if log.entries else log.folded_at
            for number, log in self.logs.items()
            if not number or number in self.game.open_tables
        )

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
                self._adopt(self._rebuild(self.logs[number]))
            elif number:
                self._adopt(game.blank_table(number))
                del game.tables[number]
        game.touched.clear()

    def write(self, batch: Batch, news: dict[int, list[Event]], at: int, by: int) -> None:
        """Put the news in the batch, with the money that it moves."""
        game = self.game
        # All that can fail comes before the first change to the batch.
        encoded, is_plain = [], True
        for number, events in news.items():
            kinds = _NOTABLE.intersection(map(type, events))
            encoded.append((number, self._codec.encode_entry(at, by, events), kinds))
            is_plain = is_plain and not kinds
        if not is_plain:
            self._write_money_and_joinings(batch, news, at)
        for number, body, kinds in encoded:
            log = self.logs.get(number)
            if log is None:
                log = StoredPart(number, 0, codec.first_link(game.id, number), None, [])
                self.logs[number] = log
            log.seq += 1
            log.hash = codec.next_link(log.hash, body)
            log.entries.append(body)
            batch.entries.append(EntryRow(game.id, number, log.seq, body, log.hash))
            part = game.part(number)
            is_long = len(log.entries) >= ENTRIES_IN_A_RECORD and _outweighs_snapshot(log)
            if (HandFiled in kinds or is_long) and part.is_at_rest():
                batch.folds.append(self._fold(part, log, at))
            self._logged[number] = len(part.journal.events)
            if GameClosed in kinds:
                batch.games_closed.append((game.id, at))
                if isinstance(game, TournamentGame | LiveEvent):
                    batch.results.append(_results(game, at))
        game.touched.clear()
        self.steps += 1

    def _write_money_and_joinings(
        self, batch: Batch, news: dict[int, list[Event]], at: int
    ) -> None:
        game, postings, joined = self.game, [], set[int]()
        for number, events in news.items():
            if not MOVES_MONEY.isdisjoint(map(type, events)):
                postings += self._postings(number, events, at)
            if not JOINS.isdisjoint(map(type, events)):
                joined.update(joiners(game, events))
        batch.postings += postings
        for member in joined:
            batch.joinings.append(Joining(game.id, member, at, not isinstance(game, CashGame)))

    def _postings(self, number: int, events: list[Event], at: int) -> list[Posting]:
        game, seq = self.game, self.seq(number) + 1
        moved = (
            transfer_of(game.book, game.id, number, e) for e in events if type(e) in MOVES_MONEY
        )
        return [Posting(transfer, at, game.id, number, seq) for transfer in moved if transfer]

    def _fold(self, part: AnyPart, log: StoredPart, at: int) -> Fold:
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
            hand,
            TOURNAMENT_CHIPS if isinstance(self.game, TournamentGame) else self.game.book,
        )

    def seq(self, number: int) -> int:
        log = self.logs.get(number)
        return log.seq if log else 0


def _outweighs_snapshot(log: StoredPart) -> bool:
    """A large field's snapshot is taken more rarely, so that it costs each entry the same."""
    return len(log.entries) >= len(log.snapshot or b"") // 500


def _results(game: TournamentGame | LiveEvent, at: int) -> Results:
    director, plan = game.director, game.plan
    about = (plan.name, plan.book, director.stage, plan.private, plan.series, plan.buy_in)
    return Outcome(game.id, *about, director.entries, director.pool, at), [
        Finish(game.id, p.member, p.place, p.prize, p.bounties, p.knockouts, p.disqualified)
        for p in director.players.values()
    ]
