"""Erasing a member's personal data, within the retention rule (MEM-6, MEM-7).

The ledger and the games' logs stay: they know a member by number alone.
"""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, Update, column, delete, insert, select, table, update

from floorman.games.venue.cash.game import CashFloor
from floorman.games.venue.event.game import LiveEvent
from floorman.money.transfers import MONEY, member_account, withdrawal_account
from floorman.office import sanctions
from floorman.office.members import Member
from floorman.office.membership import mentions
from floorman.office.office import Office
from floorman.office.open_games import every_game
from floorman.office.recurrence import today_in
from floorman.office.register import documents
from floorman.office.register.details import details_of
from floorman.refusal import Refusal
from floorman.rules.settings import MemberRules
from floorman.runtime.live import now_ms
from floorman.store.cases_schema import case_notices, case_reports, case_suspects, cases
from floorman.store.cashier_schema import cashier_requests
from floorman.store.members_schema import members
from floorman.store.membership_schema import erasures
from floorman.store.membership_schema import sanctions as sanction_rows
from floorman.store.register_schema import member_details
from floorman.store.schema import accounts
from floorman.store.screen_names_schema import screen_names

# Each table, and its column that names the member. Their rows there go altogether.
_GOING = [
    *((name, "member") for name in (
        "sessions", "claims", "authenticators", "recovery_codes", "traces", "admissions",
        "member_words", "screen_names", "avatars", "chat_lines", "shared_hands",
        "consents", "house_ties", "sponsors", "applications", "deposit_limits",
        "data_requests", "staff_notes", "kept_apart", "api_answers", "rakeback_rates",
        "case_evidence", "case_notices",
    )),
    ("kept_apart", "other"),
    ("notes", "writer"),
    ("notes", "subject"),
]  # fmt: skip


class Erasure(NamedTuple):
    at: int
    by: int
    finished: bool


def erasure_of(connection: Connection, member: int) -> Erasure | None:
    asked = select(*(erasures.c[field] for field in Erasure._fields)).filter_by(member=member)
    row = connection.execute(asked).first()
    return Erasure(*row) if row else None


async def obstacles(office: Office, member: Member) -> list[str]:
    """What must be settled first, each as a sentence."""
    found = await office.read(_on_the_books, member.id, now_ms())
    return found + ["They are in a game that is still open."] * _is_playing(office, member.id)


async def erase(office: Office, member: Member, by: Member) -> None:
    """Follow it with `site.enforce`."""
    _refuse_for(await obstacles(office, member))
    blottings = await office.read(
        lambda connection: mentions.blottings(connection, _names_of(connection, member))
    )
    # That took a while, in which they may have sat down.
    _refuse_for(await obstacles(office, member))
    room, now = office.settings, now_ms()
    today = today_in(room.time_zone, now)
    await office.write(erase_rows, member.id, by, blottings, room.rules.members, today, now)


def finish_due(connection: Connection, rules: MemberRules, today: date, now: int) -> None:
    """Documents that were kept for an erased member go once their time is up."""
    _drop_spent_reports(connection)
    for member in connection.scalars(select(erasures.c.member).filter_by(finished=False)).all():
        _finish(connection, member, rules, today, now)


def _refuse_for(in_the_way: list[str]) -> None:
    if in_the_way:
        raise Refusal("illegal", " ".join(in_the_way))


def _on_the_books(connection: Connection, member: int, now: int) -> list[str]:
    name = accounts.c.name
    tickets = name.between("ticket:0", "ticket:A") & name.endswith(f":{member}")
    held = select(name).where(accounts.c.book == MONEY, accounts.c.balance != 0)
    standing = {sanction.kind for sanction in sanctions.standing(connection, member, now)}
    if connection.scalar(select(members.c.role != "player").filter_by(id=member)):
        # And nothing else: on their own page, a manager would learn of a case against them.
        return ["They have a role on the staff."]
    checks = {
        "They have been erased already.": erasure_of(connection, member),
        "Their balance must be paid out first.": connection.scalar(
            held.where(name.in_([member_account(member), withdrawal_account(member)]))
        ),
        "They hold a ticket.": connection.scalar(held.where(tickets)),
        "A case against them is open.": connection.scalar(
            select(cases.c.id)
            .join(case_suspects)
            .where(case_suspects.c.member == member, cases.c.closed_at.is_(None))
        ),
        "Their funds are frozen.": "freeze" in standing,
        "Their self-exclusion has not run out.": "self_exclusion" in standing,
    }
    return [obstacle for obstacle, holds in checks.items() if holds]


def _is_playing(office: Office, member: int) -> bool:
    room = office.live.room
    room.check_is_up()
    online = (g.host == member or office.door.is_in(member, g.id, g) for g in every_game(room))
    live = (
        game.host == member
        or (isinstance(game, LiveEvent) and member in game.director.players)
        or (isinstance(game, CashFloor) and member in game.head.patrons)
        for game in room.venue.values()
    )
    return any(online) or any(live)


def _names_of(connection: Connection, member: Member) -> set[str]:
    given = details_of(connection, member.id)
    in_histories = connection.scalars(select(screen_names.c.name).filter_by(member=member.id))
    return {member.name, given.full_name, given.email, given.phone, *in_histories}


def erase_rows(
    connection: Connection,
    member: int,
    by: Member,
    blottings: Sequence[Update],
    rules: MemberRules,
    today: date,
    now: int,
) -> None:
    _refuse_for(_on_the_books(connection, member, now))
    for blotting in blottings:
        connection.execute(blotting)
    for name, key in _GOING:
        connection.execute(delete(table(name, column(key))).where(column(key) == member))
    connection.execute(
        update(sanction_rows).filter_by(member=member).values(reason="", lifted_because="")
    )
    # A request's words are the member's own, and often say where to send the money.
    connection.execute(update(cashier_requests).filter_by(member=member).values(note="", answer=""))
    sanctions.impose(connection, member, "closure", by, "Their data was erased.", now)
    # No typed name has a space in its key, so this one is always free.
    nameless = {"name": f"Former member {member}", "name_key": f"erased {member}"}
    connection.execute(
        update(members).filter_by(id=member).values(**nameless, avatar="", password_hash=None)
    )
    uncovered = {"city": "", "email": "", "phone": "", "imported_as": None}
    connection.execute(update(member_details).filter_by(member=member).values(uncovered))
    connection.execute(insert(erasures).values(member=member, at=now, by=by.id, finished=False))
    _finish(connection, member, rules, today, now)
    _drop_spent_reports(connection)


def _drop_spent_reports(connection: Connection) -> None:
    """A report stays until its case is decided, or a suspect on the staff could erase it.

    To refuse the erasure instead would tell them who had reported them.
    """
    erased = select(erasures.c.member)
    decided = select(cases.c.id).where(cases.c.closed_at.is_not(None))
    for rows in case_reports, case_notices:
        connection.execute(
            delete(rows).where(rows.c.member.in_(erased), rows.c.case_id.in_(decided))
        )


def _finish(connection: Connection, member: int, rules: MemberRules, today: date, now: int) -> None:
    """The name and the date and place of birth are kept for as long as a document is."""
    documents.erase_expired(connection, member, rules, today, now)
    if not documents.documents_of(connection, member):
        connection.execute(delete(member_details).filter_by(member=member))
        connection.execute(update(erasures).filter_by(member=member).values(finished=True))
