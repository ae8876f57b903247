"""House rules as typed settings. Each default is the `standard` preset's value."""

from decimal import Decimal
from typing import Annotated, Literal

from msgspec import Meta, Struct

Seconds = Annotated[int, Meta(ge=0, le=600)]
Minutes = Annotated[int, Meta(ge=0, le=10_080)]
BigBlinds = Annotated[int, Meta(ge=1, le=100_000)]
Percent = Annotated[int, Meta(ge=1, le=100)]
Limit = Literal["no_limit", "pot_limit", "fixed_limit"]
Button = Literal["moving", "dead"]
TieRule = Literal["shared", "stack_then_shared", "stack_hand_position_lot"]


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class HandRules(Section, frozen=True):
    limit_raises: Annotated[int, Meta(ge=1, le=10)] = 3
    straddle_sets_least_raise: bool = True
    all_in_face_up: bool = True
    show_cards: Literal["after_hand", "any_time"] = "after_hand"
    rabbit_hunting: bool = False
    pot_final: Literal["next_hand", "awarded"] = "next_hand"
    server_fault: Literal["resume", "resume_or_refund", "void"] = "resume"
    stud_ante_percent: Annotated[int, Meta(ge=0, le=100)] = 20
    stud_bring_in_percent: Percent = 30
    """Both are of the small bet."""
    mixed_big_bet_percent: Percent = 50
    """In a mix with limit games: the no-limit and pot-limit blinds, as a share of theirs."""


class ClockRules(Section, frozen=True):
    turn_seconds: Annotated[int, Meta(ge=5, le=600)] = 30
    time_bank_seconds: Seconds = 30
    disconnect_seconds: Seconds = 30
    disconnect_time_for: Literal["everyone", "tournament_pots"] = "everyone"


class CashRules(Section, frozen=True):
    button: Button = "moving"
    stakes: tuple[str, ...] = ()
    """Opened when a room is set up, each as "0.25/0.50"."""
    min_buy_in_bb: BigBlinds = 40
    max_buy_in_bb: Annotated[int, Meta(ge=0, le=100_000)] = 100
    """0 for no maximum."""
    short_buy: bool = False
    return_with_stack_minutes: Minutes = 120
    newcomer_posts: bool = True
    newcomer_misses_blinds: bool = False
    missed_blinds: Literal["big_live_small_dead", "big_live"] = "big_live_small_dead"
    straddle: bool = False
    buy_button: bool = False
    run_twice: bool = False
    chop: bool = False
    bomb_pot_every: Annotated[int, Meta(ge=0, le=1000)] = 0
    """In hands; 0 for never."""
    bomb_pot_ante_bb: Annotated[int, Meta(ge=1, le=100)] = 2
    bomb_pot_boards: Annotated[int, Meta(ge=1, le=2)] = 1
    call_minutes: Annotated[int, Meta(ge=1, le=120)] = 5
    away_minutes: Annotated[int, Meta(ge=1, le=1440)] = 60
    walkers_allowed: Annotated[int, Meta(ge=0, le=9)] = 2
    """With a waiting list, the next player to walk away has one orbit to return."""
    floor_approves_moves: bool = True
    draw_to_move_below: Annotated[int, Meta(ge=0, le=10)] = 5
    breaker_left_out_up_to: Annotated[int, Meta(ge=0, le=10)] = 5


class RakeRules(Section, frozen=True):
    percent: Decimal = Decimal(0)
    cap: Decimal = Decimal(0)
    """For one hand, in the currency's major unit; 0 for no cap."""


class ChatRules(Section, frozen=True):
    talk_about_hand: Literal["nobody", "in_hand"] = "nobody"
    during_all_in: bool = False
    from_spectators: bool = False
    """Whether spectators may chat while a hand is in play."""


