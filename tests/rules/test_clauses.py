import pytest

from floorman.rules.clauses import clauses
from floorman.rules.loading import amended, preset


def texts(rules):
    return {clause.id: clause.text for clause in clauses(rules)}


def test_every_clause_is_published_once_and_in_order():
    assert [clause.id for clause in clauses(preset("standard"))] == [
        *(f"HND-{number}" for number in range(1, 22) if number != 8),
        *(f"CSH-{number}" for number in range(1, 27) if number != 25),
        *("FLT-1", "FLT-8", "MEM-2", "MEM-3", "MEM-4", "FPL-9", "FPL-12", "TRN-31"),
    ]


@pytest.mark.parametrize(
    ("changes", "clause", "words"),
    [
        ({"hand.limit_raises": 1}, "HND-16", "a bet and 1 raise."),
        ({"hand.all_in_face_up": False}, "HND-10", "stay face down"),
        ({"hand.rabbit_hunting": True}, "HND-20", "is on"),
        ({"hand.server_fault": "void"}, "FLT-8", "void"),
        ({"cash.max_buy_in_bb": 0}, "CSH-2", "40 big blinds or more"),
        ({"cash.straddle": True}, "CSH-7", "to four big blinds"),
        ({"cash.bomb_pot_every": 1}, "CSH-7", "Every hand there is a bomb pot"),
        ({"cash.run_twice": True}, "CSH-8", "dealt twice"),
        ({"cash.return_with_stack_minutes": 90}, "CSH-14", "90 minutes"),
        ({"rake.percent": 10, "rake.cap": 2.5}, "CSH-24", "10% of the pot, up to 2.5 a hand"),
        ({"clock.disconnect_seconds": 45}, "FLT-1", "45 seconds more"),
    ],
)
def test_the_wording_follows_the_settings(changes, clause, words):
    assert words not in texts(preset("standard"))[clause]
    assert words in texts(amended(preset("standard"), changes))[clause]
