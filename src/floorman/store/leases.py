"""Who may write for a game: one node, while its lease runs, at one epoch.

Every change of owner is an ordinary write, so it comes wholly before or after any commit.
Leases run by the database's clock, so the nodes' clocks need not agree for this.
"""

from collections.abc import Callable, Collection, Mapping
from typing import Literal, NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    cast,
    delete,
    func,
    insert,
    literal,
    select,
    text,
    update,
)

from floorman.money.transfers import game_of_hold
from floorman.refusal import Refusal
from floorman.store.batch import Batch, Letter
from floorman.store.database import Database
from floorman.store.leases_schema import leases, nodes
from floorman.store.schema import games, letters
from floorman.store.seal import Seal
from floorman.store.sql import SqlStore

LEASE_MS = 5000
LEAD = 0
"""Leased as a game is. Its holder does the office's unattended work."""

Stage = Literal["joining", "serving", "draining"]

_DATABASE_TIME = cast(func.extract("epoch", func.clock_timestamp()) * 1000, BigInteger)
_HANG_UP = text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
    " WHERE application_name = :name AND usename = current_user AND state <> 'idle'"
)


class Ousted(Exception):
    """This node's lease ran out, or a game that it wrote for is another's."""


class Badge(NamedTuple):
    """What a process says of itself when it joins."""

    place: str
    """Its machine and folder, which no two running processes share."""
    connections: str
    formats: str
    alone: bool
    """It has no way to hear other nodes."""


class Lease(NamedTuple):
    node: int | None
    epoch: int
    cut: bool


class Roll(NamedTuple):
    """One consistent view."""

    stages: dict[int, Stage]
    """Of the nodes whose lease runs."""
    lapsed: list[int]
    leases: dict[int, Lease]
    letters: list[Letter]

    def ownerless(self) -> list[int]:
        wanted = {*self.leases, *(letter.game for letter in self.letters)}
        return sorted(
            game
            for game in wanted
            if game not in self.leases or self.leases[game].node not in self.stages
        )


