from datetime import UTC, date, datetime

from floorman.office.live_desk import missed_day
from floorman.office.reports.debts import unpaid_prizes
from floorman.tournament.plan import Flight
from floorman.views.venue.floor import floor_view
from floorman.views.venue.payouts import books, dues
from floorman.views.venue.results import finishes
from tests.venue.running import Event
from tests.venue.test_floor import bag, started


def at(day, hour):
    return int(datetime(2031, 1, day, hour, tzinfo=UTC).timestamp() * 1000)


def test_trn_30_each_prize_is_overdue_three_business_days_after_it_was_won(club):
    club.now = at(2, 20)  # A Thursday.
    event = Event(club, players=3, prize_shares=(5000, 3000, 2000))
    event.do("start")
    event.out(3)
    event.wait(24 * 60)
    event.out(2)

    def overdue(now, zone="UTC"):
        found = dues(event.standing, event.game.head.log).values()
        return {due.member: day for due in found if (day := missed_day(due, 3, zone, now))}

    assert overdue(at(7, 23)) == {}
    assert overdue(at(8, 0)) == {3: date(2031, 1, 7)}
    assert overdue(at(8, 0), "Asia/Tokyo") == {}
    event.pay(3)
    assert overdue(at(9, 0)) == {1: date(2031, 1, 8), 2: date(2031, 1, 8)}


def test_trn_30_one_list_has_every_events_prizes_with_the_longest_overdue_first(club):
    events = []
    for day in 2, 3, 9:
        club.now = at(day, 20)
        event = Event(club, players=2)
        event.do("start")
        event.out(2)
        events.insert(0, event.game)
    listed = unpaid_prizes(events, "UTC", at(10, 12))
    assert [(prize.game, prize.member, prize.missed) for prize in listed] == [
        (events[2].id, 1, date(2031, 1, 7)),
        (events[1].id, 1, date(2031, 1, 8)),
        (events[0].id, 1, None),
    ]


def test_a_final_lists_its_flights_losers_last_and_does_not_owe_their_bounties_again(club):
    final = Event(club, flights=1, first_level=5, prize_shares=(10_000,), bounty=20)
    flight = started(club, 3, flight=Flight(final.id, 4), bounty=20)
    flight.out(3, 2)
    bag(flight, {1: 10_000, 2: 20_000})
    flight.do("close_books")
    final.accept()
    final.do("start")
    final.out(2, 1)
    results = [(each.member, each.place, each.bounties) for each in finishes(final.standing)]
    assert results == [(1, 1, 40), (2, 2, 20), (3, 3, 0)]
    [due] = dues(final.standing, final.game.head.log).values()
    assert (due.member, due.bounties, due.other) == (1, 40, 0)


def test_the_floor_is_told_how_many_the_tables_can_seat(club):
    event = Event(club, players=5, seats=2, tables=2)
    shown = floor_view(event.game, str, club.now)
    assert (shown.left, shown.all_seats) == (5, 4)


def test_an_overpayment_is_no_overlay_until_it_is_written_off(club):
    event = started(club, 2, prize_shares=(10_000,))
    wrong = event.out(2)
    event.pay(1)
    event.undo(wrong)
    event.out(1)
    assert books(event.standing, event.game.head.log).overlay == 0
    event.do("write_off", member=1, amount=200, form="balance")
    assert books(event.standing, event.game.head.log).overlay == 200
