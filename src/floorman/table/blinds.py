"""Who is dealt in, where the button goes, and who posts what.

The big blind moves to the next player and never skips one; whoever had it owes the small blind
next hand. A moving button that catches up with the blinds pushes them on, so for one hand there
may be two big blinds, and for the next two small ones (CSH-1).
"""

from bisect import bisect_right
from collections.abc import Collection, Iterable

from msgspec import Struct

from floorman.hand.setup import PostKind
from floorman.rules.settings import CashRules
from floorman.table.events import ButtonMoved, Owes
from floorman.table.state import OWES_BLINDS, Debt, Table


class Lineup(Struct):
    """Everything here is a seat number."""

    button: int
    small_blind: int
    """Where it stands, which may be an empty seat."""
    dealt: set[int]
    smalls: list[int]
    bigs: list[int]
    others: list[tuple[int, PostKind]] = []
    bought_button: bool = False

    def posts(self) -> list[tuple[int, PostKind]]:
        blinds: list[tuple[int, PostKind]] = [(seat, "small_blind") for seat in self.smalls]
        blinds += [(seat, "big_blind") for seat in self.bigs]
        return blinds + self.others


def clockwise(seats: Iterable[int], after: int) -> list[int]:
    """Starting at the left of `after`, which comes last if it is among them."""
    order = sorted(seats)
    place = bisect_right(order, after)
    return order[place:] + order[:place]


def is_between(first: int, seat: int, last: int) -> bool:
    return first < seat < last if first < last else seat > first or seat < last


def new_game(table: Table, button: int, rules: CashRules, straddle: int) -> Lineup:
    """Nobody posts to come in. `straddle` is the stack that one takes."""
    order = clockwise(table.ready(), button)
    lineup = _behind(order[0] if len(order) == 2 else order[1], order)
    _let_in(table, lineup, rules, straddle)
    return lineup


def next_hand(table: Table, rules: CashRules, straddle: int) -> Lineup:
    assert table.big_blind is not None
    ready = table.ready()
    big = clockwise(ready, table.big_blind)[0]
    playing = {seat for seat in ready if not table.seat(seat).debt}
    buyer = table.small_blind if table.bought_button and table.small_blind in playing else None
    if big == buyer and len(playing) <= 2:
        # All but one have gone, and the buyer has only just had the big blind (HND-5).
        big = clockwise(playing if len(playing) == 2 else ready, big)[0]
    if len(playing) < 2:
        lineup = _behind(big, ready)
    elif len(dealt := playing | {big}) == 2:
        lineup = _behind(big, dealt)
    else:
        lineup = _rotate(table, ready, dealt, big, rules)
        _close_up(lineup, table.big_blind)
    # Heads-up, one who comes in takes the button, and it may be paid for.
    if not lineup.bought_button and not (len(lineup.dealt) == 2 and lineup.button == buyer):
        _let_in(table, lineup, rules, straddle)
    return lineup


def dead_button(table: Table) -> Lineup:
    """A tournament's, where nobody posts: a newcomer takes on any position (TRN-7, TRN-11)."""
    assert table.small_blind is not None
    assert table.big_blind is not None
    ready, button, small = table.ready(), table.small_blind, table.big_blind
    big = clockwise(ready, small)[0]
    dealt = {seat for seat in ready if not is_between(button, seat, small)}
    if table.heads_up or len(dealt) < 3 or big not in dealt or big == button:
        return _behind(big, ready)
    return Lineup(button, small, dealt, [small] if small in dealt else [], [big])


def moving_button(table: Table) -> Lineup:
    """A tournament's: the button goes to the next player, and the next two post (HND-3).

    Two big blinds in one hand, as in a cash game, could leave both to play heads-up (HND-5).
    """
    assert table.button is not None
    assert table.big_blind is not None
    ready, last_button, last_big = table.ready(), table.button, table.big_blind
    # Newcomers among last hand's blinds would hold them back, so they are passed over.
    in_turn = [
        s for s in ready if s == table.small_blind or not is_between(last_button, s, last_big)
    ]
    if table.heads_up or len(in_turn) < 3:
        return _behind(clockwise(ready, last_big)[0], ready)
    button, small, big = clockwise(in_turn, last_button)[:3]
    dealt = {seat for seat in ready if seat == small or not is_between(button, seat, big)}
    return Lineup(button, small, dealt, [small], [big])


