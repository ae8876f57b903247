"""The messages of the socket at `/ws`, as JSON text frames.

Amounts are integers in minor units, times are milliseconds since the epoch on the server's clock,
and seats count from 0, clockwise. A card is text such as "As" or "Td"; "??" is one face down.
A field at its default value is left out.

Every update carries the table's whole state, so a client keeps no game logic and cannot drift.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from floorman.games.commands import Changes, PlayerCommand
from floorman.tournament.state import Hold, Stage

TableId = Annotated[str, Meta(pattern=r"^[0-9]{1,12}-[0-9]{1,6}\Z")]
"""The game and its table: "3-1". Commands for the whole game may also go to its table 0."""
CommandId = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,40}\Z")]

Owed = Literal["", "new", "small", "big", "both"]

MAX_CHAT_LENGTH = 300


class Part(Struct, omit_defaults=True, gc=False):
    pass


class Person(Part):
    id: int
    name: str
    avatar: str = ""
    """A URL; empty for none."""
    scripted: bool = False


class TermsView(Part):
    game: str
    """In words: "No-limit Hold'em"."""
    limit: Literal["no_limit", "pot_limit", "fixed_limit"]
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
    """On this street: "check", "call", "bet", "raise", "fold" or the kind of a forced bet."""
    won: int = 0
    disconnected: bool = False
    leaving: bool = False
    muted: bool = False
    away: bool = False
    """In a tournament: sitting out, though dealt in."""
    bounty: int = 0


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


class HandView(Part):
    number: int
    turn: int
    street: str
    boards: list[list[str]]
    """Two when the board is run twice."""
    pots: list[int]
    """In the middle, main pot first, without the bets in front of the players."""
    total: int
    """The pots and the bets together."""
    bet: int
    """The bet to match on this street."""
    to_act: int | None = None
    clock: Clock | None = None
    all_in: bool = False
    """The betting is over and the hands are face up."""
    bomb_pot: bool = False
    over: bool = False
    wins: list[Win] | None = None
    rabbit: list[str] | None = None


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


class DealView(Part):
    id: int
    kind: Literal["icm", "chips", "typed"]
    left_to_play: int
    shares: list[tuple[Person, int]]
    """Empty until the hand in play is over."""
    waiting_for: list[int]
    needs_staff: bool
    made: bool


class TournamentView(Part):
    """`symbol` and `decimals` are for its money: the pool, prizes, bounties and prices."""

    id: int
    stage: Stage
    symbol: str
    decimals: int
    level: int
    level_ends_at: int
    """0 while the level clock is stopped, at `level_left_ms`."""
    level_left_ms: int
    next_blinds: tuple[int, int, int]
    """Small, big and ante."""
    entries: int
    left: int
    average_stack: int
    pool: int
    paid: int
    """Places; 0 until entries close."""
    next_prize: int
    holds: list[Hold] | None = None
    """Why no hand starts."""
    resumes_at: int = 0
    break_at: int = 0
    hand_for_hand: bool = False
    holds_all_in: bool = False
    """This table's all-in stays face down until the other tables finish."""
    hands_left: int | None = None
    """Of the day's last hands."""
    rebuy_until: int = 0
    deal: DealView | None = None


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


class Options(Part):
    """What the viewer may do on their turn. Folding is always allowed."""

    call: int
    """What calling adds; 0 is a check."""
    min_raise_to: int | None = None
    max_raise_to: int | None = None


class BuyIn(Part):
    least: int
    most: int | None
    count: int = 0


class Preferences(Part):
    entry: Literal["wait", "post", "buy_button"]
    straddle: bool
    chop: bool
    top_up_to: int


class Offer(Part):
    price: int
    chips: int
    count: int = 0


class EntryView(Part):
    """The viewer's part in the tournament. `place` is 0 until it is known."""

    out: bool
    place: int
    tied: int
    prize: int
    bounties: int
    table: str = ""
    """Where they sit, if it is not here."""
    rebuy: Offer | None = None
    add_on: Offer | None = None
    re_entry: Offer | None = None


class You(Part):
    """The part of an update that is for one viewer alone."""

    member: int
    floor: bool = False
    """May send the floor's commands here."""
    seat: int | None = None
    cards: list[str] | None = None
    """Still given after a fold."""
    hand_name: str = ""
    options: Options | None = None
    buy_in: BuyIn | None = None
    """What `sit` or `top_up` takes now; left out when neither is possible."""
    arriving: int = 0
    """Chips bought during a hand, which join the stack when it ends."""
    sitting_out: bool = False
    owes: Owed = ""
    """The blinds to post before being dealt in."""
    hands_out: int = 0
    """Hands still to miss, for a penalty or a seat change."""
    bank_ms: int = 0
    preferences: Preferences | None = None
    may_show: bool = False
    may_rabbit: bool = False
    asked_to_run_twice: bool = False
    list_place: int = 0
    """On the stake's waiting list, from 1."""
    called_until: int = 0
    """A seat at this table is kept for the viewer until then."""
    entry: EntryView | None = None
    deal_total: int = 0
    """The prizes left, when the viewer may offer a deal."""


