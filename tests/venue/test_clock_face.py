"""What screens are told of a live event."""

import pytest

from floorman.tournament.plan import Level, Night
from floorman.venue.programme import Break
from floorman.views.venue.calls import calls, calls_edition
from floorman.views.venue.clock_face import prize_bands, stakes_in_words, timetable
from floorman.views.venue.emergency import takings
from floorman.views.venue.results import chip_counts, finishes
from tests.venue.running import Event, programme

MINUTE = 60_000


def told(event):
    return timetable(event.game, event.club.now)


def called(event):
    return calls(event.game, event.club.now)


def test_the_timetable_runs_on_to_the_end_of_the_day(club):
    nights = (Night(3, club.now + 24 * 60 * MINUTE),)
    event = Event(club, 4, breaks=(Break(2, 10),), nights=nights, late_levels=2)
    event.do("start")
    began = club.now
    event.wait(25)
    ahead = [(p.kind, p.level, p.paying_level, p.ends_at) for p in told(event).periods]
    assert ahead == [
        ("level", 2, 2, began + 40 * MINUTE),
        ("break", 3, 2, began + 50 * MINUTE),
        ("level", 3, 3, began + 70 * MINUTE),
        ("end", 3, 3, None),
    ]
    event.do("clock", action="pause")
    event.wait(60)
    assert told(event).phase == "paused"
    assert [p.ends_at for p in told(event).periods] == [15 * MINUTE, 25 * MINUTE, 45 * MINUTE, None]


def test_entries_moves_and_knock_outs_send_the_crowds_phones_nothing(club):
    event = Event(club, 4, late_levels=2)
    event.do("start")
    before = told(event)
    event.wait(3)
    event.out(1)
    event.enter(5)
    event.do("redraw", draws=0)
    assert told(event) == before


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, "Blinds 500 / 1,000; Ante 100"),
        ({"big_blind_ante": True}, "Blinds 500 / 1,000; Big blind ante 100"),
        ({"limit": "fixed_limit"}, "Limits 1,000 / 2,000; Blinds 500 / 1,000; Ante 100"),
        (
            {"variant": "stud", "limit": "fixed_limit"},
            "Limits 1,000 / 2,000; Ante 100; Bring-in 300",
        ),
        (
            {"variant": "horse", "limit": "fixed_limit"},
            "Limits 1,000 / 2,000; Blinds 500 / 1,000; Stud ante 200; Bring-in 300",
        ),
    ],
)
def test_each_game_says_what_it_posts(fields, words):
    plan = programme(levels=(Level(500, 1000, 100, 20),), **fields).plan
    assert "; ".join(" ".join(stake) for stake in stakes_in_words(plan, 1)) == words


def test_a_satellites_prizes_are_tickets(club):
    event = Event(club, 7, ticket=300)
    assert prize_bands(event.standing) == [("1–2", "Ticket", 2), ("3", "100", 3)]


def test_a_move_is_called_until_it_is_old_undone_or_overtaken(club):
    event = Event(club, 4)
    event.do("start")

    def move(member, to):
        origin = event.hall.places[member]
        return event.do("move", moves=[{"member": member, "origin": origin, "to": to}])

    def seats():
        return [(call.move.member, call.move.to) for call in called(event).seats]

    move(1, (2, 0))
    event.wait(3)
    move(2, (2, 1))
    again = move(2, (2, 2))
    assert seats() == [(2, (2, 2)), (1, (2, 0))]
    edition = calls_edition(event.game)
    event.undo(again)
    assert calls_edition(event.game) != edition
    event.wait(3)
    assert seats() == [(2, (2, 1))]
    event.out(2)
    assert seats() == []


def test_alternates_are_called_in_order(club):
    event = Event(club, 5, seats=3, tables=1)
    event.do("start")
    assert called(event).alternates == [4, 5]
    event.out(1)
    event.accept()
    assert called(event).alternates == [5]
    assert [(call.move.member, call.move.origin) for call in called(event).seats] == [(4, None)]


def test_bags_are_ranked_and_the_next_days_draw_stays_up_until_after_play_resumes(club):
    event = Event(club, 4)
    event.do("start")
    event.out(4)
    event.do("last_hands")
    event.do("count", stacks={1: 5000, 2: 17_500, 3: 17_500})
    assert chip_counts(event.standing) == []
    event.do("end_day")
    assert [(c.rank, c.member) for c in chip_counts(event.standing)] == [(1, 2), (1, 3), (3, 1)]
    assert (told(event).phase, called(event).alternates) == ("night", [])
    event.accept()
    event.wait(600)
    assert [call.until for call in called(event).seats] == [None] * 3
    event.do("clock", action="resume")
    assert [call.until for call in called(event).seats] == [club.now + 15 * MINUTE] * 3


def test_those_out_are_in_order_before_they_have_places(club):
    event = Event(club, 5, late_levels=3)
    event.do("start")
    for member in 2, 5, 1:
        event.out(member)
    assert [(f.member, f.place) for f in finishes(event.standing)] == [(1, 0), (5, 0), (2, 0)]


def test_what_was_taken_less_what_was_paid_is_what_is_held(club):
    event = Event(club, 3)
    event.undo(event.enter(4))
    event.undo(event.pay(4))
    event.pay(4)
    money = takings(event.game)
    assert (money.taken.total(), money.paid.total(), money.held) == (440, 110, 330)
