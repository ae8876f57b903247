from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from tests.web.cash_floor import add_stake, open_session, step, try_step, walk_in
from tests.web.club import deposit, field_at_fault, words
from tests.web.staff import hire, id_of


@pytest.fixture(scope="module")
def room(server, owner):
    floor, cashier = hire(server, owner, "Fay", "floor"), hire(server, owner, "Cass", "cashier")
    session = open_session(cashier, name="Friday")
    add_stake(owner, session)
    players = [walk_in(floor, name) for name in ("Ada North", "Ben East", "Cy South")]
    return SimpleNamespace(floor=floor, cashier=cashier, path=session, players=players)


def test_one_session_is_open_at_a_time_and_a_bad_stake_names_its_field(room, owner):
    assert "open already" in words(room.floor.post("/cash-floor"))
    refused = owner.submit(f"{room.path}/stakes", small_blind=5, big_blind=2)
    assert field_at_fault(refused) == "big_blind"
    assert "on offer already" in words(
        owner.submit(f"{room.path}/stakes", small_blind=1, big_blind=2)
    )


def test_csh_11_a_manager_raises_a_stake(room, owner):
    add_stake(owner, room.path, small_blind=5, big_blind=10)
    assert owner.submit(f"{room.path}/stakes?stake=2", big_blind=20).status_code == 303
    assert "Hold'em €5/€20 is on offer" in words(owner.get(f"{room.path}/log"))


def test_csh_25_only_the_cashier_sells_chips_and_only_to_members(room):
    sale = {"member": room.players[0], "amount": 100}
    assert try_step(room.floor, room.path, "sell", **sale).status_code == 403
    assert (
        try_step(room.cashier, room.path, "open_table", stake=1, table=9, seats=2).status_code
        == 403
    )
    assert "CSH-25" in try_step(room.cashier, room.path, "sell", member=999_999, amount=100).text
    assert "Their account" in try_step(room.cashier, room.path, "sell", form="balance", **sale).text
    for bad in {"amount": 0}, {"amount": 1.5}, {"amount": 10**30}, {"form": "ticket"}:
        assert try_step(room.cashier, room.path, "sell", **sale | bad).json()["code"] == "malformed"


def test_of_two_staff_filling_one_seat_at_once_one_wins(room, owner):
    step(room.floor, room.path, "open_table", stake=1, table=1, seats=9)

    def seat(staff, member):
        return try_step(staff, room.path, "seat", member=member, table=1, seat=4)

    with ThreadPoolExecutor() as pool:
        won, lost = sorted(
            pool.map(seat, (room.floor, owner), room.players), key=lambda a: a.is_error
        )
    assert "sits at table 1, seat 5" in won.text
    assert "just been taken" in lost.text
    step(room.floor, room.path, "break_table", table=1)


def test_csh_25_a_retry_counts_once_and_the_receipt_and_statement_show_it(room, server, owner):
    player = server.member("Dee")
    deposit(owner, "Dee", "150")
    sale = {"member": id_of(owner, "Dee"), "amount": 15000, "form": "balance", "slip": "once"}
    sold = step(room.cashier, room.path, "sell", **sale)
    assert step(room.cashier, room.path, "sell", **sale) == sold
    receipt = f"{room.path}/receipt/{sold['step']}"
    assert "Dee Buy-in €150 Paid by Account" in words(room.cashier.get(receipt))
    assert words(player.get("/account")).count("Buy-in, Friday") == 1

    back = step(room.cashier, room.path, "reverse", step=sold["step"], why="<b>Wrong</b> member")
    assert "Reversed by receipt" in words(room.cashier.get(receipt))
    assert "Buy-in reversed €150" in words(room.cashier.get(f"{room.path}/receipt/{back['step']}"))
    assert "<b>Wrong</b> member" in words(room.floor.get(f"{room.path}/log"))
    assert "Correction, Friday" in words(player.get("/account"))
    assert room.cashier.get(f"{room.path}/receipt/1").status_code == 404


def test_a_cashier_neither_pays_themselves_nor_uses_one_slip_for_two_sales(room, owner):
    sale = {"member": room.players[0], "amount": 100, "slip": "twice"}
    sold = step(room.cashier, room.path, "sell", **sale)
    other = try_step(room.cashier, room.path, "sell", **sale | {"member": room.players[1]})
    assert "used for something else" in other.text
    own = {"member": id_of(owner, "Cass"), "amount": 100, "form": "balance"}
    assert "Another cashier" in try_step(room.cashier, room.path, "cash_out", **own).text
    step(room.cashier, room.path, "reverse", step=sold["step"], why="A test sale")


def test_the_next_session_takes_over_the_stakes_the_chips_and_the_screens(room, server):
    member, old = room.players[2], room.path
    screen = "c" * 32
    code = server.client().api(f"tv/{screen}")["code"]
    screens = f"/live/{old.rpartition('/')[2]}/screens"
    assert room.floor.post(screens, code=code).status_code == 303
    step(room.cashier, old, "sell", member=member, amount=7000)
    step(room.cashier, old, "close", outstanding=7000)
    assert "Not returned, and owed €70" in words(room.floor.get(f"{old}/log"))
    assert "closed" in try_step(room.floor, old, "join", member=member, stake=1).text

    new = room.path = open_session(room.floor, needs_identity="on")
    assert "MEM-6" in try_step(room.floor, new, "join", member=member, stake=1).text
    assert "MEM-6" in try_step(room.cashier, new, "sell", member=member, amount=100).text
    step(room.cashier, new, "cash_out", member=member, amount=7000)
    assert "Hold'em €1/€2 is on offer" in words(room.floor.get(f"{new}/log"))
    number = new.rpartition("/")[2]
    assert f'value="{number}" selected' in room.floor.get(f"/live/{number}/screens").text
