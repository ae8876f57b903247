"""What a table sees as a player comes and goes."""


def test_a_player_who_comes_back_under_a_new_name_is_seen_by_it(club):
    def seen_by(member):
        seat = club.screen(member).latest["table"]["seats"][club.table.seat_of(1)]
        return seat["person"]["name"], seat.get("disconnected", False)

    club.open()
    for member in 1, 2:
        club.sit(member)
        club.screen(member)
    club.hang_up(1)
    assert seen_by(2) == ("P1", True)
    club.names[1] = "Ann"
    assert seen_by(1) == seen_by(2) == ("Ann", False)
