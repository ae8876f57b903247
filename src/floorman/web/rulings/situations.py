"""Every situation that the floor can pick, by its address, under the heading it is listed in."""

from typing import Any

from floorman.rules.settings import HouseRules
from floorman.rulings import dealing, hands, home, turns
from floorman.rulings.chip_race import found_later
from floorman.rulings.ruling import FLOORS_CALL, Ruling, ruled
from floorman.rulings.wager import Spot, rule_wager
from floorman.web.forms import Form
from floorman.web.rulings.calculators import race_answer, showdown_answer
from floorman.web.rulings.questions import Answer, Question, Situation, asking, facts_told

Chips = tuple[int, ...]


def _wager(
    rules: HouseRules, blinds: int, said: str, chips: Chips, then: Chips, **spot: Any
) -> Ruling:
    return rule_wager(rules.floor, Spot(big_blind=blinds, **spot), said, chips, then).ruling


def _found_chips(_rules: HouseRules, old: int, new: int, count: int) -> Ruling:
    worth = found_later(old, new, count)
    why = f"Only whole chips in play count. The other {count * old - worth:,} is lost."
    return ruled(f"They are worth {worth:,}" if worth else "They are worth nothing", why, "TRN-26")


def _own_decision(_rules: HouseRules) -> Ruling:
    why = "The floor may warn, sit a player out, exclude them, or set a rule aside for fairness."
    return ruled(FLOORS_CALL, why, "FPL-11", "FPL-13")


def _choice(name: str, label: str, **options: str) -> Question:
    return Question(name, label, "choice", options)


_SIGNIFICANT = Question("significant", "There has been significant action", "flag")
_CLOCK = (
    Question("level_minutes", "Minutes in a level", "whole", hint="Empty in a cash game."),
    Question("shortened_to", "Shortened to, in seconds", "whole", rare=True),
    _choice(
        "acted",
        "The player",
        waiting="Is thinking",
        in_time="Acted in time",
        tie="Acted on zero",
        late="Did not act",
    ),
)
_clock_ruling = asking("", "", turns.called_clock, *_CLOCK).answer


def _clock(form: Form, rules: HouseRules) -> Answer:
    form["acted"] = form["acted"] or "waiting"
    ruling = _clock_ruling(form, rules).ruling
    level_minutes, shortened_to = (int(form[each.name].strip() or 0) for each in _CLOCK[:2])
    times = turns.clock_times(rules, level_minutes, shortened_to)
    return Answer(ruling, facts_told(form, _CLOCK), times)


_BETTING = {
    "bet": asking(
        "Call or raise?",
        "Words, chips, string bets and short calls",
        _wager,
        Question("blinds", "Blinds", "blinds"),
        Question("preflop", "Before the flop", "flag"),
        Question("bet", "Bet faced", "amount", hint="None"),
        Question("chips", "Chips put in", "chips"),
        Question("said", "Said first", "words"),
        Question("last_raise", "The last raise added", "amount", hint="If there was one"),
        Question("already_in", "The player had in", "amount", hint="A blind or a bet"),
        Question("heads_up", "Only two are in the hand", "flag", rare=True),
        Question("then", "Chips of a second motion", "chips", rare=True),
        Question("stack", "The player's stack", "amount", rare=True),
        Question("pot", "The pot", "amount", hint="Settles “bet five”", rare=True),
    ),
    "clock": Situation("Clock called", "The timer and its count", _clock, _CLOCK, "clock"),
    "out-of-turn": asking(
        "Out of turn",
        "Does it bind?",
        turns.out_of_turn,
        Question(
            "did",
            "Out of turn, the player",
            "choice",
            {"check": "Checked", "call": "Called", "raise": "Bet or raised", "fold": "Folded"},
        ),
        Question("changed", "A skipped player then bet or raised", "flag"),
    ),
    "unclear": asking(
        "Unclear action",
        "An “if”, a tap or a wave",
        turns.unclear_action,
        _choice("what", "It was", condition="A conditional statement", gesture="A gesture"),
    ),
    "wrong-count": asking(
        "Wrong count",
        "What the caller owes",
        hands.wrong_count,
        Question("told", "The caller was told", "amount"),
        Question("true", "The true bet", "amount"),
        Question("stack", "The caller's stack", "amount", rare=True),
    ),
    "count": asking(
        "Count asked for",
        "Is one owed?",
        hands.asked_count,
        _choice("of", "A count of", bet="A bet", all_in="An all-in", stack="Chips behind"),
        Question("given", "Counts already given", "count"),
    ),
    "hidden-chips": asking(
        "Hidden chips",
        "Found after an all-in",
        hands.hidden_chips,
        Question("count", "The all-in, as counted", "amount"),
        Question("hidden", "Found hidden", "amount"),
        Question("caller", "The caller's stack", "amount"),
        Question("won", "The all-in player won", "flag"),
    ),
}

