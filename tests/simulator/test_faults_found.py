"""Faults that the simulator found, each cut down to a few hands."""

from tests.cardroom import STAFF


def test_hnd_3_with_no_small_blind_the_button_is_next_to_the_big_blind(club):
    club.open()
    club.start(1, 2, 3, 4, 5)
    club.do(2, "sit_out")
    club.do(3, "leave")
    assert club.deal() == "button 1, big_blind 4"
    assert club.deal() == "button 4, small_blind 4, big_blind 5, big_blind 1"


def test_hnd_3_nobody_comes_back_between_a_dead_button_and_the_small_blind(club):
    club.open(settings={"cash.button": "dead"})
    club.start(1, 2, 3, 4, 5)
    club.sit(6)
    for member in 1, 2, 3, 4:
        club.do(member, "sit_out")
    assert club.deal() == "button 6, small_blind 6, big_blind 5"
    club.do(4, "sit_in")
    club.do(1, "sit_in")
    for _ in range(4):
        club.deal()
        posts = {post.player for post in club.hand.setup.posts}
        assert 0 in posts


def two_tables(club):
    club.open(settings={"cash.floor_approves_moves": False}, seats=4, max_tables=2)
    club.start(1, 2, 3, 4)
    for member in 5, 6:
        club.sit(member, seat=None, at=2)
    club.run_clock(2)


def test_csh_4_owing_a_small_blind_does_not_make_another_table_cheaper(club):
    two_tables(club)
    club.do(3, "sit_out")
    club.deal()
    assert club.you(3)["owes"] == "small"
    club.do(3, "ask_table", table=2)
    assert club.you(3, 2)["owes"] == "both"


def test_csh_13_one_who_had_asked_to_move_need_not_post_when_the_table_breaks(club):
    two_tables(club)
    club.do(4, "ask_table", table=2)
    club.do(STAFF, "break_table")
    club.finish()
    assert "owes" not in club.you(4, 2)
