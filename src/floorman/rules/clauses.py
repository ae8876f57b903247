"""The published rules, worded from the settings in force so that they agree with play."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from floorman.rules.case_wording import REDRESS
from floorman.rules.cash_wording import CASHIER_CLAUSE, cash_clauses
from floorman.rules.fair_play_wording import LOOKED_FOR
from floorman.rules.floor_wording import floor_clauses, race_clause
from floorman.rules.member_wording import member_clauses
from floorman.rules.settings import HouseRules
from floorman.rules.tournament_wording import LIVE_CLAUSES, interruption_clauses, tournament_clauses
from floorman.rules.variant_wording import variant_clauses
from floorman.rules.wording import ENGLISH, Translator, either, marked

How = Literal["enforced", "recorded", "published"]
Kind = Literal["cash", "tournament"]

_TOPICS = {
    "HND": marked("The hand"),
    "CSH": marked("Cash games"),
    "TRN": marked("Tournaments"),
    "FLT": marked("Faults"),
    "MEM": marked("Members and money"),
    "FPL": marked("Fair play"),
    "FLR": marked("Floor rulings, for real cards"),
    "TRN-31": marked("Changing the rules"),
}
_DECIDED_BY_A_PERSON = {
    *LOOKED_FOR,
    *REDRESS,
    *("FLR-8", "FLR-13", "FPL-11", "TRN-12", "TRN-26"),
    *("MEM-6", "MEM-7", "MEM-9", "MEM-11", "FPL-5", "FPL-8"),
    *("CSH-18", "CSH-21", "CSH-25", "FLT-7", "FPL-12"),
    *("TRN-24", "TRN-25", "TRN-27", "TRN-28", "TRN-31"),
}
_ONLY_PUBLISHED = {"MEM-12", "FPL-13"}
_EVERYWHERE = {"FLT-11"}


class Clause(Struct, frozen=True):
    id: str
    how: How
    """Enforced by the software, decided by a person and recorded, or only published."""
    topic: str
    text: str


def clauses(rules: HouseRules, kind: Kind | None = None, _: Translator = ENGLISH) -> list[Clause]:
    """In reading order, with each topic's clauses together: all, or one online game's."""
    cash = cash_clauses(rules, _)
    tournament = tournament_clauses(rules.tournament, _) | interruption_clauses(rules.tournament, _)
    texts = _hand_clauses(rules, _) | cash | tournament | _room_clauses(rules, _)
    texts |= variant_clauses(rules.hand, _) | _each(LOOKED_FOR | REDRESS, _)
    texts |= member_clauses(rules.members, _)
    if kind is None:
        texts |= (
            floor_clauses(rules, _)
            | race_clause(rules, _)
            | _each(LIVE_CLAUSES | CASHIER_CLAUSE, _)
        )
    left_out = {
        None: set(),
        "cash": tournament.keys() - _EVERYWHERE,
        "tournament": set(cash),
    }[kind]
    found = [
        Clause(
            id,
            _how(id),
            _(_TOPICS.get(id, _TOPICS[id[:3]])),
            text,
        )
        for id, text in texts.items()
        if id not in left_out
    ]
    topics = list(map(_, _TOPICS.values()))
    return sorted(found, key=lambda clause: (topics.index(clause.topic), int(clause.id[4:])))


def _each(marked_texts: dict[str, str], _: Translator) -> dict[str, str]:
    return {id: _(text) for id, text in marked_texts.items()}


def _how(id: str) -> How:
    if id in _ONLY_PUBLISHED:
        return "published"
    return "recorded" if id in _DECIDED_BY_A_PERSON else "enforced"


def _hand_clauses(rules: HouseRules, _: Translator) -> dict[str, str]:
    hand = rules.hand
    return {
        "HND-1": _(
            "Each table has its own number of seats, between two and nine. Stud, draw and "
            "five-card Omaha deal to fewer; where a table is fuller, players take turns to miss a "
            "hand, and owe nothing for it."
        ),
        "HND-2": _(
            "In Hold'em you get two cards of your own and share five on the board. There is "
            "betting after the deal, the flop (three cards), the turn and the river (one each)."
        ),
        "HND-3": _(
            "The small blind sits to the left of the button and the big blind next. A blind is "
            "part of your bet, and you may still raise when the turn comes round. An ante is not "
            "part of your bet. If you cannot cover both the big blind and a big-blind ante, the "
            "blind is paid first. A big blind who is short does not lower the price for the table."
        ),
        "HND-4": _(
            "In a game with blinds, the first round of betting starts to the left of the big "
            "blind. Later rounds start with the first player left of the button who is still in."
        ),
        "HND-5": _(
            "With two players, the button posts the small blind, speaks first in the first round "
            "and last from then on. When a game shrinks to two, nobody posts the big blind in two "
            "hands in a row."
        ),
        "HND-6": _(
            "In Hold'em your hand is the best five of your own cards and the board, and may be the "
            "board alone. Side cards break ties; suits never do. In a high hand an ace can end a "
            "straight or start one (A-2-3-4-5), but cannot sit in the middle."
        ),
        "HND-7": _(
            "Tied hands split the pot. Chips that do not divide are handed out singly, clockwise "
            "from the button. Stud has its own rule (HND-8)."
        ),
        "HND-9": _(
            "At the showdown the last player to bet or raise in the final round turns up all their "
            "cards first. If nobody bet, whoever was first to speak in it does. You need not show "
            "a hand that is already beaten."
        ),
        "HND-10": either(
            hand.all_in_face_up,
            _(
                "When all-ins have ended the betting, all hands are turned up before the last "
                "cards are dealt. In a draw game they are turned up after the last draw."
            ),
            _("When all-ins have ended the betting, hands stay face down until the showdown."),
        ),
        "HND-11": _(
            "Once all-in you cannot be bet out of the hand, and you can win from each player only "
            "as much as you put in. Further bets form side pots, each with its own winner. Any "
            "part of a bet that nobody matched is returned."
        ),
        "HND-12": _(
            "You must raise by as much as the previous full bet or raise, unless you are all-in or "
            "are betting all that anyone can call. You may check and then raise."
        ),
        "HND-13": _(
            "If you have acted and an all-in then adds less than a full raise, you may only call "
            "or fold. You may raise again once such all-ins together reach a full raise."
        ),
        "HND-14": _(
            "In no limit the smallest bet is the big blind and the largest is your stack. There "
            "can be any number of raises."
        ),
        "HND-15": _(
            "In pot limit the smallest bet is the big blind. The most you can raise by is what the "
            "pot would hold after your call."
        ),
        "HND-16": _(
            "In fixed limit each bet and raise is one big blind in the first two rounds, and two "
            "in later rounds; in single draw, two after the draw. A round is capped at a bet and "
            "{raises}.",
            raises=_.plural("{n} raise", "{n} raises", hand.limit_raises),
        ),
        "HND-17": _("Every bet must be payable in the smallest chip used at the table."),
        "HND-18": _(
            "The cards decide, whatever anyone says they hold. A fold cannot be taken back, and a "
            "winning hand that is face up always wins."
        )
        + " "
        + either(
            hand.pot_final == "awarded",
            _("A pot can be disputed until it is awarded."),
            _("A pot can be disputed until the next hand begins."),
        ),
        "HND-19": either(
            hand.show_cards == "any_time",
            _(
                "You may show any of your cards while you are in the hand or after it, and the "
                "whole table sees them."
            ),
            _(
                "You may show any of your cards once the hand is over, and the whole table sees "
                "them."
            ),
        )
        + " "
        + _("Nobody else can have your mucked cards shown."),
        "HND-20": either(
            hand.rabbit_hunting,
            _(
                "Rabbit hunting is on: after a hand that ends early, a player may ask to see the "
                "rest of the board. It changes nothing."
            ),
            _("Rabbit hunting is off: cards that were not dealt are never revealed."),
        ),
        "HND-21": _(
            "The highest card wins a draw for a seat or the button. Between cards of one rank, "
            "spades beat hearts, hearts beat diamonds, and diamonds beat clubs."
        ),
    }


def _room_clauses(rules: HouseRules, _: Translator) -> dict[str, str]:
    return {
        "FLT-1": " ".join(_clock_sentences(rules, _)),
        "FLT-8": {
            "resume": _(
                "If the server fails during a hand, the hand continues from the same point, with "
                "the same cards and a fresh clock."
            ),
            "resume_or_refund": _(
                "If the server fails during a hand, the hand continues from the same point with "
                "the same cards. The operator may instead cancel a tournament and refund it."
            ),
            "void": _(
                "If the server fails during a hand, the hand is void and everyone gets back what "
                "they put in."
            ),
        }[rules.hand.server_fault],
        "MEM-2": _(
            "Buy-ins are taken from your account and cash-outs return to it, in the room's "
            "currency. No entry is ever erased: an error is corrected by a further entry."
        ),
        "MEM-3": _("Practice tables use play chips, which can never be exchanged for money."),
        "MEM-4": _("You can read a table's game, stakes and rules before you sit down."),
        "MEM-5": _(
            "The room publishes its rules in numbered versions, in each language that it supplies, "
            "and names one language as binding. A change is announced, and applies at cash tables "
            "from the next hand. A tournament keeps the rules that it opened under. By joining a "
            "game you accept the version that it is played under, and the room records that."
        ),
        "MEM-12": _(
            "The operator's own terms, where it has any, are published with these rules and are "
            "part of them."
        ),
        "FPL-9": either(
            rules.chat.talk_about_hand == "in_hand",
            _("Only those still in a hand may talk about it while it is being played.") + " ",
            _("Do not talk about a hand while it is being played.") + " ",
        )
        + either(
            rules.chat.during_all_in,
            _("Chat stays open during an all-in.") + " ",
            either(
                rules.chat.talk_about_hand == "in_hand",
                _("Chat is held back during an all-in, except from those in the hand.") + " ",
                _("Chat is held back during an all-in.") + " ",
            ),
        )
        + either(
            rules.chat.from_spectators,
            _("Spectators may chat at any time."),
            _("Spectators' chat is held back during a hand."),
        ),
        "FPL-10": _(
            "Every hand is stored, and that record decides any dispute. The replayer is drawn from "
            "it, but is not the record."
        ),
        "FPL-12": _(
            "In a home game the host can fine a player. Abuse costs a big blind to each of the "
            "others. Bad manners cost one big blind, added to the next pot, if the table agrees. A "
            "fine that you have not paid waits for you if you leave or have no chips."
        ),
        "TRN-31": _(
            "In a home game the players in a hand can change a rule for that hand, and the whole "
            "table can change one from the next hand. It takes everyone's vote, and the host can "
            "overrule it."
        ),
    }


def _clock_sentences(rules: HouseRules, _: Translator) -> Iterator[str]:
    clock = rules.clock
    turn = _.plural("{n} second", "{n} seconds", clock.turn_seconds)
    if clock.time_bank_seconds:
        bank = _.plural("{n} second", "{n} seconds", clock.time_bank_seconds)
        yield _(
            "You have {turn} to act, as timed by the server, and a time bank of {bank}.",
            turn=turn,
            bank=bank,
        )
    else:
        yield _("You have {turn} to act, as timed by the server, and no time bank.", turn=turn)
    extra = _.plural("{n} second", "{n} seconds", clock.disconnect_seconds)
    if not clock.disconnect_seconds:
        yield _("A lost connection earns no extra time.")
    elif clock.disconnect_time_for == "everyone":
        yield _("If your connection drops you get {extra} more.", extra=extra)
    else:
        yield _(
            "A lost connection earns {extra} more only if you have chips in a tournament pot.",
            extra=extra,
        )
    yield _("When time runs out you check if there is nothing to call, and fold if there is.")
    yield _("You are then sitting out, with no time bank or extra time until you are back.")
