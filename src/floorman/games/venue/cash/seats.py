"""Sitting down, the chips that come to the table, and getting up (CSH-10 to CSH-14, CSH-25)."""

from floorman.games.venue.cash import commands
from floorman.games.venue.cash.state import CardRoom, Patron, Sitting
from floorman.games.venue.cash.turn import MINUTE_MS, Turn, need_reason
from floorman.refusal import Refusal
from floorman.seating.buy_ins import Limits, check_amount, first_limits, later_limits
from floorman.table.blinds import debt_at_another_table, debt_for_missing
from floorman.table.state import OWES_BLINDS, Debt


def _is_displaced(room: CardRoom, patron: Patron, stake: int) -> bool:
    return room.stakes[stake].big_blind <= patron.displaced_from


def _stack_to_bring_back(patron: Patron, stake: int, now: int) -> int:
    stack, until = patron.left_with.get(stake, (0, 0))
    return stack if now < until else 0


def limits_to_sit(room: CardRoom, patron: Patron, stake: int, now: int) -> Limits:
    terms = room.stakes[stake]
    if _is_displaced(room, patron, stake):
        # CSH-12: the stack comes as it is. In a smaller game it still meets the maximum.
        same = terms.big_blind == patron.displaced_from
        return terms.unit, None if same else terms.max_buy_in
    return first_limits(terms, _stack_to_bring_back(patron, stake, now))


def check_seat(turn: Turn, table: int, seat: int) -> None:
    if seat >= turn.table(table).seats:
        raise Refusal("malformed", f"Table {table} has no such seat.")
    if seat in turn.room.seated_at(table):
        raise Refusal("stale", "That seat has just been taken.")
    if seat in turn.room.offered_at(table):
        raise Refusal("stale", "That seat is on offer to a player at the table first (CSH-16).")


def seat(turn: Turn, command: commands.Seat) -> None:
    room, member, number = turn.room, command.member, command.table
    patron, stake = turn.welcome(member), turn.table(number).stake
    check_seat(turn, number, command.seat)
    turn.check_may_join(member, number)
    if patron.sitting and turn.table(patron.sitting.table).stake == stake:
        raise Refusal("stale", f"They have a seat at table {patron.sitting.table} already.")
    if patron.sitting:
        raise Refusal("illegal", f"They must leave table {patron.sitting.table} first.")
    if room.room_at(number) <= 0 and not (patron.call and patron.call.table == number):
        raise Refusal("stale", "The free seats are kept for those who are called (CSH-15).")
    if command.waive:
        need_reason(command.why)
    elif command.amount:
        limits = limits_to_sit(room, patron, stake, turn.now)
        check_amount(room.stakes[stake], command.amount, *limits, who="they")

    entry: Debt = "moved" if _is_displaced(room, patron, stake) else "new"
    if patron.call and turn.table(patron.call.table).stake == stake:
        turn.change(member, call=None)
    turn.unlist(stake, member)
    debt = take_seat(turn, member, Sitting(number, command.seat, turn.now), entry)
    turn.note("seated", member, table=number, seat=command.seat, debt=debt)
    if command.amount:
        _put_in_play(turn, member, command.amount, command.coming, command.waive)


def take_seat(turn: Turn, member: int, sitting: Sitting, entry: Debt) -> Debt:
    """Gives what stands between them and a hand. Only blinds that they owe are remembered."""
    rules, owed = turn.room.terms_at(sitting.table).rules.cash, turn.room.patron(member).debt
    debt = debt_at_another_table(owed, entry, rules)
    is_new_game = turn.table(sitting.table).first_button is None
    if is_new_game or (debt == "new" and not rules.newcomer_posts):
        debt = ""
    owed = debt if debt in OWES_BLINDS else ""
    turn.change(member, sitting=sitting, debt=owed, hands_out=0, stranded_in=0, count=None)
    return debt


def _limits_to_add(turn: Turn, member: int, stack: int) -> Limits:
    patron, sitting = turn.seated(member)
    stake = turn.table(sitting.table).stake
    if not sitting.bought_in:
        return limits_to_sit(turn.room, patron, stake, turn.now)
    limits = later_limits(turn.terms(stake), stack + patron.coming, sitting.bought_short)
    if limits is None:
        raise Refusal("illegal", "No chips can be added: the stack is at the table's maximum.")
    return limits