_DEAL = {
    "misdeal": asking(
        "Misdeal?",
        "Wrong seat, wrong button, a player missed",
        dealing.wrong_deal,
        _choice(
            "slip",
            "What went wrong",
            wrong_seat="First card to the wrong seat",
            seat_out="Hand to a seat that is out",
            left_out="A player left out",
            button="Button in the wrong place",
            two_to_button="Two cards running to the button",
        ),
        _SIGNIFICANT,
    ),
    "exposed": asking(
        "Exposed card",
        "A hole card turned by the dealer",
        dealing.exposed_hole_cards,
        _choice(
            "which",
            "The card was",
            first_two="One of the first two",
            first_round="Later in the first round",
            second_round="In the second round",
        ),
        Question("several", "Another was exposed too", "flag"),
        _SIGNIFICANT,
    ),
    "board": asking(
        "Board or burn",
        "Four cards, too early, or flashed",
        dealing.wrong_board,
        _choice(
            "slip",
            "What went wrong",
            four_card_flop="A four-card flop",
            early="A board card came early",
            shown="A burn or mucked card was seen",
        ),
    ),
    "significant": asking(
        "Significant action",
        "Is it too late to go back?",
        turns.significant_action,
        Question("with_chips", "Calls, bets and raises in turn", "count"),
        Question("without_chips", "Checks and folds in turn", "count"),
    ),
    "redeal": asking("Redeal", "Button, level and penalties", dealing.redeal),
}

_HAND = {
    "showdown": Situation(
        "Showdown",
        "Side pots, winners and odd chips",
        showdown_answer,
        template="showdown",
    ),
    "dead-hand": asking(
        "Dead hand?",
        "Away, pushed forward or mucked",
        hands.dead_hand,
        _choice(
            "what",
            "What happened",
            away="Away at the last card",
            pushed_facing_bet="Pushed forward, facing a bet",
            pushed="Pushed forward, with no bet",
            mucked="It reached the muck",
        ),
        Question("identifiable", "The cards can be clearly identified", "flag"),
    ),
    "killed": asking(
        "Killed hand",
        "Unprotected, and taken by the dealer",
        hands.killed_hand,
        Question("bet", "The player's bet this round", "amount"),
        Question("called", "The most that another put in", "amount"),
    ),
    "dispute": asking(
        "Late dispute",
        "Can it still be heard?",
        turns.dispute,
        _choice(
            "when",
            "It was raised",
            before_award="Before the pot was awarded",
            awarded="After that, before the shuffle",
            shuffling="Once the shuffle had started",
        ),
    ),
}

_TABLE = {
    "chip-race": Situation("Chip race", "Race off the odd chips", race_answer, template="race"),
    "found-chips": asking(
        "Old chips found",
        "After they left play",
        _found_chips,
        Question("old", "Each is worth", "amount"),
        Question("new", "The smallest chip in play", "amount"),
        Question("count", "How many", "whole"),
    ),
    "fine": asking(
        "Fine",
        "In a home game, for abuse or bad manners",
        home.fine,
        Question("blinds", "Blinds", "blinds"),
        _choice("offence", "It was", abuse="Abuse", manners="Bad manners"),
        Question("others", "Other players at the table", "whole"),
        Question("agreed", "They all agree", "flag"),
    ),
    "change": asking(
        "Change a rule",
        "In a home game, by a vote",
        home.change,
        Question("change", "The change", "text"),
        _choice("scope", "It is for", hand="This hand", game="The rest of the game"),
        Question("agreed", "All who play in it agree", "flag"),
        Question("vetoed", "The host vetoes it", "flag"),
    ),
    "decision": asking("Something else", "Conduct, penalties and fairness", _own_decision),
}

HEADINGS = {"Betting": _BETTING, "The deal": _DEAL, "The hand": _HAND, "The table": _TABLE}
SITUATIONS = _BETTING | _DEAL | _HAND | _TABLE
