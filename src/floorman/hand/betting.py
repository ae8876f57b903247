"""A round of betting: what a player may do, doing it, and whose turn comes next."""

from bisect import bisect_right
from collections.abc import Callable, Sequence

from msgspec import Struct

from floorman.cards.deck import UNKNOWN, Card
from floorman.hand.events import (
    Called,
    Folded,
    Posted,
    Raised,
    RoundClosed,
    RoundOpened,
    TurnGiven,
)
from floorman.hand.pots import return_uncalled
from floorman.hand.state import NOT_ACTED, HandState
from floorman.hand.variants import UpCards
from floorman.refusal import Refusal


class Options(Struct, frozen=True, gc=False):
    """What the player to act may do, besides folding."""

    call: int
    """What calling adds; 0 is a check. For the player who must bring it in, the bring-in."""
    min_raise_to: int | None = None
    max_raise_to: int | None = None
    """Both are None when no bet or raise is allowed. In fixed limit, offer just these two."""


def options(hand: HandState) -> Options:
    player = _bettor(hand)
    call, limits = _to_call(hand, player), _raise_limits(hand, player)
    return Options(call) if isinstance(limits, str) else Options(call, *limits)


def fold(hand: HandState) -> None:
    """A player who owes the bring-in pays it even so, as an absent one pays a blind."""
    player = _bettor(hand)
    if hand.bringing_in:
        hand.record(Posted(player, "bring_in", _to_call(hand, player)))
    # A bring-in that takes the last chip leaves its owner all-in, and still in the hand.
    if hand.stacks[player]:
        hand.record(Folded(player))
    _pass_turn(hand, player)


def check_may_fold(hand: HandState) -> None:
    """For a player's own wish to fold."""
    if hand.bringing_in:
        raise Refusal("illegal", "The bring-in must be posted or completed (HND-22).")


def kill(hand: HandState, player: int) -> None:
    """Fold a hand out of turn, while another player is to bet."""
    to_act = _bettor(hand)
    hand.record(Folded(player))
    _pass_turn(hand, to_act - 1)


def check_or_call(hand: HandState) -> None:
    player = _bettor(hand)
    call = _to_call(hand, player)
    hand.record(Posted(player, "bring_in", call) if hand.bringing_in else Called(player, call))
    _pass_turn(hand, player)


def raise_to(hand: HandState, to: int, text: Callable[[int], str] = str) -> None:
    """Bet or raise. `text` writes the amounts in a refusal."""
    player = _bettor(hand)
    limits = _raise_limits(hand, player)
    if isinstance(limits, str):
        raise Refusal("illegal", limits)
    least, most = limits
    wager = "raise is to" if hand.wagers else "bet is"
    if to < least:
        raise Refusal("illegal", f"The least {wager} {text(least)}.")
    if to > most:
        raise Refusal("illegal", f"The largest {wager} {text(most)}.")
    if to % hand.setup.unit and to not in limits:
        raise Refusal("illegal", f"Bets go in steps of {text(hand.setup.unit)} (HND-17).")
    size = to - hand.bet if hand.wagers else to
    if hand.least_raise < size < hand.double_bet:
        if to not in (most, _most_callable(hand, player)):
            single = hand.bet + hand.least_raise
            raise Refusal("illegal", f"The {wager} {text(single)} or {text(most)} (HND-22).")
        size = 0
    hand.record(Raised(player, to, size if size > hand.least_raise else hand.least_raise))
    _pass_turn(hand, player)


def _most_callable(hand: HandState, player: int) -> int:
    return max(hand.bets[other] + hand.stacks[other] for other in hand.live if other != player)


def open_round(hand: HandState, openers: Sequence[int] = ()) -> None:
    """`openers` are those whose up cards are compared, if a history does not give everyone's."""
    setup = hand.setup
    size = setup.min_bet
    if setup.limit == "fixed_limit" and hand.variant.streets[hand.street].big_bet:
        size = setup.fixed_big_bet
    if setup.bomb_pot and not hand.street:
        _close_round(hand)
    elif up_cards := hand.variant.up_cards:
        _open_by_up_cards(hand, up_cards, openers or hand.live, size)
    elif hand.street:
        hand.record(RoundOpened(0, size, 0))
        _pass_turn(hand, -1)
    else:
        _open_after_blinds(hand, size)


