"""What a decision should take from whom and pay to whom, book by book (FPL-6, FLT-9, FLT-10)."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, select

from floorman.money.division import apportion
from floorman.money.transfers import MONEY, PLAY, Book, member_account
from floorman.office.cases import exhibits, faults
from floorman.office.cases.exhibits import Exhibit
from floorman.office.cases.files import Case
from floorman.store import ledger
from floorman.store.cases_schema import case_hands, case_history, case_transfers, cases
from floorman.tournament.moving_up import prizes_without
from floorman.tournament.state import Director

BOOKS = (MONEY, PLAY)
"""Where the house can take and pay. A home group's tab is between its friends."""


class Sheet(NamedTuple):
    """By member."""

    book: Book
    owing: dict[int, int]
    most: dict[int, int]
    """What can be taken from each who owes."""
    to_take: dict[int, int]
    lost: dict[int, int]
    due: dict[int, int]
    """What was lost, unless the clause gives less."""

    def shared_out(self, taken: int, *, house_makes_up: bool) -> dict[int, int]:
        if house_makes_up or taken >= sum(self.due.values()):
            return self.due
        return dict(zip(self.due, apportion(taken, list(self.due.values())), strict=True))


def paid_for_before(connection: Connection, case: Case) -> dict[exhibits.Place, int]:
    """Hands for which another case has moved money, and that case. Each claim is one player's."""
    place = (case_hands.c.game, case_hands.c.table_no, case_hands.c.seq)
    paid = select(case_transfers.c.case_id).where(case_transfers.c.case_id != case.id)
    games = select(case_hands.c.game).filter_by(case_id=case.id).correlate(None)
    others = select(*place, cases.c.id).join_from(case_hands, cases)
    others = others.where(cases.c.id.in_(paid), ~case_hands.c.removed, case_hands.c.game.in_(games))
    if case.kind == "claim":
        others = others.where(cases.c.kind != "claim")
    return {(game, no, seq): other for game, no, seq, other in connection.execute(others)}


def _to_settle(connection: Connection, case: Case, book: Book) -> list[Exhibit]:
    paid, hands = paid_for_before(connection, case), exhibits.hands_of(connection, case.id)
    return [hand for hand in hands if hand.book == book and hand.place not in paid]


def for_cheating(
    connection: Connection,
    case: Case,
    book: Book,
    cheats: Collection[int],
    confiscated: Collection[int],
    prize_changes: Mapping[int, int],
) -> Sheet:
    won = exhibits.won_from_whom(_to_settle(connection, case, book))
    net = {m: sum(won[m][cheat] for cheat in cheats) for m in sorted(won) if m not in cheats}
    lost = Counter({victim: -amount for victim, amount in net.items() if amount < 0})
    gains = {m: max(0, -sum(won[victim][m] for victim in lost)) for m in confiscated}
    prizes = Counter({m: -change for m, change in prize_changes.items() if change < 0})
    owing = {m: gains.get(m, 0) + prizes[m] for m in sorted({*confiscated, *prizes})}
    lost.update({m: change for m, change in prize_changes.items() if change > 0})
    held = _balances(connection, book, owing)
    most = {m: held[m] if m in confiscated else min(held[m], prizes[m]) for m in owing}
    to_take = {m: min(owing[m], most[m]) for m in owing}
    # Partners pass chips between them, so what one cannot pay falls on the others.
    spare = [most[m] - to_take[m] for m in owing]
    if (short := min(lost.total() - sum(to_take.values()), sum(spare))) > 0:
        for member, more in zip(owing, apportion(short, spare), strict=True):
            to_take[member] += more
    return Sheet(book, owing, most, to_take, dict(lost), dict(lost))


def prize_changes(
    connection: Connection, game: int, director: Director, struck: Collection[int]
) -> Counter[int]:
    """From the prizes as earlier cases have left them."""
    earlier = select(case_history.c.member).filter_by(deed="prize_lost", game=game)
    gone = set(connection.scalars(earlier))
    paid = {member: player.prize for member, player in director.players.items()}
    changes = Counter(prizes_without(director, {*gone, *struck}))
    changes.subtract(prizes_without(director, gone) if gone else paid)
    return Counter({m: change for m, change in changes.items() if change > 0 or m in struck})


def for_void(connection: Connection, case: Case, book: Book) -> Sheet:
    """Every stake goes back, so the house bears the rake and what a winner no longer has."""
    net: Counter[int] = Counter()
    for hand in _to_settle(connection, case, book):
        net.update(exhibits.results_in(connection, hand))
    owing, lost = dict(+net), dict(-net)
    held = _balances(connection, book, owing)
    most = {member: min(amount, held[member]) for member, amount in owing.items()}
    return Sheet(book, owing, most, most, lost, lost)


def for_claim(connection: Connection, case: Case, book: Book, *, sees_cards: bool) -> Sheet:
    """What is due would give away the cards, so it is not proposed to one who may not see them."""
    lost, due = {}, {}
    for hand in _to_settle(connection, case, book):
        for claimant in case.reporters:
            found = faults.inquest(connection, hand.place, claimant)
            if found.lost:
                lost[claimant], due[claimant] = found.lost, found.refund if sees_cards else 0
    return Sheet(book, {}, {}, {}, lost, due)


def _balances(connection: Connection, book: Book, members: Collection[int]) -> dict[int, int]:
    return {member: ledger.balance(connection, book, member_account(member)) for member in members}
