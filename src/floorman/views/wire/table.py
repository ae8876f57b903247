"""A table, as everyone may see it."""

from typing import Literal

from floorman.games.commands import Changes
from floorman.hand.variants import Forced
from floorman.rules.settings import Limit
from floorman.views.wire.parts import Part, Person
from floorman.views.wire.tournament import TournamentView


class TermsView(Part):
    game: str
    """In words: "No-limit Hold'em"."""
    limit: Limit
    book: Literal["money", "play", "tab", "chips"]
    """With "chips", they are a tournament's."""
    symbol: str
    """The currency's sign; empty for play chips."""
    decimals: int
    """Digits of the minor unit: with 2, the amount 1250 reads 12.50."""
    unit: int
    """The smallest chip."""
    small_blind: int
    big_blind: int
    ante: int
    min_buy_in_bb: int
    max_buy_in_bb: int
    turn_seconds: int
    time_bank_seconds: int
    straddle: bool
    buy_button: bool
    run_twice: bool
    chop: bool
    rabbit_hunting: bool
    newcomer_posts: bool
    bomb_pot_every: int
    bomb_pot_ante_bb: int
    approve_buy_ins: bool
    max_tables: int
    variant: str
    """A variant's key, or a mix's."""
    hands_per_game: int
    bomb_pot_boards: int


class MixView(Part):
    hands_left: int
    """Of this game, with the one on the table."""
    next_game: str = ""
    """Empty in dealer's choice until one is picked."""
    chooser: int | None = None
    """The seat that may `choose_game`."""


class GameView(Part):
    """The game in play, with its own stakes."""

    variant: str
    name: str
    limit: Limit
    forced: Forced
    small_blind: int
    big_blind: int
    """Also the least bet. In stud it is only that."""
    ante: int
    bring_in: int
    mix: MixView | None = None


class SeatView(Part):
    person: Person
    stack: int
    state: Literal["playing", "all_in", "folded", "ready", "waiting", "sitting_out", "penalty"]
    """The first three are in the hand; "ready" joins the next, and "waiting" waits for a blind."""
    bet: int = 0
    """In front of the player on this street."""
    cards: list[str] | None = None
    """As the whole table sees them; `You.cards` has the viewer's own."""
    last_action: str = ""
    """On this street: the kind of the player's last `Line`, or of their forced bet."""
    won: int = 0
    disconnected: bool = False
    leaving: bool = False
    muted: bool = False
    away: bool = False
    """In a tournament: sitting out, though dealt in."""
    bounty: int = 0
    drew: list[int] | None = None
    """How many cards, at each draw so far."""


class Clock(Part):
    kind: Literal["turn", "extra", "bank", "run_twice"]
    """"extra" is a disconnected player's grace, and "bank" the time bank."""
    ends_at: int
    length_ms: int


class Win(Part):
    seat: int
    amount: int
    pot: int
    """0 is the main pot."""
    board: int
    hand_name: str = ""
    five: list[str] | None = None
    """The cards that won; left out when nobody contested the pot."""
    half: str = ""
    """In a high-low game, "high" or "low"."""


class HandView(Part):
    number: int
    turn: int
    street: str
    boards: list[list[str]]
    """Two when it is run twice or is a double board. In stud, one shared card if any."""
    pots: list[int]
    """In the middle, main pot first, without the bets in front of the players."""
    total: int
    """The pots and the bets together."""
    bet: int
    """The bet to match on this street."""
    variant: str
    to_act: int | None = None
    clock: Clock | None = None
    all_in: bool = False
    """The betting is over and the hands are face up."""
    bomb_pot: bool = False
    over: bool = False
    wins: list[Win] | None = None
    rabbit: list[str] | None = None
    layout: Literal["board", "stud", "draw"] = "board"
    drawing: bool = False
    """The player to act is to `draw`, not to bet."""


class RequestView(Part):
    id: int
    kind: Literal["sit", "top_up", "seat", "swap", "table"]
    person: Person
    needs_floor: bool
    """Waiting for an `answer`; otherwise it waits for a seat, or for the other side of a swap."""
    amount: int = 0
    seat: int | None = None
    table: int | None = None
    agreed: bool = False
    """The other side of a swap has said yes."""


class VoteView(Part):
    id: int
    kind: Literal["hand", "game", "fine"]
    person: Person
    """Who proposed the change, or who would pay the fine."""
    waiting_for: list[int]
    """Members who have still to agree."""
    ends_at: int
    changes: Changes | None = None


class TableView(Part):
    id: str
    name: str
    terms: TermsView
    status: Literal["playing", "waiting", "paused", "frozen", "closed"]
    """"paused" may come with a hand that is still finishing."""
    seats: list[SeatView | None]
    hands_played: int
    button: int | None = None
    hand: HandView | None = None
    host: Person | None = None
    """Set in a home game."""
    held_seats: int = 0
    """Free seats that are kept for called or moving players."""
    waiting: int = 0
    """The length of the stake's waiting list."""
    requests: list[RequestView] | None = None
    vote: VoteView | None = None
    bomb_pot_next: bool = False
    closing: bool = False
    tournament: TournamentView | None = None
    game: GameView | None = None
    """Left out where `terms` says it all: one game, played with blinds."""
