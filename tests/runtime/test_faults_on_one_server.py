"""A slice of `python -m bench.faults`, and proof that each of its checks can fail."""

import sys
from copy import copy
from pathlib import Path

from msgspec.structs import replace

from bench.faults.checks import faults_of_orders, faults_of_sightings
from bench.faults.trial import Trial

HASTY = Path(__file__).parent.with_name("hasty_floorman.py")


def test_nothing_is_lost_to_sigkill_and_the_checks_would_have_said_so(tmp_path):
    trial = Trial({"kill": 2}, seed=2)
    trial.run(tmp_path)
    assert trial.faults == []
    assert sum(each.blows for each in trial.rounds) == 2
    assert trial.totals()["clocks reset"], "as a restart should, and a drain may not"

    log, orders, sightings = trial.log, trial.memory.orders, trial.memory.sightings

    def found_in_orders(changed, log=log):
        return " ".join(faults_of_orders(changed, log))

    act = next(each for each in orders if each.deed[1] == "act" and each.outcome == "done")
    others = [each for each in orders if each is not act]
    assert "Refused, but applied" in found_in_orders([*others, replace(act, outcome="refused")])
    assert "Stored 0 times" in found_in_orders([*others, replace(act, id="another")])
    twice = copy(log)
    twice.deeds = log.deeds.copy()
    twice.deeds[act.deed] += 1
    assert "Applied more often" in found_in_orders(orders, twice)

    seen = next(each for each in sightings if each.own_cards)
    moment = log.moments[seen.table][seen.seq - 1]
    others = [cards for member, cards in moment.holes.items() if member != seen.member]
    # A card that was drawn for the button may have been dealt again.
    hidden = {card for cards in others for card in cards} - moment.face_up
    for change, fault in (
        ({"cards": seen.cards | hidden}, "A hidden card was sent"),
        ({"own_cards": others[0]}, "Shown, but not stored"),
        ({"picture": seen.picture._replace(hand=None)}, "Shown, but not stored"),
        ({"seq": 10**6}, "Shown, but not stored"),
    ):
        [found] = faults_of_sightings([replace(seen, **change)], log)
        assert found.startswith(fault)


def test_a_server_that_answers_before_it_commits_is_caught(tmp_path):
    trial = Trial({"kill": 2}, seed=1, floorman=[sys.executable, "-P", str(HASTY)])
    trial.run(tmp_path)
    kinds = {fault.partition(":")[0] for fault in trial.faults}
    assert kinds >= {"Acknowledged, but missing", "Shown, but not stored"}
