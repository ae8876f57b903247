from collections import Counter
from random import Random

import pytest

from floorman.games.venue.cash.log import books_of
from floorman.money.transfers import CHIPS_OUT, RAKE, pool_account, till_account
from floorman.refusal import Refusal
from floorman.views.venue.cash_floor import floor_view, lists_view
from tests.venue.cash_room import CASHIER, FLOOR, Floor, person, stake


@pytest.fixture
def floor(club):
    return Floor(club)


def test_csh_2_fpl_11_a_buy_in_has_limits_that_the_floor_may_set_aside_with_a_reason(floor):
    floor.table(1, seats=6)
    assert "400" in floor.refused("seat", 1, table=1, seat=0, amount=399)
    assert "1,000" in floor.refused("seat", 1, table=1, seat=0, amount=1001)
    assert "reason" in floor.refused("seat", 1, table=1, seat=0, amount=399, waive=True)
    assert "set the rule aside" in floor.sit(1, 1, 0, 399, waive=True, why="Miscounted rack")
    assert "601" in floor.refused("sell", 1, amount=602, stack=399)
    floor.do("sell", 1, amount=601, stack=399)
    assert "maximum" in floor.refused("bring", 1, amount=1, stack=1000)


@pytest.mark.parametrize("through", ["bring", "sell"])
def test_csh_10_a_seated_player_buys_short_once(club, through):
    floor = Floor(club, stake(rules="festival"))
    floor.table(1, 1, 2, seats=3)
    floor.sit(3, 1, 2, 0)
    assert "500" in floor.refused(through, 3, amount=250, stack=0)
    assert "250" in floor.refused(through, 1, amount=249, stack=0)
    assert "one short buy" in floor.do(through, 1, amount=250, stack=0)
    assert "500" in floor.refused(through, 1, amount=250, stack=0)


def test_csh_11_when_the_stakes_rise_stacks_stay_and_later_buy_ins_follow(floor):
    floor.table(1, 1, 2)
    floor.offer(stake(20), 1)
    floor.do("bring", 1, amount=10, stack=400)
    assert "800" in floor.refused("bring", 2, amount=400)


@pytest.mark.parametrize("by_cashing_out", [False, True])
def test_csh_14_a_player_who_returns_soon_brings_back_their_stack(floor, by_cashing_out):
    floor.table(1, 1, 2)
    floor.do("sell", 2, amount=5000)
    if by_cashing_out:
        assert "CSH-3" in floor.refused("cash_out", 1, amount=1500)
        floor.do("cash_out", 1, amount=1500, leaves=True)
    else:
        floor.do("leave", 1, stack=1500)
    floor.sit(1, 1, 0, 0)
    floor.do("leave", 1, stack=0)
    floor.wait(119.9)
    assert "1,500" in floor.refused("seat", 1, table=1, seat=0, amount=1000)
    floor.wait(0.1)
    floor.sit(1, 1, 0, 400)


def test_csh_25_announced_chips_play_and_must_be_paid_for(floor):
    floor.table(1, seats=6)
    assert "in play" in floor.sit(1, 1, 0, 800, coming=True)
    assert "200" in floor.refused("bring", 1, amount=201)
    floor.do("sell", 1, amount=300)
    wrong = floor.last_step()
    floor.do("leave", 1, stack=0)
    assert "500 that they announced" in floor.refused("cash_out", 1, amount=100)
    floor.do("reverse", step=wrong, why="The wrong player")
    floor.do("break_table", table=1)
    assert "announced" in floor.refused("close", outstanding=0)
    floor.do("sell", 1, amount=800)
    assert floor[1].coming == 0


def test_csh_25_one_who_looks_at_cards_plays_the_minimum(floor):
    floor.table(1, seats=6)
    floor.sit(1, 1, 0, 0)
    assert "plays 400" in floor.do("looked", 1)
    assert "CSH-25" in floor.refused("looked", 1)


def test_csh_25_money_moves_at_the_cashier_and_a_wrong_entry_is_reversed_once(club, floor):
    club.fund(2, 600)
    floor.do("sell", 1, amount=500, by=CASHIER)
    in_cash = floor.last_step()
    assert "balance" in floor.refused("sell", 2, amount=601, form="balance")
    floor.do("sell", 2, amount=600, form="balance")
    floor.do("cash_out", 3, amount=900, form="balance")
    wrong = floor.last_step()
    assert "more than all the chips" in floor.refused("reverse", step=in_cash, why="Mistake")
    assert "reason" in floor.refused("reverse", step=wrong)
    floor.do("reverse", step=wrong, why="The wrong member")
    club.fund(3, 900)
    assert "already" in floor.refused("reverse", step=wrong, why="Twice")
    assert "Only a buy-in" in floor.refused("reverse", step=floor.last_step(), why="Back")
    floor.do("reverse", step=in_cash, why="Mistake", by=FLOOR)
    accounts = 2, 3, till_account(CASHIER), till_account(FLOOR), pool_account(floor.id)
    assert [club.balance(account) for account in accounts] == [0, 900, 0, 0, 600]


