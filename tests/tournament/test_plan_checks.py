import pytest
from msgspec.structs import replace

from floorman.money.transfers import tab_of
from floorman.refusal import Refusal
from floorman.rules.loading import preset
from floorman.tournament.checks import check_plan
from floorman.tournament.plan import Extra, Flight, Level, Night, Plan

NOW = 1000
LEVELS = tuple(Level(50 * 2**step, 100 * 2**step, 0, 10) for step in range(8))
PLAN = Plan(name="Sunday", levels=LEVELS, starting_stack=8000, starts_at=2000, buy_in=1000)
REBUY = Extra(price=1000, chips=8000, last_level=3)


@pytest.mark.parametrize(
    "changes",
    [
        {"starts_at": None},
        {"late_levels": 5, "re_entries": 2, "rebuy": REBUY, "add_on": REBUY, "fee": 100},
        {"late_levels": 2, "nights": (Night(2, 3000), Night(4, 4000))},
        {"late_levels": 3, "flight": Flight(7, 3)},
        {"flights": 2, "first_level": 4},
        {"prize_shares": (5000, 2500, 2500), "max_players": 3},
        {"book": tab_of(1), "bounty": 500, "rules": preset("home")},
    ],
)
def test_trn_4_a_workable_plan_passes_until_its_name_is_taken_away(changes):
    plan = replace(PLAN, **changes)
    check_plan(plan, NOW)
    with pytest.raises(Refusal, match="needs a name"):
        check_plan(replace(plan, name=" "), NOW)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"levels": ()}, "at least one level"),
        ({"levels": LEVELS[:1] * 201}, "at most 200 levels"),
        ({"levels": LEVELS[1::-1]}, "Level 2: the big blind falls from 200 to 100"),
        ({"levels": (Level(2, 4, 0, 5), Level(1, 4, 0, 5))}, "small blind falls"),
        ({"levels": (Level(1, 2, 1, 5), Level(2, 4, 0, 5))}, "ante falls"),
        ({"levels": (Level(3, 2, 0, 5),)}, "above the big blind"),
        ({"levels": (Level(0, 0, 0, 5),)}, "1 or more"),
        ({"levels": (Level(1, 2, 0, 0),)}, "minutes, not 0"),
        ({"levels": (Level(1, 10**14, 0, 5),)}, "blind or ante is at most"),
        ({"starts_at": 999}, "in the past"),
        ({"prize_shares": (4000, 6000)}, "never rise"),
        ({"prize_shares": (7000, 4000)}, "110%, which is above the pool"),
        ({"prize_shares": (3333,) * 3}, "99.99%, which is below"),
        ({"prize_shares": (10_000, 0)}, "above 0%"),
        ({"prize_shares": (2500,) * 4, "max_players": 3}, "4 places are paid"),
        ({"prize_shares": (10_000,), "ticket": 5000}, "satellite"),
        ({"late_levels": 9}, "structure ends with level 8"),
        ({"late_levels": 6}, "under 5 big blinds"),
        ({"late_levels": 4, "flight": Flight(7, 3)}, "flight ends with level 3"),
        ({"late_levels": 3, "nights": (Night(2, 3000),)}, "first day ends with level 2"),
        ({"rebuy": replace(REBUY, last_level=6)}, "rebuy period runs to level 6"),
        ({"add_on": replace(REBUY, first_level=4)}, "add-on period cannot run"),
        ({"rebuy": replace(REBUY, chips=0)}, "chips for one rebuy"),
        ({"re_entries": 1}, "as long as late entry"),
        ({"seats": 10}, "from 2 to 9"),
        ({"min_players": 10, "max_players": 9}, "fewest players"),
        ({"max_players": 100_001}, "most players"),
        ({"buy_in": -1}, "buy-in cannot be negative"),
        ({"guarantee": 10**14}, "guarantee is at most"),
        ({"prize_unit": 0}, "prize unit"),
        ({"starting_stack": 10**8}, "chips in play"),
        ({"buy_in": 10**8}, "Lower the price"),
        ({"bounties": "mystery"}, "amount for the bounty"),
        ({"fee": 100, "rules": preset("home")}, "no fee"),
        ({"fee": 100, "book": tab_of(1)}, "take a fee"),
        ({"guarantee": 100, "book": tab_of(1)}, "pay a guarantee"),
        ({"ticket": 100, "book": tab_of(1)}, "honour a ticket"),
        ({"shootout": True, "late_levels": 1}, "shootout cannot have late entry"),
        ({"shootout": True, "rebuy": REBUY}, "shootout cannot have rebuys"),
        ({"shootout": True, "flights": 2}, "one day"),
        ({"nights": (Night(4, 3000), Night(2, 4000))}, "day 2 must end after level 5"),
        ({"nights": (Night(2, 4000), Night(4, 3000))}, "day 3 must start later"),
        ({"nights": (Night(9, 3000),)}, "stops at level 8"),
        ({"flights": 2, "flight": Flight(7, 3)}, "cannot itself be a flight"),
        ({"flights": 2, "late_levels": 1}, "final has no late entry"),
        ({"first_level": 9}, "first level"),
    ],
)
def test_trn_4_a_plan_that_cannot_work_is_refused_with_its_cause(changes, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        check_plan(replace(PLAN, **changes), NOW)
    assert refused.value.code == "malformed"
