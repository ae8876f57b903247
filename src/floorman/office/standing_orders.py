"""Tournaments that open by themselves: a sit-and-go whenever one fills, or one every week."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import msgspec
from msgspec import Struct, structs
from sqlalchemy import Connection, insert, select, update

from floorman.office.office import Office
from floorman.office.recurrence import Recurrence, moment_of, next_start, wall_text
from floorman.office.sessions import DAY_MS
from floorman.refusal import Refusal
from floorman.rules.editions import following
from floorman.rules.settings import HouseRules
from floorman.store.schedule_schema import standing_orders
from floorman.tournament.plan import Plan

MAX_ORDERS = 200
MAX_DAYS_AHEAD = 28


class Instruction(Struct, frozen=True):
    plan: Plan
    by: int
    recurrence: Recurrence | None = None
    """None for a sit-and-go."""
    days_ahead: int = 0


class Order(Struct):
    id: int
    instruction: Instruction
    opened_up_to: str
    """The latest start opened, by the wall clock, so that a new time zone repeats no day."""
    stopped: bool


def every_order(connection: Connection) -> list[Order]:
    rows = connection.execute(select(standing_orders).order_by(standing_orders.c.id))
    return [
        Order(r.id, msgspec.json.decode(r.body, type=Instruction), r.opened_up_to, r.stopped)
        for r in rows
    ]


def follow_rules(connection: Connection, old: HouseRules, new: HouseRules) -> None:
    """Orders under the room's rules open their next tournaments under the new ones."""
    for order in every_order(connection):
        plan = order.instruction.plan
        followed = structs.replace(plan, rules=following(plan.rules, old, new))
        if not order.stopped and followed != plan:
            if plan.fee and not followed.rules.tournament.fees:
                reason = f"The repeating tournament {plan.name} has a fee. Stop it, or allow fees."
                raise Refusal("illegal", reason)
            body = msgspec.json.encode(structs.replace(order.instruction, plan=followed))
            _change(connection, order.id, body=body)


class StandingOrders:
    def __init__(self, office: Office) -> None:
        self._office = office
        self._load()
        self._changed = office.everywhere("standing orders", self._load)
        office.tidings.when_missed.append(self._load)

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        office = self._office
        async with office.opening_game.turn():
            if office.live.is_shared or self._rules_version != office.settings.rules_version:
                self._load()
            yield

    def _load(self) -> None:
        self._rules_version = self._office.settings.rules_version
        with self._office.database.read() as connection:
            self.in_force = {o.id: o for o in every_order(connection) if not o.stopped}

    async def place(self, instruction: Instruction) -> int:
        """Its name must be new, so a second click places nothing."""
        plan = structs.replace(instruction.plan, starts_at=None)
        instruction = structs.replace(instruction, plan=plan)
        async with self._turn():
            if any(order.instruction.plan.name == plan.name for order in self.in_force.values()):
                raise Refusal("repeated", "A tournament of that name repeats already.")
            if len(self.in_force) >= MAX_ORDERS:
                raise Refusal("too_large", f"At most {MAX_ORDERS} tournaments can repeat.")
            number = await self._office.write(_add, instruction)
            self._changed()
        return number

    async def stop(self, number: int) -> None:
        """Tournaments that it has opened stay open."""
        async with self._turn():
            await self._office.write(_change, number, stopped=True)
            self._changed()

    def next_start(self, order: Order, now: int) -> int | None:
        """The first that is not open yet. One that passed while the room was down is left out."""
        recurrence, zone = order.instruction.recurrence, self._office.settings.time_zone
        latest = moment_of(order.opened_up_to, zone) if order.opened_up_to else 0
        return next_start(recurrence, zone, max(now, latest)) if recurrence else None

    async def open_due(self, now: int) -> None:
        office = self._office
        if not self.in_force:
            return
        async with self._turn():
            # The games themselves say what is open, so a kill at any point repeats nothing.
            waiting = await office.live.read(
                lambda _: {
                    (game.plan.series, game.plan.starts_at)
                    for game in office.live.room.tournaments.values()
                    if game.director.stage == "registering"
                }
            )
            has_one = {series for series, _ in waiting}
            for order in self.in_force.values():
                if order.instruction.recurrence is None and order.id not in has_one:
                    await self._open(order, None)
                horizon = now + order.instruction.days_ahead * DAY_MS
                while (start := self.next_start(order, now)) and start <= horizon:
                    if (order.id, start) not in waiting:
                        await self._open(order, start)
                    wall = wall_text(start, office.settings.time_zone)
                    await office.write(_change, order.id, opened_up_to=wall)
                    order.opened_up_to = wall
                    self._changed()

    async def _open(self, order: Order, starts_at: int | None) -> None:
        plan = structs.replace(order.instruction.plan, series=order.id, starts_at=starts_at)
        await self._office.live.open_game(plan, by=order.instruction.by)


def _add(connection: Connection, instruction: Instruction) -> int:
    row = {"body": msgspec.json.encode(instruction), "opened_up_to": "", "stopped": False}
    added = connection.execute(insert(standing_orders).returning(standing_orders.c.id), row)
    number: int = added.scalar_one()
    return number


def _change(connection: Connection, /, number: int, **values: object) -> None:
    connection.execute(update(standing_orders).filter_by(id=number).values(values))
