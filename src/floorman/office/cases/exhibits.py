"""The hands in a case, and who may see all their cards."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from floorman.hand.winnings import winnings
from floorman.office.cases import files
from floorman.office.cases.files import Case
from floorman.office.members import Member
from floorman.refusal import Refusal
from floorman.store import staff_log
from floorman.store.cases_schema import case_hands, case_history
from floorman.store.hands import hand_at
from floorman.store.schema import hand_players

MOST_HANDS = 1000
ONE_VIEWING_MS = 60_000

Place = tuple[int, int, int]
"""A hand's game, table and entry."""

_PLACE = ("game", "table_no", "seq")
_ADDRESS = re.compile(r"(?<![0-9])([0-9]{1,12})-([0-9]{1,6})/([0-9]{1,12})(?![0-9])")


class Exhibit(NamedTuple):
    game: int
    table_no: int
    seq: int
    number: int
    at: int
    pot: int
    book: str
    flows: list[tuple[int, int, int]]
    """The member who lost, the member who won, and how much."""

    @property
    def place(self) -> Place:
        return self.game, self.table_no, self.seq

    @property
    def address(self) -> str:
        return address_of(self.place)

    @property
    def label(self) -> str:
        return f"hand {self.number} at table {self.game}-{self.table_no}"


def address_of(place: Place) -> str:
    return "{}-{}/{}".format(*place)


def place_in(typed: str) -> Place:
    found = _ADDRESS.search(typed[:500])
    if found is None:
        raise Refusal("malformed", "Paste the address of the hand's page, such as /hands/3-1/45.")
    return int(found[1]), int(found[2]), int(found[3])


def prepare(connection: Connection, places: Iterable[Place]) -> list[Exhibit]:
    """It replays each hand, so keep it out of the transaction that adds them."""
    return [_exhibit(connection, place) for place in places]


def _exhibit(connection: Connection, place: Place) -> Exhibit:
    filed = hand_at(connection, *place)
    if filed is None:
        raise Refusal("not_found", "There is no such finished hand.")
    members, key = filed.start.members, dict(zip(_PLACE, place, strict=True))
    book = select(hand_players.c.book).filter_by(member=members[0], at=filed.at, **key)
    won = winnings(filed.start.setup, filed.events)
    flows = [(members[loser], members[winner], amount) for (loser, winner), amount in won.items()]
    in_book = connection.execute(book).scalar_one()
    return Exhibit(*place, filed.number, filed.at, filed.pot(), in_book, flows)


def shared_hands(
    connection: Connection, people: Collection[int], most: int, game: int | None = None
) -> list[Place]:
    """The latest with two or more of these people in them, or with the only one."""
    row = hand_players.c
    place = (row.game, row.table_no, row.seq)
    played = select(*place).where(row.member.in_(people))
    if game is not None:
        played = played.filter_by(game=game)
    together = played.group_by(row.at, *place).having(func.count() >= min(2, len(people)))
    latest = connection.execute(together.order_by(row.at.desc()).limit(most))
    return [(game, table_no, seq) for game, table_no, seq in latest]


def add(connection: Connection, case: int, by: int, exhibits: list[Exhibit], now: int) -> None:
    held = {exhibit.place for exhibit in hands_of(connection, case)}
    new = [exhibit for exhibit in exhibits if exhibit.place not in held]
    if len(held) + len(new) > MOST_HANDS:
        raise Refusal("too_large", f"A case holds at most {MOST_HANDS:,} hands.")
    if not new:
        return
    taken_out = select(*(case_hands.c[name] for name in _PLACE)).filter_by(case_id=case)
    for place in set(map(tuple, connection.execute(taken_out))) & {hand.place for hand in new}:
        connection.execute(delete(case_hands).filter_by(**_key(case, place)))
    rows = [{"case_id": case, "removed": False, **hand._asdict()} for hand in new]
    connection.execute(insert(case_hands), rows)
    what = new[0].label if len(new) == 1 else f"{len(new):,} hands"
    files.note(connection, case, by, "hands_added", now, text=what)


