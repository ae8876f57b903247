"""Every operation of the API."""

from sqlalchemy import Connection

from floorman.office.api import balances, hands, people, registering, tables, tournaments
from floorman.office.api.values import Id, LongId, Page, Paging
from floorman.office.api.writes import Done
from floorman.office.cashier import Kind
from floorman.web.api.calls import Call, Operations, WritingCall

api = Operations()


@api.get("/members", "members:read")
async def list_members(call: Call, query: people.Search) -> Page[people.Member]:
    """The newest first. With `q`, the closest first, and at most 1,000 in all."""
    return await call.read(people.page, query)


@api.post("/members", "members:write", people.AddedMember, "The name is taken.")
async def add_member(call: WritingCall, body: people.NewMember) -> bytes:
    """They need no invitation or approval. Someone under the room's minimum age gets a 403."""

    def add(connection: Connection, now: int) -> Done:
        room = call.site.office.settings
        added = people.add(connection, body, call.write, room, call.address, now)
        return Done(added, added.member.id, "")

    return await call.once(add)


@api.get("/members/{member}", "members:read")
async def read_member(call: Call, member: Id) -> people.Member:
    """One who has been erased keeps their number, and nothing else."""
    return await call.read(people.one, member)


@api.get("/members/{member}/balance", "balances:read")
async def read_balance(call: Call, member: Id) -> balances.Balance:
    """Money and play chips."""
    return await call.read(balances.balance, member, call.site.office.settings)


@api.get("/members/{member}/entries", "balances:read")
async def list_entries(call: Call, member: Id, query: Paging) -> Page[balances.LedgerEntry]:
    """The member's statement in money, the newest first."""
    return await call.read(balances.page, member, query, call.site.office.settings.decimals)


@api.post(
    "/members/{member}/credits",
    "balances:write",
    balances.LedgerEntry,
    "The cashier's rules do not allow it now.",
)
async def credit_member(call: WritingCall, member: Id, body: balances.Payment) -> bytes:
    """A deposit at the cashier. The member's deposit limits and sanctions apply."""
    return await _record(call, member, "deposit", body)


@api.post(
    "/members/{member}/debits",
    "balances:write",
    balances.LedgerEntry,
    "The balance does not cover it.",
)
async def debit_member(call: WritingCall, member: Id, body: balances.Payment) -> bytes:
    """A withdrawal at the cashier. Frozen funds get a 403."""
    return await _record(call, member, "withdrawal", body)


async def _record(call: WritingCall, member: int, kind: Kind, payment: balances.Payment) -> bytes:
    def record(connection: Connection, now: int) -> Done:
        decimals = call.site.office.settings.decimals
        entry = balances.record(connection, member, kind, payment, call.write, decimals, now)
        return Done(entry, member, f"amount: {entry.amount}; entry: {entry.id}")

    return await call.once(record)


@api.get("/stakes", "tables:read")
async def list_stakes(call: Call, query: Paging) -> Page[tables.Stake]:
    """Those that are open, the oldest first."""
    live = call.site.office.live
    return await live.read(lambda _: tables.stakes(live.room, query))


@api.get("/tables", "tables:read")
async def list_tables(call: Call, query: tables.TableSearch) -> Page[tables.Table]:
    """The open online tables with who sits there, by game and number."""
    return await call.site.office.live.read(lambda _: tables.page(call.site.office, query))


@api.get("/tables/{table}", "tables:read")
async def read_table(call: Call, table: tables.TableId) -> tables.Table:
    """It says nothing of the hand in play."""
    return await call.site.office.live.read(lambda _: tables.one(call.site.office, table))


@api.get("/tournaments", "tournaments:read")
async def list_tournaments(
    call: Call, query: tournaments.TournamentSearch
) -> Page[tournaments.Tournament]:
    """Online and live, the newest first."""
    return await call.read(tournaments.page, query)


@api.get("/tournaments/{tournament}", "tournaments:read")
async def read_tournament(call: Call, tournament: Id) -> tournaments.Tournament:
    """Whether it is to come, running or over."""
    return await call.read(tournaments.one, tournament)


@api.get("/tournaments/{tournament}/players", "tournaments:read")
async def list_players(call: Call, tournament: Id, query: Paging) -> Page[tournaments.Entrant]:
    """Everyone who has entered, by member number."""
    return await call.read(tournaments.entrants, tournament, query)


@api.post(
    "/tournaments/{tournament}/players",
    "tournaments:write",
    registering.Registration,
    "Entries are closed, it is full, they are in already, or they cannot pay.",
)
async def register_member(
    call: WritingCall, tournament: Id, body: registering.NewRegistration
) -> bytes:
    """Also a late entry or a re-entry, at the member's cost.

    They must be free to enter for themselves: age, sanctions, a private tournament's link and a
    live one's identity check all apply. A refusal may be worded for them.
    """
    site = call.site
    return await registering.register(site.office, site.live_events, tournament, body, call.write)


@api.get("/tournaments/{tournament}/results", "tournaments:read", "It is not over.")
async def list_results(call: Call, tournament: Id, query: Paging) -> Page[tournaments.Result]:
    """From first place. A live tournament's can be corrected until it is `closed`."""
    return await call.read(tournaments.results, tournament, query)


@api.get("/hands", "hands:read")
async def list_hands(call: Call, query: hands.HandSearch) -> Page[hands.Hand]:
    """Finished online hands, the newest first. `member` picks hands, and shows no more cards."""
    return await call.read(hands.page, query)


@api.get("/hands/{hand}", "hands:read")
async def read_hand(call: Call, hand: LongId) -> hands.Hand:
    """A hand gets its id when it leaves the table."""
    return await call.read(hands.one, hand)
