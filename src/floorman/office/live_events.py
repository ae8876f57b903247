"""Games with real cards: opening an event, finding one, and handing it a command."""

import asyncio
from collections.abc import Sequence

from msgspec.structs import replace
from sqlalchemy import Connection, select

from floorman.games.kinds import blank_game
from floorman.games.machine import Actor
from floorman.games.venue.base import AnyVenueGame, VenueCommand, VenueGame, VenueHead
from floorman.games.venue.event import commands
from floorman.games.venue.event.game import LiveEvent
from floorman.money.transfers import MONEY, PLAY
from floorman.office import access, evenings, groups, sanctions
from floorman.office.groups import Group
from floorman.office.live_powers import check_may, check_not_their_own, powers_for
from floorman.office.members import Member
from floorman.office.office import Office
from floorman.office.register.entry import bars_to_entry
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.store.hands import stored_head
from floorman.store.schema import remarks
from floorman.venue import facts
from floorman.venue.programme import Programme, check_programme
from floorman.venue.reckoning import reckon
from floorman.venue.standing import UNDER_WAY, Standing

MAX_HOSTED_EACH = 3
_CLOSED_KEPT = 8

_MADE_AT_THE_TILL: dict[type, type] = {
    commands.Enter: facts.Entry,
    commands.BuyChips: facts.Purchase,
    commands.Pay: facts.Payout,
    commands.TakeBack: facts.Repayment,
    commands.WriteOff: facts.WriteOff,
}


def _check_is_retry(line: facts.Line, by: Member, command: VenueCommand) -> None:
    """Otherwise a second player's money would be taken against the first one's receipt."""
    same = line.by == by.id
    if isinstance(command, commands.AtTheTill):
        names = ("member", "amount", "form")
        asked = [getattr(command, name) for name in names]
        done = [getattr(line.fact, name, command.form) for name in names]
        same &= asked == done and type(line.fact) is _MADE_AT_THE_TILL[type(command)]
    if not same:
        raise Refusal("stale", f"That form was used for step {line.number}. Open it afresh.")


def _paid_in_cash(event: LiveEvent, command: VenueCommand) -> int:
    """To whom the room's till would hand cash: a prize, a refund, or a repayment undone."""
    undone = event.fact_undone_by(command)
    paid = undone if isinstance(undone, facts.Repayment) else command
    if event.host or not isinstance(paid, commands.Pay | facts.Repayment):
        return 0
    return paid.member if paid.form == "cash" else 0


def _log_after(event: LiveEvent, command: commands.Undo | commands.Replan) -> list[facts.Line]:
    log = event.head.log.copy()
    if isinstance(command, commands.Replan):
        trial = facts.Replanned(command.programme)
        return [*log, facts.Line(len(log) + 1, now_ms(), 0, 0, "", trial)]
    log[command.step - 1] = replace(log[command.step - 1], undone=not command.restore)
    return log


def _playing(standing: Standing) -> set[int]:
    """Whoever is out of a flight, or has bagged in it, may try another."""
    if standing.director.stage not in UNDER_WAY:
        return set()
    return {*standing.hall.places, *standing.hall.waiting}


def _final_of(event: LiveEvent) -> int:
    return event.plan.flight.final if event.plan.flight else event.id


def reasons(connection: Connection, game: int) -> dict[int, str]:
    """Why staff took each step, by its `Line.entry`."""
    rows = connection.execute(select(remarks.c.seq, remarks.c.text).where(remarks.c.game == game))
    return {row.seq: row.text for row in rows}


