"""How a scripted player bets."""

from random import Random

from msgspec import Struct

from floorman.games.commands import Act
from floorman.scripted.strength import read_hand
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


def choose_action(style: Style, table: wire.TableView, you: wire.You, random: Random) -> Act:
    """For a viewer whose turn it is."""
    hand, options = table.hand, you.options
    assert hand is not None
    assert options is not None
    assert you.cards is not None
    board, call = hand.boards[0], options.call
    strength, outs = read_hand(you.cards, board)
    rivals, lateness = _position(table, you)
    strength += 0.06 * lateness + 0.1 * (random.random() - 0.5)

    if board:
        price = call / (hand.total + call)
        drawing = outs * 0.021 * (5 - len(board))
        calls = strength + style.looseness > 0.3 + 0.85 * price or drawing > price
        for_value = strength > (0.84 if call else 0.44 + 0.05 * rivals)
        bluffs = (style.bluffs + drawing) / rivals / (4 if call else 0.4)
    else:
        # Each raise asks for a better hand, and a short table for a worse one.
        blinds = hand.bet / table.terms.big_blind
        needed = 0.76 - 0.25 / max(1.0, blinds) ** 0.5 + 0.02 * rivals
        calls = strength + style.looseness + 0.08 * (call < hand.bet) > needed
        for_value = strength > needed + (-0.02 if blinds <= 1 else 0.18)
        bluffs = style.bluffs * lateness / max(1.0, blinds)

    raises = random.random() < (style.aggression if for_value else bluffs)
    if raises and options.min_raise_to is not None:
        return Act(hand.number, hand.turn, "raise", _size(table, hand, options, random))
    return Act(hand.number, hand.turn, "check" if not call else "call" if calls else "fold")


def _position(table: wire.TableView, you: wire.You) -> tuple[int, float]:
    """How many others are in the hand, and the share of them who act first after the flop."""
    size, first = len(table.seats), (table.button or 0) + 1
    place = ((you.seat or 0) - first) % size
    rivals = before = 0
    for number, seat in enumerate(table.seats):
        if seat and number != you.seat and seat.state in ("playing", "all_in"):
            rivals += 1
            before += (number - first) % size < place
    return rivals, before / rivals


def _size(table: wire.TableView, hand: wire.HandView, options: wire.Options, random: Random) -> int:
    least, most = options.min_raise_to, options.max_raise_to
    assert least is not None
    assert most is not None
    wanted = hand.bet + (hand.total + options.call) * (0.45 + 0.45 * random.random())
    if wanted > 0.7 * most:
        return most
    # People bet round amounts.
    step = table.terms.small_blind
    return min(most, max(least, round(wanted / step) * step))
