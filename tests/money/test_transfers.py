import pytest

from floorman.money import transfers
from floorman.money.transfers import MONEY, OUTSIDE, PLAY, RAKE, Transfer, may_go_negative


@pytest.mark.parametrize(("target", "amount"), [(RAKE, 0), (RAKE, -1), (OUTSIDE, 5)])
def test_a_transfer_moves_something_somewhere_else(target, amount):
    with pytest.raises(ValueError, match="not a movement"):
        Transfer(MONEY, OUTSIDE, target, amount, "deposit")


def test_only_the_outside_and_a_member_on_a_tab_may_owe():
    member, tab = transfers.member_account(1), transfers.tab_of(7)
    assert may_go_negative(MONEY, OUTSIDE)
    assert may_go_negative(tab, member)
    assert not may_go_negative(MONEY, member)
    assert not may_go_negative(PLAY, member)
    assert not may_go_negative(tab, transfers.table_account(1, 1))


def test_accounts_with_like_numbers_stay_apart():
    accounts = [
        *(transfers.table_account(1, 11), transfers.table_account(11, 1)),
        *(transfers.hold_account(1, 11), transfers.hold_account(11, 1)),
        *(transfers.member_account(1), transfers.transit_account(1)),
    ]
    assert len(set(accounts)) == len(accounts)


@pytest.mark.parametrize("purse", [transfers.member_account(3), transfers.ticket_account(3, 55)])
def test_a_hold_names_its_game_and_where_it_goes_back_to(purse):
    hold = transfers.hold_account(12, purse)
    assert (transfers.game_of_hold(hold), transfers.purse_of(hold)) == (12, purse)


def test_trn_2_a_payment_leaves_the_purse_of_its_form_by_a_hold_unless_on_a_tab():
    purses = [transfers.purse_for(3, 55, form) for form in ("ticket", "balance")]
    assert purses == ["ticket:55:3", "member:3"]
    sources = [transfers.reserved_in(book, 1, "member:3") for book in (MONEY, transfers.tab_of(7))]
    assert sources == ["hold:1:member:3", "member:3"]
