"""Playing a hand at a table: turns, the clock, run-outs, and clearing the cards away."""

from collections.abc import Callable, Sequence

from floorman.cards.deck import Card
from floorman.hand import betting, dealer, showdown
from floorman.hand.state import HandState
from floorman.refusal import Refusal
from floorman.table.events import (
    BankSet,
    ClockSet,
    ClockStopped,
    HandFiled,
    HandSettled,
    SatIn,
    SatOut,
    TwiceAnswered,
)
from floorman.table.state import ClockKind, Deal, Table

ABSENT_TURN_MS = 3000
"""For a player who has run out of time once already, and has not been back."""
RUN_TWICE_MS = 12_000
RUN_OUT_MS = 2000
CLEAR_MS = 3000
CLEAR_SHOWDOWN_MS = 5500


def set_clock(table: Table, kind: ClockKind, now: int, length_ms: int) -> None:
    table.record(ClockSet(kind, now + length_ms, length_ms))


def hand_named(table: Table, number: int) -> Deal:
    if table.deal is None or number != table.hands:
        raise Refusal("stale", "That hand is no longer on the table.")
    return table.deal


def act(
    table: Table, seat: int, turn: int, action: str, to: int, now: int, text: Callable[[int], str]
) -> None:
    deal = table.dealt()
    hand = deal.hand
    player = _whose_turn(deal, seat, turn)
    if hand.drawing:
        raise Refusal("illegal", "It is your turn to draw or stand pat.")
    if action == "fold":
        betting.check_may_fold(hand)
        betting.fold(hand)
    elif action == "raise":
        betting.raise_to(hand, to, text)
    else:
        to_call = hand.bet > hand.bets[player]
        if to_call != (action == "call"):
            raise Refusal("illegal", "There is a bet to call." if to_call else "Nobody has bet.")
        betting.check_or_call(hand)
    _end_turn(table, seat, now)


def draw(table: Table, seat: int, turn: int, discards: Sequence[Card], now: int) -> None:
    deal = table.dealt()
    hole = deal.hand.holes[_whose_turn(deal, seat, turn)]
    if not set(discards).issubset(hole):
        raise Refusal("illegal", "You can discard only your own cards.")
    dealer.discard(deal.hand, sorted(map(hole.index, discards)))
    _end_turn(table, seat, now)


def _whose_turn(deal: Deal, seat: int, turn: int) -> int:
    player = deal.hand.to_act
    if turn != deal.hand.turn or player is None:
        raise Refusal("stale", "The action has moved on.")
    if deal.seats[player] != seat:
        raise Refusal("illegal", "It is not your turn.")
    return player


def _end_turn(table: Table, seat: int, now: int) -> None:
    _keep_unused_bank(table, seat, now)
    if (player := table.seat(seat)).timed_out:
        table.record(SatIn(seat, player.member))
    move_on(table, now)


def _keep_unused_bank(table: Table, seat: int, now: int) -> None:
    if table.clock and table.clock.kind == "bank":
        table.record(BankSet(seat, max(0, min(table.clock.length_ms, table.clock.ends_at - now))))


def move_on(table: Table, now: int) -> None:
    """Carry the hand to the next thing that must be waited for, and set the clock for it."""
    deal = table.dealt()
    hand = deal.hand
    while not hand.over:
        if hand.to_act is not None:
            seat = table.seat(deal.seats[hand.to_act])
            if deal.customs.chop and _blinds_agree_to_chop(table, deal):
                dealer.chop(hand)
            elif deal.customs.absent != "waits" and _play_for_absent(table, deal):
                continue
            elif seat.leaving == "left":
                _pass(hand)
            else:
                absent = seat.timed_out and seat.disconnected
                return set_clock(
                    table, "turn", now, ABSENT_TURN_MS if absent else deal.customs.turn_ms
                )
        elif deal.customs.holds_all_in and hand.street >= 0 and hand.is_all_in:
            return table.record(ClockStopped())
        elif hand.street >= 0 and hand.is_all_in and dealer.has_streets_left(hand):
            if dealer.must_turn_up(hand):
                showdown.turn_up(hand)
            unasked = deal.customs.run_twice and deal.answers is None and len(hand.boards) == 1
            if unasked and dealer.can_run_twice(hand, hand.live):
                return set_clock(table, "run_twice", now, RUN_TWICE_MS)
            return set_clock(table, "run_out", now, RUN_OUT_MS)
        else:
            dealer.step(hand)
    table.record(HandSettled(tuple(hand.stacks)))
    return set_clock(table, "clear", now, CLEAR_SHOWDOWN_MS if len(hand.live) > 1 else CLEAR_MS)