def check_bringing(turn: Turn, member: int, amount: int, stack: int) -> bool:
    """Gives whether it is their short buy."""
    patron, sitting = turn.seated(member)
    terms = turn.room.terms_at(sitting.table)
    check_amount(terms, amount, *_limits_to_add(turn, member, stack), who="they")
    return sitting.bought_in and not stack + patron.coming and amount < terms.min_buy_in


def bring(turn: Turn, command: commands.Bring) -> None:
    member = command.member
    turn.seated(member)
    turn.step.room.bars.check(member, turn.game.id, turn.now)
    if command.waive:
        need_reason(command.why)
    elif check_bringing(turn, member, command.amount, command.stack):
        mark_short_buy(turn, member)
    _put_in_play(turn, member, command.amount, command.coming, command.waive)


def mark_short_buy(turn: Turn, member: int) -> None:
    turn.change_sitting(member, bought_short=True)
    turn.note("bought_short", member, by_room=True)


def mark_bought_in(turn: Turn, member: int) -> None:
    patron, sitting = turn.seated(member)
    stake = turn.table(sitting.table).stake
    elsewhere = {other: left for other, left in patron.left_with.items() if other != stake}
    turn.change_sitting(member, bought_in=True)
    turn.change(member, left_with=elsewhere, displaced_from=0)


def _put_in_play(turn: Turn, member: int, amount: int, coming: bool, waived: bool) -> None:
    mark_bought_in(turn, member)
    if coming:
        turn.change(member, coming=turn.room.patron(member).coming + amount)
    turn.note("announced" if coming else "bought", member, amount=amount, waived=waived)


def looked(turn: Turn, command: commands.Looked) -> None:
    patron, sitting = turn.seated(command.member)
    if patron.coming:
        raise Refusal("illegal", "They have announced an amount, and that plays (CSH-25).")
    stake = turn.table(sitting.table).stake
    least, _ = first_limits(turn.terms(stake), _stack_to_bring_back(patron, stake, turn.now))
    mark_bought_in(turn, patron.member)
    turn.change(patron.member, coming=least)
    turn.note("looked", patron.member, amount=least)


def chips_arrived(turn: Turn, command: commands.ChipsArrived) -> None:
    coming = turn.room.patron(command.member).coming
    if not coming:
        raise Refusal("stale", "No chips are on their way to them.")
    turn.change(command.member, coming=0)
    turn.note("arrived", command.member, amount=coming)


def leave(turn: Turn, command: commands.Leave) -> None:
    _, sitting = turn.seated(command.member)
    turn.note("left", command.member, table=sitting.table, amount=command.stack)
    get_up(turn, command.member, command.stack)


def get_up(turn: Turn, member: int, stack: int) -> None:
    remember_stack(turn, member, turn.table(turn.seated(member)[1].table).stake, stack)
    vacate(turn, member)


def remember_stack(turn: Turn, member: int, stake: int, stack: int) -> None:
    """CSH-14. Sitting down and leaving again without chips does not excuse the old stack."""
    patron, terms = turn.room.patron(member), turn.room.stakes[stake]
    if stack > max(terms.min_buy_in, _stack_to_bring_back(patron, stake, turn.now)):
        until = turn.now + terms.rules.cash.return_with_stack_minutes * MINUTE_MS
        whole_chips = stack - stack % terms.unit
        turn.change(member, left_with=patron.left_with | {stake: (whole_chips, until)})


def vacate(turn: Turn, member: int) -> None:
    for asker, _, wish in turn.room.wishes("swap"):
        if wish.to == member:
            turn.change(asker, wish=None)
    turn.change(member, sitting=None, wish=None, count=None)


def owe(turn: Turn, command: commands.Owe) -> None:
    patron, sitting = turn.seated(command.member)
    debt: Debt = command.missed
    if debt == "big":
        debt = debt_for_missing(turn.room.terms_at(sitting.table).rules.cash)
    elif debt:
        debt = patron.debt or debt
    turn.change(patron.member, debt=debt, hands_out=0)
    turn.note("owes", patron.member, debt=debt)
