from contextlib import suppress
from random import Random

import pytest

from floorman.refusal import Refusal
from floorman.runtime import room
from fuzz.catalogue import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_reads_its_seeds_and_survives_changes_to_them(name):
    target, read = TARGETS[name], 0
    seeds = list(target.seeds())
    for number, seed in enumerate(seeds):
        assert len(seed) <= target.longest
        with suppress(Refusal):
            target.read(seed)
            read += 1
        if target.vary:
            with suppress(Refusal):
                target.read(target.vary(seed, Random(number)))
    assert read > len(seeds) / 2


def test_a_table_that_freezes_is_a_fault(monkeypatch):
    def decide(game, number, command, step, usual=room.decide):
        return 1 / 0 if type(command).__name__ == "Leave" else usual(game, number, command, step)

    monkeypatch.setattr(room, "decide", decide)
    leave = b'1{"type":"command","id":"a","table":"1-1","command":{"type":"leave"}}'
    with pytest.raises(ZeroDivisionError):
        TARGETS["cash_table"].read(leave)
