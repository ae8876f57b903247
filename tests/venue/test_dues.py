from datetime import UTC, date, datetime

from floorman.office.live_desk import missed_day
from floorman.office.reports.debts import unpaid_prizes
from floorman.views.venue.payouts import dues
from tests.venue.running import Event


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