def _play_for_absent(table: Table, deal: Deal) -> bool:
    """TRN-8, TRN-9. Gives whether it did anything."""
    hand, rule = deal.hand, deal.customs.absent
    if hand.drawing and hand.to_act is not None:
        if away := table.seat(deal.seats[hand.to_act]).away_since is not None:
            _pass(hand)
        return away
    if not table.is_anyone_away():
        return False
    absent = [
        player
        for player in hand.live
        if hand.stacks[player] and table.seat(deal.seats[player]).away_since is not None
    ]
    if rule != "checks" and (others := [player for player in absent if player != hand.to_act]):
        at_deal = rule == "dead_at_deal" and hand.street == 0 and max(hand.faced) < 0
        # Left alone with an absent big blind, the small blind has won, and is not asked.
        small_blinds = [post.player for post in hand.setup.posts if post.kind == "small_blind"]
        walk = hand.street == 0 and len(hand.live) == 2 and hand.aggressor is None
        if at_deal or (walk and hand.to_act in small_blinds and hand.to_act not in absent):
            betting.kill(hand, others[0])
            return True
    if hand.to_act not in absent:
        return False
    # A bring-in that takes their last chip leaves them all-in, as a blind would.
    if rule == "checks" or (hand.bringing_in and hand.stacks[hand.to_act] <= hand.bet):
        _pass(hand)
    else:
        betting.fold(hand)
    return True


def _blinds_agree_to_chop(table: Table, deal: Deal) -> bool:
    return dealer.can_chop(deal.hand) and all(
        deal.customs.chop_agreed or table.seat(deal.seats[player]).preferences.chop
        for player in deal.hand.live
    )


def chop_if_agreed(table: Table, now: int) -> None:
    """For blinds who agree only once the others have folded (CSH-9)."""
    if table.deal and table.deal.customs.chop and _blinds_agree_to_chop(table, table.deal):
        move_on(table, now)


def _pass(hand: HandState) -> None:
    """The least that a player can do: stand pat, check or bring it in, and otherwise fold."""
    if hand.drawing:
        dealer.discard(hand, ())
    elif betting.options(hand).call and not hand.bringing_in:
        betting.fold(hand)
    else:
        betting.check_or_call(hand)


def seat_to_act(table: Table) -> int | None:
    deal = table.deal
    return None if deal is None or deal.hand.to_act is None else deal.seats[deal.hand.to_act]


def clock_ran_out(table: Table, now: int) -> None:
    deal = table.dealt()
    hand = deal.hand
    assert table.clock is not None
    if hand.over:
        table.record(HandFiled(tuple(map(tuple, hand.holes)), deal.secret.seed))
    elif hand.to_act is not None:
        _turn_ran_out(table, deal, deal.seats[hand.to_act], now)
    elif table.clock.kind == "run_twice":
        _settle_run_twice(table, deal, now)
    else:
        dealer.step(hand)
        move_on(table, now)


