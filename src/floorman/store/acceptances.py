"""Joining a game accepts the version of the rules that it is played under (MEM-5)."""

from sqlalchemy import Connection, bindparam, func, insert, select

from floorman.store.batch import Joining
from floorman.store.rulebook_schema import acceptances, rule_versions
from floorman.store.schema import games

_IN_FORCE = select(func.max(rule_versions.c.number))
_AT_OPENING = _IN_FORCE.where(
    rule_versions.c.at <= select(games.c.opened_at).filter_by(id=bindparam("g")).scalar_subquery()
)
_ACCEPTED = select(acceptances.c.at).filter_by(member=bindparam("m"), version=bindparam("v"))


def record_acceptances(connection: Connection, joinings: list[Joining]) -> None:
    """Once for each member and version, in the commit that seats or enters them."""
    in_force = connection.scalar(_IN_FORCE)
    if in_force is None:
        return
    for game, member, at, keeps_rules in joinings:
        version = (connection.scalar(_AT_OPENING, {"g": game}) or 1) if keeps_rules else in_force
        if connection.scalar(_ACCEPTED, {"m": member, "v": version}) is None:
            row = {"member": member, "version": version, "game": game, "at": at}
            connection.execute(insert(acceptances), row)
