"""A player's report or claim, and what they may know of it afterwards."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from sqlalchemy import Connection, exists, insert, select

from floorman.games.machine import TableKey
from floorman.office.cases import conduct, exhibits, faults, files
from floorman.office.cases.exhibits import Exhibit, Place
from floorman.office.cases.files import Case, Kind
from floorman.refusal import Refusal
from floorman.store.cases_schema import case_history, case_reports, cases

HANDS_FROM_A_TABLE = 20
SHOWN = 50


class Report(NamedTuple):
    case: int
    kind: Kind
    at: int
    text: str
    closed_at: int | None
    upheld: bool
    taken_up: bool
    """Staff have done something in its case."""


def report_cheating(
    connection: Connection,
    member: int,
    suspects: Collection[int],
    hands: list[Exhibit],
    text: str,
    now: int,
) -> None:
    subject = f"by {member} of {sorted(suspects)}"
    case = files.open_case(connection, "cheating", subject, member, now)
    _file(connection, case, member, text, now)
    for suspect in suspects:
        files.add_suspect(connection, case.id, member, suspect, now)
    exhibits.add(connection, case.id, member, hands, now)


def hands_against(connection: Connection, member: int, suspect: int, game: int) -> list[Exhibit]:
    places = exhibits.shared_hands(connection, {member, suspect}, HANDS_FROM_A_TABLE, game)
    if not places:
        raise Refusal("not_found", "You have not finished a hand with them in this game.")
    return exhibits.prepare(connection, places)


def report_conduct(
    connection: Connection,
    member: int,
    kind: Literal["chat", "avatar"],
    suspect: int,
    table: TableKey,
    text: str,
    now: int,
) -> None:
    case = files.open_case(connection, kind, f"of {suspect}", member, now)
    _file(connection, case, member, text, now)
    files.add_suspect(connection, case.id, member, suspect, now)
    if kind == "chat":
        conduct.copy_chat(connection, case.id, suspect, table)
    else:
        conduct.copy_picture(connection, case.id, suspect, now)


def claim(connection: Connection, member: int, place: Place, text: str, now: int) -> None:
    """FLT-10, by a member who was dealt in."""
    subject = f"by {member} in {exhibits.address_of(place)}"
    if connection.scalar(select(cases.c.closed_at).filter_by(kind="claim", subject=subject)):
        raise Refusal("repeated", "Your claim for this hand has been decided.")
    found = faults.inquest(connection, place, member)
    if found.cut and found.cut.cause == "maintenance":
        raise Refusal("illegal", "That stop was announced maintenance: it gives no claim (FLT-11).")
    if not found.staked:
        raise Refusal("illegal", "Only a player who had chips in the pot may claim (FLT-10).")
    case = files.open_case(connection, "claim", subject, member, now)
    _file(connection, case, member, text, now)
    exhibits.add(connection, case.id, member, exhibits.prepare(connection, [place]), now)


def _file(connection: Connection, case: Case, member: int, text: str, now: int) -> None:
    report = {"case_id": case.id, "member": member, "text": text}
    if connection.scalar(select(case_reports.c.id).filter_by(**report)) is None:
        connection.execute(insert(case_reports).values(**report, at=now))
        files.note(connection, case.id, member, "reported", now)


def reports_in(connection: Connection, case: int) -> list[tuple[int, int, str]]:
    """Who, when and what."""
    row = case_reports.c
    made = select(row.member, row.at, row.text).filter_by(case_id=case).order_by(row.id)
    return [(member, at, text) for member, at, text in connection.execute(made)]


def reports_by(connection: Connection, member: int) -> list[Report]:
    """The latest first."""
    row, others = case_reports.c, case_reports.alias().c
    reporters = select(others.member).where(others.case_id == case_history.c.case_id)
    taken_up = exists().where(
        case_history.c.case_id == cases.c.id, case_history.c.by.not_in(reporters)
    )
    state = (cases.c.closed_at, cases.c.upheld, taken_up)
    own = select(cases.c.id, cases.c.kind, row.at, row.text, *state).join_from(case_reports, cases)
    rows = connection.execute(own.where(row.member == member).order_by(row.id.desc()).limit(SHOWN))
    return [Report._make(each) for each in rows]
