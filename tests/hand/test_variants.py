import pytest

from floorman.hand import betting, dealer
from floorman.hand.events import Awarded
from floorman.hand.setup import Post
from floorman.hand.sight import cards_seen
from floorman.refusal import Refusal
from tests.hand.dealing import check_down, deal, events, play, written
from tests.hand.invented_games import DRAW, SPLIT, STUD

ODD_CHIP = [Post(0, "dead", 1)]


def test_two_boards_each_award_half_with_the_odd_chip_on_the_first():
    hand = deal([1000] * 2, "AsAd KsKd  2c7d9h 2d7hKh  3s 3c  4c Jd", posts=ODD_CHIP, boards=2)
    check_down(hand)
    assert [written(board) for board in hand.boards] == ["2c7d9h3s4c", "2d7hKh3cJd"]
    assert hand.won == [101, 100]


def test_face_up_cards_are_public_and_a_folded_player_gets_no_more():
    hand = deal([1000] * 3, "AsAd2c KsKd3c QsQd4c  9h Kh  5d 7d", game=STUD)
    assert [written(cards_seen(hand, p, 0)) for p in range(3)] == ["AsAd2c", "????3c", "????4c"]
    check_down(play(hand, "fold"), until_street=2)
    assert [written(cards_seen(hand, p, None)) for p in (1, 2)] == ["????3cKh??", "????4c"]
    assert check_down(hand).won == [0, 200, 0]


def test_discards_are_replaced_in_turn_and_stay_hidden():
    hand = play(deal([1000] * 2, "KsKd2c3d7h AsAd4c8d9h  KhQc", game=DRAW), "call check")
    with pytest.raises(Refusal, match="nobody's turn to bet"):
        betting.check_or_call(hand)
    for places in [5], [2, 2], [-1]:
        with pytest.raises(Refusal, match="own cards"):
            dealer.discard(hand, places)
    dealer.discard(hand, [2, 3])
    dealer.discard(hand, [])
    assert written(hand.discards[0]) == "2c3d"
    assert check_down(hand).won == [200, 0]
    assert written(cards_seen(hand, 0, None)) == "KsKdKhQc7h"


def test_high_and_low_share_with_the_odd_chip_to_high():
    hand = check_down(deal([1000] * 2, "2s4d AsAd Kc9hJd7s7c", posts=ODD_CHIP, game=SPLIT))
    assert events(hand, Awarded) == [Awarded(1, 101, 0, 0, 0), Awarded(0, 100, 0, 0, 1)]


def test_high_scoops_when_no_low_qualifies():
    assert check_down(deal([1000] * 2, "2sQd AsAd Kc9hJd7s7c", game=SPLIT)).won == [0, 200]


def test_a_tied_low_is_quartered():
    hand = check_down(deal([1000] * 3, "2s4d AsAd 2h4c Kc9hJd7s7c", game=SPLIT))
    assert hand.won == [75, 150, 75]