def _behind(big: int, dealt: Collection[int]) -> Lineup:
    """The small blind and the button stand behind the big blind; heads-up they are one (HND-5)."""
    order = clockwise(dealt, big)
    small = order[-2]
    return Lineup(order[-3] if len(order) > 2 else small, small, set(dealt), [small], [big])


def _rotate(table: Table, ready: list[int], dealt: set[int], big: int, rules: CashRules) -> Lineup:
    assert table.button is not None
    assert table.small_blind is not None
    assert table.big_blind is not None
    due = [seat for seat in sorted(dealt) if table.seat(seat).due_small and seat != big]
    standing = _behind(big, dealt)
    standing.smalls = due
    button = table.small_blind if rules.button == "dead" else clockwise(dealt, table.button)[0]
    if table.heads_up:
        return standing

    buyer = clockwise(ready, button)[0]
    wants_button = table.seat(buyer).preferences.entry == "buy_button" and buyer not in dealt
    # With two small blinds to come, the first of them would take the button.
    for_sale = rules.buy_button and button not in (big, *due) and len(due) < 2
    if for_sale and wants_button and _is_next(table, buyer):
        in_hand = {seat for seat in dealt if not table.seat(seat).debt} | {buyer}
        return Lineup(button, buyer, in_hand, [], [buyer], [(buyer, "dead")], bought_button=True)

    if rules.button == "dead":
        return standing if button == big else Lineup(button, table.big_blind, dealt, due, [big])

    places_from_button = (clockwise(dealt, button).index(big) + 1) % len(dealt)
    # With both blinds gone the button would land on the big blind, so it waits a hand.
    if places_from_button not in (1, 2):
        return standing
    bigs = [big, *clockwise(ready, big)[: 2 - places_from_button]]
    dealt |= set(bigs)
    # At a short table the blinds have no room to run ahead, so the button waits for them.
    if len(bigs) == len(dealt) or any(seat in due for seat in bigs):
        return standing
    return Lineup(button, clockwise(dealt, button)[0], dealt, due, bigs)


def _is_next(table: Table, buyer: int) -> bool:
    """CSH-6: nobody between the buyer and the blinds could take the button that they paid for."""
    assert table.big_blind is not None
    return not any(
        is_between(buyer, number, table.big_blind) and not (seat.debt or seat.due_small)
        for number, seat in table.taken()
    )


def _close_up(lineup: Lineup, last_big: int) -> None:
    """HND-3: the blinds come straight after the button, so it goes to anyone caught between."""
    order = clockwise(lineup.dealt, lineup.button)
    for seat in order[: order.index(lineup.bigs[0])]:
        if seat not in lineup.smalls:
            lineup.button, lineup.small_blind = seat, last_big


def _let_in(table: Table, lineup: Lineup, rules: CashRules, straddle: int) -> None:
    """Deal in those who post, and take a straddle. Nobody comes in between button and blinds."""
    big, heads_up = lineup.bigs[-1], len(lineup.dealt) == 2
    may_straddle = rules.straddle
    for number in clockwise(table.ready(), big):
        behind_blinds = is_between(big, number, lineup.small_blind if heads_up else lineup.button)
        seat = table.seat(number)
        if number in lineup.dealt:
            if number in lineup.smalls or number in lineup.bigs:
                return
        elif not behind_blinds:
            continue
        if may_straddle and seat.preferences.straddle and seat.stack >= straddle:
            lineup.others.append((number, "straddle"))
        elif number not in lineup.dealt:
            owed = _price_of_entry(seat.debt, rules)
            if "post" in owed and seat.preferences.entry == "wait":
                continue
            lineup.others += [(number, kind) for kind in owed]
        may_straddle = False
        lineup.dealt.add(number)
        if heads_up:
            lineup.button = number


