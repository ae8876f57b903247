"""How a scripted player bets and draws."""

from functools import cache
from random import Random

from msgspec import Struct

from floorman.cards.deck import card_text
from floorman.games.commands import Act, Draw
from floorman.hand.variants import VARIANTS
from floorman.scripted import readings
from floorman.scripted.strength import known, read_hand
from floorman.views import wire


class Style(Struct, frozen=True):
    looseness: float
    """Added to the strength of every hand that it might call with."""
    aggression: float
    """How often it raises a hand that is worth a raise."""
    bluffs: float


STYLES = (
    Style(looseness=0.02, aggression=0.8, bluffs=0.1),  # solid
    Style(looseness=0.12, aggression=0.5, bluffs=0.04),  # a caller
    Style(looseness=0.09, aggression=0.9, bluffs=0.22),  # wild
    Style(looseness=-0.03, aggression=0.6, bluffs=0.03),  # a rock
)


def choose_action(style: Style, table: wire.TableView, you: wire.You, random: Random) -> Act | Draw:
    """For a viewer whose turn it is."""
    hand, options = table.hand, you.options
    assert hand is not None
    assert you.cards is not None
    if options is None:
        hole = known(you.cards)
        kept = readings.cards_to_keep(hole, _streets_left(hand.variant, hand.street) + 1)
        return Draw(hand.number, hand.turn, tuple(card_text(c) for c in hole if c not in kept))
    call = options.call
    strength, outs = _read(table, hand, you.seat, you.cards)
    rivals, lateness = _position(table, you)
    strength += 0.06 * lateness + 0.1 * (random.random() - 0.5)

    if hand.street != VARIANTS[hand.variant].streets[0].name:
        price = call / (hand.total + call)
        drawing = outs * 0.021 * _streets_left(hand.variant, hand.street)
        calls = strength + style.looseness > 0.3 + 0.85 * price or drawing > price
        for_value = strength > (0.84 if call else 0.44 + 0.05 * rivals)
        bluffs = (style.bluffs + drawing) / rivals / (4 if call else 0.4)
    else:
        # Each raise asks for a better hand, and a short table for a worse one.
        blinds = hand.bet / (table.game or table.terms).big_blind
        needed = 0.76 - 0.25 / max(1.0, blinds) ** 0.5 + 0.02 * rivals
        calls = strength + style.looseness + 0.08 * (call < hand.bet) > needed
        for_value = strength > needed + (-0.02 if blinds <= 1 else 0.18)
        bluffs = style.bluffs * lateness / max(1.0, blinds)

    raises = random.random() < (style.aggression if for_value else bluffs)
    if raises and options.min_raise_to is not None:
        return Act(hand.number, hand.turn, "raise", _size(table, hand, options, random))
    calls = calls or options.bring_in
    return Act(hand.number, hand.turn, "check" if not call else "call" if calls else "fold")


@cache
def _streets_left(variant: str, street: str) -> int:
    return [each.name for each in reversed(VARIANTS[variant].streets)].index(street)


def _read(
    table: wire.TableView, hand: wire.HandView, own_seat: int | None, cards: list[str]
) -> readings.Reading:
    if hand.variant == "holdem":
        reading = read_hand(cards, hand.boards[0])
        return reading if len(hand.boards) == 1 else max(reading, read_hand(cards, hand.boards[1]))
    return _read_other_game(table, hand, own_seat, cards)


def _read_other_game(
    table: wire.TableView, hand: wire.HandView, own_seat: int | None, cards: list[str]
) -> readings.Reading:
    game, hole = VARIANTS[hand.variant], known(cards)
    if game.has_board:
        return max([readings.read_board_game(game, hole, known(board)) for board in hand.boards])
    if game.has_draws:
        return readings.read_draw(hole, _streets_left(hand.variant, hand.street))
    showing = [
        known(seat.cards)
        for number, seat in enumerate(table.seats)
        if seat and seat.cards and number != own_seat and seat.state != "folded"
    ]
    return readings.read_stud(game, hole + known(hand.boards[0]), showing)


def _position(table: wire.TableView, you: wire.You) -> tuple[int, float]:
    """How many others are in the hand, and the share of them who act first after the flop."""
    seats, first = table.seats, (table.button or 0) + 1
    own, rivals, before = seats[you.seat or 0], 0, 0
    for seat in seats[first:] + seats[:first]:
        if seat is not None and seat.state in {"playing", "all_in"}:
            if seat is own:
                before = rivals
            else:
                rivals += 1
    return rivals, before / rivals


def _size(table: wire.TableView, hand: wire.HandView, options: wire.Options, random: Random) -> int:
    least, most = options.min_raise_to, options.max_raise_to
    assert least is not None
    assert most is not None
    wanted = hand.bet + (hand.total + options.call) * (0.45 + 0.45 * random.random())
    if wanted > 0.7 * most:
        return most
    if (table.game or table.terms).limit == "fixed_limit":
        return least
    # People bet round amounts.
    step = table.terms.small_blind
    return min(most, max(least, round(wanted / step) * step))
