"""A new version of the house rules, at a table that is playing."""

from itertools import pairwise

from floorman.games.machine import ROOM, Republish
from floorman.rules.editions import following
from floorman.rules.loading import amended, preset

STANDARD = preset("standard")


def republish(club, old, new):
    club.room.submit((club.game.id, 0), ROOM, Republish(old, new))
    club.commit()


def test_mem_5_a_hand_in_play_keeps_its_rules_and_the_next_has_the_new_ones(club):
    club.open()
    club.start(1, 2, 3)
    republish(club, STANDARD, amended(STANDARD, {"hand.rabbit_hunting": True}))
    club.act("fold", "fold")
    club.refused(1, "rabbit", hand=club.table.hands)
    club.deal()
    club.act("fold", "fold")
    club.do(1, "rabbit", hand=club.table.hands)


def test_mem_5_a_table_plays_on_through_every_preset_and_a_restart(club):
    club.open()
    club.start(1, 2, 3, 4)
    dead = amended(STANDARD, {"cash.button": "dead", "cash.bomb_pot_every": 2})
    versions = [STANDARD, dead, *map(preset, ("casino", "festival", "home", "online")), dead]
    for old, new in pairwise(versions):
        republish(club, old, new)
        club.check_down()
        club.deal()
        assert club.game.rules == new
    club.restart()
    assert club.game.rules == dead


def test_mem_5_a_stake_keeps_what_it_set_for_itself():
    own = amended(STANDARD, {"cash.max_buy_in_bb": 50, "rake.percent": 3})
    changes = {"cash.min_buy_in_bb": 60, "rake.percent": 5, "cash.chop": True}
    new = amended(STANDARD, changes)
    assert following(own, STANDARD, new) == amended(own, {"cash.chop": True})
    assert following(preset("online"), STANDARD, new) == preset("online")
