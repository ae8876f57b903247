"""A player's one sponsor for an event, and how many may wear one brand (MEM-11)."""

from collections.abc import Collection, Mapping
from hashlib import sha256

from sqlalchemy import Connection, delete, insert, select

from floorman.office.names import clean_line
from floorman.office.register.words import words_of
from floorman.refusal import Refusal
from floorman.rules.settings import MemberRules
from floorman.store.register_schema import sponsors

MAX_BRAND_LENGTH = 60


def declare_sponsor(
    connection: Connection, game: int, member: int, brand: str, *, started: bool, by: int, now: int
) -> None:
    """It replaces the one declared before. An empty brand withdraws that, at any time."""
    brand = clean_line(brand, "A sponsor's name", MAX_BRAND_LENGTH)
    if brand and started:
        raise Refusal("illegal", "A sponsor must be declared before the event starts (MEM-11).")
    connection.execute(delete(sponsors).filter_by(game=game, member=member))
    if brand:
        connection.execute(
            insert(sponsors).values(game=game, member=member, brand=brand, at=now, by=by)
        )


def sponsors_in(connection: Connection, game: int) -> dict[int, str]:
    """By member."""
    rows = connection.execute(select(sponsors).filter_by(game=game).order_by("member"))
    return {row.member: row.brand for row in rows}


def sponsors_of(connection: Connection, member: int) -> dict[int, str]:
    """By game."""
    rows = connection.execute(select(sponsors).filter_by(member=member).order_by(sponsors.c.game))
    return {row.game: row.brand for row in rows}


def most_in_field(entrants: int, rules: MemberRules) -> int:
    """Rounded down, but one player may always wear a brand."""
    return max(1, entrants * rules.brand_field_percent // 100)


def crowded_brands(
    brands: Mapping[int, str], players: Collection[int], most: int
) -> dict[str, list[int]]:
    """Each brand that more than `most` of these players wear, however they spelled it.

    `most` is `most_in_field` for a field, and `brand_at_televised_table` for such a table.
    """
    wearers: dict[str, list[int]] = {}
    for member in sorted(brands.keys() & set(players)):
        wearers.setdefault("".join(words_of(brands[member])), []).append(member)
    return {brands[group[0]]: group for group in wearers.values() if len(group) > most}


def draw_wearers(wearers: Collection[int], most: int, lot: bytes) -> list[int]:
    """Those who keep the brand on. Each draws alone, so one who gives way changes nobody's luck."""
    by_luck = sorted(wearers, key=lambda member: sha256(lot + member.to_bytes(8)).digest())
    return sorted(by_luck[:most])
