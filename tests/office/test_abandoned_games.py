from floorman.money.transfers import tab_of
from floorman.office.timekeeper import ABANDONED_MS, end_abandoned
from tests.games.tournament.directing import Tourney


def test_home_games_left_for_a_day_end_and_the_clubs_stay(club):
    home, public = club.open("home", host=1), club.open()
    club.sit(1)
    tourney = Tourney(club)
    waiting = tourney.open("home", host=1, starts_at=None)
    tourney.enter(1)

    def open_after(ms):
        club.wait(ms)
        end_abandoned(club.room, club.now)
        club.commit()
        return [*club.room.games, *club.room.tournaments]

    assert open_after(ABANDONED_MS - 1) == [home, public, waiting]
    assert open_after(1) == [public]
    assert club.balance(1, tab_of(1)) == 0
