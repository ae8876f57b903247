import json
from decimal import Decimal

import pytest

from floorman.cli import run

TEN_PAID = "250,170,130,110,90,80,70,50,30,20"
REFUND = "refund --buy-in 10 --fee 1 --entries 100"


@pytest.fixture
def answer(capsys):
    def ask(command):
        assert run([*command.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return ask


def total(amounts):
    return sum(map(Decimal, amounts))


def test_trn_22_payouts(answer):
    assert answer("payouts --entries 9 --pool 90") == {"prizes": ["45.00", "27.00", "18.00"]}
    prizes = answer("payouts --entries 500 --pool 5003.21 --buy-in 10 --unit 5")["prizes"]
    assert (len(prizes), total(prizes), prizes[-1]) == (50, Decimal("5003.21"), "15.00")
    assert all(Decimal(prize) % 5 == 0 for prize in prizes[1:])


def test_trn_24_deals_keep_the_order_of_the_stacks(answer):
    table = "--stacks 2000,5k,3000 --prizes 500,300,200"
    assert answer(f"deal icm {table}") == {"shares": ["288.57", "383.93", "327.50"], "exact": True}
    assert answer(f"deal chips {table}")["shares"] == ["280.00", "400.00", "320.00"]
    assert answer(f"deal icm --stacks {'5,' * 15}5 --prizes 16")["exact"] is False


def test_flt_4_option_1_returns_every_entry_unless_the_rules_say_not(answer, tmp_path):
    command = f"{REFUND} --option 1 --stacks 10,90"
    assert answer(command) == {"remaining": ["11.00", "11.00"], "eliminated": "11.00"}
    (tmp_path / "club.toml").write_text("[tournament]\nrefund_knocked_out = false")
    assert answer(f"{command} --rules {tmp_path / 'club.toml'}")["eliminated"] == "0.00"


def test_flt_5_option_2_with_fifty_left(answer):
    refunds = answer(f"{REFUND} --option 2 --stacks 5000,1000{',3000' * 48}")
    assert refunds["remaining"][0] in ("27.66", "27.67")
    assert (total(refunds["remaining"]), refunds["eliminated"]) == (1050, "0.00")


def test_flt_6_option_3_with_eight_left(answer):
    left = f"--stacks 20000,10000{',20000' * 6} --prizes {TEN_PAID}"
    refunds = answer(f"{REFUND} --option 3 {left}")["remaining"]
    assert refunds[0] in ("122.04", "122.05")
    assert total(refunds) == total(answer(f"{REFUND} --option 2 {left}")["remaining"]) == 958


def test_flt_6_before_the_money_no_prize_is_due(answer):
    left = "--stacks 1,2,3 --prizes 700,300"
    assert answer(f"{REFUND} --option 3 {left}") == answer(f"{REFUND} --option 2 {left}")


def test_flt_6_a_guarantee_is_not_paid(answer):
    refunds = answer(f"{REFUND} --option 3 --stacks 1,9 --prizes 1000,600,400")
    assert refunds["remaining"] == ["301.00", "301.00"]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("payouts --entries 200 --pool 2000", "16-20 15.00 0.75%"),
        (f"deal icm --stacks {'5,' * 15}5 --prizes 16", "This is an estimate"),
        (f"{REFUND} --option 2 --stacks 1,1", "Total 2 1,002.00 Knocked out: 98."),
    ],
)
def test_without_json_the_answer_is_a_table(command, words, capsys):
    assert run(command.split()) == 0
    assert words in " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("payouts --entries 1 --pool 10", "--entries must be from 2"),
        ("payouts --entries 9 --pool -10", "--pool: An amount cannot be negative"),
        ("payouts --entries 9 --pool 0.001", "too fine"),
        ("payouts --entries 9 --pool 90 --unit 0", "--unit"),
        ("payouts --entries 9 --pool 9 --buy-in 10", "less than one --buy-in"),
        ("deal --stacks 1,2 --prizes 5", "Missing argument"),
        ("deal even --stacks 1,2 --prizes 5", "icm or by chips"),
        ("deal icm --stacks 5,000,3,000 --prizes 5", "5000 rather than 5,000"),
        ("deal icm --stacks 5,x --prizes 5", "--stacks, item 2"),
        ("deal chips --stacks 5,0 --prizes 5", "Stack 2 has no chips"),
        ("deal icm --stacks 5,5 --prizes 3,5", "never rise"),
        (f"{REFUND} --option 4 --stacks 1,2", "1, 2 or 3"),
        (f"{REFUND} --option 3 --stacks 1,2", "give --prizes"),
        (f"{REFUND} --option 2 --stacks {'1,' * 100}1", "101 players"),
        (f"{REFUND} --option 3 --stacks 1,2 --prizes 500,300", "200 below the pool"),
        (f"{REFUND} --option 3 --stacks 1,2 --prizes 2000,2000,2000", "already won"),
    ],
)
def test_bad_input_is_one_message_and_status_2(command, cause, capsys):
    assert run(command.split()) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert cause in printed.err
