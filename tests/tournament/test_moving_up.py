from floorman.tournament.moving_up import prizes_without
from floorman.tournament.state import Director, Player


def finished(*results):
    """Each a place and what it was paid, for members from 1, under prizes of 50, 30 and 20."""
    players = {m: Player(m, place=place, prize=won) for m, (place, won) in enumerate(results, 1)}
    return Director(number=0, players=players, prizes=[50, 30, 20])


def test_fpl_5_those_who_tied_move_up_together():
    director = finished((1, 50), (2, 30), (3, 10), (3, 10), (5, 0))
    assert prizes_without(director, []) == {1: 50, 2: 30, 3: 10, 4: 10, 5: 0}
    assert prizes_without(director, [1]) == {2: 50, 3: 25, 4: 25, 5: 0}
    assert prizes_without(director, [3]) == {1: 50, 2: 30, 4: 20, 5: 0}


def test_fpl_5_after_a_deal_each_moves_up_to_what_was_really_paid():
    director = finished((1, 41), (2, 39), (3, 20), (4, 0))
    assert prizes_without(director, [1]) == {2: 41, 3: 39, 4: 20}
