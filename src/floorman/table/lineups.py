"""Who is dealt into a hand that has no blinds, and who sits out when the deck is too small."""

from collections.abc import Callable

from floorman.hand.setup import Post
from floorman.hand.variants import VARIANTS
from floorman.table import blinds, dealing
from floorman.table.events import Owes
from floorman.table.stakes import Stakes
from floorman.table.state import Table


def without_blinds(
    table: Table, stakes: Stakes, entropy: Callable[[int], bytes]
) -> tuple[list[int], list[Post]]:
    """The seats in order, and their posts. Missed blinds outlast stud, where the button waits."""
    dealt = taking_turns(table, table.ready(), stakes.leg.variant)
    has_button = stakes.forced == "button_blind"
    # Before the button moves, since a change of debt forgets who is due the small blind.
    for number in dealt:
        debt = table.seat(number).debt
        if debt == "new" or (debt and has_button):
            table.record(Owes(number, "" if has_button else "free"))
    if has_button:
        last = dealing.draw_for_button(table, entropy) - 1 if table.button is None else table.button
        blinds.pass_button(table, dealt, last)
        assert table.button is not None
        dealt = blinds.clockwise(dealt, table.button)
    posts = [Post(len(dealt) - 1, "big_blind", stakes.big_blind)] if has_button else []
    return dealt, posts + antes(stakes.ante, len(dealt))


def antes(amount: int, players: int) -> list[Post]:
    return [Post(player, "ante", amount) for player in range(players)] if amount else []


def taking_turns(table: Table, seats: list[int], variant: str) -> list[int]:
    """Where too many would play, each in turn misses a hand."""
    spare = len(seats) - VARIANTS[variant].most_players
    out = {(table.hands * spare + n) % len(seats) for n in range(spare)}
    return [seat for place, seat in enumerate(seats) if place not in out]


def thin_out(table: Table, lineup: blinds.Lineup, variant: str) -> None:
    """Where too many would play, those next to take the big blind miss the hand and owe nothing."""
    spare = len(lineup.dealt) - VARIANTS[variant].most_players
    if spare < 1:
        return
    kept = {lineup.button, *lineup.smalls, *lineup.bigs}
    order = blinds.clockwise(lineup.dealt - kept, lineup.bigs[-1])
    out = sorted(order, key=lambda seat: table.seat(seat).due_small)[:spare]
    lineup.dealt -= set(out)
    lineup.others = [(seat, kind) for seat, kind in lineup.others if seat not in out]