class TournamentRules(Section, frozen=True):
    button: Button = "dead"
    first_button: Literal["random", "high_card", "one_draw"] = "random"
    absent_player: Literal["checks", "dead_at_deal", "folds"] = "checks"
    ties_same_table: TieRule = "stack_then_shared"
    ties_across_tables: TieRule = "shared"
    table_stops: Literal["three_short", "under_three_players"] = "three_short"
    deal_needs_staff: bool = False
    fees: bool = True
    paid_percent: Annotated[int, Meta(ge=1, le=100)] = 10
    first_prize_percent: Annotated[int, Meta(ge=5, le=100)] = 25
    """In a large field."""
    absent_at_start: Literal["blinded_off", "no_stack"] = "blinded_off"
    ends_on_equal_prizes: bool = True
    weigh_stacks_from_tables: Annotated[int, Meta(ge=0, le=100)] = 0
    """With this many tables or fewer, balancing also evens their average stacks; 0 for never."""
    break_minutes: Annotated[int, Meta(ge=0, le=30)] = 5
    hand_for_hand_within: Annotated[int, Meta(ge=0, le=100)] = 1
    """Places from the money; 0 for never."""
    rebuy_seconds: Annotated[int, Meta(ge=5, le=600)] = 20
    last_hands: Annotated[int, Meta(ge=1, le=10)] = 3
    last_hands_minutes: Annotated[int, Meta(ge=5, le=15)] = 10
    outage_minutes: Annotated[int, Meta(ge=1, le=60)] = 4
    outage_percent: Annotated[int, Meta(ge=1, le=100)] = 50
    """Play pauses when more than this share is disconnected."""
    outage_resume_percent: Annotated[int, Meta(ge=0, le=100)] = 25
    small_field: Annotated[int, Meta(ge=0, le=100)] = 10
    small_field_outage_percent: Annotated[int, Meta(ge=1, le=100)] = 80
    """In a small field: the share disconnected that pauses play, and connected that resumes it."""
    refund_knocked_out: bool = True
    prize_business_days: Annotated[int, Meta(ge=1, le=90)] = 3


class FloorRules(Section, frozen=True):
    out_of_turn_binds: Literal["if_unchanged", "always"] = "if_unchanged"
    cards_pushed_forward: Literal["dead_facing_bet", "folded"] = "dead_facing_bet"
    early_board_card: Literal["reshuffled", "stays"] = "reshuffled"
    exposed_hole_card: Literal["replaced", "players_choice"] = "replaced"
    first_cards_exposed: Literal["either", "both"] = "either"
    raise_made_up_percent: Annotated[int, Meta(ge=1, le=100)] = 50
    token_chip_percent: Annotated[int, Meta(ge=0, le=100)] = 10
    large_bet_bb: BigBlinds = 10
    significant_actions: Annotated[int, Meta(ge=1, le=10)] = 3
    significant_with_chips: Annotated[int, Meta(ge=1, le=10)] = 2
    counts_owed: Annotated[int, Meta(ge=1, le=10)] = 1
    clock_seconds: Annotated[int, Meta(ge=1, le=600)] = 50
    clock_count: Annotated[int, Meta(ge=0, le=60)] = 10
    fast_level_minutes: Minutes = 20
    fast_clock_seconds: Annotated[int, Meta(ge=1, le=600)] = 25
    fast_clock_count: Annotated[int, Meta(ge=0, le=60)] = 5
    race_rounds_up_percent: Annotated[int, Meta(ge=1, le=100)] = 50


class MemberRules(Section, frozen=True):
    minimum_age: Annotated[int, Meta(ge=0, le=99)] = 0
    identity_years: Annotated[int, Meta(ge=0, le=99)] = 5
    staff_need_approval: bool = True
    brand_field_percent: Annotated[int, Meta(ge=1, le=100)] = 10
    brand_at_televised_table: Annotated[int, Meta(ge=1, le=10)] = 2


class HouseRules(Section, frozen=True):
    name: str = "standard"
    hand: HandRules = HandRules()
    clock: ClockRules = ClockRules()
    cash: CashRules = CashRules()
    rake: RakeRules = RakeRules()
    chat: ChatRules = ChatRules()
    tournament: TournamentRules = TournamentRules()
    floor: FloorRules = FloorRules()
    members: MemberRules = MemberRules()
