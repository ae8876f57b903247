from floorman.money.transfers import tab_of
from tests.venue.running import CASHIER, Event

TILL = f"till:{CASHIER}"


def five(club, **fields):
    """The prizes are 250, 150 and 100."""
    event = Event(club, 5, prize_shares=(5000, 3000, 2000), **fields)
    event.do("start")
    return event


def test_trn_21_trn_22_trn_30_prizes_are_owed_until_paid_and_the_rest_go_to_accounts(club):
    event = five(club)
    for member in 5, 4, 3, 2:
        event.out(member)
    assert (event.owed, event.standing.ended_at) == ({3: 100, 2: 150, 1: 250}, club.now)
    event.pay(1)
    assert "more than they are owed" in event.refused("pay", member=1, amount=250)
    event.do("close_books")
    assert [club.balance(each) for each in (TILL, 1, 2, 3, "fees")] == [-300, 0, 150, 100, 50]


def test_an_early_undo_moves_later_places_and_flags_what_was_paid_without_moving_money(club):
    event = five(club)
    wrong = event.out(5)
    event.out(4)
    event.out(3)
    event.pay(3)
    before = club.balance(TILL)
    event.undo(wrong)
    assert (event.places, event.owed, club.balance(TILL)) == ({4: 5, 3: 4}, {3: -100}, before)
    assert event.game.head.log[wrong - 1].undone
    for member in 5, 2:
        event.out(member)
    assert "overpaid" in event.refused("close_books")
    event.do("take_back", member=3, amount=60)
    event.do("write_off", member=3, amount=40)
    event.do("close_books")
    assert [club.balance(each) for each in (1, 2, 5, "fees", "overlay")] == [250, 150, 100, 50, -40]


def test_an_undo_can_be_taken_back_and_the_last_knock_out_undone(club):
    event = five(club)
    steps = [event.out(member) for member in (5, 4, 3, 2)]
    places = event.places
    event.undo(steps[-1])
    assert (event.standing.director.stage, set(event.hall.places)) == ("running", {1, 2})
    assert "undone already" in event.refused("undo", step=steps[-1])
    event.undo(steps[-1], restore=True)
    assert event.places == places


def test_a_player_who_comes_back_to_a_seat_that_was_filled_is_given_another(club):
    event = Event(club, 4, seats=3, tables_at_start=2)
    event.do("start")
    seat = event.hall.places[1]
    wrong = event.out(1)
    event.do("move", moves=[{"member": 2, "origin": event.hall.places[2], "to": seat}])
    event.undo(wrong)
    assert (event.hall.places[2], list(event.hall.waiting)) == (seat, [1])
    event.accept()
    assert len(event.hall.places) == 4


def test_the_re_entry_of_a_player_who_was_never_out_is_owed_back(club):
    event = five(club, late_levels=2, re_entries=1)
    wrong = event.out(5)
    again = event.enter(5)
    event.undo(wrong)
    assert (event.owed, event.standing.director.pool) == ({5: 110}, 500)
    assert list(event.standing.lapsed) == [again]


def test_undoing_an_entry_after_prizes_were_edited_falls_back_to_the_plans_table(club):
    event = five(club)
    assert "below the pool" in event.refused("set_prizes", bands=[(1, 400)])
    event.do("set_prizes", bands=[(1, 400), (1, 100)])
    assert event.standing.prizes() == [400, 100]
    event.undo(5)
    assert (event.standing.prizes(), event.owed) == ([200, 120, 80], {5: 110})


def test_mem_2_a_payment_recorded_by_mistake_is_put_right_by_a_new_entry(club):
    event = five(club)
    for member in 5, 4, 3:
        event.out(member)
    event.undo(event.pay(3), staff=9002)
    assert (club.balance(TILL), event.owed) == (-550, {3: 100})
    event.undo(event.pay(3, form="balance"))
    assert (club.balance(3), event.owed) == (0, {3: 100})


