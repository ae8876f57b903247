"""What follows from publishing a version of the rules, without a server."""

import pytest

from floorman.office import publishing
from floorman.office.stakes import practice_terms
from floorman.refusal import Refusal
from floorman.rules.editions import Edition
from floorman.rules.loading import amended, preset
from tests.office.test_standing_orders import WEEKENDS, march, run_room

STANDARD = preset("standard")


def test_mem_5_a_start_finishes_a_publication_that_a_crash_cut_short(tmp_path):
    async def store_it_only(office, _):
        await office.write(publishing.start, None)
        await office.live.open_game(practice_terms("Practice", 5, 10, STANDARD, ""))
        await office.write(publishing.adopt, preset("festival"))

    async def start_again(office, _):
        (game,) = office.live.room.games.values()
        assert game.rules == STANDARD
        await publishing.apply_published(office)
        assert game.rules == preset("festival")

    run_room(tmp_path, store_it_only)
    run_room(tmp_path, start_again)


def test_mem_5_a_repeating_tournament_opens_under_the_new_rules(tmp_path):
    async def publish_then_open(office, orders):
        async def publish(changes):
            edition = Edition(amended(STANDARD, changes))
            await publishing.publish(office, edition, based_on=1, by=1, note="")

        await office.write(publishing.start, None)
        office.reload_settings()
        await orders.place(WEEKENDS)
        with pytest.raises(Refusal, match="has a fee"):
            await publish({"tournament.fees": False})
        await publish({"tournament.break_minutes": 9})
        await orders.open_due(march(23))
        opened = office.live.room.tournaments.values()
        assert {game.plan.rules.tournament.break_minutes for game in opened} == {9}

    run_room(tmp_path, publish_then_open)