def _open_by_up_cards(hand: HandState, rule: UpCards, among: Sequence[int], size: int) -> None:
    """HND-22. If the opener is all-in the next player starts, and does not owe the bring-in."""
    up, opener = hand.up, among[0]
    if hand.street:
        if len(among) > 1:
            opener = max(among, key=lambda player: rule.opens([*up[player], *hand.boards[0]]))
        doubles = (
            hand.setup.limit == "fixed_limit"
            and hand.variant.streets[hand.street].open_pair_doubles
            and any(_may_be_paired(up[player]) for player in hand.live)
        )
        double_bet = hand.setup.fixed_big_bet if doubles else 0
        hand.record(RoundOpened(0, size, 0, opener, double_bet=double_bet))
    else:
        opener = max(among, key=lambda player: rule.brings_in(up[player][0]))
        bet = hand.setup.bring_in
        owed = bet > 0 and hand.stacks[opener] > 0
        hand.record(RoundOpened(bet, size, int(bet >= size), opener, bring_in=owed))
    _pass_turn(hand, opener - 1)


def _may_be_paired(cards: Sequence[Card]) -> bool:
    return UNKNOWN in cards or len({card >> 2 for card in cards}) < len(cards)


def _open_after_blinds(hand: HandState, size: int) -> None:
    bet, least_raise, last_blind, straddles = max(hand.bets), size, -1, 0
    for post in hand.setup.posts:
        if post.kind == "big_blind":
            last_blind = post.player
            # A short big blind does not lower the price, unless only one player has to pay it.
            if len(hand.stacks) > 2:
                bet = max(bet, post.amount)
        elif post.kind == "small_blind" and last_blind < 0:
            last_blind = post.player
    for post in hand.setup.posts:
        if post.kind == "straddle":
            last_blind = post.player
            straddles += 1
            if hand.setup.straddle_sets_least_raise and hand.bets[post.player] >= post.amount:
                least_raise = max(least_raise, post.amount)
    if hand.setup.limit == "fixed_limit":
        least_raise = size
    hand.record(RoundOpened(bet, least_raise, 1 + straddles if bet else 0))
    _pass_turn(hand, last_blind)


def _bettor(hand: HandState) -> int:
    if hand.to_act is None or hand.drawing:
        raise Refusal(
            "illegal", "The hand is over." if hand.over else "It is nobody's turn to bet."
        )
    return hand.to_act


def _to_call(hand: HandState, player: int) -> int:
    short_by, stack = hand.bet - hand.bets[player], hand.stacks[player]
    return short_by if short_by < stack else stack


def _raise_limits(hand: HandState, player: int) -> tuple[int, int] | str:
    """The least and most that the player may make the bet, or why they may not raise at all."""
    bet, bets, stacks, limit = hand.bet, hand.bets, hand.stacks, hand.setup.limit
    all_in = bets[player] + stacks[player]
    if all_in <= bet:
        return "A raise needs more chips than a call."
    faced = hand.faced[player]
    if faced != NOT_ACTED and bet - faced < hand.least_raise and not _was_completed(hand, faced):
        return "An all-in below a full raise does not reopen the betting (HND-13)."
    if limit == "fixed_limit" and hand.wagers > hand.setup.limit_raises:
        return "The betting is capped (HND-16)."

    # Over a bring-in, the first wager only completes the bet.
    full = bet + hand.least_raise if hand.wagers else hand.least_raise
    # A raise may be cut down to the most that anyone can call.
    callable_to = 0
    for other in hand.live:
        if other != player and (reach := bets[other] + stacks[other]) > callable_to:
            callable_to = reach
            if reach >= full:
                break
    if callable_to <= bet:
        if not hand.bringing_in:
            return "Nobody has the chips to call a raise."
        callable_to = full

    if limit == "no_limit":
        most = all_in
    elif limit == "pot_limit":
        most = min(all_in, max(full, bet + hand.pot + _to_call(hand, player)))
    else:
        most = min(all_in, max(full, bet + hand.double_bet) if hand.double_bet else full)
    return (full if all_in >= full <= callable_to else min(all_in, callable_to)), most


def _was_completed(hand: HandState, faced: int) -> bool:
    """The player last acted on less than a bet, and a bring-in has since become a full one."""
    return not hand.street and faced == hand.setup.bring_in < hand.setup.min_bet <= hand.bet


def _pass_turn(hand: HandState, after: int) -> None:
    """To the next player with something to decide, if there is one."""
    live = hand.live
    place = bisect_right(live, after)
    for player in live[place:] + live[:place]:
        if hand.faced[player] != hand.bet and hand.stacks[player]:
            if hand.with_chips > 1 or _is_outbet(hand, player):
                return hand.record(TurnGiven(player))
            break
    return _close_round(hand)


def _is_outbet(hand: HandState, player: int) -> bool:
    """The only player with chips has nothing to decide unless someone still in has bet more."""
    return any(hand.bets[other] > hand.bets[player] for other in hand.live)


def _close_round(hand: HandState) -> None:
    if hand.bet or not hand.street:
        return_uncalled(hand)
    hand.record(RoundClosed())