def test_trn_29_progressive_bounties_follow_an_undo(club):
    event = five(club, bounty=40, bounties="progressive")
    assert "who knocked" in event.refused("knock_out", losers=[{"member": 5}])
    wrong = event.out(5, 4)
    event.out(4, 1)
    assert event.owed == {4: 20, 1: 30}
    event.undo(wrong)
    assert event.owed == {1: 20}


def test_trn_29_an_opened_envelope_stays_the_same_after_an_unrelated_undo(club):
    event = Event(club, 9, bounty=1000, bounties="mystery", prize_shares=(2000, *[1000] * 8))
    event.do("start")
    first = event.out(9, 1)
    event.out(8, 2)
    event.out(7, 3)
    drawn = {m: event.standing.director.players[m].bounties for m in (2, 3)}
    event.undo(first)
    assert {m: event.standing.director.players[m].bounties for m in (2, 3)} == drawn


def test_trn_23_the_house_makes_up_a_guarantee(club):
    event = Event(club, 2, guarantee=1000)
    event.do("start")
    event.out(2)
    event.pay(1)
    event.do("close_books")
    assert [club.balance(each) for each in (TILL, "overlay", "fees")] == [780, -800, 20]


def test_trn_29_a_satellite_pays_tickets(club):
    event = Event(club, 5, ticket=220)
    event.do("start")
    for member in 5, 4, 3:
        event.out(member)
    assert "more than they are owed" in event.refused("pay", member=1, amount=220)
    event.do("close_books")
    assert [club.balance(each) for each in ("ticket:220:1", "ticket:220:2", 3)] == [220, 220, 60]


def test_trn_24_a_deal_takes_everyone_and_in_a_festival_a_witness(club):
    event = Event(club, 10, prize_shares=(5000, 3000, 2000), rules="festival", seats=10)
    event.do("start")
    for member in range(10, 3, -1):
        event.out(member)
    deal = {"kind": "chips", "amounts": {1: 5000, 2: 3000, 3: 2000}}
    assert "every player" in event.refused("deal", agreed=[1, 2], **deal)
    assert "witness" in event.refused("deal", agreed=[1, 2, 3], staff=1, **deal)
    event.do("deal", agreed=[1, 2, 3], **deal)
    assert (event.owed, event.standing.director.deal.witness) == ({1: 400, 2: 320, 3: 280}, CASHIER)
    assert [event.places[member] for member in (1, 2, 3)] == [1, 2, 3]


def test_trn_24_a_deal_is_worked_out_in_the_prize_unit(club):
    event = Event(club, 10, prize_shares=(5000, 3000, 2000), prize_unit=5, seats=10)
    event.do("start")
    for member in range(10, 3, -1):
        event.out(member)
    event.do("deal", kind="icm", amounts={1: 5000, 2: 3000, 3: 2000}, agreed=[1, 2, 3])
    assert event.owed == {1: 385, 2: 325, 3: 290}


def test_trn_27_a_player_who_is_disqualified_after_a_deal_loses_their_share(club):
    event = five(club)
    for member in 5, 4:
        event.out(member)
    shares = {1: 160, 2: 150, 3: 140}
    event.do("deal", kind="typed", amounts=shares, agreed=[1, 2, 3], left_to_play=50)
    event.do("disqualify", member=3, stack=1000)
    event.out(2)
    assert event.owed == {1: 350, 2: 150}


def test_flt_5_a_cancelled_event_is_refunded_by_chips_once_they_are_counted(club):
    event = Event(club, 2)
    event.do("start")
    assert "count every stack" in event.refused("cancel", option=2)
    event.do("count", stacks={1: 15_000, 2: 5000})
    event.do("cancel", option=2)
    assert event.owed == {1: 135, 2: 85}


def test_trn_2_a_hosts_friends_pay_cash_or_go_on_the_tab(club):
    book = tab_of(1)
    event = Event(club, 1, host=CASHIER, book=book, fee=0, rules="home")
    event.enter(2, form="balance")
    event.do("start")
    event.out(2)
    event.do("close_books")
    assert [club.balance(each, book) for each in (1, 2, TILL)] == [200, -100, -100]
