"""A home tournament's votes and fines."""

from tests.cardroom import MINUTE

HOST = 1


def agree(tourney, *members):
    for member in members:
        at = tourney.at(member)
        vote = tourney.club.screen(member, at).latest["table"]["vote"]["id"]
        tourney.club.do(member, "vote", at=at, vote=vote, agree=True)


def others(tourney, *besides):
    return [member for member in tourney.director.players if member not in besides]


def test_trn_31_a_change_needs_every_table_and_holds_from_the_next_hand(club, tourney):
    tourney.start(6, "home", host=HOST, seats=3)
    ask = {"at": tourney.at(2), "scope": "game"}
    club.refused(2, "propose", changes={"big_blind": 500}, **ask)
    club.refused(2, "propose", changes={"turn_seconds": 1}, **ask)
    club.do(2, "propose", changes={"turn_seconds": 99}, **ask)
    *most, last = others(tourney, 2)
    agree(tourney, *most)
    assert tourney.game.rules.clock.turn_seconds == 30
    agree(tourney, last)
    tables = tourney.game.tables.values()
    assert [table.deal.customs.turn_ms for table in tables] == [30_000, 30_000]
    tourney.restart()
    for member in others(tourney):
        club.screen(member, tourney.at(member))
    tourney.next_hands()
    tables = tourney.game.tables.values()
    assert [(table.poll, table.deal.customs.turn_ms) for table in tables] == [(None, 99_000)] * 2


def test_trn_31_a_host_at_another_table_has_a_say_in_a_chop(club, tourney):
    tourney.start(6, "home", host=HOST, seats=3)
    at = 3 - tourney.at(HOST)
    club.act("fold", at=at)
    small, big, _ = tourney.game.tables[at].deal.members
    club.do(small, "propose", at=at, scope="hand", changes={"chop": True})
    agree(tourney, big)
    assert at in tourney.game.in_play
    agree(tourney, HOST)
    assert at not in tourney.game.in_play
    assert set(tourney.game.stacks().values()) == {1000}


def test_trn_31_one_hand_is_run_twice_by_a_vote(club, tourney):
    tourney.start(2, "home", host=HOST)
    club.do(2, "propose", scope="hand", changes={"run_twice": True})
    agree(tourney, HOST)
    club.act(1000, "call")
    for member in 1, 2:
        club.do(member, "run_twice", hand=1, agree=True)
    club.play_out()
    assert len(club.hand.boards) == 2


def test_trn_31_a_veto_or_silence_ends_a_vote(club, tourney):
    tourney.start(3, "home", host=HOST)
    club.do(2, "propose", scope="game", changes={"rabbit_hunting": True})
    club.refused(3, "veto", vote=1)
    club.do(HOST, "veto", vote=1)
    club.do(2, "propose", scope="game", changes={"rabbit_hunting": True})
    club.wait(MINUTE)
    votes = [line["text"] for line in club.screen(2).lines if line["kind"] == "vote"]
    assert votes == ["opened", "vetoed", "opened", "failed"]
    assert not tourney.game.rules.hand.rabbit_hunting


def test_trn_31_fpl_12_the_rooms_own_tournaments_have_no_votes_or_fines(club, tourney):
    tourney.start(3)
    club.refused(2, "propose", scope="game", changes={"rabbit_hunting": True})
    club.refused(2, "fine", member=3, offence="abuse")


def test_fpl_12_abuse_costs_a_big_blind_to_each_after_the_hand(club, tourney):
    tourney.start(3, "home", host=HOST)
    small, big, button = club.table.deal.members
    club.do(HOST, "fine", member=button, offence="abuse")
    assert set(tourney.game.stacks().values()) == {1000}
    club.finish()
    assert tourney.game.stacks() == {small: 1005, big: 1015, button: 980}


def test_fpl_12_a_fine_knocks_nobody_out(club, tourney):
    tourney.start(3, "home", host=HOST, starting_stack=20)
    button = club.to_act()
    club.do(HOST, "fine", member=button, offence="abuse")
    club.finish()
    stacks = tourney.game.stacks()
    assert (stacks[button], sum(stacks.values())) == (1, 60)


def test_fpl_12_manners_cost_a_big_blind_into_the_next_pot(club, tourney):
    tourney.start(3, "home", host=HOST)
    club.do(HOST, "fine", member=2, offence="manners")
    agree(tourney, 3)
    assert "dead 2" in club.deal()
    assert club.hand.pot == 25
    assert "dead" not in club.deal()
