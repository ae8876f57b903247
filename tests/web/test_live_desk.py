import base64
import re
from contextlib import closing

import pytest

from floorman.office.game_links import link_token
from floorman.store.audit import audit
from floorman.store.folder import existing_database
from floorman.web.qr import qr_svg
from tests.web.cash_floor import try_step
from tests.web.club import deposit, field_at_fault, links, value_of, words
from tests.web.desk import Desk, walk_in
from tests.web.staff import hire, id_of


@pytest.fixture(scope="module")
def players(owner):
    return [walk_in(owner, name) for name in ("Zoë <b>Adler", "Bo Brandt", "Cy Cole", "Di Dunn")]


def test_trn_2_the_card_offers_only_what_a_player_can_pay_with(owner, players):
    desk, rich = Desk(owner, "Means", bounty="15"), walk_in(owner, "Rich Roe")
    deposit(owner, "Rich Roe", "125")
    card = desk.read(f"desk?player={players[1]}")
    assert "€100 buy-in + €15 bounty + €10 fee" in card
    assert "Take €125 in cash" in card
    assert "From the balance" not in card
    assert "From the balance of €125" in desk.read(f"desk?player={rich}")
    desk.enter(rich, 12_500, form="balance", place=[1, 4])
    [found] = owner.api(f"live/{desk.id}/desk/find?q=roe ri")
    assert found["status"] == "Table 1, seat 5"
    assert "Take €125" not in desk.read(f"desk?player={rich}")


def test_mem_6_and_mem_10_bar_an_entry_on_the_card(server, owner, players):
    desk = Desk(owner, "Strict", needs_identity="on")
    card = desk.read(f"desk?player={players[1]}")
    assert "No identity document is recorded (MEM-6)" in card
    assert "Take €110" not in card
    cousin = walk_in(owner, "A Cousin")
    owner.post(f"/office/members/{cousin}/tie", tie="relative")
    assert "approval to play (MEM-10)" in desk.read(f"desk?player={cousin}")


def test_trn_3_a_receipt_is_one_players_and_shows_its_undoing(server, owner, players):
    desk = Desk(owner, "Tickets", seats="2", tables="1", tables_at_start="1")
    first = desk.enter(players[0], place=[1, 1])
    desk.enter(players[1])
    third = desk.enter(players[2])
    page = owner.get(f"{desk.path}/receipt/{first}")
    assert "Zoë <b>Adler Table 1 Seat 2" in words(page)
    with closing(existing_database(server.data)) as database, database.read() as connection:
        link = f"{server.url}/e/{link_token(connection, desk.id)}?player={players[0]}"
    assert base64.b64encode(qr_svg(link)).decode() in page.text
    assert "Alternate 1" in desk.read(f"receipt/{third}")
    desk.step("undo", step=first)
    assert "Undone: not valid" in desk.read(f"receipt/{first}")
    assert "Seat 2" not in desk.read(f"receipt/{first}")
    assert "They are owed €110" in desk.read(f"desk?player={players[0]}")
    assert owner.get(f"{desk.path}/receipt/{third + 1}").status_code == 404


def test_trn_13_a_rebuy_is_offered_in_its_period_and_up_to_its_number(owner, players):
    terms = {"rebuy_price": "40", "rebuy_last_level": "2", "rebuy_most": "1"}
    desk = Desk(owner, "Rebuys", rebuy_stack_limit="500", **terms)
    for member in players[:2]:
        desk.enter(member)
    card = f"desk?player={players[0]}"
    assert "Take €40" not in desk.read(card)
    desk.step("start")
    assert "at most 500 Cash given Take €40 in cash" in desk.read(card)
    made = desk.step("buy", member=players[0], amount=4000, extra="rebuy")
    assert "Rebuy, cash €40" in desk.read(f"receipt/{made}")
    assert "They have no rebuy left." in desk.read(card)


def test_mem_11_a_draw_for_a_brand_cannot_be_tried_again(owner, players):
    desk = Desk(owner, "Brands", tables="1", tables_at_start="1")
    for member, brand in zip(players[:3], ("Acme", "ACME", "acme"), strict=True):
        desk.enter(member)
        owner.post(f"/office/members/{member}/sponsor", event=desk.id, brand=brand)
    assert "Too many players wear" in desk.read(f"desk?player={players[0]}")
    assert "Acme has 2 too many" in desk.read("sponsors")
    [drawn] = {desk.read("sponsors?table=1&draw=Acme") for _ in range(6)}
    assert (drawn.count("Keeps it on"), drawn.count("Takes it off")) == (2, 1)