class LiveEvents:
    def __init__(self, office: Office) -> None:
        self._office = office
        self._closed: dict[int, AnyVenueGame] = {}

    def running(self) -> list[LiveEvent]:
        """Those whose books are open."""
        games = self._office.live.room.venue.values()
        return [game for game in games if isinstance(game, LiveEvent)]

    def related(self, event: LiveEvent) -> list[LiveEvent]:
        """Its final and the other flights, or a final's flights, while their books are open."""
        others = (other for other in self.running() if other.id != event.id)
        return [other for other in others if _final_of(other) == _final_of(event)]

    async def game(self, number: int) -> AnyVenueGame:
        """Open or closed, for anyone: see `check_may`. An open one runs ahead of the store."""
        office = self._office
        if game := office.live.room.venue.get(number) or self._closed.get(number):
            return game
        # It may have closed in the commit in hand.
        await office.live.durable()
        head = await office.read(stored_head, number)
        stored = blank_game(number, head) if isinstance(head, VenueHead) else None
        if not isinstance(stored, VenueGame):
            raise Refusal("not_found", "There is no such live game.")
        found: AnyVenueGame = stored
        found.adopt_head(head)
        if found.head.closed:
            self._closed = dict([*self._closed.items(), (number, found)][-_CLOSED_KEPT:])
        return found

    async def event(self, number: int) -> LiveEvent:
        game = await self.game(number)
        if not isinstance(game, LiveEvent):
            raise Refusal("not_found", "That is not a live tournament.")
        return game

    async def open(self, by: Member, event: Programme, flights: Sequence[Programme] = ()) -> int:
        """In the room's books, for money or play chips; it takes the `manage` power.

        With `flights` it is their final. Each has a `Flight` whose `final` is filled in here.
        """
        access.check_power(by, "manage")
        if event.plan.book not in (MONEY, PLAY):
            raise Refusal("malformed", "The room's own events are for money or for play chips.")
        return await self._open(by, event, flights, host=0)

    async def open_at_home(self, host: Member, event: Programme, group: Group | None) -> int:
        """On the tab of a group that they host, or of a new one that is named like the event.

        Friends pay the host in cash or go on the tab; the room's money is never touched.
        """
        office, plan = self._office, event.plan
        if not access.may_host(office.settings, host):
            raise Refusal("forbidden", f"In this room, only {office.settings.hosting} may host.")
        if group and not await office.read(groups.is_host, group.id, host.id):
            raise Refusal("forbidden", "Only the group's host can do that.")
        if sum(other.host == host.id for other in self.running()) >= MAX_HOSTED_EACH:
            raise Refusal("too_fast", f"You are hosting {MAX_HOSTED_EACH} events. Close one first.")
        self._check_is_new(event, host.id)
        check_programme(replace(event, plan=replace(plan, book="tab:0")))
        if group is None:
            group = await office.write(groups.found_group, plan.name, plan.symbol, plan.decimals)
        await office.write(groups.add_friend, group.id, host.id, hosts=True)
        on_tab = replace(plan, book=group.book, private=True)
        return await self._open(host, replace(event, plan=on_tab), (), host=host.id)

    def _check_is_new(self, event: Programme, host: int) -> None:
        """So that a second click opens nothing."""
        for other in self.running():
            same = (other.plan.name, other.host) == (event.plan.name, host)
            if same and other.director.stage == "registering":
                raise Refusal("repeated", f"“{event.plan.name}” is open already.")

    async def _open(
        self, by: Member, event: Programme, flights: Sequence[Programme], host: int
    ) -> int:
        live = self._office.live
        for programme in (event, *flights):
            check_programme(programme)
        async with self._office.opening_game.turn():
            self._check_is_new(event, host)
            if flights:
                return await live.open_with_flights(event, flights, by=by.id)
            return await live.open_game(event, by=by.id, host=host)

    async def submit(self, by: Member, number: int, command: VenueCommand) -> facts.Line | None:
        """Returns once it is durable, with the step that it made if the command has a `slip`.

        Sent again with the same slip, it does nothing and gives the same step. To amend an
        event, submit `commands.Replan` with the whole new programme.
        """
        event = await self.event(number)
        check_may(by, event, *powers_for(event, command))
        if isinstance(command, commands.Undo) and not event.fact_undone_by(command):
            # It may exist by the time the command reaches the game, and take another power.
            raise Refusal("not_found", "There is no such step.")
        check_not_their_own(by, event, command)
        if not event.line_of(command.slip):
            await self._check(event, command)
        try:
            await self.send(by, event, command)
        except Refusal as refusal:
            # A retry may also be refused for the money that the first try has spent.
            if refusal.code == "unavailable" or not event.line_of(command.slip):
                raise
        if event.host and event.head.closed:
            await self._office.write(evenings.file_live_events, event.book)
        if line := event.line_of(command.slip):
            _check_is_retry(line, by, command)
        return line

    async def send(self, by: Member, game: AnyVenueGame, command: VenueCommand) -> None:
        """For a command that has been checked."""
        if game.head.closed:
            await self._office.live.durable()
            raise Refusal("stale", "The books are closed, and nothing can be changed.")
        await self._office.live.submit(
            (game.id, 0), Actor(by.id, floor=True), command, command.slip
        )

    async def _check(self, event: LiveEvent, command: VenueCommand) -> None:
        if isinstance(command, commands.Enter):
            if bars := await self.bars_to_entry(event, command.member):
                raise Refusal("forbidden", " ".join(bars))
        elif isinstance(command, commands.BuyChips):
            for bar in self._sanctions(event, command.member):
                raise Refusal("forbidden", bar)
        elif payee := _paid_in_cash(event, command):
            await self._office.read(sanctions.check_free_of, payee, sanctions.WITHDRAWALS, now_ms())
        elif isinstance(command, commands.Undo | commands.Replan) and event.plan.flight:
            await self._check_nobody_returns_twice(event, command)
        elif (
            isinstance(command, commands.CloseBooks) and event.plan.flights and self.related(event)
        ):
            raise Refusal("illegal", "Close the books of its flights first.")

    async def _check_nobody_returns_twice(
        self, event: LiveEvent, command: commands.Undo | commands.Replan
    ) -> None:
        """Many steps can give a seat back, and some reopen a whole flight, so it is tried out."""
        assert event.head.first
        if isinstance(command, commands.Replan):
            check_programme(command.programme)
        after = await asyncio.to_thread(reckon, event.head.first, _log_after(event, command))
        for member in sorted(_playing(after) - _playing(event.standing)):
            for bar in self._in_another_flight(event, member):
                name = self._office.directory.in_person(member).name
                raise Refusal("illegal", f"{name} would be back in. {bar} Undo that entry first.")

    def _in_another_flight(self, event: LiveEvent, member: int) -> list[str]:
        return [
            f"They are still in “{other.plan.name}”."
            for other in self.related(event)
            if event.plan.flight and other.plan.flight
            if other.director.stage in UNDER_WAY and other.standing.is_in(member)
        ]

    def _sanctions(self, event: LiveEvent, member: int) -> list[str]:
        """A bar from a final covers its flights."""
        bars, flight = self._office.live.room.bars, event.plan.flight
        found = bars.against(member, event.id, now_ms())
        return [
            bar.told
            for bar in found or bars.against(member, flight.final if flight else 0, now_ms())
        ]

    async def bars_to_entry(self, event: LiveEvent, member: int) -> list[str]:
        """All that the office holds against their entry. The event has its own say as well."""
        office = self._office
        entrant = office.directory.get(member)
        if sanctioned := self._sanctions(event, member):
            return sanctioned
        if event.host:
            group = await office.read(groups.group_of_tab, event.book)
            friends = await office.read(groups.friends, group.id)
            return [] if member in friends else ["Add them to the group first."]
        if entrant is None or entrant.kind != "member":
            return ["Only a member can enter."]
        bars = await office.read(
            bars_to_entry,
            member,
            event.rules.members,
            needs_identity=event.standing.programme.needs_identity,
            today=office.today(),
        )
        # Asked after the wait, in which another desk may have seated them.
        return bars + self._in_another_flight(event, member)
