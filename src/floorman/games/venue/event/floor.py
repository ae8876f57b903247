"""What the floor records at the tables: knock-outs, seats, hand for hand, penalties and chips."""

from collections.abc import Iterable, Mapping
from itertools import count

from floorman.games.venue.event import commands
from floorman.games.venue.event.turn import Turn
from floorman.refusal import Refusal
from floorman.tournament import balancing
from floorman.venue import facts
from floorman.venue.facts import Move, Place
from floorman.venue.standing import UNDER_WAY


def knock_out(turn: Turn, command: commands.KnockOut) -> None:
    standing, outs = turn.standing, command.losers
    standing.check_stage("running")
    members = {out.member for out in outs}
    if len(members) < len(outs):
        raise Refusal("malformed", "A player is named twice.")
    for out in outs:
        standing.check_in(out.member)
        if out.entries not in (0, standing.director.players[out.member].entries):
            raise Refusal("stale", "That player was knocked out already, and has re-entered.")
        if not all(standing.is_in(hunter) and hunter not in members for hunter in out.by):
            raise Refusal("stale", "Whoever knocked them out must still be in.")
        if standing.plan.bounty and not out.by:
            raise Refusal("malformed", "There is a bounty: say who knocked them out.")
    places = standing.hall.places
    tables = {places[member][0] for member in members if member in places} or {0}
    if len(tables) > 1:
        raise Refusal("illegal", "Different tables share a hand only in hand for hand (TRN-20).")
    [table] = tables
    _check_stacks(turn, outs, table)
    _check_order(turn, outs, table)
    envelopes = list(standing.director.envelopes or ())
    turn.lot().shuffle(envelopes)
    losers = tuple(
        facts.Loser(
            out.member,
            table,
            out.stack,
            tuple(dict.fromkeys(out.by)),
            envelopes.pop() if envelopes else None,
            out.order,
        )
        for out in outs
    )
    turn.log(facts.Knockout(losers, turn.step.entropy(8)))


def _check_stacks(turn: Turn, outs: tuple[commands.Out, ...], table: int) -> None:
    """TRN-20 places those who go out together by their stacks, so those must be known."""
    director, rules = turn.standing.director, turn.standing.plan.rules.tournament
    across = director.hand_for_hand and rules.ties_across_tables != "shared"
    earlier = [bust.stack for bust in director.busts if across or bust.table == table]
    together = rules.ties_same_table != "shared" and len(outs) + len(earlier) > 1
    if turn.standing.is_shootout_round or not (across or together):
        return
    if not all(earlier):
        raise Refusal(
            "illegal",
            "Another player went out at that table in this hand. Undo that, and record both "
            "together with their stacks (TRN-20).",
        )
    if not all(out.stack for out in outs):
        raise Refusal("malformed", "Give each stack as it was when the hand began (TRN-20).")


def _check_order(turn: Turn, outs: tuple[commands.Out, ...], table: int) -> None:
    """Only the floor sees the hands and the button, which may settle level stacks (TRN-20)."""
    busts, rules = turn.standing.director.busts, turn.standing.plan.rules.tournament
    rule, rivals = rules.ties_same_table, [bust for bust in busts if bust.table == table]
    if len(rivals) < len(busts) and rules.ties_across_tables != "shared":
        rule, rivals = rules.ties_across_tables, busts
    if rule != "stack_hand_position_lot" or turn.standing.is_shootout_round:
        return
    orders = [(bust.stack, bust.position) for bust in rivals] + [(o.stack, o.order) for o in outs]
    stacks = [stack for stack, _ in orders]
    if any(stacks.count(stack) > 1 and not order for stack, order in orders):
        raise Refusal(
            "malformed",
            "Level stacks go by the better hand, and then from the button's left. Give each of "
            "those players an order, and undo any who is recorded without one (TRN-20).",
        )


def move_players(turn: Turn, command: commands.MovePlayers) -> None:
    standing, moves, closes = turn.standing, command.moves, command.closes
    standing.check_stage(*UNDER_WAY)
    hall, movers = standing.hall, {move.member for move in moves}
    if len(movers) < len(moves) or len({move.to for move in moves}) < len(moves):
        raise Refusal("malformed", "Each player moves once, and each to a seat of their own.")
    for move in moves:
        standing.check_in(move.member)
        table, seat = move.to
        if hall.places.get(move.member) != move.origin:
            raise Refusal("stale", "That player has just been moved.")
        if not hall.has(move.to) or table == closes:
            raise Refusal("malformed", f"There is no seat {seat + 1} to take at table {table}.")
        if (sitting := hall.member_in(move.to)) and sitting not in movers:
            raise Refusal("stale", f"Seat {seat + 1} at table {table} has been taken.")
    if closes is None and not moves:
        raise Refusal("malformed", "That moves nobody.")
    if closes is not None and closes not in hall.tables:
        raise Refusal("stale", f"Table {closes} has been broken already.")
    if closes is not None and not movers.issuperset(hall.members_at(closes)):
        raise Refusal("stale", f"Everyone at table {closes} needs a seat.")
    made = tuple(Move(move.member, move.origin, move.to) for move in moves)
    turn.log(facts.Seating(made, () if closes is None else (closes,)))


