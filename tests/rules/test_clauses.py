import pytest
from msgspec import inspect

from floorman.rules.clauses import clauses
from floorman.rules.floor_wording import floor_clauses
from floorman.rules.loading import amended, preset
from floorman.rules.settings import TournamentRules


def texts(rules):
    return {clause.id: clause.text for clause in clauses(rules)}


def test_every_clause_is_published_once_and_in_order():
    assert [clause.id for clause in clauses(preset("standard"))] == [
        *(f"HND-{number}" for number in range(1, 23)),
        *(f"CSH-{number}" for number in range(1, 27)),
        *(f"TRN-{number}" for number in range(1, 31)),
        *(f"FLT-{number}" for number in range(1, 12)),
        *(f"MEM-{number}" for number in range(1, 13)),
        *(f"FPL-{number}" for number in range(1, 14)),
        *(f"FLR-{number}" for number in range(1, 21)),
        "TRN-31",
    ]


def test_each_kind_of_game_gets_only_its_own_clauses():
    cash, tournament = (
        {clause.id for clause in clauses(preset("standard"), kind)}
        for kind in ("cash", "tournament")
    )
    for_real_cards = floor_clauses(preset("standard")).keys() | {"CSH-25", "TRN-12", "TRN-26"}
    assert cash | tournament == texts(preset("standard")).keys() - for_real_cards
    assert {id for id in cash if id[:3] in ("TRN", "FLT")} == {
        "FLT-1",
        "FLT-8",
        "FLT-9",
        "FLT-10",
        "FLT-11",
        "TRN-31",
    }
    assert not any(id.startswith("CSH") for id in tournament)
    assert {"HND-13", "FLT-1", "FLT-11", "FPL-9", "FPL-12", "TRN-31"} <= cash & tournament


def test_every_tournament_setting_shows_in_the_wording():
    standard = preset("standard")
    for field in inspect.type_info(TournamentRules).fields:
        if isinstance(field.type, inspect.LiteralType):
            others = set(field.type.values) - {field.default}
        else:
            others = {not field.default if isinstance(field.default, bool) else field.default + 1}
        for other in others:
            changed = amended(standard, {f"tournament.{field.name}": other})
            assert texts(changed) != texts(standard), field.name


@pytest.mark.parametrize(
    ("changes", "clause", "words"),
    [
        ({"hand.limit_raises": 1}, "HND-16", "a bet and 1 raise."),
        ({"hand.stud_ante_percent": 25}, "HND-22", "ante is 25%"),
        ({"hand.stud_bring_in_percent": 40}, "HND-22", "bring-in is 40%"),
        ({"hand.mixed_big_bet_percent": 25}, "HND-22", "use 25%"),
        ({"hand.all_in_face_up": False}, "HND-10", "stay face down"),
        ({"hand.rabbit_hunting": True}, "HND-20", "is on"),
        ({"hand.server_fault": "void"}, "FLT-8", "void"),
        ({"chat.talk_about_hand": "in_hand"}, "FPL-9", "except from those in the hand"),
        ({"cash.max_buy_in_bb": 0}, "CSH-2", "40 big blinds or more"),
        ({"cash.straddle": True}, "CSH-7", "to four big blinds"),
        ({"cash.bomb_pot_every": 1}, "CSH-7", "Every hand there is a bomb pot"),
        ({"cash.run_twice": True}, "CSH-8", "dealt twice"),
        ({"cash.return_with_stack_minutes": 90}, "CSH-14", "90 minutes"),
        ({"rake.percent": 10, "rake.cap": 2.5}, "CSH-24", "10% of the pot, up to 2.5 a hand"),
        ({"clock.disconnect_seconds": 45}, "FLT-1", "45 seconds more"),
        ({"tournament.fees": False}, "TRN-2", "no fee"),
        ({"tournament.absent_at_start": "no_stack"}, "TRN-4", "no chips"),
        ({"tournament.absent_player": "folds"}, "TRN-9", "fold even without a raise"),
        ({"tournament.weigh_stacks_from_tables": 5}, "TRN-15", "last 5 tables"),
        ({"tournament.break_minutes": 0}, "TRN-17", "no regular breaks"),
        ({"tournament.ends_on_equal_prizes": False}, "TRN-21", "all the chips or the players"),
        ({"tournament.paid_percent": 15}, "TRN-22", "15% of entries"),
        ({"tournament.deal_needs_staff": True}, "TRN-24", "staff witnesses"),
        ({"tournament.outage_minutes": 1}, "FLT-2", "for 1 minute."),
        ({"tournament.refund_knocked_out": False}, "FLT-4", "only the players who are still in"),
    ],
)
def test_the_wording_follows_the_settings(changes, clause, words):
    assert words not in texts(preset("standard"))[clause]
    assert words in texts(amended(preset("standard"), changes))[clause]