def test_chips_that_are_not_returned_stay_owed_and_are_cashed_in_a_later_session(club, floor):
    floor.table(1, 1, 2)
    floor.do("sell", 1, amount=1000, by=CASHIER)
    floor.do("away", 1)
    assert "Break every table" in floor.refused("close", outstanding=1000)
    floor.do("break_table", table=1)
    assert "picked up" in floor.refused("close", outstanding=1000)
    floor.do("count", 1, amount=300)
    floor.do("countersign", 1, amount=300, by=CASHIER)
    floor.do("drop", table=1, amount=60)
    assert "Money has moved" in floor.refused("close", outstanding=1000)
    assert "640 in chips is still out" in floor.do("close", outstanding=940)
    accounts = 1, RAKE, CHIPS_OUT, pool_account(floor.id)
    assert [club.balance(account) for account in accounts] == [300, 60, 640, 0]
    Floor(club, carried_in=640).do("cash_out", 2, amount=640, by=CASHIER)
    assert (club.balance(CHIPS_OUT), club.balance(till_account(CASHIER))) == (0, -360)


def random_command(floor, random):
    pick, room = random.choice, floor.room
    member, table, seat = random.randint(1, 14), random.randint(1, 4), random.randint(0, 3)
    amount, form = pick([100, 400, 800, 1000]), pick(["cash", "balance"])
    waived = {"waive": random.random() < 0.3, "why": "Fairness"}
    mover = pick([p.member for p in room.patrons.values() if p.wish] or [member])
    counted = pick([(m, p.count[0]) for m, p in room.patrons.items() if p.count] or [(member, 0)])
    called = pick(list(floor.called().items()) or [(member, table)])
    kind = pick(["seat", "swap", "table"])
    to = pick([None, {"seat": seat, "swap": random.randint(1, 14), "table": table}[kind]])
    return pick(
        [
            ("open_table", None, {"stake": pick([1, 1, 2]), "table": table, "seats": 4}),
            ("draw_button", None, {"table": table}),
            *[("break_table", None, {"table": table})] * (random.random() < 0.3),
            ("join", member, {"stake": pick([1, 2]), "first": pick([False, True]), "why": "Owed"}),
            ("unlist", member, {"stake": 1}),
            *[("seat", member, {"table": table, "seat": seat, "amount": 800})] * 4,
            *[("seat", called[0], {"table": called[1], "seat": seat})] * 3,
            ("bring", member, {"amount": amount, "coming": True} | waived),
            (pick(["looked", "arrived", "arrived"]), member, {}),
            ("leave", member, {"stack": amount}),
            ("owe", member, {"missed": pick(["", "small", "big"])}),
            *[("ask", member, {"kind": kind, "to": to, "approved": pick([False, True])})] * 3,
            (pick(["approve", "drop_wish", "draw_to_move"]), mover, {}),
            ("stay", mover, {"big_blind": seat}),
            *[("move", mover, {"big_blind": seat, "seat": seat, "stack": amount})] * 2,
            (pick(["away", "away", "back", "orbit_over"]), member, {}),
            ("count", member, {"amount": amount} | waived),
            ("countersign", counted[0], {"amount": counted[1]}),
            ("penalise", member, {"sanction": pick(["orbits", "exclusion"]), "why": "Abuse"}),
            *[("lift", member, {})] * 3,
            *[("sell", member, {"amount": amount, "form": form, "stack": pick([None, 0])})] * 2,
            ("cash_out", member, {"amount": amount, "form": form, "leaves": True}),
            ("hand_back", member, {"amount": floor[member].kept or 1}),
            ("drop", None, {"table": table, "amount": 20}),
            ("reverse", None, {"step": len(room.log) - random.randint(0, 2), "why": "Wrong"}),
        ]
    )  # fmt: skip


def check(club, floor):
    room = floor.room
    assert club.balance(pool_account(floor.id)) == room.held == books_of(room.log).outstanding
    assert room.chips_at_large() >= 0
    places = Counter((at.table, at.seat) for _, at in room.sittings())
    assert all(n == 1 and seat < room.in_use[table].seats for (table, seat), n in places.items())
    for table in room.in_use:
        assert room.room_at(table) >= 0
        assert room.offered_at(table).keys().isdisjoint(room.seated_at(table))
    for number, waiting in room.lists.items():
        assert len(set(waiting)) == len(waiting)
        assert not room.fullest_with_room(number) or all(floor[member].call for member in waiting)
        assert not any(
            p.member in waiting
            for p, at in room.sittings()
            if room.in_use[at.table].stake == number
        )
    assert all(p.call.until > club.now for p in room.patrons.values() if p.call)
    floor_view(room, person, club.now)
    lists_view(room, person)


@pytest.mark.parametrize("seed", range(3))
def test_no_run_of_commands_loses_money_or_gives_a_seat_twice(club, seed):
    random = Random(seed)
    floor = Floor(club, stake(settings={"cash.walkers_allowed": 1}), stake(20, rules="festival"))
    for member in range(1, 8):
        club.fund(member, 3000)
    for _ in range(900):
        kind, member, fields = random_command(floor, random)
        try:
            floor.do(kind, member, by=random.choice([FLOOR, CASHIER]), **fields)
        except Refusal as refusal:
            assert refusal.code != "unavailable", (kind, member, fields)  # noqa: PT017
            continue
        if random.random() < 0.1:
            floor.wait(random.choice([1, 4, 40]))
        if random.random() < 0.01:
            before = floor.room.patrons, floor.room.lists, floor.room.in_use
            club.restart()
            assert (floor.room.patrons, floor.room.lists, floor.room.in_use) == before
        check(club, floor)
    done = {line.deed.kind for line in floor.room.log}
    assert done >= {"moved", "broken", "picked_up", "reversed", "call_lapsed", "cashed"}
