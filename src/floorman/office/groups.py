"""A home group: the friends, their one link, their tab and their seasons."""

import secrets
from collections import Counter

from msgspec import Struct
from sqlalchemy import Connection, func, insert, select, update

from floorman.games.cash.state import Stake
from floorman.money.transfers import Book, tab_of
from floorman.refusal import Refusal
from floorman.store.hands import game_head
from floorman.store.home_schema import evening_games, evenings, group_members, home_groups
from floorman.store.members_schema import members
from floorman.store.schema import games
from floorman.tournament.state import Director

_LINK_BYTES = 16


class Group(Struct, frozen=True):
    id: int
    name: str
    token: str
    symbol: str
    """With `decimals`, fixed for the life of the group: its totals are kept in it."""
    decimals: int
    season: int

    @property
    def book(self) -> Book:
        return tab_of(self.id)

    @property
    def unit(self) -> tuple[int, str]:
        return self.decimals, self.symbol


class Friend(Struct, frozen=True):
    id: int
    name: str
    """Numbered, as in "Ann (2)", where an earlier friend's name looks the same."""
    name_key: str
    avatar: str
    has_hosted: bool
    counted_as: int
    """Whose results theirs are added to: their own id, unless the host has merged them."""


def found_group(connection: Connection, name: str, symbol: str, decimals: int) -> Group:
    token = secrets.token_urlsafe(_LINK_BYTES)
    row = {"name": name, "token": token, "symbol": symbol, "decimals": decimals, "season": 1}
    group = connection.execute(insert(home_groups).returning(home_groups.c.id), row).scalar_one()
    return group_by_id(connection, group)


def rename_group(connection: Connection, group: int, name: str) -> None:
    connection.execute(update(home_groups).where(home_groups.c.id == group).values(name=name))


def replace_link(connection: Connection, group: int) -> None:
    token = secrets.token_urlsafe(_LINK_BYTES)
    connection.execute(update(home_groups).where(home_groups.c.id == group).values(token=token))


def group_by_id(connection: Connection, group: int) -> Group:
    row = connection.execute(select(home_groups).where(home_groups.c.id == group)).first()
    if row is None:
        raise Refusal("not_found", "There is no such group.")
    return Group(*row)


def group_of_tab(connection: Connection, book: Book) -> Group:
    return group_by_id(connection, int(book.partition(":")[2]))


def group_by_link(connection: Connection, token: str) -> Group:
    row = connection.execute(select(home_groups).where(home_groups.c.token == token)).first()
    if row is None:
        raise Refusal("not_found", "That link leads to no game. Ask the host to send it again.")
    return Group(*row)


def groups_of(connection: Connection, member: int) -> list[Group]:
    """The one that played last comes first."""
    last_evening = select(func.max(evenings.c.id)).where(evenings.c.group_id == home_groups.c.id)
    rows = connection.execute(
        select(home_groups)
        .join(group_members)
        .where(group_members.c.member == member)
        .order_by(last_evening.scalar_subquery().desc().nulls_last(), home_groups.c.id)
    )
    return [Group(*row) for row in rows]


def friends(connection: Connection, group: int) -> dict[int, Friend]:
    rows = connection.execute(
        select(members.c.name, members.c.name_key, members.c.avatar, group_members)
        .join_from(group_members, members)
        .where(group_members.c.group_id == group)
        .order_by(group_members.c.counted_as.is_not(None), members.c.id)
    )
    found = {}
    seen: Counter[str] = Counter()
    for row in rows:
        seen[row.name_key] += 1
        name = row.name if seen[row.name_key] == 1 else f"{row.name} ({seen[row.name_key]})"
        found[row.member] = Friend(
            row.member, name, row.name_key, row.avatar, row.has_hosted, row.counted_as or row.member
        )
    return found


def add_friend(connection: Connection, group: int, member: int, *, hosts: bool = False) -> None:
    if member not in friends(connection, group):
        row = {"group_id": group, "member": member, "has_hosted": hosts}
        connection.execute(insert(group_members), row)
    elif hosts:
        _change(connection, group, [member], has_hosted=True)


def latest_game(connection: Connection, group: int, kind: str = "") -> Stake | Director | None:
    """The terms and the host of the group's latest online game, as they stand or as it closed."""
    latest = select(func.max(evening_games.c.game)).join_from(evening_games, evenings)
    latest = latest.join(games, games.c.id == evening_games.c.game)
    latest = latest.where(games.c.kind.in_([kind] if kind else ["cash", "tournament"]))
    game = connection.scalar(latest.where(evenings.c.group_id == group))
    return None if game is None else game_head(connection, game)


def is_host(connection: Connection, group: int, member: int) -> bool:
    """Whoever has opened a game for the group, and whoever its latest game was handed to."""
    friend = friends(connection, group).get(member)
    if friend and friend.has_hosted:
        return True
    latest = latest_game(connection, group)
    return latest is not None and latest.host == member


def merge(connection: Connection, group: int, member: int, into: int) -> None:
    """Count two friends' results as one's. Seats, cards and the ledger are untouched."""
    known = friends(connection, group)
    if member not in known or into not in known:
        raise Refusal("not_found", "Both players must be in this group.")
    old, new = known[member].counted_as, known[into].counted_as
    if old == new:
        raise Refusal("illegal", "Choose two players who are counted apart.")
    moved = [friend.id for friend in known.values() if friend.counted_as == old]
    _change(connection, group, moved, counted_as=new)


def separate(connection: Connection, group: int, member: int) -> None:
    _change(connection, group, [member], counted_as=None)


def _change(connection: Connection, group: int, whose: list[int], **values: object) -> None:
    theirs = (group_members.c.group_id == group, group_members.c.member.in_(whose))
    connection.execute(update(group_members).where(*theirs).values(values))
