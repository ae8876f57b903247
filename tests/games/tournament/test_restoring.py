"""Tournaments in a room that has been put back from a backup."""

from floorman.office import rollback
from floorman.office.settings import Restoration
from tests.cardroom import MINUTE


def restore(tourney):
    club = tourney.club
    changes = rollback.settle(club.folder.database, Restoration(0, club.now, with_key=True))
    tourney.restart()
    return changes


def test_trn_19_an_all_in_that_waited_for_another_table_is_void_too(club, tourney):
    tourney.start(6, seats=3, prize_shares=(2000,) * 5)
    club.act("call", "call", "check", *["check"] * 6, at=2)
    while member := club.to_act(2):
        club.act(club.you(member, 2)["options"].get("max_raise_to") or "call", at=2)
    assert club.game.tables[2].holds_all_in
    assert restore(tourney).hands_voided == 2
    club.wait(MINUTE)
    assert list(tourney.game.stacks().values()) == [1000] * 6
    assert not tourney.game.in_play
    tourney.floor("pause", paused=False)
    tourney.deal()
    assert tourney.game.in_play == {1, 2}


def test_one_whose_start_has_passed_starts_paused_and_a_later_one_as_planned(club, tourney):
    later = tourney.open(starts_at=club.now + 31 * MINUTE)
    tourney.enter(3, 4)
    tourney.open()
    tourney.enter(1, 2)
    club.now += 30 * MINUTE
    assert restore(tourney).tournaments_paused == 1
    club.wait(3 * MINUTE)
    assert club.room.tournaments[later].tables[1].hands
    assert (tourney.director.stage, club.table.hands) == ("running", 0)
    tourney.floor("pause", paused=False)
    tourney.deal()
    assert club.table.in_play
