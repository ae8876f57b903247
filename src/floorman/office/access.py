"""Every check of who may go where: the office, hosting, a game's door and its seats."""

import secrets
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, insert, select

from floorman.games.cash.state import CashGame, CashTable
from floorman.games.commands import CloseGame, Command, JoinList, Sit
from floorman.games.machine import Actor, TableKey
from floorman.money.transfers import MONEY
from floorman.office.members import Member, namesakes
from floorman.office.names import name_key
from floorman.office.settings import RoomSettings
from floorman.refusal import Refusal
from floorman.runtime.room import Room
from floorman.store.database import Database
from floorman.store.members_schema import admissions, game_links


def check_staff(member: Member) -> None:
    if not member.staff:
        raise Refusal("forbidden", "This page is for the room's staff.")


def may_host(settings: RoomSettings, member: Member | None) -> bool:
    if settings.hosting == "anyone":
        return True
    return member is not None and (
        member.staff if settings.hosting == "staff" else not member.guest
    )


def check_account(reader: Member, holder: int) -> None:
    if reader.id != holder and not reader.staff:
        raise Refusal("forbidden", "That belongs to another member's account.")


def check_hand(reader: Member, *, dealt_in: bool) -> None:
    if not (dealt_in or reader.staff):
        raise Refusal("forbidden", "A hand's log is for those who were dealt in.")


def admit(connection: Connection, game: int, member: int) -> None:
    """Let a member or guest into a game whose link they hold."""
    if game not in admitted_to(connection, member):
        connection.execute(insert(admissions).values(game=game, member=member))


def admitted_to(connection: Connection, member: int) -> set[int]:
    return set(connection.scalars(select(admissions.c.game).where(admissions.c.member == member)))


def link_token(connection: Connection, game: int) -> str | None:
    token: str | None = connection.scalar(select(game_links.c.token).filter_by(game=game))
    return token


def make_link(connection: Connection, game: int) -> str:
    token = link_token(connection, game)
    if token is None:
        token = secrets.token_urlsafe(16)
        connection.execute(insert(game_links).values(game=game, token=token))
    return token


def linked_game(connection: Connection, token: str) -> int | None:
    game: int | None = connection.scalar(select(game_links.c.game).filter_by(token=token))
    return game


class Door:
    """Stands between people and the games. Nothing here awaits, so no check can be overtaken."""

    def __init__(self, database: Database, room: Room) -> None:
        self._database = database
        self._room = room
        self.demo_games: dict[int, list[int]] = {}
        """Open to every guest, each with the scripted members who come and go there."""
        # A buy-in waits for its hold before the game sees it. These are (game, member).
        self._arriving: Counter[tuple[int, int]] = Counter()
        self._renaming: dict[int, str] = {}

    def reachable(self, member: Member) -> list[int]:
        admitted = self._admitted(member)
        return [
            number
            for number, game in self._room.games.items()
            if number in admitted or self._is_open_to(member, number, game)
        ]

    def listed(self, member: Member) -> list[int]:
        """For the lobby. Staff may reach any home game, but see only their own there."""
        admitted, games = self._admitted(member), self._room.games
        return [
            number
            for number in self.reachable(member)
            if games[number].host in (0, member.id)
            or number in admitted
            or games[number].tables_of(member.id)
        ]

    def game(self, member: Member, number: int) -> CashGame:
        """The open game, if this member may reach it."""
        game = self._room.games.get(number)
        if game is None:
            raise Refusal("not_found", "That game has ended, or never began.")
        if self._is_open_to(member, number, game) or number in self._admitted(member):
            return game
        if game.terms.private or game.host:
            raise Refusal("forbidden", "This game is private. Ask for its link.")
        raise Refusal("forbidden", "This table is for members. Make an account to join it.")

    def submit(
        self,
        member: Member,
        table: TableKey,
        command: Command,
        command_id: str,
        reply: Callable[[Refusal | None], None],
    ) -> None:
        """Hand a command to its game. A refusal, ours or the game's, goes to `reply`."""
        number = table[0]
        arrives = isinstance(command, Sit | JoinList)
        try:
            game = self.game(member, number)
            if arrives:
                self._check_may_sit(member, number, game)
            elif isinstance(command, CloseGame) and command.move_to is not None:
                self.game(member, command.move_to)
        except Refusal as refusal:
            reply(refusal)
            return

        def arrived(refusal: Refusal | None) -> None:
            self._arriving -= Counter([(number, member.id)])
            reply(refusal)

        if arrives:
            self._arriving[number, member.id] += 1
        actor = Actor(member.id, member.staff)
        self._room.submit(table, actor, command, command_id, arrived if arrives else reply)

    @contextmanager
    def renaming(self, member: Member, name: str) -> Iterator[None]:
        """Hold a new name while it is being stored, unless it would clash where they play."""
        self._check_not_renaming(member)
        key = name_key(name)
        for number, game in self._room.games.items():
            if self._is_in(member.id, number, game):
                self._check_name(member.id, key, number, game)
        self._renaming[member.id] = key
        try:
            yield
        finally:
            del self._renaming[member.id]

    def _is_open_to(self, member: Member, number: int, game: CashGame) -> bool:
        if member.staff or member.id == game.host or number in self.demo_games:
            return True
        public = not (game.terms.private or game.host)
        return (public and not member.guest) or bool(game.tables_of(member.id))

    def _admitted(self, member: Member) -> set[int]:
        with self._database.read() as connection:
            return admitted_to(connection, member.id)

    def _check_may_sit(self, member: Member, number: int, game: CashGame) -> None:
        if member.guest and game.terms.book == MONEY:
            raise Refusal("forbidden", "Real-money tables are for members. Make an account first.")
        self._check_not_renaming(member)
        self._check_name(member.id, member.name_key, number, game)

    def _check_not_renaming(self, member: Member) -> None:
        if member.id in self._renaming:
            raise Refusal("stale", "Your name is being changed. Try again in a moment.")

    def _check_name(self, member: int, key: str, number: int, game: CashGame) -> None:
        with self._database.read() as connection:
            others = namesakes(connection, key)
        others += [other for other, new_key in self._renaming.items() if new_key == key]
        if any(other != member and self._is_in(other, number, game) for other in others):
            raise Refusal(
                "illegal", "Someone in this game has that name, or one that looks like it."
            )

    def _is_in(self, member: int, number: int, game: CashGame) -> bool:
        return (
            (number, member) in self._arriving
            or member in self.demo_games.get(number, ())
            or bool(game.tables_of(member))
            or member in game.stake.waiting
            or any(_is_expected(member, game.tables[table]) for table in game.open_tables)
        )


def _is_expected(member: int, table: CashTable) -> bool:
    asking = (request.member for request in table.requests.values())
    return member in table.calls or member in table.incoming or member in asking
