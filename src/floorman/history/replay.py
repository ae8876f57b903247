"""Playing PHH histories through the engine, and judging each against what it records."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from floorman.cards.deck import UNKNOWN
from floorman.hand import betting, dealer, showdown
from floorman.hand.events import Returned
from floorman.hand.state import HandState
from floorman.history.phh import History, Number, read_history
from floorman.history.phh_file import written_hands
from floorman.history.redeal import Redeal
from floorman.history.stakes import UNKNOWN_STACK
from floorman.refusal import Refusal
from floorman.rules.settings import HouseRules

Status = Literal["ok", "differs", "illegal", "incomplete", "unsupported"]


class Turn(Struct, frozen=True):
    to_act: int
    """1 for p1."""
    call: Number
    min_raise_to: Number | None
    max_raise_to: Number | None
    """Both are None if no raise is allowed; this alone if only an unknown stack limits it."""


class Verdict(Struct, frozen=True):
    status: Status
    finishing_stacks: list[Number | None] | None = None
    reason: str | None = None
    turn: Turn | None = None


def replay_file(
    chunks: Iterable[bytes], name: str, rules: HouseRules
) -> Iterator[tuple[str, Verdict]]:
    """Each hand's source, such as "day1.phhs#12", and its verdict, as the file is read."""
    for written in written_hands(chunks, single=not name.lower().endswith(".phhs")):
        try:
            verdict = replay(read_history(written), rules)
        except Refusal as refusal:
            status: Status = "unsupported" if refusal.code == "unavailable" else "illegal"
            verdict = Verdict(status, reason=refusal.reason)
        yield name if written.label is None else f"{name}#{written.label}", verdict


def replay(history: History, rules: HouseRules) -> Verdict:
    """Raises a Refusal at the first illegal action."""
    verdict = _judge(Redeal(history, rules))
    # PHH cannot say that a post is dead, as a missed small blind is (CSH-5). The stacks can.
    if verdict.status == "differs" and min(history.blinds) < 0:
        second = _judge(Redeal(history, rules, short_posts_live=False))
        if second.status == "ok":
            return second
    return verdict


def played_out(history: History, rules: HouseRules) -> HandState | None:
    """With its pot awarded, or None if the history stops short. Illegal actions are refused."""
    redeal = Redeal(history, rules)
    return None if _judge(redeal).status == "incomplete" else redeal.hand


def _judge(redeal: Redeal) -> Verdict:
    redeal.play()
    hand = redeal.hand
    if redeal.history.extensions.called_off:
        dealer.void(hand)
        return Verdict("ok", _stacks(redeal), "The hand was called off, and every stake goes back.")
    if redeal.cards.owed and not hand.drawing:
        reason = f"The history stops before p{min(redeal.cards.owed) + 1} gets the cards drawn."
        return Verdict("incomplete", _stacks(redeal), reason)
    if hand.to_act is not None:
        reason = f"The history stops with p{hand.to_act + 1} to act."
        return Verdict("incomplete", _stacks(redeal), reason, _turn(redeal, hand.to_act))
    if not redeal.is_played_out:
        street = hand.variant.streets[hand.street + 1].name if hand.street >= 0 else "deal"
        return Verdict("incomplete", _stacks(redeal), f"The history stops before the {street}.")
    redeal.lay_other_boards()
    remark = None
    if len(hand.live) > 1:
        if missing := _finish_showdown(redeal):
            return Verdict("incomplete", _stacks(redeal), missing)
        claimants = [player for player in hand.live if player not in hand.mucked]
        if len(claimants) > 1 and not any(map(hand.is_tabled, claimants)):
            remark = "Nobody shows a hand, so the pot is shared."
    showdown.award(hand)

    if room_rake := _rake_in_record(redeal):
        remark = f"The recorded stacks are lower by a rake of {redeal.chips.text(room_rake)}."
    elif difference := _difference(redeal):
        return Verdict("differs", _stacks(redeal), difference)
    return Verdict("ok", _stacks(redeal), remark)


