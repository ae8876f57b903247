from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from floorman.refusal import Refusal
from floorman.venue.chip_sets import CHIP_SETS
from floorman.venue.forecast import expected_end, shortfalls
from floorman.venue.planner import Wishes, propose
from floorman.venue.programme import Break, Chip, check_programme
from floorman.venue.schedule_text import parse_schedule, schedule_text

FIELDS = {
    "plain_300": 12,
    "plain_500": 20,
    "marked_300": 18,
    "marked_500": 27,
    "marked_1000": 60,
    "club": 250,
    "festival": 2000,
}
KITCHEN = Wishes(players=10, minutes=240, chips=CHIP_SETS["marked_500"].chips)


def check(wishes):
    programme = propose(wishes)
    check_programme(programme)
    plan, chips = programme.plan, programme.chips
    assert sum(chip.value * chip.in_stack for chip in chips) == plan.starting_stack
    assert all(chip.in_stack * wishes.entries <= chip.owned for chip in chips)
    assert plan.starting_stack >= 20 * plan.levels[0].big_blind
    assert all(a.big_blind <= b.big_blind for a, b in pairwise(plan.levels))

    left = {chip.value: chip.owned for chip in chips if chip.owned}
    for number, level in enumerate(plan.levels, 1):
        assert any(level.small_blind % value == 0 for value in left)
        assert level.big_blind % level.small_blind == level.ante % level.small_blind == 0
        if rest := programme.break_after(number):
            left = {value: count for value, count in left.items() if value not in rest.colour_up}
        in_play = wishes.entries * plan.starting_stack
        assert sum(value * count for value, count in left.items()) >= in_play

    assert expected_end(programme, wishes.entries).ends == pytest.approx(wishes.minutes, rel=0.15)
    assert shortfalls(programme, wishes.entries) == []
    assert parse_schedule(schedule_text(programme)) == (plan.levels, programme.breaks)
    return programme


@pytest.mark.parametrize("name", CHIP_SETS)
def test_each_set_serves_every_field_up_to_its_size(name):
    for players in 2, 3, FIELDS[name] // 2, FIELDS[name]:
        for hours in 2, 5, 12:
            check(Wishes(players=players, minutes=60 * hours, chips=CHIP_SETS[name].chips))


VALUES = st.sampled_from((1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 5000, 25_000, 7))


@settings(max_examples=100, deadline=None)
@given(
    players=st.integers(2, 2000),
    minutes=st.integers(30, 3600),
    each=st.dictionaries(VALUES, st.integers(0, 25), min_size=2, max_size=7),
    more=st.floats(0, 1.5),
    antes=st.booleans(),
    level_minutes=st.sampled_from((0, 0, 0, 7, 20, 60)),
    stack=st.sampled_from((0, 0, 0, 1500, 10_000)),
)
def test_any_chips_give_a_sound_plan_or_a_refusal(
    players, minutes, each, more, antes, level_minutes, stack
):
    wishes = Wishes(
        players=players,
        minutes=minutes,
        chips=tuple(Chip(value, "#112233", each[value] * players) for value in sorted(each)),
        more_stacks=int(more * players),
        antes=antes,
        level_minutes=level_minutes,
        starting_stack=stack,
    )
    try:
        propose(wishes)
    except Refusal:
        return
    plan = check(wishes).plan
    assert stack in (0, plan.starting_stack)
    assert level_minutes in (0, plan.levels[0].minutes)


def test_small_chips_leave_once_the_blinds_outgrow_them():
    breaks = check(replace(KITCHEN, more_stacks=4)).breaks
    assert [rest.colour_up for rest in breaks][:2] == [(25,), (100,)]


def test_a_colour_up_does_not_force_an_early_end():
    chips = tuple(Chip(value, "#112233", owned) for value, owned in ((2, 10), (5, 6), (25, 16)))
    check(Wishes(players=2, minutes=130, chips=chips))


def test_no_colour_up_is_planned_without_the_chips_for_it():
    chips = (Chip(25, "#00aa00", 80), Chip(100, "#000000", 230))
    assert not any(rest.colour_up for rest in check(replace(KITCHEN, chips=chips)).breaks)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"players": 90}, "These 500 chips cannot make 90 stacks"),
        ({"more_stacks": 80}, "cannot make 90 stacks"),
        ({"chips": ()}, "These 0 chips"),
        ({"starting_stack": 1_000_000}, "10 stacks of 1,000,000"),
        ({"level_minutes": 90}, "With 90-minute levels, this field needs"),
        ({"level_minutes": 1, "minutes": 900}, "do not fit"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_cause(changes, reason):
    with pytest.raises(Refusal, match=reason):
        propose(replace(KITCHEN, **changes))


def test_an_edited_plan_is_warned_about():
    programme = propose(KITCHEN)
    assert "of the 25 chip, and you have 150" in shortfalls(programme, 40)[0]
    early = replace(programme, breaks=(Break(1, 10, (25,)),))
    assert shortfalls(early, 10) == ["Level 2 cannot be paid with the chips that are then in play."]
    too_many = replace(programme, chips=programme.chips[:-1], breaks=(Break(1, 10, (1000,)),))
    assert "to colour up the 1,000 chip" in shortfalls(too_many, 10)[0]


@pytest.mark.parametrize(
    ("typed", "rest"),
    [
        ("Break 10 min, colour up 25 and 1,000", Break(1, 10, (25, 1000))),
        ("15-minute break (color up 25, 100)", Break(1, 15, (25, 100))),
        ("DINNER\t\t60", Break(1, 60)),
        ("Break 10\nChip up 5k", Break(1, 10, (5000,))),
        ("Race off 25 - 20 minutes", Break(1, 20, (25,))),
    ],
)
def test_breaks_as_people_write_them(typed, rest):
    levels, breaks = parse_schedule(f"Spring Break Open\n25/50 0 20\n{typed}\n50/100")
    assert (len(levels), breaks) == (2, (rest,))


def test_a_break_without_a_length_is_named_by_its_line():
    with pytest.raises(Refusal, match="Line 2: a break lasts"):
        parse_schedule("25/50\nBreak\n50/100")