def test_a_prize_paid_before_an_undo_is_flagged_until_it_is_settled(owner, players):
    desk = Desk(owner, "Payday", guarantee="400")
    ann, bo, cy = players[:3]
    for member in ann, bo, cy:
        desk.enter(member)
    desk.step("start")
    desk.step("close_registration")
    assert field_at_fault(desk.post("prizes", prizes="1 300\n2 50")) == "prizes"
    assert desk.post("prizes", prizes="1 262,50\n2 137.50").status_code == 303
    desk.out(cy)
    wrong = desk.out(bo)
    assert "2 × €100 1 × €50 1 × €10 €2.50 in coins" in desk.read(f"payouts/{ann}")
    assert "more than they are owed" in words(desk.settle(ann, "pay_cash", amount="263"))
    receipt = words(owner.get(desk.settle(ann, "pay_cash", amount="200").headers["location"]))
    assert "Payment, cash €200 2 × €100 €200 Still owed €62.50 Received by the player" in receipt

    desk.step("undo", step=wrong)
    desk.out(ann)
    assert "€62.50 has been paid that is no longer due" in desk.read("payouts")
    assert "Close the books" not in desk.read("payouts")
    assert desk.settle(ann, "take_back_cash", amount="60").status_code == 303
    assert desk.settle(ann, "write_off_balance").status_code == 303
    summary = "Taken in €330 Paid out €140 Still owed €262.50 Fees €30 Overlay, from the house"
    assert f"{summary} €102.50" in desk.read("payouts")
    assert "Something has changed" in words(desk.post("close", steps="3"))
    assert desk.post("close").status_code == 303
    assert "Closed Taken in €330 Paid out €402.50 Fees €30" in desk.read("payouts")
    assert "Added by the house -€102.50" in words(owner.get("/office/cashier"))


def test_trn_2_a_ticket_that_is_won_enters_another_event(owner, players):
    satellite, target = Desk(owner, "Satellite", ticket="200"), Desk(owner, "Target", buy_in="190")
    winner, loser = players[2:]
    satellite.enter(winner)
    satellite.enter(loser)
    satellite.step("start")
    satellite.step("close_registration")
    satellite.out(loser)
    assert "1 ticket of €200" in satellite.read("payouts")
    assert "Use a ticket" not in target.read(f"desk?player={winner}")
    assert satellite.settle(winner, "pay_ticket").status_code == 303
    assert "Use a ticket" in target.read(f"desk?player={winner}")


def test_a_later_day_asks_for_an_identity_check(owner, players):
    desk, card = Desk(owner, "Two days", starting_stack="1000"), f"desk?player={players[0]}"
    for member in players[:2]:
        desk.enter(member)
    desk.step("start")
    desk.step("last_hands")
    desk.step("count", stacks=dict.fromkeys(players[:2], 1000))
    desk.step("end_day")
    assert "Waiting for the seat draw Check their document" in desk.read(card)
    desk.step("identify", member=players[0])
    assert "Check their document" not in desk.read(card)


def test_edited_prizes_that_no_longer_fit_are_pointed_out(owner, players):
    desk = Desk(owner, "Edited")
    for member in players[:2]:
        desk.enter(member)
    desk.post("prizes", prizes="1-2 100")
    assert "no longer fits" not in desk.read("payouts")
    desk.enter(players[2])
    assert "no longer fits the pool of €300" in desk.read("payouts")
    desk.post("prizes", do="reset")
    assert "no longer fits" not in desk.read("payouts")


def test_a_host_sees_only_friends_and_settles_up_with_the_cash_they_hold(server, owner, players):
    host = server.client()
    desk = Desk(host, "Kitchen", player="Kit", buy_in="10", fee="", symbol="€", prize_shares="100")

    def add(name):
        answer = host.post(f"{desk.path}/desk/friends", name=name)
        return int(answer.headers["location"].rpartition("=")[2])

    ada, ben, cal = map(add, ("Ada", "Ben", "Cal"))
    assert add("ada") == ada
    find = f"live/{desk.id}/desk/find?q="
    assert [row["name"] for row in host.api(find)] == ["Ada", "Ben", "Cal", "Kit"]
    assert host.api(f"{find}Brandt") == host.api(f"{find}{players[1]}") == []
    for tail in f"desk?player={players[1]}", f"payouts/{players[1]}", "sponsors":
        assert host.get(f"{desk.path}/{tail}").status_code == 404
    for member, form in (ada, "cash"), (ben, "balance"), (cal, "balance"):
        desk.enter(member, 1000, form=form)
    desk.step("start")
    desk.step("close_registration")
    desk.out(ada)
    desk.out(ben)
    expected = "Who pays whom Kit pays Cal €10 Ben pays Cal €10 This counts"
    assert expected in desk.read("payouts")
    desk.post("close")
    assert expected in desk.read("payouts")

    [group] = links(host.get("/groups"), "/groups/")
    season = host.get(group)
    totals = "Cal 1 evening +€20 K Kit 1 evening €0 A Ada 1 evening -€10 B Ben 1 evening -€10"
    assert totals in words(season)
    evening = words(host.get(links(season, "/results/")[0]))
    assert "Kit pays Cal €10" in evening
    assert "Ben pays Cal €10" in evening
    assert "Ada pays" not in evening
    assert host.get("/host").status_code == 200


