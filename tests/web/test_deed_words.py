import pytest

from floorman.store.staff_log import Deed
from floorman.web.deed_words import Names, action, particulars

NAMES = Names(
    {2: "Ann", 3: "Bob"}.__getitem__,
    {5: "Main"}.get,
    lambda game, units: {5: f"€{units // 100}"}.get(game),
)


@pytest.mark.parametrize(
    ("place", "details", "told"),
    [
        ("/office/settings", "hosting: staff", "who may host: staff"),
        ("/office/staff/2/role", "role: cashier", "Ann · as cashier"),
        ("/office/members/2/conduct/apart/3/end", "", "Ann · Bob"),
        ("/office/members/2/conduct/sanctions", "kind: chat_ban", "Ann · chat ban"),
        ("/office/cashier/requests/3", "answer: decline", "request 3 · decline"),
        ("/office/requests/5-1/3", "answer: approve", "Main · table 1 · approve"),
        ("/office/integrity/cases/2/hands/5-1/3", "", "case 2 · hand 5-1/3"),
        ("/live/6/payouts/3", "amount: 1,000", "live event 6 · Bob · amount 1,000"),
        ("/table/5-0", "paused: false", "Main · resumed"),
        ("/table/5-2", "refused to post: null", "Main · table 2"),
        ("/table/5-2", 'changes: {"max_tables":4}', "Main · table 2 · max tables 4"),
        ("/api/v1/members/2/credits", "token: 1; member: 2", "Ann · token 1"),
        ("/office/settings/maintenance", "starts at: 2040-01-01T12:00", "from 2040-01-01 12:00"),
    ],
)
def test_a_line_of_the_staff_log_reads_as_words(place, details, told):
    assert " · ".join(particulars(Deed(0, 1, "owner", "", "", place, details), NAMES)) == told


@pytest.mark.parametrize(
    ("game", "name", "amount"), [(5, "Main", "€100"), (6, "live event 6", "10000 in minor units")]
)
def test_a_step_is_told_in_money_and_with_the_seat_that_players_see(game, name, amount):
    details = "member: 2; amount: 10000; seat: 0; do: enter"
    deed = Deed(0, 1, "owner", "live", "take step", f"/api/live/{game}/steps", details)
    assert action(deed) == "enter"
    assert particulars(deed, NAMES) == [name, "Ann", f"amount {amount}", "seat 1"]
