"""Everything that is settled before the deal. It is stored with the hand."""

from typing import Literal

from msgspec import Struct

from floorman.rules.settings import HouseRules, Limit

PostKind = Literal[
    "ante", "small_blind", "big_blind", "straddle", "post", "big_blind_ante", "dead", "bring_in"
]

LIVE_POSTS = frozenset({"small_blind", "big_blind", "straddle", "post", "bring_in"})
"""These count toward a call."""
DEAD_POSTS = frozenset({"big_blind_ante", "dead"})
"""Nobody matches these, so they go whole into the main pot. An "ante" is paid by everyone."""

MILLION = 1_000_000


class Post(Struct, frozen=True, array_like=True, gc=False):
    player: int
    kind: PostKind
    amount: int
    """What is due. A short stack pays what it has."""


class Setup(Struct, frozen=True, array_like=True):
    stacks: tuple[int, ...]
    posts: tuple[Post, ...]
    """In seat order within a kind: the action starts after the last big blind or straddle."""
    min_bet: int
    """The big blind; in fixed limit, the small bet."""
    variant: str = "holdem"
    limit: Limit = "no_limit"
    unit: int = 1
    big_bet: int = 0
    """For fixed limit; 0 means twice the small bet."""
    boards: int = 1
    bomb_pot: bool = False
    """No betting before the flop."""
    limit_raises: int = 3
    straddle_sets_least_raise: bool = True
    all_in_face_up: bool = True
    rake_per_million: int = 0
    rake_cap: int = 0
    """0 for no cap."""
    bring_in: int = 0
    """For stud. It is not among the posts, since the cards decide who owes it."""

    @property
    def fixed_big_bet(self) -> int:
        return self.big_bet or 2 * self.min_bet


def house_setup(
    rules: HouseRules,
    stacks: tuple[int, ...],
    posts: tuple[Post, ...],
    min_bet: int,
    *,
    variant: str = "holdem",
    limit: Limit = "no_limit",
    unit: int = 1,
    big_bet: int = 0,
    bring_in: int = 0,
    boards: int = 1,
    bomb_pot: bool = False,
    raked: bool = False,
    decimals: int = 0,
) -> Setup:
    """A setup under these house rules. `decimals` turns the rake's cap into minor units."""
    rake = rules.rake
    takes_rake = raked and rake.percent > 0
    # A cap below one minor unit must not round down to "no cap".
    cap = int(rake.cap.scaleb(decimals)) if takes_rake else 0
    takes_rake = takes_rake and (cap > 0 or not rake.cap)
    return Setup(
        stacks,
        posts,
        min_bet,
        variant,
        limit,
        unit,
        big_bet,
        boards=boards,
        bomb_pot=bomb_pot,
        limit_raises=rules.hand.limit_raises,
        straddle_sets_least_raise=rules.hand.straddle_sets_least_raise,
        all_in_face_up=rules.hand.all_in_face_up,
        rake_per_million=int(rake.percent * MILLION / 100) if takes_rake else 0,
        rake_cap=cap,
        bring_in=bring_in,
    )