def test_a_till_is_its_cashiers_and_shows_its_difference(server, owner, players):
    cashier, other = (hire(server, owner, name, "cashier") for name in ("Cass", "Otto"))
    desk = Desk(owner, "=Tills")
    desk.enter(players[1], by=cashier)
    assert "Cass has taken €110 in cash with no shift open" in words(owner.get("/office/tills"))
    assert "Cass" not in words(other.get("/office/tills"))
    shift = cashier.post("/office/tills/open", float="200").headers["location"]
    deposit(cashier, "Di Dunn", "50", cash="on")
    deposit(cashier, "Di Dunn", "999")
    page = cashier.get(shift)
    drop = {"slip": value_of(page, "slip"), "do": "drop", "amount": "100"}
    for _ in range(2):
        assert cashier.post(f"{shift}/safe", **drop).status_code == 303
    count = {"notes": value_of(page, "notes"), "of_5000": "5", "coins": "4.50"}
    stale = cashier.post(f"{shift}/close", expected=value_of(page, "expected"), **count)
    assert "Cash has moved" in words(stale)
    assert "Should hold €260" in words(stale)
    assert "Entry: Bo Brandt, =Tills" in words(stale)
    count["expected"] = value_of(stale, "expected")
    assert other.get(shift).status_code == other.post(f"{shift}/close", **count).status_code == 403
    assert cashier.post(f"{shift}/close", **count).status_code == 303
    assert "The drawer was €5.50 short" in words(owner.get(shift))
    rows = cashier.get(f"{shift}/sheet").text.splitlines()[1:]
    amounts = [re.sub(".*,", "", row) for row in rows]
    assert amounts == ["200.00", "110.00", "50.00", "-100.00", "260.00", "254.50", "-5.50"]
    assert cashier.get(f"{shift}/sheet?kind=xlsx").content.startswith(b"PK")
    with closing(existing_database(server.data)) as database:
        assert not audit(database).faults


def answer(client, desk, kind, **fields):
    return try_step(client, desk.path, kind, **fields)


def test_a_slip_that_was_used_for_one_player_is_refused_for_another(owner, players):
    desk, sale = Desk(owner, "Slips"), {"amount": 11_000, "slip": "one"}
    first = desk.step("enter", member=players[0], **sale)
    assert desk.step("enter", member=players[0], **sale) == first
    assert "was used for step" in answer(owner, desk, "enter", member=players[1], **sale).text
    assert "was used for step" in answer(owner, desk, "pay", member=players[0], **sale).text


def test_staff_cannot_refund_a_lost_stack_alone_or_undo_their_own_loss(server, owner, players):
    cashier, floor = hire(server, owner, "Tilly", "cashier"), hire(server, owner, "Flo", "floor")
    desk, flo = Desk(owner, "Duties", late_levels="2"), id_of(owner, "Flo")
    entries = [desk.enter(member) for member in players]
    owner.post(f"/office/members/{flo}/tie", tie="staff", approved="on")
    desk.enter(flo)
    desk.step("start")
    desk.out(players[0])
    assert answer(cashier, desk, "undo", step=entries[0]).status_code == 403
    desk.step("undo", by=cashier, step=entries[1])
    assert "about you" in answer(floor, desk, "undo", step=desk.out(flo)).text
    assert "about you" in answer(floor, desk, "miss_hands", member=flo, hands=1, left=1).text
    desk.step("close_registration")
    assert answer(cashier, desk, "undo", step=entries[2]).status_code == 403
    desk.step("undo", by=floor, step=entries[0])
    owner.post(f"/office/staff/{flo}/role", role="manager")
    assert "about you" in answer(floor, desk, "write_off", member=flo, amount=1).text


def test_a_cashier_cannot_undo_their_own_repayment(server, owner):
    cashier, desk = hire(server, owner, "Penny", "cashier"), Desk(owner, "Repaid")
    penny = id_of(owner, "Penny")
    owner.post(f"/office/members/{penny}/tie", tie="staff", approved="on")
    entry = desk.enter(penny)
    desk.step("withdraw", member=penny)
    desk.step("pay", member=penny, amount=11_000)
    desk.step("undo", step=entry, restore=True)
    repayment = desk.step("take_back", member=penny, amount=11_000)
    assert "about you" in answer(cashier, desk, "undo", step=repayment).text


def test_a_cashier_is_warned_while_their_own_till_is_shut(server, owner, players):
    desk, cashier = Desk(owner, "Shut"), hire(server, owner, "Shutter", "cashier")
    desk.step("undo", step=desk.enter(players[0]))
    pages = [f"{desk.path}/desk", f"{desk.path}/payouts/{players[0]}"]
    assert all("Your till is not open" in cashier.get(page).text for page in pages)
    cashier.post("/office/tills/open", float="100")
    assert not any("Your till is not open" in cashier.get(page).text for page in pages)
