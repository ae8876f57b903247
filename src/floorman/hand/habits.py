"""How each player played a hand, in the counts that their statistics add up."""

from collections.abc import Iterable

from msgspec import Struct

from floorman.hand.events import Called, CalledOff, Dealt, Folded, Posted, Raised, TurnGiven
from floorman.hand.setup import LIVE_POSTS, Setup
from floorman.journal import Event


class Habits(Struct, gc=False):
    """The first five are 0 or 1, and of the first betting round. The last two count the rest."""

    had_turn: int = 0
    put_in: int = 0
    raised: int = 0
    could_three_bet: int = 0
    three_bet: int = 0
    later_wagers: int = 0
    later_calls: int = 0


def habits_in(setup: Setup, events: Iterable[Event]) -> list[Habits]:
    """By player. It runs for every stored hand, so it makes one pass and keeps no `HandState`."""
    habits = [Habits() for _ in setup.stacks]
    most = list(setup.stacks)
    """What each could have in front of them in the first round; 0 once they have folded."""
    street, turn, raises, bet = -1, -1, 0, 0
    for event in events:
        if type(event) is TurnGiven:
            turn = event.player
        elif type(event) is Called or type(event) is Raised or type(event) is Folded:
            player = event.player
            own, wagers = habits[player], type(event) is Raised
            calls = type(event) is Called and event.amount > 0
            if street:
                own.later_wagers += wagers
                own.later_calls += calls
                continue
            if player == turn:
                own.had_turn = 1
                own.put_in |= calls or wagers
                own.raised |= wagers
                if raises == 1 and (wagers or _can_raise(most, player, bet)):
                    own.could_three_bet, own.three_bet = 1, int(wagers)
            if type(event) is Raised:
                raises, bet = raises + 1, event.to
            elif type(event) is Folded:
                most[player] = 0
        elif type(event) is Dealt:
            street += 1
        elif type(event) is Posted:
            if event.kind == "bring_in":
                habits[event.player].had_turn = 1
            elif event.kind not in LIVE_POSTS:
                most[event.player] -= event.amount
        elif type(event) is CalledOff and event.why == "void":
            return [Habits() for _ in habits]
    return habits


def _can_raise(most: list[int], player: int, bet: int) -> bool:
    """They have the chips, and so has someone who could call."""
    return most[player] > bet < sorted(most)[-2]
