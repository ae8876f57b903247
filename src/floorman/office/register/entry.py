"""What stands between a member and a seat in a live game."""

from datetime import date

from sqlalchemy import Connection

from floorman.office.members import full_member
from floorman.office.register.details import check_age, details_of
from floorman.office.register.documents import documents_of
from floorman.office.register.house_ties import check_approved
from floorman.office.settings import load_settings
from floorman.refusal import Refusal
from floorman.rules.settings import MemberRules


def least_age_under(connection: Connection, rules: MemberRules) -> int:
    """As online, the room's limit holds too in a game that opened under other rules."""
    return max(rules.minimum_age, load_settings(connection).rules.members.minimum_age)


def bars_to_entry(
    connection: Connection, member: int, rules: MemberRules, *, needs_identity: bool, today: date
) -> list[str]:
    """Each reason, as a sentence for the desk. None means that they may enter."""
    details, documents = details_of(connection, member), documents_of(connection, member)
    least_age = least_age_under(connection, rules)
    bars = []
    if full_member(connection, member).awaits_approval:
        bars.append("Their membership is waiting for approval (MEM-9).")
    if details.born is None and (least_age or needs_identity):
        bars.append(f"No date of birth is recorded ({'MEM-1' if least_age else 'MEM-6'}).")
    try:
        check_age(details.born, least_age, today)
    except Refusal as refusal:
        bars.append(refusal.reason)
    if any(document.marked_false for document in documents):
        bars.append("A document of theirs is marked false (MEM-6).")
    elif needs_identity and not documents:
        bars.append("No identity document is recorded (MEM-6).")
    try:
        check_approved(connection, member, rules)
    except Refusal as refusal:
        bars.append(refusal.reason)
    return bars
