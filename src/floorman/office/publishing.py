"""Publishing a version of the rules: it is stored, announced, and taken up by open games."""

import asyncio

from msgspec.structs import replace
from sqlalchemy import Connection, select, update

from floorman.games.cash.state import CashGame
from floorman.games.machine import ROOM, Republish
from floorman.games.terms import Terms
from floorman.office import announcements, rulebook
from floorman.office.office import Office
from floorman.office.rulebook import Version
from floorman.office.settings import load_settings, save_settings
from floorman.office.stakes import check_playable
from floorman.office.standing_orders import follow_rules
from floorman.refusal import Refusal, naming
from floorman.rules.editions import Edition, following
from floorman.rules.settings import HouseRules
from floorman.runtime.live import now_ms
from floorman.store.members_schema import members
from floorman.store.rulebook_schema import rule_versions


def start(connection: Connection, given: HouseRules | None) -> None:
    """A flag that stays in a service's command must not undo what was published since."""
    is_news = given is not None and given != load_settings(connection).rules_at_start
    if is_news:
        save_settings(connection, rules_at_start=given)
    adopt(connection, given if is_news else None)


def adopt(connection: Connection, rules: HouseRules | None, by: int = 0) -> None:
    """At a start or at the founding. It makes a version only if there is none, or they differ."""
    room = load_settings(connection)
    old = rulebook.version(connection, room.rules_version).edition if room.rules_version else None
    new = replace(old or Edition(room.rules), rules=rules or room.rules)
    if new != old:
        _add(connection, Version(room.rules_version + 1, now_ms(), by, "", new), quietly=by > 0)


async def publish(office: Office, edition: Edition, *, based_on: int, by: int, note: str) -> int:
    def add(connection: Connection) -> int:
        number = load_settings(connection).rules_version
        if number != based_on:
            raise Refusal(
                "stale",
                f"Version {number} was published while you were editing. Preview again to see how "
                "yours differs from it.",
            )
        if edition == rulebook.version(connection, number).edition:
            raise Refusal("malformed", "That changes nothing.")
        _add(connection, Version(number + 1, now_ms(), by, note, edition), quietly=False)
        return number + 1

    # No stake may open between the two steps, or it would keep the old rules.
    async with office.opening_game.turn():
        stake_changes(office, office.settings.rules, edition.rules)
        number = await office.write(add)
        office.reload_settings()
        await apply_published(office)
    announcements.keep(office, now_ms())
    return number


def _add(connection: Connection, new: Version, *, quietly: bool) -> None:
    if new.number > 1:
        follow_rules(connection, load_settings(connection).rules, new.edition.rules)
    rulebook.add_version(connection, new)
    if new.number > 1 and not quietly and connection.scalar(select(members.c.id).limit(1)):
        announcements.announce_version(connection, new.number, new.at)


def stake_changes(office: Office, old: HouseRules, new: HouseRules) -> list[tuple[Terms, bool]]:
    """Each of the house's stakes and whether it would change. Refused if one could not go on."""
    found = []
    for game in _house_stakes(office):
        terms = replace(game.terms, rules=following(game.terms.rules, old, new))
        if changes := terms != game.terms:
            with naming(terms.name):
                check_playable(terms)
        found.append((game.terms, changes))
    return found


async def apply_published(office: Office) -> None:
    """Give the open stakes each version that they have not had."""
    waiting = select(rule_versions.c.number).filter_by(applied=False).order_by("number")
    for number in await office.read(lambda connection: list(connection.scalars(waiting))):
        old = (await office.read(rulebook.version, number - 1)).edition.rules
        new = (await office.read(rulebook.version, number)).edition.rules
        # This is refused while the room cannot save, when its games are not there to be told.
        await office.live.durable()
        await asyncio.gather(*(_tell(office, game, old, new) for game in _house_stakes(office)))
        await office.write(_mark_applied, number)


async def _tell(office: Office, game: CashGame, old: HouseRules, new: HouseRules) -> None:
    try:
        await office.live.submit((game.id, 0), ROOM, Republish(old, new))
    except Refusal as refusal:
        if refusal.code != "not_found":
            raise


def _mark_applied(connection: Connection, number: int) -> None:
    connection.execute(update(rule_versions).filter_by(number=number).values(applied=True))


def _house_stakes(office: Office) -> list[CashGame]:
    return [game for game in office.live.room.games.values() if not game.host]