def _price_of_entry(debt: Debt, rules: CashRules) -> list[PostKind]:
    """CSH-4, CSH-5, CSH-13."""
    owed: list[PostKind] = []
    if debt in ("big", "both") or (debt == "new" and rules.newcomer_posts):
        owed.append("post")
    if debt in ("small", "both"):
        owed.append("dead")
    return owed


def move_button(table: Table, lineup: Lineup, rules: CashRules) -> None:
    """Record the new positions, and what those left out now owe."""
    is_new_game = table.big_blind is None
    last_big = lineup.button if table.big_blind is None else table.big_blind
    # Buying the button holds the blinds where they are for a hand.
    big = last_big if lineup.bought_button else lineup.bigs[-1]
    still_due = []
    for number, seat in table.taken():
        debt, hands_out = "" if is_new_game else seat.debt, 0
        if number in lineup.dealt:
            debt = ""
            if lineup.bought_button and seat.due_small:
                still_due.append(number)
        elif big != last_big and is_between(last_big, number, big):
            if debt == "moved":
                debt = "free"
            elif debt != "new" or rules.newcomer_misses_blinds:
                debt = debt_for_missing(rules)
        elif seat.due_small and not is_new_game:
            debt = debt or "small"
        elif seat.hands_out and not is_new_game:
            hands_out = seat.hands_out - 1
            debt = debt if hands_out else "free"
        if debt != seat.debt or hands_out != seat.hands_out:
            table.record(Owes(number, debt, hands_out))
    due = still_due if lineup.bought_button else lineup.bigs
    heads_up, bought = len(lineup.dealt) == 2, lineup.bought_button
    table.record(ButtonMoved(lineup.button, lineup.small_blind, big, tuple(due), heads_up, bought))


def pass_button(table: Table, dealt: Collection[int], after: int) -> None:
    """In short deck, or a game of nothing but bomb pots: the positions go round with no blinds."""
    order = clockwise(dealt, after)
    lineup = _behind(order[min(2, len(order) - 1)], dealt)
    [big] = lineup.bigs
    table.record(ButtonMoved(lineup.button, lineup.small_blind, big, (big,), len(dealt) == 2))


def owes_after_move(table: Table, old: int, new: int) -> Owes:
    """What the player in seat `old` will owe in seat `new` (CSH-17)."""
    seat = table.seat(old)
    if table.big_blind is None or seat.debt == "new":
        return Owes(new, seat.debt)
    others = {other for other in table.ready() if not table.seat(other).debt} - {old}
    debt: Debt = "small" if seat.due_small else seat.debt
    return cost_of_move(Owes(old, debt, seat.hands_out), new, others, table.big_blind)


def cost_of_move(owed: Owes, new: int, others: set[int], last_big: int) -> Owes:
    """CSH-17. `others` are the seats that the blinds will stop at."""
    order = clockwise(others | {owed.seat, new}, last_big)
    seats_away = order.index(new) - order.index(owed.seat)
    if seats_away > 0 and new not in others:
        seats_away -= 1
    if seats_away <= 0:
        return Owes(new, owed.debt if owed.debt in OWES_BLINDS else "free", owed.hands_out)
    if owed.debt in OWES_BLINDS and not owed.hands_out:
        return Owes(new, "both")
    return Owes(new, "big", owed.hands_out + seats_away)


def debt_for_missing(rules: CashRules) -> Debt:
    """When the big blind passes a player by (CSH-5)."""
    return "both" if rules.missed_blinds == "big_live_small_dead" else "big"


def debt_at_another_table(debt: Debt, entry: Debt, rules: CashRules) -> Debt:
    """Blinds that are owed follow the player (CSH-22). `entry` is for one who owes none."""
    # Owing a small blind must not make the new table cheaper than it is for any newcomer.
    if (debt, entry) == ("small", "new") and rules.newcomer_posts:
        return "both"
    return debt if debt in OWES_BLINDS else entry
