"""Stands between people and the games: who may reach one, and send it which command."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from msgspec.structs import replace

from floorman.games.cash.state import CashGame, CashTable, Stake
from floorman.games.commands import (
    Act,
    AnswerDeal,
    CloseGame,
    Command,
    EnterForCash,
    FloorCommand,
    JoinList,
    Register,
    Sit,
)
from floorman.games.kinds import EitherGame
from floorman.games.machine import Actor, TableKey
from floorman.money.transfers import MONEY
from floorman.office.access import powers_for
from floorman.office.deeds import Deeds
from floorman.office.eligibility import NOT_APPROVED, check_may_play
from floorman.office.game_links import admitted_to, link_of
from floorman.office.members import Member, full_member, namesakes
from floorman.office.names import name_key
from floorman.office.open_games import every_game, plays
from floorman.office.rate_limit import RateLimit
from floorman.office.retries import Retries
from floorman.office.settings import RoomSettings
from floorman.office.staff import check_not_about_themself
from floorman.refusal import Refusal
from floorman.runtime.outbox import Reply
from floorman.runtime.room import Room
from floorman.store.database import Database
from floorman.tournament.state import Director

_PRIVATE = "This game is private. Ask for its link."


class Door:
    """Nothing here awaits, so no check can be overtaken."""

    def __init__(
        self, database: Database, room: Room, deeds: Deeds, settings: Callable[[], RoomSettings]
    ) -> None:
        self._settings = settings
        self._database = database
        self._deeds = deeds
        self._room = room
        self.demo_games: dict[int, list[int]] = {}
        """Open to every guest, each with the scripted members who come and go there."""
        self.demo_series: dict[int, list[int]] = {}
        """The same, for the tournaments of a standing order."""
        self.check_capacity: Callable[[Member], None] = lambda _: None
        """Refuses a newcomer to a room that is full."""
        # A buy-in waits for its hold before the game sees it. These are (game, member).
        self._arriving: Counter[tuple[int, int]] = Counter()
        self._renaming: dict[int, str] = {}
        self.outcomes: Counter[str] = Counter()
        # Each of these can add to the log, and no turn sets their pace. Both are by member.
        self._commands = RateLimit("requests", burst=120, every_seconds=1)
        self._looks = RateLimit("tables opened", burst=240, every_seconds=1)
        self._retries = Retries(database, room)

    def reachable(self, member: Member) -> dict[int, EitherGame]:
        admitted = self._admitted(member)
        return {
            game.id: game
            for game in every_game(self._room)
            if link_of(game.id, game.head) in admitted or self._is_open_to(member, game)
        }

    def listed(self, member: Member) -> list[EitherGame]:
        """For the lobby. Staff may reach any home game, but see only their own there."""
        admitted = self._admitted(member)
        return [
            game
            for game in self.reachable(member).values()
            if game.host in (0, member.id) or game.id in admitted or plays(member.id, game)
        ]

    def game(self, member: Member, number: int) -> EitherGame:
        """The open game, if this member may reach it."""
        game = self._room.game(number)
        if game is None:
            self._room.check_is_up()
            raise Refusal("not_found", "That game has ended, or never began.")
        if not self._is_open_to(member, game):
            self._check_admitted(member, number, game.head)
        return game

    def cash_game(self, member: Member, number: int) -> CashGame:
        game = self.game(member, number)
        if not isinstance(game, CashGame):
            raise Refusal("not_found", "That is not a cash game.")
        return game

    def check_tournament(self, member: Member, number: int, director: Director) -> None:
        """Whether it is open or over."""
        if not self._sees_tournament(member, director):
            self._check_admitted(member, number, director)

    def is_invited(self, member: Member, game: EitherGame) -> bool:
        """A lesser role than the floor's may look in on a private game, but is no way into it."""
        as_player = member if member.may("floor") else replace(member, role="player")
        link = link_of(game.id, game.head)
        return self._is_open_to(as_player, game) or link in self._admitted(member)

    def check_may_watch(self, member: Member, number: int) -> None:
        """A seated player's coming and going is logged, so it has a pace."""
        if self.game(member, number).tables_of(member.id):
            self._looks.spend(member.id)

    def submit(
        self,
        member: Member,
        table: TableKey,
        command: Command,
        command_id: str,
        reply: Callable[[Refusal | None], None],
    ) -> None:
        """Hand a command to its game. A refusal, ours or the game's, goes to `reply`."""
        number, acts = table[0], type(command) is Act
        arrives = not acts and isinstance(command, Sit | JoinList | Register)
        try:
            if not (acts or member.may("floor")):
                self._commands.spend(member.id)
            game = self.game(member, number)
            if arrives:
                self.check_capacity(member)
                self._check_may_sit(member, number, game)
            elif isinstance(command, EnterForCash) and member.may("cash"):
                check_not_about_themself(command.member, member)
                with self._database.read() as connection:
                    payer = full_member(connection, command.member)
                check_may_play(self._database, self._settings(), payer, game)
            elif isinstance(command, CloseGame) and command.move_to is not None:
                self.game(member, command.move_to)
        except Refusal as refusal:
            self.outcomes[refusal.code] += 1
            self._retries.refuse(number, member.id, command_id, refusal, reply)
            return

        if acts:
            counted = partial(self._count, reply)
            self._room.submit(table, Actor(member.id), command, command_id, counted)
            return
        rules = member.staff and isinstance(command, FloorCommand | AnswerDeal)

        def answered(refusal: Refusal | None) -> None:
            if arrives:
                self._arriving -= Counter([(number, member.id)])
            if rules and refusal is None:
                self._deeds.record_command(member, table, command, partial(reply, None))
            else:
                reply(refusal)

        if arrives:
            self._arriving[number, member.id] += 1
        actor = Actor(member.id, member.may(*powers_for(command)))
        self._room.submit(table, actor, command, command_id, partial(self._count, answered))

    def _count(self, reply: Reply, refusal: Refusal | None) -> None:
        self.outcomes[refusal.code if refusal else "done"] += 1
        reply(refusal)

    @contextmanager
    def renaming(self, member: Member, name: str) -> Iterator[None]:
        """Hold a new name while it is being stored, unless it would clash where they play."""
        self._check_not_renaming(member)
        key = name_key(name)
        for game in every_game(self._room):
            if self.is_in(member.id, game.id, game):
                self._check_name(member.id, key, game.id, game)
        self._renaming[member.id] = key
        try:
            yield
        finally:
            del self._renaming[member.id]

    def _is_open_to(self, member: Member, game: EitherGame) -> bool:
        if not isinstance(game, CashGame):
            return self._sees_tournament(member, game.director)
        if member.may("floor", "moderate") or member.id == game.host or game.id in self.demo_games:
            return True
        public = not (game.terms.private or game.host)
        return (public and member.admitted) or plays(member.id, game)

    def _sees_tournament(self, member: Member, director: Director) -> bool:
        if member.may("floor", "moderate") or (member.may("cash") and director.plan.book == MONEY):
            return True
        if member.id == director.host or member.id in director.players:
            return True
        public = not (director.plan.private or director.host)
        return (public and member.admitted) or director.plan.series in self.demo_series

    def _check_admitted(self, member: Member, number: int, head: Stake | Director) -> None:
        if link_of(number, head) in self._admitted(member):
            return
        terms = head.plan if isinstance(head, Director) else head.terms
        if head.host or (terms and terms.private):
            raise Refusal("forbidden", _PRIVATE)
        if member.awaits_approval:
            raise Refusal("forbidden", NOT_APPROVED)
        raise Refusal("forbidden", "This table is for members. Make an account to join it.")

    def _admitted(self, member: Member) -> set[int]:
        with self._database.read() as connection:
            return admitted_to(connection, member.id)

    def _check_may_sit(self, member: Member, number: int, game: EitherGame) -> None:
        check_may_play(self._database, self._settings(), member, game)
        if member.staff and not self.is_invited(member, game):
            raise Refusal("forbidden", _PRIVATE)
        self._check_not_renaming(member)
        self._check_name(member.id, member.name_key, number, game)

    def _check_not_renaming(self, member: Member) -> None:
        if member.id in self._renaming:
            raise Refusal("stale", "Your name is being changed. Try again in a moment.")

    def _check_name(self, member: int, key: str, number: int, game: EitherGame) -> None:
        with self._database.read() as connection:
            others = namesakes(connection, key)
        others += [other for other, new_key in self._renaming.items() if new_key == key]
        if any(other != member and self.is_in(other, number, game) for other in others):
            raise Refusal(
                "illegal", "Someone in this game has that name, or one that looks like it."
            )

    def is_in(self, member: int, number: int, game: EitherGame) -> bool:
        if (number, member) in self._arriving or plays(member, game):
            return True
        if not isinstance(game, CashGame):
            return member in self.demo_series.get(game.plan.series, ())
        return (
            member in self.demo_games.get(number, ())
            or member in game.stake.waiting
            or any(_is_expected(member, game.tables[table]) for table in game.open_tables)
        )


def _is_expected(member: int, table: CashTable) -> bool:
    asking = (request.member for request in table.requests.values())
    return member in table.calls or member in table.incoming or member in asking
