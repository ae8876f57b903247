"""What the desk of a live event looks up: people, what they can pay with, and dates."""

from collections import Counter
from datetime import date, timedelta

from msgspec import Struct
from sqlalchemy import Connection, select

from floorman.money.transfers import Book, is_tab, member_account, ticket_account
from floorman.office import groups, members
from floorman.office.names import clean_name, name_key
from floorman.office.recurrence import today_in
from floorman.office.register import search
from floorman.refusal import Refusal
from floorman.store import ledger
from floorman.store.schema import transfers
from floorman.views.venue.payouts import Due

MAX_FRIENDS = 200
_FOUND = 8
_FRIDAY = 4


class Candidate(Struct, frozen=True):
    member: int
    name: str
    detail: str = ""
    """What tells namesakes apart."""


class Means(Struct, frozen=True):
    balance: int
    tickets: int


def candidates(connection: Connection, book: Book, typed: str) -> list[Candidate]:
    """On a tab, only the group's friends can be found: all of them, if nothing is typed."""
    if not is_tab(book):
        return [_candidate(listing) for listing in search.find(connection, typed, _FOUND)]
    key = name_key(typed[: search.MAX_TYPED_LENGTH])
    found = [f for f in _friends(connection, book).values() if key in f.name_key]
    found.sort(key=lambda friend: (not friend.name_key.startswith(key), friend.name.casefold()))
    return [Candidate(friend.id, friend.name) for friend in found]


def _candidate(listing: search.Listing) -> Candidate:
    details = listing.details
    facts = (f"No. {listing.id}", f"born {details.born}" if details.born else "", details.city)
    return Candidate(listing.id, details.full_name, " · ".join(filter(None, facts)))


def names(connection: Connection, book: Book, wanted: list[int]) -> dict[int, str]:
    """Full names, or on a tab the friends' names. Anyone else is left out."""
    if is_tab(book):
        friends = _friends(connection, book)
        return {member: friends[member].name for member in wanted if member in friends}
    return {m: found.details.full_name for m, found in search.listings(connection, wanted).items()}


def add_guest(connection: Connection, book: Book, typed: str, now: int) -> int:
    """To the group. A name that it has already gives that friend, so a second tap adds nobody."""
    name, group = clean_name(typed), groups.group_of_tab(connection, book)
    friends = groups.friends(connection, group.id)
    for friend in friends.values():
        if friend.name_key == name_key(name):
            return friend.id
    if len(friends) >= MAX_FRIENDS:
        raise Refusal("too_large", f"The desk adds friends to a group of up to {MAX_FRIENDS}.")
    guest = members.add_member(connection, "guest", name, now)
    groups.add_friend(connection, group.id, guest)
    return guest


def _friends(connection: Connection, book: Book) -> dict[int, groups.Friend]:
    return groups.friends(connection, groups.group_of_tab(connection, book).id)


def means_of(connection: Connection, book: Book, member: int, price: int) -> Means:
    in_tickets = ledger.balance(connection, book, ticket_account(member, price))
    balance = ledger.balance(connection, book, member_account(member))
    return Means(balance, in_tickets // price if price else 0)


def changes_by(connection: Connection, game: int) -> Counter[str]:
    """What the game's transfers have added to each account."""
    changes: Counter[str] = Counter()
    for row in connection.execute(select(transfers).filter_by(game=game).order_by("id")):
        changes[row.source] -= row.amount
        changes[row.target] += row.amount
    return changes


def missed_day(due: Due, business_days: int, zone_name: str, now: int) -> date | None:
    """The day by which winnings were to be paid, once it is past. Weekends do not count."""
    if not (due.since and due.unpaid):
        return None
    day = today_in(zone_name, due.since)
    while business_days:
        day += timedelta(days=1)
        business_days -= day.weekday() <= _FRIDAY
    return day if today_in(zone_name, now) > day else None
