"""What every page tells a member about their own account."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, exists, select

from floorman.office.members import Member
from floorman.rules.settings import MemberRules
from floorman.store.cases_schema import case_notices
from floorman.store.membership_schema import sanctions
from floorman.store.register_schema import member_details

_ASKED = select(
    exists().where(sanctions.c.member == bindparam("member"), ~sanctions.c.read),
    exists().where(
        member_details.c.member == bindparam("member"), member_details.c.born.is_not(None)
    ),
    exists().where(case_notices.c.member == bindparam("member"), ~case_notices.c.read),
)


class Reminders(NamedTuple):
    unread_sanction: bool
    birth_wanted: bool
    unread_notice: bool


def reminders_for(connection: Connection, member: Member, rules: MemberRules) -> Reminders:
    unread, born, news = connection.execute(_ASKED, {"member": member.id}).one()
    return Reminders(unread, bool(rules.minimum_age) and not (born or member.guest), news)
