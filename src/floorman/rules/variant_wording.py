"""The clauses for games other than Hold'em, worded from the settings."""

from floorman.rules.settings import HandRules
from floorman.rules.wording import ENGLISH, Translator, marked


def variant_clauses(hand: HandRules, _: Translator = ENGLISH) -> dict[str, str]:
    return {
        "HND-8": _(
            "In stud, a chip that does not divide goes to the tied hand with the highest card, by "
            "suit if need be. That holds for tied lows and in razz too. Between high and low it "
            "goes to high. Hands that tie both ways share as evenly as they can."
        ),
        "HND-22": " ".join((_(_OMAHA), _stud(hand, _), _(_SHORT_DECK), _(_DRAW), _mixes(hand, _))),
    }


_OMAHA = marked(
    "In Omaha your hand is exactly two of your cards and three from the board. In a high-low game "
    "a low is five different ranks from ace to eight; without one, high takes the pot."
)
_SHORT_DECK = marked(
    "Short deck has no cards below six: a flush beats a full house, and A-6-7-8-9 is a straight. "
    "Everyone antes, and the button alone posts a blind."
)
_DRAW = marked(
    "In deuce-to-seven the worst high hand wins, and aces are only high. In badugi the most cards "
    "of different ranks and suits win, and then the lowest. If the deck runs short in a draw, "
    "earlier discards are shuffled and dealt again, but never those that you have just thrown."
)


def _stud(hand: HandRules, _: Translator) -> str:
    return _(
        "Stud has no blinds, and its small bet is what the big blind would be. The bring-in is "
        "{stud_bring_in_percent}% of that and, unless one is set, the ante is "
        "{stud_ante_percent}%, each to the nearest chip. The lowest card showing (in razz, the "
        "highest) brings it in or completes the bet; after that the best hand showing speaks "
        "first. In high-only stud, a pair showing on fourth street allows the big bet. If the deck "
        "runs short, the last card is one that all share.",
        stud_bring_in_percent=hand.stud_bring_in_percent,
        stud_ante_percent=hand.stud_ante_percent,
    )


def _mixes(hand: HandRules, _: Translator) -> str:
    return _(
        "A mix changes game each orbit, or after a set number of hands. Where its blinds are set "
        "for fixed-limit games, no-limit and pot-limit games use {mixed_big_bet_percent}% of them, "
        "and only those games take a stated ante.",
        mixed_big_bet_percent=hand.mixed_big_bet_percent,
    )
