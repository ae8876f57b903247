from floorman.money.transfers import PLAY
from floorman.tournament.plan import Extra
from floorman.venue.programme import Break
from tests.venue.running import CASHIER, Event


def test_trn_2_cash_goes_through_the_cashiers_own_till_and_a_balance_must_cover_the_price(club):
    event = Event(club, 2)
    event.enter(3, staff=9002)
    club.fund(4, 110)
    event.enter(4, form="balance")
    assert "does not cover" in event.refused("enter", member=5, amount=110, form="balance")
    assert "price has changed" in event.refused("enter", member=5, amount=100)
    accounts = [f"till:{CASHIER}", "till:9002", 4, f"pool:{event.id}"]
    assert [club.balance(account) for account in accounts] == [-220, -110, 0, 440]


def test_mem_3_play_chips_are_never_sold_for_cash(club):
    assert "never turn into cash" in Event(club, book=PLAY).refused("enter", member=1, amount=110)


def test_one_slip_enters_once_even_after_a_restart(club):
    event = Event(club, late_levels=2, re_entries=1, players=2)
    event.enter(3, slip="a")
    event.do("start")
    event.out(3)
    club.restart()
    assert "done already" in event.refused("enter", member=3, amount=110, slip="a")


def test_trn_5_the_draw_keeps_tables_even_and_of_two_desks_filling_one_seat_one_is_told(club):
    event = Event(club, 10, tables_at_start=3)
    assert sorted(event.sizes()) == [3, 3, 4]
    place = 1, event.hall.free_seats(1)[0]
    event.enter(11, place=place)
    assert "has been taken" in event.refused("enter", member=12, amount=110, place=place)
    event.do("redraw", draws=0)
    assert (sorted(event.sizes()), event.hall.places[11][1]) == ([5, 6], place[1])
    assert "just been drawn" in event.refused("redraw", draws=0)


def test_hnd_1_a_live_table_seats_ten(club):
    assert Event(club, 10, seats=10).sizes() == [10]


def test_trn_11_alternates_are_seated_in_their_order_and_before_a_newcomer(club):
    event = Event(club, 5, seats=3, tables=1, late_levels=2)
    assert list(event.hall.waiting) == [4, 5]
    event.do("start")
    event.out(1)
    event.enter(6)
    event.accept()
    assert (set(event.hall.places), list(event.hall.waiting)) == ({2, 3, 4}, [5, 6])


def test_trn_11_late_entry_lasts_through_its_levels_break_and_then_closes_by_itself(club):
    event = Event(club, 4, late_levels=2, breaks=(Break(2, 10),))
    event.do("start")
    event.wait(49)
    event.enter(5)
    assert event.standing.director.prizes is None
    event.wait(1)
    assert sum(event.standing.director.prizes) == 500
    assert "closed" in event.refused("enter", member=6, amount=110)


def test_trn_28_the_director_may_reopen_registration_and_a_wrong_jump_reopens_it_too(club):
    event = Event(club, 4, late_levels=2)
    event.do("start")
    jump = event.do("clock", action="level", value=9)
    assert event.standing.director.entries_closed
    event.undo(jump)
    event.enter(5)
    event.wait(45)
    event.undo(len(event.game.head.log))
    event.enter(6)
    event.do("close_registration")
    assert sum(event.standing.director.prizes) == 600


def test_trn_12_a_stack_that_is_in_play_cannot_be_withdrawn(club):
    event = Event(club, seats=2, tables_at_start=2, late_levels=2)
    for member, place in enumerate([(1, 0), (2, 0), (1, 1)], 1):
        event.enter(member, place=place)
    event.do("start")
    assert "still free" in event.refused("put_in_play", seat=1)
    event.do("put_in_play", seat=0)
    assert "TRN-12" in event.refused("withdraw", member=1)
    event.do("withdraw", member=3)
    assert (event.owed, event.standing.director.chips) == ({3: 110}, 20_000)


def test_trn_13_rebuys_and_the_add_on_keep_to_their_period_and_limit(club):
    rebuy = Extra(price=100, chips=10_000, last_level=2, stack_limit=10_000, most=1)
    add_on = Extra(price=50, chips=5000, first_level=2, last_level=2)
    event = Event(club, 3, rebuy=rebuy, add_on=add_on, breaks=(Break(2, 10),))
    event.do("start")
    assert "or less" in event.refused("buy", member=1, amount=100, extra="rebuy", stack=10_001)
    event.do("buy", member=1, amount=100, extra="rebuy")
    assert "They have no rebuy left" in event.refused("buy", member=1, amount=100, extra="rebuy")
    assert "not the time" in event.refused("buy", member=1, amount=50, extra="add_on")
    event.wait(45)
    event.do("buy", member=1, amount=50, extra="add_on")
    assert (event.standing.director.pool, event.standing.director.chips) == (450, 45_000)
