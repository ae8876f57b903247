"""Who plays, and what they post, in a game that has antes in place of blinds."""

from floorman.hand.variants import VARIANTS
from floorman.table.events import HandStarted
from floorman.table.mixes import Leg
from floorman.table.stakes import Stakes


def is_full(start: HandStarted) -> bool:
    """The deck is enough for no more, so players may be left out."""
    return len(start.seats) == VARIANTS[start.setup.variant].most_players


def stakes_of(start: HandStarted, on_offer: list[Stakes]) -> Stakes | None:
    leg = Leg(start.setup.variant, start.setup.limit)
    return next((stakes for stakes in on_offer if stakes.leg == leg), None)


def ante_game_fault(start: HandStarted, stakes: Stakes, ready: int) -> str:
    setup, players = start.setup, len(start.seats)
    due = [(player, "ante", stakes.ante) for player in range(players) if stakes.ante]
    if stakes.forced == "button_blind":
        due.append((players - 1, "big_blind", stakes.big_blind))
    posts = [(post.player, post.kind, post.amount) for post in setup.posts if post.kind != "dead"]
    if sorted(posts) != sorted(due) or setup.bring_in != stakes.bring_in:
        return "with other forced bets than its game's"
    if players != min(ready, VARIANTS[setup.variant].most_players):
        return f"to {players} players when {ready} were ready"
    return ""
