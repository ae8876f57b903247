"""What follows by itself from a command or a deadline: all that was waiting for it."""

from floorman.games import playing
from floorman.games.cash import breaking, buy_ins, hands, moves, seats, votes, waiting
from floorman.games.cash.state import CashGame, CashTable
from floorman.games.events import Frozen, GameClosed
from floorman.games.machine import Step
from floorman.table import play
from floorman.table.events import ClockStopped, Connection, GameBroke, SatOut

NEXT_HAND_MS = 400
FIRST_HAND_MS = 2000
AFTER_DOWNTIME_MS = 10_000
CLOSE_EMPTY_MS = 60_000
"""Long enough for someone who is choosing a seat at an empty table to sit down."""


def wake(game: CashGame, table: CashTable, step: Step) -> None:
    if table.calls:
        waiting.end_late_calls(table, step.now)
    if table.poll:
        votes.count_votes(game, table, table.poll, step.now)
    clock = table.clock
    if clock is None or clock.ends_at > step.now:
        return
    if clock.kind == "deal":
        hands.start_hand(game, table, step)
    elif clock.kind != "close":
        play.clock_ran_out(table, step.now)
        if table.deal is None:
            play.set_clock(table, "deal", step.now, NEXT_HAND_MS)
    elif game.with_room - {table.number} or len(game.open_tables) > game.terms.max_tables:
        breaking.close_table(game, table)
    else:
        table.record(ClockStopped())


def resume(game: CashGame, table: CashTable, step: Step) -> None:
    """Downtime costs nobody a turn or a called seat."""
    for number, seat in table.taken():
        if not seat.disconnected:
            table.record(Connection(number, lost=True))
    for member in list(table.calls):
        waiting.call_to_seat(game, table, member, step.now)
    playing.void_if_cut(table, step.now)
    if table.clock and table.clock.kind in ("deal", "clear"):
        play.set_clock(table, table.clock.kind, step.now, AFTER_DOWNTIME_MS)
    else:
        play.restart_clock(table, step.now)


def resume_stake(game: CashGame) -> None:
    if game.stake.frozen:
        game.stake.record(Frozen(False))


def sit_all_out(game: CashGame, step: Step) -> None:
    """So that nobody pays a blind at a table that they believe they have left."""
    for table in game.tables.values():
        for number, seat in table.taken():
            if seat.away_since is None:
                table.record(SatOut(number, seat.member, step.now))


def follow_through(game: CashGame, step: Step) -> None:
    """One table's change may free a seat for another's player, so go round until all is still."""
    seen: dict[int, int] = {}
    while True:
        while tables := _changed(game, seen):
            for table in tables:
                game.index(table)
            for table in tables:
                if table.open and not table.frozen:
                    _keep_table(game, table, step)
                    game.index(table)
                seen[table.number] = len(table.journal.events)
        if game.with_movers:
            moves.grant_table_changes(game, step)
        if not _changed(game, seen):
            waiting.fill_seats(game, step)
        if not _changed(game, seen):
            break
    stake = game.stake
    if stake.closing and not (game.open_tables or stake.closed):
        stake.record(GameClosed())


def _changed(game: CashGame, seen: dict[int, int]) -> list[CashTable]:
    """`seen` has the length of each table's journal when it was last kept."""
    tables = []
    for number in sorted(game.touched):
        if number and seen.get(number) != len(game.tables[number].journal.events):
            tables.append(game.tables[number])
    return tables


def _keep_table(game: CashGame, table: CashTable, step: Step) -> None:
    between_hands = table.deal is None
    for number, seat in table.taken():
        if seat.arriving and not table.is_dealt_in(number):
            buy_ins.deliver_chips(game, table, number)
        if seat.fine_to_each and between_hands and seat.stack and table.players() > 1:
            votes.pay_fine_to_each(game, table, number)
    if game.stake.waiting:
        seats.pick_up_absent(game, table, step.now)
    for number, seat in table.taken():
        if not between_hands and (seat.fine_to_each or table.is_dealt_in(number)):
            continue
        if seat.leaving:
            seats.cash_out(game, table, number, seat.leaving, step.now)
        elif not seat.stack and seat.away_since is None:
            table.record(SatOut(number, seat.member, step.now))
    if table.requests:
        moves.carry_out(game, table, step)
    if table.poll:
        votes.count_votes(game, table, table.poll, step.now)
    if between_hands and table.breaking:
        game.index(table)
        breaking.disperse(game, table, step)
    elif between_hands:
        _keep_clock(game, table, step)


def _keep_clock(game: CashGame, table: CashTable, step: Step) -> None:
    players, now = table.players(), step.now
    if players < 2 and table.big_blind is not None:
        table.record(GameBroke())
    running = table.clock.kind if table.clock else None
    if hands.may_deal(table, step):
        if running != "deal":
            play.set_clock(table, "deal", now, FIRST_HAND_MS)
    elif len(game.open_tables) > 1 and not (players or table.calls or table.incoming):
        if running != "close":
            play.set_clock(table, "close", now, CLOSE_EMPTY_MS)
    elif running:
        table.record(ClockStopped())
