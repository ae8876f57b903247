"""What stands between a member and a seat in a live game."""

from datetime import date

from sqlalchemy import Connection

from floorman.office.register.details import check_age, details_of
from floorman.office.register.documents import documents_of
from floorman.office.register.house_ties import check_approved
from floorman.refusal import Refusal
from floorman.rules.settings import MemberRules


def bars_to_entry(
    connection: Connection, member: int, rules: MemberRules, *, needs_identity: bool, today: date
) -> list[str]:
    """Each reason, as a sentence for the desk. None means that they may enter."""
    details, documents = details_of(connection, member), documents_of(connection, member)
    bars = []
    if details.born is None and (rules.minimum_age or needs_identity):
        bars.append(f"No date of birth is recorded ({'MEM-1' if rules.minimum_age else 'MEM-6'}).")
    try:
        check_age(details.born, rules.minimum_age, today)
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
