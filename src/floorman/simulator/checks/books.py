"""No chip is made or lost: the tables, the postings and the store all agree."""

from collections import Counter
from functools import lru_cache

from floorman.games.books import MOVES_MONEY, transfer_of
from floorman.games.cash.state import CashGame, CashTable
from floorman.journal import Event
from floorman.money.transfers import (
    FEES,
    OUTSIDE,
    OVERLAY,
    RAKE,
    Book,
    Transfer,
    may_go_negative,
    table_account,
)
from floorman.simulator.checks import Report
from floorman.simulator.premises import Balances
from floorman.store.batch import Batch

_account_name = lru_cache(4096)(table_account)


class Books:
    def __init__(self, report: Report, opening: Balances) -> None:
        self._report = report
        self._stored = dict(opening)
        """Worked out from every committed batch, beside the store's own sums."""
        self._decided: Balances = {}
        """The tables' accounts as they will be once all is committed."""
        self._due: Balances = {}
        self._due_in_batch: Balances = {}
        self._holds: set[tuple[Book, str]] = set()

    def after_command(self, game: CashGame, news: dict[int, list[Event]]) -> None:
        book, decided = game.terms.book, self._decided
        for number, events in news.items():
            for event in events:
                if type(event) in MOVES_MONEY and (
                    transfer := transfer_of(book, game.id, number, event)
                ):
                    _post(decided, transfer, only="table:")
        for number in news:
            if number:
                account = (book, _account_name(game.id, number))
                chips = self._due[account] = self._count_chips(game, game.tables[number])
                if chips != (balance := decided.get(account, 0)):
                    self._report(f"{account[1]} has {chips} in chips and {balance} in its account")

    def _count_chips(self, game: CashGame, table: CashTable) -> int:
        chips = least = 0
        for seat in table.seats:
            if seat is not None:
                chips += seat.stack + seat.arriving
                if seat.stack < 0 or seat.arriving < 0:
                    least = -1
        if table.deal and not (hand := table.deal.hand).over:
            chips += sum(hand.stacks) + hand.pot - sum(hand.setup.stacks)
            least += min(0, *hand.stacks)
        if least < 0:
            self._report(f"table {game.id}-{table.number} has a stack below nothing")
        return chips

    def batch_taken(self) -> None:
        self._due_in_batch, self._due = self._due, {}

    def batch_stored(self, batch: Batch, held: list[bool]) -> None:
        stored = self._stored
        if batch.postings or batch.holds or self._holds:
            self._post_batch(batch, held)
        for account, chips in self._due_in_batch.items():
            if chips != (balance := stored.get(account, 0)):
                self._report(f"{account[1]} has {chips} in chips, and {balance} was posted to it")

    def _post_batch(self, batch: Batch, held: list[bool]) -> None:
        stored = self._stored
        for posting in batch.postings:
            _post(stored, posting.transfer)
        # A hold is spent or given back in the very next batch.
        for account in sorted(self._holds & stored.keys()):
            self._report(f"{account[1]} still holds {stored[account]}")
        made = [hold.transfer for hold, is_made in zip(batch.holds, held, strict=True) if is_made]
        self._holds = {(transfer.book, transfer.target) for transfer in made}
        for transfer in made:
            _post(stored, transfer)
        for transfer in made + [posting.transfer for posting in batch.postings]:
            book, source = transfer.book, transfer.source
            if stored.get((book, source), 0) < 0 and not may_go_negative(book, source):
                self._report(f"{source} is overdrawn")

    def paid_in(self, book: Book, account: str, amount: int) -> None:
        _post(self._stored, Transfer(book, OUTSIDE, account, amount, "deposit"))

    def go_back_to_store(self, balances: Balances) -> None:
        self.compare(balances)
        self._decided = {key: sum_ for key, sum_ in balances.items() if key[1].startswith("table:")}
        self._due = {}

    def compare(self, balances: Balances) -> None:
        for account in sorted({account for account, _ in balances.items() ^ self._stored.items()}):
            found, posted = balances.get(account, 0), self._stored.get(account, 0)
            self._report(f"the store has {found} in {account[1]}, and the postings make {posted}")
        totals: Counter[Book] = Counter()
        for (book, _), balance in balances.items():
            totals[book] += balance
        for book, total in totals.items():
            if total:
                self._report(f"the {book} book is out by {total}")

    def close(self, balances: Balances) -> None:
        """Every game is over, so all the money must be back with the members or the house."""
        self.compare(balances)
        for (_, account), balance in sorted(balances.items()):
            is_members = account.startswith(("member:", "ticket:"))
            if not is_members and account not in (OUTSIDE, RAKE, FEES, OVERLAY):
                self._report(f"{account} is left with {balance}")


def _post(balances: Balances, transfer: Transfer, only: str = "") -> None:
    for name, change in (transfer.source, -transfer.amount), (transfer.target, transfer.amount):
        if name.startswith(only):
            account = (transfer.book, name)
            if balance := balances.pop(account, 0) + change:
                balances[account] = balance