def redraw(turn: Turn, command: commands.Redraw) -> None:
    """To even the tables before the start, for a new day or round, and for the final table."""
    standing, lot = turn.standing, turn.lot()
    standing.check_stage(*UNDER_WAY)
    hall, players = standing.hall, standing.director.players
    if command.draws != standing.redraws:
        raise Refusal("stale", "The seats have just been drawn.")
    members = [*hall.places, *hall.waiting][: len(hall.numbers) * hall.seats]
    if not members:
        raise Refusal("illegal", "There is nobody to seat.")
    lot.shuffle(members)
    needs = {member: seat for member in members if (seat := players[member].seat) is not None}
    tables = balancing.tables_needed(len(members), hall.seats)
    numbers = (lot.getrandbits(64) for _ in count())
    dealt = balancing.deal_out(members, needs, tables, hall.seats, numbers)
    balancing.keep_apart(dealt, turn.step.room.bars.rivals, needs)
    seated = dict(zip(hall.numbers, dealt, strict=False))
    moves = tuple(
        Move(member, hall.places.get(member), (table, seat))
        for table, taken in seated.items()
        for seat, member in sorted(taken.items())
    )
    buttons = draw_buttons(turn, seated) if standing.director.stage == "running" else ()
    turn.log(facts.Seating(moves, redraw=True, buttons=buttons))


def draw_buttons(turn: Turn, taken: Mapping[int, Iterable[int]]) -> tuple[Place, ...]:
    """TRN-6. `taken` is the seats with a player, by table."""
    plan, lot = turn.standing.plan, turn.lot()
    how, one = plan.rules.tournament.first_button, lot.randrange(plan.seats)
    if how == "high_card":
        return ()
    return tuple(
        (table, one if how == "one_draw" else lot.choice(sorted(seats)))
        for table, seats in sorted(taken.items())
        if seats
    )


def set_break_order(turn: Turn, command: commands.SetBreakOrder) -> None:
    if len(turn.standing.hall.tables.keys() & set(command.tables)) != len(command.tables):
        raise Refusal("malformed", "Name open tables, each once.")
    turn.log(facts.BreakOrder(command.tables))


def put_in_play(turn: Turn, command: commands.PutInPlay) -> None:
    standing, seat = turn.standing, command.seat
    if seat in standing.seats_in_play:
        raise Refusal("stale", f"The stacks of seat {seat + 1} are in play already.")
    if seat not in standing.hall.full_seat_numbers():
        raise Refusal("illegal", f"Seat {seat + 1} is still free at some table (TRN-12).")
    turn.log(facts.StacksInPlay(seat))


def set_hand_for_hand(turn: Turn, command: commands.SetHandForHand) -> None:
    if command.on == turn.standing.director.hand_for_hand:
        raise Refusal("stale", f"Hand for hand is {'on' if command.on else 'off'} already.")
    if turn.standing.plan.shootout:
        raise Refusal("illegal", "In a shootout each table plays by itself.")
    turn.log(facts.HandForHandSet(command.on))


def _check_round(turn: Turn, number: int) -> None:
    if not turn.standing.director.hand_for_hand or number != turn.standing.round:
        raise Refusal("stale", "That hand is over.")


def finish_hand(turn: Turn, command: commands.FinishHand) -> None:
    standing, table = turn.standing, command.table
    _check_round(turn, command.round)
    if table not in standing.hall.tables or table in standing.finished_tables:
        raise Refusal("stale", f"Table {table} is not playing this hand.")
    turn.log(facts.HandFinished(table))


def next_hand(turn: Turn, command: commands.NextHand) -> None:
    """Hand for hand ends by itself once the money is reached (TRN-18)."""
    _check_round(turn, command.round)
    director = turn.standing.director
    paid = len(director.prizes or ())
    if turn.standing.left <= paid < director.left:
        turn.log(facts.HandForHandSet(False))
    else:
        turn.log(facts.RoundEnded())


def penalise(turn: Turn, command: commands.Penalise) -> None:
    """An orbit is one hand for each player at the table, the offender too (FPL-11)."""
    standing, kind = turn.standing, command.kind
    if (kind == "warning") != (command.count == 0):
        raise Refusal("malformed", "A penalty is for one hand or orbit at least; a warning none.")
    hall = standing.hall
    place = hall.places.get(command.member)
    each = 1 if kind == "hands" else hall.size(place[0]) if place else hall.seats
    turn.log(facts.Sanction(command.member, kind, command.count, command.count * each))


def miss_hands(turn: Turn, command: commands.MissHands) -> None:
    if not command.hands <= command.left == turn.standing.penalties.get(command.member):
        raise Refusal("stale", "That penalty has just been counted down, or is over.")
    turn.log(facts.HandsMissed(command.member, command.hands))


def disqualify(turn: Turn, command: commands.Disqualify) -> None:
    if not 0 < command.stack < turn.standing.director.chips:
        raise Refusal("malformed", "Count their chips, which leave play (TRN-27).")
    turn.log(facts.Disqualification(command.member, command.stack))


def change_chips(turn: Turn, command: commands.ChangeChips) -> None:
    standing = turn.standing
    standing.check_stage("running")
    if command.member:
        standing.check_in(command.member)
    if standing.director.chips + command.chips < standing.left:
        raise Refusal("malformed", "That is more chips than are in play.")
    table, chip = command.table, command.chip
    if chip and table not in standing.hall.tables:
        raise Refusal("malformed", "A race is run at one of the open tables.")
    if (table, chip) in standing.races:
        raise Refusal("stale", f"Table {table} has raced off its {chip:,} chips already.")
    turn.log(facts.ChipsChanged(command.cause, command.chips, command.member, table, chip))


def withdraw_chip(turn: Turn, command: commands.WithdrawChip) -> None:
    standing = turn.standing
    values = {chip.value for chip in standing.programme.chips} - standing.withdrawn_chips
    if command.value not in values or command.value == max(values):
        raise Refusal("stale", "That chip is not in play, or is the largest.")
    turn.log(facts.ChipWithdrawn(command.value))
