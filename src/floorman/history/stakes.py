"""A history's amounts as whole chips, and its forced bets as the engine's posts."""

from decimal import Decimal

from floorman.hand.setup import Post, PostKind
from floorman.history.phh import History, Number
from floorman.money import MAX_AMOUNT
from floorman.refusal import Refusal
from floorman.rules.settings import HouseRules

MAX_PLACES = 8

UNKNOWN_STACK = 1000 * MAX_AMOUNT * 10**MAX_PLACES
"""In chips: more than any history can bet."""


class Chips:
    """A history is played in whole chips, or in hundredths if it has any decimal amount."""

    def __init__(self, history: History, rules: HouseRules) -> None:
        played = [*history.stacks, *history.antes, *history.blinds, history.min_bet]
        played += [history.big_bet, history.bring_in, *(action.to for action in history.actions)]
        played.append(history.smallest_chip)
        recorded = [*(history.finishing_stacks or ()), *(history.winnings or ())]
        decimals = [amount for amount in played if isinstance(amount, Decimal)]
        has_decimals = (
            decimals
            or any(isinstance(amount, Decimal) for amount in recorded)
            or (rules.rake.percent and rules.rake.cap % 1)
        )
        self.places = max([2, *map(_places, set(decimals))]) if has_decimals else 0
        self._per_unit: int = 10**self.places

    def count(self, amount: Number) -> int:
        return round(amount * self._per_unit) if amount else 0

    def amount(self, chips: int) -> Number:
        whole, fraction = divmod(chips, self._per_unit)
        return Decimal(chips) / self._per_unit if fraction else whole

    def text(self, chips: int) -> str:
        return f"{Decimal(self.amount(chips)):f}"

    def agrees(self, chips: int, recorded: Number) -> bool:
        """A record may split a chip that the engine gives whole, as in 33.333333."""
        return abs(chips - Decimal(recorded) * self._per_unit) < 1


def _places(amount: Decimal) -> int:
    """Rounding first drops the noise in a float such as 0.30000000000000004."""
    rounded = round(amount, MAX_PLACES)
    if amount and not rounded:
        raise Refusal("malformed", f"An amount has at most {MAX_PLACES} decimal places.")
    return -int(rounded.normalize().as_tuple().exponent)


def forced_bets(history: History, chips: Chips, short_posts_live: bool) -> list[Post]:
    """Every ante has the kind "ante" or "big_blind_ante", whether or not it is to be matched."""
    players = list(range(len(history.stacks)))
    if len(players) == 2:
        players.reverse()
    blinds = [chips.count(blind) for blind in history.blinds]
    min_bet = chips.count(history.min_bet)
    big = 0 if blinds[0] > max(blinds[1], 0) else 1
    if blinds[big] < min_bet and min_bet in blinds:
        big = blinds.index(min_bet)
    full_blind = max(blinds[big], min_bet)

    posts = []
    for place, blind in enumerate(blinds):
        player = players[place]
        if blind > 0:
            posts.append(Post(player, _kind_of_blind(blinds, place, big), blind))
        elif blind < 0:
            # What a returning player pays beyond a big blind is the small one, dead (CSH-5).
            live = min(-blind, full_blind) if short_posts_live or -blind >= full_blind else 0
            posts += [Post(player, "post", live), Post(player, "dead", -blind - live)]
    # The largest straddle acts last.
    posts.sort(key=lambda post: post.amount if post.kind == "straddle" else 0)

    antes = [chips.count(ante) for ante in history.antes]
    kind: PostKind = "big_blind_ante" if antes[big] == sum(antes) else "ante"
    posts += [Post(player, kind, ante) for player, ante in zip(players, antes, strict=True)]
    return [post for post in posts if post.amount]


def _kind_of_blind(blinds: list[int], place: int, big: int) -> PostKind:
    if place == big:
        return "big_blind"
    if place < big:
        return "small_blind"
    return "straddle" if blinds[place] >= blinds[big] else "post"
