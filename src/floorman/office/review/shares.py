"""Links that show one hand to anyone, as the member who made the link saw it."""

import secrets
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select

from floorman.office.statement import result_of
from floorman.refusal import Refusal
from floorman.store.review_schema import shared_hands

MOST_LINKS = 500
"""For each member."""


class Share(NamedTuple):
    token: str
    member: int
    game: int
    table_no: int
    seq: int
    hide_names: bool
    hide_cards: bool
    at: int


def share_hand(
    connection: Connection,
    member: int,
    hand: tuple[int, int, int],
    now: int,
    *,
    hide_names: bool,
    hide_cards: bool,
) -> None:
    """Asking twice for the same link makes one."""
    if result_of(connection, member, *hand) is None:
        raise Refusal("forbidden", "Only those who were dealt in can share a hand.")
    for share in shares_of(connection, member, hand):
        if (share.hide_names, share.hide_cards) == (hide_names, hide_cards):
            return
    held = select(func.count()).where(shared_hands.c.member == member)
    if connection.execute(held).scalar_one() >= MOST_LINKS:
        raise Refusal("illegal", f"You have {MOST_LINKS} links, the most. Revoke one first.")
    share = Share(secrets.token_urlsafe(16), member, *hand, hide_names, hide_cards, now)
    connection.execute(insert(shared_hands), share._asdict())


def shares_of(
    connection: Connection, member: int, hand: tuple[int, int, int] | None = None
) -> list[Share]:
    """The newest first. `hand` is a game, a table and an entry."""
    own = select(shared_hands).filter_by(member=member).order_by(shared_hands.c.at.desc())
    if hand:
        own = own.filter_by(game=hand[0], table_no=hand[1], seq=hand[2])
    return [Share(*row) for row in connection.execute(own)]


def share_at(connection: Connection, token: str) -> Share:
    row = connection.execute(select(shared_hands).filter_by(token=token)).first()
    if row is None:
        raise Refusal("not_found", "That link leads to no hand. It may have been revoked.")
    return Share(*row)


def revoke(connection: Connection, member: int, token: str) -> None:
    connection.execute(delete(shared_hands).filter_by(member=member, token=token))