def _stacks(redeal: Redeal) -> list[Number | None]:
    return [_known(redeal, stack) for stack in redeal.hand.stacks]


def _known(redeal: Redeal, chips: int | None) -> Number | None:
    return None if chips is None or chips > UNKNOWN_STACK // 2 else redeal.chips.amount(chips)


def _turn(redeal: Redeal, player: int) -> Turn:
    if redeal.hand.drawing:
        return Turn(player + 1, 0, None, None)
    options = betting.options(redeal.hand)
    least, most = _known(redeal, options.min_raise_to), _known(redeal, options.max_raise_to)
    return Turn(player + 1, redeal.chips.amount(options.call), least, most)


def _finish_showdown(redeal: Redeal) -> str | None:
    """Show and muck for those whom the history leaves out, or say what it lacks."""
    hand = redeal.hand
    paid = _paid_in_record(redeal)
    claimants = [player for player in hand.live if player not in hand.mucked]
    for player in claimants:
        if player not in redeal.asked_to_show and len(claimants) > 1:
            if UNKNOWN not in hand.holes[player]:
                showdown.show(hand, player, hand.holes[player])
            elif not paid:
                return f"The history stops before p{player + 1} shows or mucks."
    if sum(map(hand.is_tabled, claimants)) > 1 and UNKNOWN in hand.boards[0]:
        return "A board card is unknown, so the hands cannot be compared."
    for player in claimants:
        # Between hands that are not shown, only the record can tell which was the best.
        if paid and player not in paid and not hand.is_tabled(player):
            showdown.muck(hand, player)
    return None


def _paid_in_record(redeal: Redeal) -> set[int]:
    """Who took chips from the pot by the history's own account. Call it before the award."""
    history, count = redeal.history, redeal.chips.count
    if history.finishing_stacks and None not in history.finishing_stacks:
        stacks = enumerate(history.finishing_stacks)
        return {player for player, end in stacks if count(end or 0) > redeal.hand.stacks[player]}
    # Most rooms leave an uncalled bet out of the winnings, and some count it.
    winnings, uncalled = enumerate(history.winnings or ()), _uncalled(redeal)
    return {player for player, won in winnings if count(won) not in (0, uncalled[player])}


def _uncalled(redeal: Redeal) -> list[int]:
    returned = [0] * len(redeal.hand.stacks)
    for event in redeal.hand.events:
        if isinstance(event, Returned):
            returned[event.player] += event.amount
    return returned


def _rake_in_record(redeal: Redeal) -> int:
    """What the room kept, if the recorded stacks and winnings both show it and our rules do not."""
    history, hand, count = redeal.history, redeal.hand, redeal.chips.count
    if not (history.finishing_stacks and history.winnings) or hand.setup.rake_per_million:
        return 0
    rake, uncalled = 0, _uncalled(redeal)
    for player, recorded in enumerate(history.finishing_stacks):
        if recorded is None or history.stacks[player] is None:
            continue
        if short := hand.stacks[player] - count(recorded):
            kept = hand.won[player] - count(history.winnings[player])
            if not 0 < short < hand.won[player] or short - kept not in (0, uncalled[player]):
                return 0
            rake += short
    return rake


def _difference(redeal: Redeal) -> str | None:
    history, hand, chips = redeal.history, redeal.hand, redeal.chips
    differences = [
        f"p{player + 1} ends with {chips.text(hand.stacks[player])}, recorded as {recorded}"
        for player, recorded in enumerate(history.finishing_stacks or ())
        if None not in (recorded, history.stacks[player])
        and not chips.agrees(hand.stacks[player], recorded or 0)
    ]
    # Winnings come after an unknown rake, and some rooms write only zeros: they tell just who won.
    differences = differences or [
        f"p{player + 1} wins nothing, recorded as winning {recorded}"
        for player, recorded in enumerate(history.winnings or ())
        if recorded and not hand.won[player] and chips.count(recorded) > _uncalled(redeal)[player]
    ]
    return "; ".join(differences) + "." if differences else None
