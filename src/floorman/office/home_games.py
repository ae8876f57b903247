"""Opening a home game for a group, and letting friends in by its link."""

from msgspec import structs
from sqlalchemy import Connection, update

from floorman.games.kinds import EitherGame
from floorman.games.terms import Terms
from floorman.money.transfers import is_tab
from floorman.office import evenings, game_links, groups
from floorman.office.groups import Friend, Group
from floorman.office.members import Member
from floorman.office.names import name_key
from floorman.office.office import Office
from floorman.office.open_games import every_game, plays, published
from floorman.office.rate_limit import RateLimit
from floorman.office.reception import Reception
from floorman.office.turns import Turns
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.store.members_schema import members
from floorman.tournament.checks import check_plan
from floorman.tournament.plan import Plan

MAX_OPEN_GAMES_EACH = 3


def needs_name(member: Member | None) -> bool:
    return member is None or (member.guest and member.name == f"Guest {member.id}")


class HomeGames:
    """Where `member` is None, a guest called `name` is made, and their session token given."""

    def __init__(self, office: Office, reception: Reception) -> None:
        self._office = office
        self._reception = reception
        self._openings = RateLimit("new games from here", burst=12, every_seconds=120)
        # So that two clicks cannot open two games, nor two friends take one name.
        self._one_at_a_time = Turns("hosting", office.database, office.live, lambda: None)

    async def recover(self) -> None:
        """A kill can fall between opening a game and filing it under its evening."""
        office = self._office
        # Another node may be between the two just now.
        async with self._one_at_a_time.turn():
            for game in list(every_game(office.live.room)):
                if is_tab(game.book) and not await office.read(evenings.of_game, game.id):
                    group = await office.read(groups.group_of_tab, game.book)
                    await office.write(evenings.file_game, group.id, game.id, game.host, now_ms())

    def tonight(self, group: Group) -> list[EitherGame]:
        """At most a cash game and a tournament, so that those knocked out can play on."""
        self._office.live.room.check_is_up()
        return [game for game in every_game(self._office.live.room) if game.book == group.book]

    def hosted_by(self, member: Member | None) -> list[EitherGame]:
        games = every_game(self._office.live.room)
        return [game for game in games if member and game.host == member.id]

    async def is_host(self, group: Group, member: Member) -> bool:
        return member.may("manage") or await self._office.read(groups.is_host, group.id, member.id)

    async def check_host(self, group: Group, member: Member) -> None:
        if not await self.is_host(group, member):
            raise Refusal("forbidden", "Only the group's host can do that.")

    async def open(
        self,
        address: str,
        member: Member | None,
        name: str,
        terms: Terms | Plan,
        group: Group | None,
        *,
        carry_on: bool,
    ) -> tuple[int, str | None]:
        """Gives the game's number. Without a group it founds one, named like the game."""
        office = self._office
        if isinstance(terms, Terms):
            terms.check()
        else:
            check_plan(terms, now_ms())
        async with self._one_at_a_time.turn():
            hosted = self.hosted_by(member)
            for running in map(published, self.tonight(group) if group else hosted):
                if type(running) is type(terms) and (group or running.name == terms.name):
                    raise Refusal("repeated", f"“{running.name}” is open already.")
            if len(hosted) >= MAX_OPEN_GAMES_EACH:
                reason = f"You are hosting {MAX_OPEN_GAMES_EACH} games. End one of them first."
                raise Refusal("too_fast", reason)
            self._openings.spend(address)
            host, session = await self._named(address, member, name)
            if group is None:
                group = await office.write(
                    groups.found_group, terms.name, terms.symbol, terms.decimals
                )
            elif group.name != terms.name:
                await office.write(groups.rename_group, group.id, terms.name)
            terms = structs.replace(terms, book=group.book, private=True)
            game = await office.live.open_game(terms, by=host, host=host)
            await office.write(
                evenings.file_game, group.id, game, host, now_ms(), carry_on=carry_on
            )
        return game, session

    async def join(
        self, address: str, member: Member | None, name: str, group: Group, *, returning: bool
    ) -> str | None:
        """A friend's name is refused as `repeated` unless they say they are `returning`.

        Even then they are a new person, with nothing of the old one's: only the host's merge joins
        the two, and only their results.
        """
        async with self._one_at_a_time.turn():
            if member is None or member.guest:
                await self.check_name(group, member, name, returning=returning)
            friend, session = await self._named(address, member, name)
            await self._office.write(groups.add_friend, group.id, friend)
            for game in self.tonight(group):
                await self._office.write(game_links.admit, game.id, friend)
        return session

    async def check_name(
        self, group: Group, member: Member | None, name: str, *, returning: bool
    ) -> None:
        friends = await self._office.read(groups.friends, group.id)
        if member:
            friends.pop(member.id, None)
        key, games = name_key(name), self.tonight(group)
        namesakes = [friend for friend in friends.values() if friend.name_key == key]
        for other in namesakes:
            if any(plays(other.id, game) for game in games):
                raise Refusal(
                    "illegal",
                    f"{_clash(other, name, 'is already at the table')} Add an initial. "
                    "If that is you, open Account on the device you play on, and move from there.",
                )
        if namesakes and not returning:
            clash = _clash(namesakes[0], name, "already plays in this group")
            raise Refusal("repeated", f"{clash} If that is someone else, add an initial.")

    async def _named(
        self, address: str, member: Member | None, name: str
    ) -> tuple[int, str | None]:
        office = self._office
        if member is None:
            return await self._reception.welcome_guest(address, name)
        if member.guest and name != member.name:
            with office.door.renaming(member, name):
                await office.write(_rename_guest, member.id, name)
                office.directory.forget(member.id)
        return member.id, None


def _clash(other: Friend, typed: str, does: str) -> str:
    alike = "" if other.name == typed else f", and “{typed}” looks too much like it"
    return f"“{other.name}” {does}{alike}."


def _rename_guest(connection: Connection, guest: int, name: str) -> None:
    still_a_guest = update(members).where(members.c.id == guest, members.c.kind == "guest")
    connection.execute(still_a_guest.values(name=name, name_key=name_key(name)))
