import pytest

from floorman.cards.deck import DECK, UNKNOWN, card_text, parse_cards
from floorman.refusal import Refusal


def test_every_card_reads_back_from_its_text():
    cards = [*DECK, UNKNOWN]
    assert parse_cards("".join(map(card_text, cards))) == cards
    assert parse_cards(" as  KD\t??") == [51, 45, UNKNOWN]


def test_hnd_21_the_high_card_wins_a_draw_and_suits_break_ties():
    rising = parse_cards("2c 2s Ks Ac Ad Ah As")
    assert rising == sorted(rising)


@pytest.mark.parametrize(("text", "culprit"), [("AsK", "'K'"), ("1s", "'1s'"), ("AsAx", "'Ax'")])
def test_what_is_not_a_card_is_named(text, culprit):
    with pytest.raises(Refusal, match=culprit):
        parse_cards(text)
