import pytest
from msgspec.structs import asdict

from floorman.tournament.plan import Flight, Night
from floorman.venue import proposals
from tests.venue.running import Event


def started(club, players, **fields):
    event = Event(club, players, **fields)
    event.do("start")
    return event


def test_of_two_staff_knocking_out_one_player_the_second_is_told(club):
    event = started(club, 5, late_levels=2, re_entries=1)
    tap = {"losers": [{"member": 1, "entries": 1}]}
    event.do("knock_out", **tap)
    assert "out already" in event.refused("knock_out", **tap)
    event.enter(1)
    assert "has re-entered" in event.refused("knock_out", **tap)


@pytest.mark.parametrize(("stacks", "places"), [((300, 500), {1: 5, 2: 4}), ((7, 7), {1: 4, 2: 4})])
def test_trn_20_those_out_in_one_hand_are_placed_by_stack_and_then_share(club, stacks, places):
    event = started(club, 5)
    assert "TRN-20" in event.refused("knock_out", losers=[{"member": 1}, {"member": 2}])
    event.do("knock_out", losers=[{"member": m, "stack": s} for m, s in enumerate(stacks, 1)])
    assert event.places == places


@pytest.mark.parametrize("better", [1, 2])
def test_trn_20_under_online_rules_level_stacks_go_by_the_hand_that_the_floor_saw(club, better):
    event = started(club, 5, rules="online")
    losers = [{"member": member, "stack": 7} for member in (better, 3 - better)]
    assert "better hand" in event.refused("knock_out", losers=losers)
    event.do("knock_out", losers=[loser | {"order": n} for n, loser in enumerate(losers, 1)])
    assert event.places == {better: 4, 3 - better: 5}


def test_trn_18_trn_20_in_hand_for_hand_two_tables_share_the_bubble(club):
    event = started(
        club, 8, seats=4, tables_at_start=2, prize_shares=(2500, 2000, 1500, *[1000] * 4)
    )
    assert proposals.is_hand_for_hand_due(event.standing)
    event.do("hand_for_hand", on=True)
    first, second = (event.hall.members_at(table)[0] for table in (1, 2))
    event.out(first)
    event.out(second)
    event.do("finish_hand", round=1, table=1)
    assert event.places == {}
    event.do("next_hand", round=1)
    assert (event.places, event.owed) == ({first: 7, second: 7}, {first: 40, second: 40})
    assert "is over" in event.refused("next_hand", round=1)
    assert not event.standing.director.hand_for_hand


def test_trn_14_trn_16_balancing_breaking_in_the_directors_order_and_the_final_redraw(club):
    event = started(club, 15, seats=5, tables_at_start=3, rules="festival")
    for member in event.hall.members_at(1)[:3]:
        event.out(member)
    assert proposals.stopped_tables(event.standing) == [1]
    assert [(p.kind, p.target) for p in event.game.proposals()] == [("balance", 1)] * 2
    event.accept()
    event.accept()
    assert (event.sizes(), event.game.proposals()) == ([4, 4, 4], [])
    event.do("set_break_order", tables=[2])
    for table in 1, 2:
        event.out(event.hall.members_at(table)[0])
    event.accept()
    assert (sorted(event.hall.tables), event.sizes()) == ([1, 3], [5, 5])
    for member in list(event.hall.places)[:5]:
        event.out(member)
    assert event.game.proposals()[0].kind == "redraw"
    event.accept()
    assert (event.sizes(), len(event.standing.buttons)) == ([5], 1)


def test_trn_14_the_worst_seat_is_never_between_the_blinds(club):
    event = Event(club, seats=6)
    for member, seat in enumerate([0, 2, 3, 5], 1):
        event.enter(member, place=(1, seat))
    assert proposals.worst_seat(event.standing, 1, big_blind=0) == (1, 1)
    assert proposals.worst_seat(event.standing, 1, big_blind=2) == (1, 4)
    assert proposals.worst_seat(event.standing, 1, big_blind=5) == (1, 1)


def test_trn_15_the_floor_may_move_anyone_and_of_two_filling_one_seat_one_is_told(club):
    event = started(club, 8, tables_at_start=2)
    to = 2, event.hall.free_seats(2)[0]
    first, second = (
        {"moves": [{"member": m, "origin": event.hall.places[m], "to": to}]}
        for m in event.hall.members_at(1)[:2]
    )
    event.do("move", **first)
    assert "has been taken" in event.refused("move", **second)
    assert "just been moved" in event.refused("move", **first)


