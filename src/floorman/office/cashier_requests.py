"""Members' requests to deposit or withdraw, and the cashier's answers."""

from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection, Select, func, insert, select, update

from floorman.money.transfers import MONEY, Reason, Transfer, member_account, withdrawal_account
from floorman.office import cashier, staff
from floorman.office.cashier import Slip
from floorman.refusal import Refusal
from floorman.store import ledger
from floorman.store.cashier_schema import cashier_requests as requests

MOST_WAITING_EACH = 5

Kind = Literal["deposit", "withdrawal"]
State = Literal["waiting", "approved", "declined", "taken_back"]
KINDS: tuple[Kind, ...] = ("deposit", "withdrawal")


class Request(Struct, frozen=True):
    id: int
    slip: str
    member: int
    kind: Kind
    amount: int
    note: str
    asked_at: int
    state: State
    answer: str
    ended_by: int | None
    ended_at: int | None
    entry: int | None


def _listed(connection: Connection, query: Select[*tuple[object, ...]]) -> list[Request]:
    return [Request(**row) for row in connection.execute(query).mappings()]


def waiting(connection: Connection, most: int, skip: int) -> list[Request]:
    """The oldest first."""
    query = select(requests).filter_by(state="waiting").order_by(requests.c.id)
    return _listed(connection, query.limit(most).offset(skip))


def count_waiting(connection: Connection) -> int:
    return connection.scalar(select(func.count()).where(requests.c.state == "waiting")) or 0


def lately_ended(connection: Connection, most: int) -> list[Request]:
    query = select(requests).where(requests.c.ended_at.is_not(None))
    latest = query.order_by(requests.c.ended_at.desc(), requests.c.id.desc())
    return _listed(connection, latest.limit(most))


def of_member(connection: Connection, member: int, most: int) -> list[Request]:
    """Those that wait, and then the latest."""
    own = select(requests).filter_by(member=member)
    order = requests.c.state != "waiting", requests.c.id.desc()
    return _listed(connection, own.order_by(*order).limit(most))


def request(connection: Connection, number: int) -> Request:
    for found in _listed(connection, select(requests).filter_by(id=number)):
        return found
    raise Refusal("not_found", "There is no such request.")


def ask(
    connection: Connection, slip: str, member: int, kind: Kind, amount: int, note: str, now: int
) -> int:
    """Gives the request's id. A withdrawal leaves the balance at once. One slip asks once."""
    slip = f"{member}:{slip}"
    for earlier in _listed(connection, select(requests).filter_by(slip=slip)):
        if (earlier.kind, earlier.amount, earlier.note) != (kind, amount, note):
            raise Refusal("stale", "This form has been used. Send it again to ask for more.")
        return earlier.id
    own = of_member(connection, member, MOST_WAITING_EACH)
    if sum(each.state == "waiting" for each in own) == MOST_WAITING_EACH:
        raise Refusal("too_large", f"At most {MOST_WAITING_EACH} requests can wait at once.")
    # Tried and undone, so that whatever would stop the cashier stops the request.
    with connection.begin_nested() as trial:
        cashier.record(connection, Slip(f"trial:{slip}", member, kind, amount, "", member), now)
        trial.rollback()
    if kind == "withdrawal":
        aside = member_account(member), withdrawal_account(member)
        ledger.post(connection, [ledger.Posting(Transfer(MONEY, *aside, amount, "set_aside"), now)])
    row = {"slip": slip, "member": member, "kind": kind, "amount": amount, "note": note}
    number: int = connection.execute(
        insert(requests).returning(requests.c.id),
        row | {"asked_at": now, "state": "waiting", "answer": ""},
    ).scalar_one()
    return number


def take_back(connection: Connection, number: int, member: int, now: int) -> None:
    asked = request(connection, number)
    if asked.member != member:
        raise Refusal("not_found", "There is no such request.")
    if asked.state != "taken_back":
        _end(connection, asked, "taken_back", member, "", now)


def decline(connection: Connection, number: int, by: int, note: str, now: int) -> None:
    _end(connection, request(connection, number), "declined", by, note, now)


def approve(
    connection: Connection, number: int, by: int, note: str, now: int, *, in_cash: bool
) -> int:
    """Gives the entry that it makes."""
    asked = request(connection, number)
    check_not_their_own(connection, asked.member, by)
    _end(connection, asked, "approved", by, note, now)
    till = by if in_cash else 0
    slip = Slip(cashier.new_slip_id(), asked.member, asked.kind, asked.amount, note, by, till=till)
    entry = cashier.record(connection, slip, now)
    connection.execute(update(requests).filter_by(id=number).values(entry=entry))
    return entry


def check_not_their_own(connection: Connection, member: int, by: int) -> None:
    if member == by and len(staff.everyone(connection)) > 1:
        raise Refusal("forbidden", "That is your own account. Another cashier must do this.")


def _end(
    connection: Connection,
    asked: Request,
    state: Literal["approved", "declined", "taken_back"],
    by: int,
    answer: str,
    now: int,
) -> None:
    ended = connection.execute(
        update(requests)
        .filter_by(id=asked.id, state="waiting")
        .values(state=state, answer=answer, ended_by=by, ended_at=now)
    )
    if not ended.rowcount:
        raise Refusal("stale", f"That request has already been {asked.state.replace('_', ' ')}.")
    if asked.kind == "withdrawal":
        reason: Reason = "released" if state == "approved" else state
        back = withdrawal_account(asked.member), member_account(asked.member)
        ledger.post(connection, [ledger.Posting(Transfer(MONEY, *back, asked.amount, reason), now)])
