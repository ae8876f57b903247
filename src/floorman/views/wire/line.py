"""The table's log."""

from floorman.games.commands import Changes
from floorman.views.wire.parts import Part


class Line(Part):
    """One thing that happened, for the log, the screen reader, sounds and animation.

    `name` and `seat` are whom it concerns, and `by` the member of the floor who did it.

    | kind | other fields |
    |---|---|
    | hand | `amount`: its number; `seat`: the button; `text`: the game, if not no-limit Hold'em |
    | post | `amount`; `text`: ante, big_blind_ante, small_blind, big_blind, straddle, post, dead |
    | post | or `text`: button_blind, bring_in |
    | deal | `text`: the street |
    | up | `cards` dealt face up to `name` |
    | draw | `amount`: how many cards; 0 stands pat |
    | | `cards`, in the player's own history only: those thrown, then those drawn |
    | reshuffle | |
    | picked | `text`: the game that `name` chose to come next |
    | fold, check, muck | |
    | call | `amount` added, `all_in` |
    | bet, raise, complete | `amount`: the whole bet, `all_in` |
    | returned | `amount` of an uncalled bet |
    | board | `cards`, `board`, `text`: the street |
    | show | `cards`, `text`: the hand's name |
    | win | `amount`, `pot`, `board`, `half`, `cards`: the five, `text`: the hand's name |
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
    half: str = ""
    commitment: str = ""
    """On the line that begins a hand: to its deck, in hex."""