def remove(connection: Connection, case: int, by: int, place: Place, now: int) -> None:
    label = exhibit_at(connection, case, place).label
    connection.execute(update(case_hands).filter_by(**_key(case, place)).values(removed=True))
    files.note(connection, case, by, "hand_removed", now, text=label)


def _key(case: int, place: Place) -> dict[str, int]:
    return {"case_id": case, **dict(zip(_PLACE, place, strict=True))}


_HELD = select(*(case_hands.c[field] for field in Exhibit._fields)).filter_by(removed=False)


def hands_of(connection: Connection, case: int) -> list[Exhibit]:
    """The largest pots first."""
    order = case_hands.c.pot.desc(), case_hands.c.at, *case_hands.primary_key
    held = _HELD.filter_by(case_id=case).order_by(*order)
    return [Exhibit._make(row) for row in connection.execute(held)]


def exhibit_at(connection: Connection, case: int, place: Place) -> Exhibit:
    row = connection.execute(_HELD.filter_by(**_key(case, place))).first()
    if row is None:
        raise Refusal("not_found", "That hand is not in this case.")
    return Exhibit._make(row)


def won_from_whom(exhibits: Iterable[Exhibit]) -> dict[int, Counter[int]]:
    """For each member, what they won from each other, which is below nothing for a loss."""
    won: dict[int, Counter[int]] = {}
    for exhibit in exhibits:
        for loser, winner, amount in exhibit.flows:
            won.setdefault(winner, Counter())[loser] += amount
            won.setdefault(loser, Counter())[winner] -= amount
    return won


def results_in(connection: Connection, exhibit: Exhibit) -> dict[int, int]:
    """What each member who was dealt in won or lost, after the rake."""
    filed = hand_at(connection, *exhibit.place)
    assert filed is not None
    return {member: net for member, net, _ in filed.results()}


def has_interest(connection: Connection, case: Case, member: int) -> bool:
    """Whether they reported it, or played in a hand that is or ever was in it."""
    same = (hand_players.c[name] == case_hands.c[name] for name in ("at", *_PLACE))
    dealt_in = select(hand_players.c.member).where(hand_players.c.member == member, *same)
    played = select(case_hands.c.seq).filter_by(case_id=case.id).where(dealt_in.exists())
    return member in case.reporters or connection.scalar(played.limit(1)) is not None


def check_no_interest(connection: Connection, case: Case, by: Member) -> None:
    if not by.may("own") and has_interest(connection, case, by.id):
        raise Refusal("forbidden", "You have a stake in this case. Someone else must do that.")


def why_cards_are_hidden(connection: Connection, case: Case, reader: Member) -> str:
    """Empty if this reader of the case may see every card of its hands."""
    if case.closed_at is not None:
        return "The case is decided, so its hands show only what the table saw."
    if has_interest(connection, case, reader.id):
        return "You played in this case, so you see only the cards that you saw at the table."
    return ""


def look(
    connection: Connection, reader: Member, id: int, place: Place, now: int, *, anew: bool
) -> str:
    """Logs a viewing of all the cards, or gives the reason why there can be none.

    Without `anew` it is part of a viewing that has just been logged, if there is one.
    """
    case = files.case_for(connection, reader, id)
    hand = exhibit_at(connection, id, place)
    if reason := why_cards_are_hidden(connection, case, reader):
        return reason
    logged = select(case_history.c.id).where(case_history.c.at > now - ONE_VIEWING_MS)
    logged = logged.filter_by(case_id=id, by=reader.id, deed="looked", text=hand.label)
    if anew or connection.scalar(logged.limit(1)) is None:
        files.note(connection, id, reader.id, "looked", now, text=hand.label)
        where = f"/office/integrity/cases/{id}/hands/{hand.address}"
        deed = (now, reader.id, reader.role, "integrity", "see all cards", where, "")
        staff_log.append(connection, staff_log.Deed(*deed))
    return ""
