"""What the floor is shown of a live event: its view, its steps in words, and an undo's preview."""

from typing import get_args

import msgspec

from floorman.tournament.plan import Extra, Night
from floorman.venue import facts
from floorman.venue.programme import Break, Chip
from floorman.views.venue.floor import floor_view
from floorman.views.venue.step_words import StepWords, members_in
from floorman.views.venue.undoing import Change, consequences, reckon_both_ways
from tests.venue.running import Event, programme

CHIPS = (Chip(25, "#00aa00"), Chip(100, "#000000"))
HALVES = (7000, 3000)


def name(member):
    return f"P{member}"


def view(event):
    return floor_view(event.game, name, event.club.now)


def said(event, step, about=()):
    log = event.game.head.log
    return StepWords(event.standing, log, name, about).of(log[step - 1])


def preview(event, step):
    head = event.game.head
    before, after = reckon_both_ways(head.first, head.log, step)
    return consequences(before, after, head.log, step, name, event.club.now)


def started(club, players, **fields):
    event = Event(club, players, **fields)
    event.do("start")
    return event


def test_the_periods_ahead_let_a_phone_run_its_own_clock(club):
    """TRN-25, TRN-26."""
    plan = {"breaks": (Break(1, 10, (25,)),), "chips": CHIPS, "nights": (Night(2, 2 * 10**12),)}
    event = started(club, 3, **plan)
    event.wait(5)
    periods = view(event).periods
    assert [(p.level, p.is_break, p.left_ms // 60_000, p.ends_day) for p in periods] == [
        (1, False, 15, False),
        (2, True, 10, False),
        (2, False, 20, True),
        (2, False, 0, True),
    ]
    assert [p.ends_at and (p.ends_at - club.now) // 60_000 for p in periods] == [15, 25, 45, None]
    assert (periods[0].colour_up, periods[1].colour_up) == ((), (25,))


def test_seat_numbers_are_offered_until_they_are_in_play(club):
    """TRN-12."""
    event = started(club, 4, seats=2, tables_at_start=2, late_levels=2)
    assert view(event).seats_to_play == [0, 1]
    event.do("put_in_play", seat=0)
    assert view(event).seats_to_play == [1]
    assert view(started(club, 4, late_levels=2)).seats_to_play == []


def test_the_view_names_only_those_in_the_latest_steps(club):
    event = started(club, 90)
    event.out(7, 8)
    sent = msgspec.json.encode(view(event)).decode()
    assert "P7 knocked out by P8" in sent
    assert "P50" not in sent


def test_a_knock_out_tells_the_place_prize_and_bounty(club):
    """TRN-29."""
    event = started(club, 3, bounty=20, bounties="progressive", prize_shares=HALVES)
    first, second = event.out(3, 2), event.out(2, 1)
    assert said(event, first) == ["P3 knocked out by P2", "P3: 3rd place", "P2 wins 10 in bounty"]
    assert said(event, second)[1:] == ["P2: 2nd place, 90", "P1 wins 15 in bounty"]
    assert view(event).finishers[0] == (1, "1st place, 210")
    event.undo(first)
    assert said(event, first) == ["P3 knocked out by P2"]
    assert said(event, second)[1] == "P2: 3rd place"


def test_a_mystery_envelope_is_shown(club):
    """TRN-29."""
    event = started(club, 3, bounty=20, bounties="mystery", prize_shares=HALVES)
    assert said(event, event.out(3, 2))[2:] == []
    step = event.out(2, 1)
    [loser] = event.game.head.log[step - 1].fact.losers
    assert said(event, step)[2] == f"P1 wins {loser.envelope} from a mystery envelope"


def test_only_a_players_last_knock_out_gives_a_place(club):
    event = started(club, 4, late_levels=2, re_entries=1)
    first = event.out(4)
    assert said(event, first)[1] == "P4: placed when registration closes"
    event.enter(4)
    assert view(event).re_entries == {4: 2}
    second = event.out(4)
    event.do("close_registration")
    assert (said(event, first)[1:], said(event, second)[1:]) == ([], ["P4: 4th place"])


def test_a_long_draw_names_only_the_player_asked_about(club):
    event = Event(club, 30)
    step = event.do("redraw", draws=0)
    table, seat = event.hall.places[5]
    assert said(event, step) == ["Seats drawn for 30 players"]
    assert said(event, step, {5})[1] == f"P5: table {table}, seat {seat + 1}"


def test_every_kind_of_step_has_its_own_words(club):
    event = started(club, 3, rebuy=Extra(price=1, chips=1, last_level=1))
    fields = {"member": 2, "amount": 5, "form": "cash", "programme": programme(), "kind": "hands"}
    fields |= {"report": facts.FlightReport(), "action": "add", "cause": "race", "place": None}
    fields |= {"losers": (facts.Loser(2, 1, 0, ()),), "text": "Hello", "extra": "rebuy"}
    fields |= dict.fromkeys(("buttons", "moves", "tables", "stacks", "prizes", "shares"), ())
    log, headings = event.game.head.log, set()
    for kind in get_args(facts.Fact):
        needed = [field.name for field in msgspec.structs.fields(kind) if field.required]
        own = fields | ({"kind": "icm"} if kind is facts.Deal else {})
        fact = kind(*(own.get(field, 1) for field in needed))
        line = facts.Line(99, 0, 0, 0, "", fact)
        heading = StepWords(event.standing, log, name).of(line)[0]
        assert "member" not in needed or ("P2" in heading and 2 in members_in(fact, log))
        headings.add(heading)
    assert len(headings) == len(get_args(facts.Fact))


def test_an_undo_is_previewed_with_places_and_money_paid_and_changes_nothing(club):
    event = started(club, 4, prize_shares=HALVES)
    wrong = event.out(4)
    event.out(3)
    event.out(2)
    event.pay(2)
    changes = preview(event, wrong)
    assert Change("P2", "2nd place, 120", "3rd place") in changes.players
    assert changes.money == [Change("P2", "paid 120", "paid 120, overpaid 120")]
    assert Change("The event", "Over", "Running") in changes.event
    assert event.places[2] == 2
    event.undo(wrong)
    assert view(event).overpaid == 120
    assert preview(event, wrong).money == [Change("P2", "paid 120, overpaid 120", "paid 120")]


def test_a_preview_names_the_steps_that_would_lapse_or_come_back(club):
    event = started(club, 3, late_levels=2, re_entries=1)
    wrong = event.out(3)
    again = event.enter(3)
    assert [line.number for line, _ in preview(event, wrong).lapsing] == [again]
    event.undo(wrong)
    assert view(event).lapsed == 1
    assert [line.number for line in preview(event, wrong).returning] == [again]
    assert preview(event, again).returning == []


def test_a_table_races_each_chip_once(club):
    """TRN-26."""
    event = started(club, 3, chips=CHIPS)
    race = {"cause": "race", "chips": 50, "chip": 25}
    step = event.do("change_chips", table=1, **race)
    assert view(event).races == [(1, 25)]
    assert "already" in event.refused("change_chips", table=1, **race)
    assert "open tables" in event.refused("change_chips", table=2, **race)
    event.undo(step)
    event.do("change_chips", table=1, **race)
    assert view(event).chips == 30_050