class LeasedStore(SqlStore):
    """A store that writes only for the games that its node holds."""

    def __init__(
        self, database: Database, seal: Seal, clock: Callable[[], int] | None = None
    ) -> None:
        """A simulation gives its `clock`."""
        super().__init__(database, seal)
        self._clock = clock
        self.node = 0
        self.epochs: dict[int, int] = {}
        """By game: the lease under which this node runs it."""

    def _now(self) -> ColumnElement[int]:
        return literal(self._clock(), BigInteger) if self._clock else _DATABASE_TIME

    # Every write is fenced.

    def _write_game(self, connection: Connection, kind: str, at: int) -> int:
        self._check_held(connection, self.node, {})
        game = super()._write_game(connection, kind, at)
        connection.execute(insert(leases).values(game=game, node=self.node, epoch=1, cut=False))
        self.epochs[game] = 1
        return game

    def _write(self, connection: Connection, batch: Batch) -> list[bool]:
        written = {entry.game for entry in batch.entries}
        self._check_held(connection, self.node, {game: self.epochs.get(game) for game in written})
        return super()._write(connection, batch)

    def _check_held(
        self, connection: Connection, node: int, epochs: Mapping[int, int | None]
    ) -> None:
        theirs = (leases.c.node == nodes.c.id) & leases.c.game.in_(epochs)
        held = select(leases.c.game, leases.c.epoch).select_from(nodes.outerjoin(leases, theirs))
        rows = connection.execute(held.where(nodes.c.id == node)).all()
        if not rows or {game: epoch for game, epoch in rows if game is not None} != epochs:
            raise Ousted

    # A node's life.

    def join(self, node: int, badge: Badge, *, after_restart: bool) -> None:
        """Its own last life is over. So, `after_restart`, is that of any process in its folder."""
        gone = (nodes.c.id == self.node) | (nodes.c.expires_at <= self._now())
        if after_restart:
            gone |= nodes.c.place == badge.place
        self._hang_up_on(gone & (nodes.c.connections != badge.connections))
        holding = {game_of_hold(account) for _, account, _ in self.holds()}
        with self.database.write() as connection:
            connection.execute(delete(nodes).where(gone))
            for other in connection.execute(select(nodes)):
                _check_can_share(badge, Badge(*(getattr(other, name) for name in Badge._fields)))
            until = self._now() + LEASE_MS
            row = badge._asdict() | {"id": node, "stage": "joining", "expires_at": until}
            connection.execute(insert(nodes).values(row))
            still_open = connection.scalars(select(games.c.id).where(games.c.closed_at.is_(None)))
            _add_leases(connection, {LEAD, *still_open, *holding})
        self.node, self.epochs = node, {}

    def renew(self, node: int) -> bool:
        """False if it is too late."""
        now = self._now()
        running = update(nodes).where(nodes.c.id == node, nodes.c.expires_at > now)
        with self.database.write_unqueued() as connection:
            return connection.execute(running.values(expires_at=now + LEASE_MS)).rowcount == 1

    def set_stage(self, node: int, stage: Stage) -> None:
        with self.database.write() as connection:
            connection.execute(update(nodes).filter_by(id=node).values(stage=stage))

    def leave(self, node: int) -> None:
        with self.database.write() as connection:
            connection.execute(delete(nodes).where(nodes.c.id == node))

    def roll(self) -> Roll:
        everyone = select(nodes.c.id, nodes.c.stage, nodes.c.expires_at > self._now())
        with self.database.read() as connection:
            found = connection.execute(everyone).all()
            return Roll(
                {node: stage for node, stage, alive in found if alive},
                [node for node, _, alive in found if not alive],
                {game: Lease(*lease) for game, *lease in connection.execute(select(leases))},
                [Letter(*row) for row in connection.execute(select(letters).order_by("id"))],
            )

    # Changes of owner.

    def reassign(self, by: int, heirs: Mapping[int, int]) -> None:
        """Oust the nodes whose lease has run out, and give each ownerless game to its heir."""
        lapsed = nodes.c.expires_at <= self._now()
        self._hang_up_on(lapsed)
        with self.database.write() as connection:
            connection.execute(delete(nodes).where(lapsed))
            self._check_held(connection, by, {})
            _add_leases(connection, heirs)
            present = select(nodes.c.id)
            ownerless = leases.c.node.is_(None) | leases.c.node.not_in(present)
            _give(connection, heirs, ownerless, cut=True)

    def hand_over(self, by: int, heirs: Mapping[int, int], finished: Collection[int]) -> None:
        """For games of which all is committed. One whose heir is leaving comes back."""
        with self.database.write() as connection:
            self._check_held(connection, by, {})
            serving = set(connection.scalars(select(nodes.c.id).filter_by(stage="serving")))
            heirs = {game: heir if heir in serving else by for game, heir in heirs.items()}
            _give(connection, heirs, leases.c.node == by, cut=False)
            connection.execute(
                delete(leases).where(leases.c.node == by, leases.c.game.in_(finished))
            )

    def _hang_up_on(self, which: ColumnElement[bool]) -> None:
        """A node that froze in the middle of a write would keep every other waiting."""
        if self.database.is_postgres:
            with self.database.write_unqueued() as connection:
                for name in connection.scalars(select(nodes.c.connections).where(which)).all():
                    connection.execute(_HANG_UP, {"name": name})


class RunningNode(NamedTuple):
    place: str
    stage: Stage
    lead: bool
    games: list[int]


def running_nodes(connection: Connection) -> list[RunningNode]:
    found = []
    running = select(nodes).where(nodes.c.expires_at > _DATABASE_TIME).order_by(nodes.c.place)
    for node in connection.execute(running).all():
        theirs = set(connection.scalars(select(leases.c.game).filter_by(node=node.id)))
        found.append(RunningNode(node.place, node.stage, LEAD in theirs, sorted(theirs - {LEAD})))
    return found


def _add_leases(connection: Connection, wanted: Collection[int]) -> None:
    if new := set(wanted) - set(connection.scalars(select(leases.c.game))):
        rows = [{"game": game, "epoch": 0, "cut": True} for game in sorted(new)]
        connection.execute(insert(leases), rows)


def _give(
    connection: Connection, heirs: Mapping[int, int], which: ColumnElement[bool], *, cut: bool
) -> None:
    for heir in sorted(set(heirs.values())):
        theirs = leases.c.game.in_([game for game, node in heirs.items() if node == heir])
        given = update(leases).where(theirs, which)
        connection.execute(given.values(node=heir, epoch=leases.c.epoch + 1, cut=cut))


def _check_can_share(new: Badge, running: Badge) -> None:
    there = f"This room is running at {running.place}"
    if new.alone or running.alone:
        advice = f"Give every node --nats, or stop that one and wait {LEASE_MS // 1000} seconds."
        raise Refusal("unavailable", f"{there}. {advice}")
    if new.formats != running.formats:
        advice = "Stop every node before you start this release."
        raise Refusal("unavailable", f"{there} on a release that stores otherwise. {advice}")
