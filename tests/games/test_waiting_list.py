from floorman.views import wire
from tests.cardroom import BANKROLL, MINUTE, STAFF


def calls_to(club, member):
    return [m.table for m in club.screen(member).messages if isinstance(m, wire.Called)]


def full_table(club, players=3):
    """Paused, so that time can pass with nobody running out of it."""
    club.open(seats=players)
    club.do(STAFF, "pause", paused=True)
    for member in range(1, players + 1):
        club.sit(member)


def join(club, *members):
    for member in members:
        club.fund(member)
        club.screen(member)
        club.do(member, "join_list", at=0)
    club.wait(0)


def test_a_table_opens_when_the_others_fill_and_closes_when_it_empties(club):
    club.open(seats=2, max_tables=2)
    club.do(STAFF, "pause", paused=True)
    club.sit(1)
    assert club.game.open_tables == {1}
    club.sit(2)
    club.wait(10 * MINUTE)
    assert club.game.open_tables == {1, 2}
    club.do(2, "leave")
    club.wait(MINUTE)
    assert club.game.open_tables == {1}
    club.sit(3, seat=None)
    assert club.game.open_tables == {1, 2}


def test_csh_15_a_call_lasts_five_minutes_and_then_goes_to_the_next(club):
    full_table(club)
    join(club, 7, 8)
    assert club.you(8)["list_place"] == 2
    club.do(1, "leave")
    assert (calls_to(club, 7), club.you(8)["list_place"]) == (["1-1"], 1)
    club.wait(5 * MINUTE - 1)
    assert "kept" in club.refused(8, "sit", amount=1000).reason
    club.wait(1)
    club.refused(7, "sit", amount=1000)
    club.sit(8, seat=0)


def test_csh_15_a_new_table_seats_the_list_first_in_seats_of_their_choice(club):
    full_table(club, 2)
    join(club, 7, 8, 9)
    club.do(STAFF, "change", changes={"max_tables": 2})
    assert [calls_to(club, member) for member in (7, 8, 9)] == [["1-2"], ["1-2"], []]
    club.refused(9, "sit", at=2, amount=1000)
    club.sit(8, seat=0, at=2)
    club.sit(7, seat=1, at=2)


def test_declining_a_call_passes_it_on(club):
    full_table(club)
    join(club, 7, 8)
    club.do(1, "leave")
    club.do(7, "leave_list")
    assert calls_to(club, 8) == ["1-1"]


def test_csh_19_an_hour_away_costs_the_seat_only_while_others_wait(club):
    full_table(club)
    club.do(1, "sit_out")
    club.wait(50 * MINUTE)
    club.do(2, "sit_out")
    club.wait(30 * MINUTE)
    assert club.members() == [1, 2, 3]
    join(club, 7, 8)
    assert (club.members(), club.balance(1)) == ([2, 3], BANKROLL)
    club.sit(7, seat=0)
    club.wait(30 * MINUTE - 1)
    assert 2 in club.members()
    club.wait(1)
    assert club.members() == [7, 3]


def test_csh_20_the_third_to_walk_away_has_one_orbit(club):
    club.open(seats=6)
    club.start(1, 2, 3, 4, 5, 6)
    join(club, 7)
    club.finish()
    for member in 6, 5, 4:
        club.do(member, "sit_out")
        club.wait(1)
    for _ in range(3):
        club.deal()
        assert 4 in club.members()
    club.finish()
    assert club.members() == [1, 2, 3, 5, 6]