class Line(Part):
    """One thing that happened, for the log, the screen reader, sounds and animation.

    `name` and `seat` are whom it concerns, and `by` the member of the floor who did it.

    | kind | other fields |
    |---|---|
    | hand | `amount`: its number; `seat`: the button |
    | post | `amount`; `text`: ante, big_blind_ante, small_blind, big_blind, straddle, post, dead |
    | deal | `text`: the street |
    | fold, check, muck | |
    | call | `amount` added, `all_in` |
    | bet, raise | `amount`: the whole bet, `all_in` |
    | returned | `amount` of an uncalled bet |
    | board | `cards`, `board`, `text`: the street |
    | show | `cards`, `text`: the hand's name |
    | win | `amount`, `pot`, `board`, `cards`: the five, `text`: the hand's name |
    | rake | `amount` |
    | rabbit | `cards` |
    | run_twice, chop, void, timeout | |
    | sit, top_up, leave | `amount`; for leave, `text`: left, removed, away, moved, closed |
    | sit_out, sit_in, seat_change | |
    | pause, resume, bomb_pot, closing, frozen, thawed | `by` |
    | approved, declined, removed, host, muted, unmuted | `by` |
    | drew | `by`: the floor had all draw for a seat at another table, and `name` won |
    | button_draw | `cards`: the one card that `name` drew |
    | penalty | `by`, `amount`: hands |
    | fine | `by`, `amount`, `text`: abuse or manners |
    | knocked_out | |
    | bounty | `amount` of money that `name` won |
    | disqualified, amended, force_majeure, prizes, break_dropped, cancelled | `by` |
    | break | `by`, `amount`: minutes |
    | change | `by`, `changes` |
    | vote | `text`: opened, passed, failed, vetoed; `changes` |
    """

    kind: str
    seat: int | None = None
    name: str = ""
    amount: int = 0
    text: str = ""
    cards: list[str] | None = None
    all_in: bool = False
    pot: int = 0
    board: int = 0
    by: str = ""
    why: str = ""
    changes: Changes | None = None


# From the server.


class Message(Struct, omit_defaults=True, tag_field="type"):
    pass


class Update(Message, tag="update"):
    seq: int
    now: int
    table: TableView
    lines: list[Line]
    fresh: bool = False
    """The answer to `watch`: `lines` is the current hand so far, not news."""
    you: You | None = None


class Done(Message, tag="done"):
    """The command is committed."""

    id: str


class Refused(Message, tag="refused"):
    """Nothing changed. Codes: illegal, stale, repeated, forbidden, funds, malformed, too_large,
    too_fast, not_found, unavailable. "repeated" means that the first copy was done."""

    code: str
    reason: str
    id: str = ""
    table: str = ""
    """Set when a `watch` is refused."""


class Chances(Message, tag="chances"):
    """Each face-up hand's share of the pot, in percent by seat, for the board of `board_size`."""

    table: str
    hand: int
    board_size: int
    percent: dict[int, float]
    exact: bool


class Chat(Message, tag="chat"):
    table: str
    id: int
    person: Person
    text: str
    at: int


class Called(Message, tag="called"):
    """To a member on a waiting list, whatever they are watching."""

    table: str
    name: str
    until: int


class Moved(Message, tag="moved"):
    """The member's seat is now at `table`. `left` is a tournament's table 0 for a first seat."""

    table: str
    left: str


class Maintenance(Message, tag="maintenance"):
    """No hand starts between these times (FLT-11). Both are 0 if it has been called off."""

    starts_at: int
    ends_at: int


class Resync(Message, tag="resync"):
    """Updates were dropped: `watch` each table again."""


class Pong(Message, tag="pong"):
    now: int


# From the client.


class Request(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type"):
    pass


class Watch(Request, frozen=True, tag="watch"):
    """Answered by a fresh update, then the table's recent chat.

    Watching a tournament's table 0 is not answered: it tells the tournament that one is there.
    """

    table: TableId


class Unwatch(Request, frozen=True, tag="unwatch"):
    table: TableId


class Send(Request, frozen=True, tag="command"):
    """Answered by `done` or `refused`. The id is the client's own, and makes a retry safe."""

    id: CommandId
    table: TableId
    command: PlayerCommand


class Say(Request, frozen=True, tag="say"):
    id: CommandId
    table: TableId
    text: Annotated[str, Meta(min_length=1, max_length=MAX_CHAT_LENGTH)]


class Ping(Request, frozen=True, tag="ping"):
    pass


ClientMessage = Watch | Unwatch | Send | Say | Ping