@pytest.mark.parametrize(("rules", "tables"), [("festival", 4), ("standard", 4), ("online", 0)])
def test_trn_6_the_first_button(club, rules, tables):
    buttons = started(club, 36, tables_at_start=4, rules=rules).standing.buttons
    assert len(buttons) == tables
    assert (len({seat for _, seat in buttons}) == 1) == (rules == "festival")


def test_fpl_11_an_orbit_is_a_hand_for_each_player_at_the_table(club):
    event = started(club, 6)
    event.do("penalise", member=1, kind="orbits", count=2)
    event.do("miss_hands", member=1, hands=1, left=12)
    assert "just been counted" in event.refused("miss_hands", member=1, hands=1, left=12)
    event.do("miss_hands", member=1, hands=11, left=11)
    assert event.standing.penalties == {}


def test_trn_27_the_disqualified_lose_their_prize_and_their_chips_leave_play(club):
    event = started(club, 3, prize_shares=(7000, 3000))
    event.out(3)
    event.do("disqualify", member=2, stack=4000)
    assert (event.owed, event.standing.director.chips) == ({1: 300}, 26_000)


def test_trn_26_a_race_changes_the_chips_in_play(club):
    event = started(club, 3)
    event.do("change_chips", cause="race", chips=75, table=1)
    assert event.standing.director.chips == 30_075


def bag(event, stacks, **fields):
    event.do("last_hands")
    event.do("count", stacks=stacks)
    event.do("end_day", **fields)


def test_trn_25_a_day_ends_with_every_stack_counted_and_restarts_from_them(club):
    event = started(club, 3, nights=(Night(4, club.now + 10**8),))
    event.wait(70)
    event.do("last_hands")
    event.do("count", stacks={1: 20_000, 2: 6000})
    assert "1 to go" in event.refused("end_day")
    event.do("count", stacks={3: 3900})
    assert "100 fewer" in event.refused("end_day")
    event.do("end_day", difference=-100)
    assert "seats first" in event.refused("clock", action="resume")
    event.accept()
    event.do("identify", member=1)
    event.do("clock", action="resume")
    standing = event.standing
    assert (standing.day, event.clock.level, standing.unidentified) == (2, 5, {2, 3})
    assert (standing.stacks[1], standing.director.chips) == (20_000, 29_900)


def test_trn_25_flights_merge_with_each_players_best_stack_and_all_the_money(club):
    final = Event(club, flights=2, first_level=5, prize_shares=(10_000,))
    for stacks in {1: 22_000, 2: 8000}, {1: 5000, 3: 25_000}:
        assert "flights" in final.refused("start")
        flight = started(club, 3, flight=Flight(final.id, 4))
        flight.out(6 - sum(stacks))
        bag(flight, stacks)
        flight.do("close_books")
    assert final.standing.stacks == {1: 22_000, 2: 8000, 3: 25_000}
    final.accept()
    final.do("start")
    assert (final.clock.level, final.standing.director.chips) == (5, 55_000)
    final.out(2)
    final.out(3)
    final.do("close_books")
    assert [club.balance(name) for name in (1, "fees", "overlay")] == [600, 60, 0]


def test_fpl_7_members_kept_apart_draw_different_tables(club):
    pairs = [(1, 3), (2, 4), (5, 7), (6, 8)]
    for one, other in pairs:
        club.room.bars.set(one, rivals=[other])
        club.room.bars.set(other, rivals=[one])
    event = Event(club, 8, seats=9, tables_at_start=2)
    assert all(event.hall.places[a][0] != event.hall.places[b][0] for a, b in pairs)
    event = Event(club, 8, seats=2, tables_at_start=4, tables=4)
    for draws in range(8):
        event.do("redraw", draws=draws)
        assert all(event.hall.places[a][0] != event.hall.places[b][0] for a, b in pairs)


def test_fpl_7_entries_breaks_and_redraws_keep_a_pair_apart(club):
    for member in range(1, 7):
        club.room.bars.set(member, rivals=[member + 1 if member % 2 else member - 1])
    rivals = club.room.bars.rivals
    for _ in range(8):
        event = started(club, 6, seats=5, tables_at_start=3)
        assert event.hall.rivals_together(rivals) == []
        moves = proposals.table_break(event.standing, 3, event.game.lot, rivals).moves
        event.do("move", moves=[asdict(move) for move in moves], closes=3)
        assert event.hall.rivals_together(rivals) == []
        event.do("redraw", draws=0)
        assert event.hall.rivals_together(rivals) == []
    table = event.hall.places[2][0]
    to = table, event.hall.free_seats(table)[0]
    event.do("move", moves=[{"member": 1, "origin": event.hall.places[1], "to": to}])
    assert event.hall.rivals_together(rivals) == [(1, 2)]