def _turn_ran_out(table: Table, deal: Deal, number: int, now: int) -> None:
    """FLT-1: a disconnected player's extra time, then the bank, and then a pass."""
    seat = table.seat(number)
    if not seat.timed_out:
        staked = deal.hand.put_in[deal.player_at[number]] or not deal.customs.extra_needs_stake
        if seat.disconnected and deal.customs.extra_ms and staked and not deal.extra_used:
            return set_clock(table, "extra", now, deal.customs.extra_ms)
        if bank_ms := seat.bank_ms:
            table.record(BankSet(number, 0))
            return set_clock(table, "bank", now, bank_ms)
    since = now if seat.away_since is None else seat.away_since
    table.record(SatOut(number, seat.member, since, timed_out=True))
    if deal.customs.absent == "waits":
        _pass(deal.hand)
    return move_on(table, now)


def restart_clock(table: Table, now: int) -> None:
    """After downtime, whatever was being waited for gets its whole time again."""
    clock, seat = table.clock, seat_to_act(table)
    if clock is None:
        return None
    if seat is None:
        return set_clock(table, clock.kind, now, clock.length_ms)
    if clock.kind == "bank":
        table.record(BankSet(seat, clock.length_ms))
    return set_clock(table, "turn", now, table.dealt().customs.turn_ms)


def stop_turn_clock(table: Table, now: int) -> None:
    """`move_on` gives the player a whole turn again."""
    seat = seat_to_act(table)
    if table.clock and seat is not None:
        _keep_unused_bank(table, seat, now)
        table.record(ClockStopped())


def is_asked_to_run_twice(table: Table, player: int) -> bool:
    deal = table.dealt()
    return (
        table.clock is not None
        and table.clock.kind == "run_twice"
        and player in deal.hand.live
        and player not in (deal.answers or ())
    )


def answer_run_twice(table: Table, player: int, agree: bool, now: int) -> None:
    if not is_asked_to_run_twice(table, player):
        raise Refusal("stale", "You are not being asked to run it twice.")
    table.record(TwiceAnswered(player, agree))
    deal = table.dealt()
    answers, live = deal.answers or {}, deal.hand.live
    willing = [other for other in live if answers.get(other, True)]
    if len(answers) == len(live) or not dealer.can_run_twice(deal.hand, willing):
        _settle_run_twice(table, deal, now)


def _settle_run_twice(table: Table, deal: Deal, now: int) -> None:
    agreed = [player for player, agrees in (deal.answers or {}).items() if agrees]
    if dealer.can_run_twice(deal.hand, agreed):
        dealer.run_twice(deal.hand, agreed)
    move_on(table, now)


def may_show(deal: Deal, player: int) -> bool:
    """HND-19. A folded hand stays down until the end, so as not to help those still playing."""
    hand = deal.hand
    in_time = hand.over or (deal.customs.show_any_time and player in hand.live)
    return in_time and deal.secret.seed is not None and not hand.is_tabled(player)


def show(table: Table, player: int, cards: Sequence[Card], now: int) -> None:
    deal = table.dealt()
    if not may_show(deal, player):
        raise Refusal("illegal", "You have no cards that may be shown now (HND-19).")
    if all(card in deal.hand.exposed[player] for card in cards):
        raise Refusal("illegal", "That card is showing already.")
    showdown.show(deal.hand, player, cards)
    _leave_time_to_look(table, now)


def may_hunt_rabbit(deal: Deal) -> bool:
    return (
        deal.customs.rabbit_hunting
        and deal.secret.seed is not None
        and dealer.can_hunt_rabbit(deal.hand)
    )


def hunt_rabbit(table: Table, now: int) -> None:
    deal = table.dealt()
    if not may_hunt_rabbit(deal):
        raise Refusal("illegal", "The undealt cards may not be seen (HND-20).")
    dealer.hunt_rabbit(deal.hand)
    _leave_time_to_look(table, now)


def _leave_time_to_look(table: Table, now: int) -> None:
    if table.clock and table.clock.kind == "clear" and table.clock.ends_at < now + CLEAR_MS:
        set_clock(table, "clear", now, CLEAR_MS)


def void_hand(table: Table, now: int) -> None:
    dealer.void(table.dealt().hand)
    move_on(table, now)
