"""The terms of a running cash game that can change."""

from msgspec import Struct

from floorman.games.commands.base import Amount, GameKey, Number
from floorman.rules.settings import Limit


class Changes(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """New terms for a running game. What is left out stays as it is."""

    variant: GameKey | None = None
    """Without `limit`, the game gets its usual one."""
    hands_per_game: Number | None = None
    limit: Limit | None = None
    small_blind: Amount | None = None
    big_blind: Amount | None = None
    ante: Amount | None = None
    min_buy_in_bb: Number | None = None
    max_buy_in_bb: Number | None = None
    """0 for no maximum."""
    turn_seconds: Number | None = None
    time_bank_seconds: Number | None = None
    straddle: bool | None = None
    buy_button: bool | None = None
    run_twice: bool | None = None
    chop: bool | None = None
    rabbit_hunting: bool | None = None
    newcomer_posts: bool | None = None
    bomb_pot_every: Number | None = None
    """In hands; 0 for never."""
    bomb_pot_ante_bb: Number | None = None
    bomb_pot_boards: Number | None = None
    approve_buy_ins: bool | None = None
    max_tables: Number | None = None
