"""Staff who do anything at all, and undo it at random, cannot lose a chip, a seat or a place."""

import random
from contextlib import suppress

import pytest

from floorman.refusal import Refusal
from floorman.tournament.plan import Extra
from floorman.venue.reckoning import reckon
from tests.venue.running import Event

FORMATS = [
    {"late_levels": 3, "re_entries": 2, "guarantee": 3000},
    {"late_levels": 2, "re_entries": 1, "bounty": 25, "bounties": "progressive", "rules": "online"},
    {"late_levels": 2, "bounty": 50, "bounties": "mystery", "prize_shares": (2000,) * 5},
    {"rebuy": Extra(price=100, chips=10_000, last_level=3), "rules": "festival", "ticket": 330},
    {"shootout": True},
]


def something(event, lot):
    standing, log = event.standing, event.game.head.log
    anyone, left = lot.randint(1, 24), [*standing.hall.places, *standing.hall.waiting] or [1]
    (member, ticket), owed = lot.choice([*standing.owed.items(), ((1, 0), 0)])
    money = {
        "member": member,
        "amount": ticket or abs(owed),
        "form": "ticket" if ticket else "cash",
    }
    deal = {"kind": "icm", "amounts": dict.fromkeys(left[:10], 5), "agreed": left[:10]}
    choices = {
        lambda: event.enter(anyone): 4,
        lambda: event.out(lot.choice(left), lot.choice(left), stack=lot.randint(1, 3)): 8,
        lambda: event.undo(lot.randint(1, len(log))): 2,
        lambda: event.undo(lot.randint(1, len(log)), restore=True): 4,
        lambda: event.game.proposals() and event.accept(): 4,
        lambda: event.do("pay" if owed > 0 else "take_back", **money): 4,
        lambda: event.do("buy", member=anyone, amount=100, extra="rebuy"): 1,
        lambda: event.do("hand_for_hand", on=lot.random() < 0.5): 1,
        lambda: event.do("next_hand", round=standing.round): 2,
        lambda: event.do("disqualify", member=lot.choice(left), stack=1): 0.5,
        lambda: event.do("deal", **deal): 1,
        lambda: event.do("start"): 1,
        lambda: event.wait(8): 2,
        event.club.restart: 0.3,
    }
    lot.choices(list(choices), list(choices.values()))[0]()


def check(event):
    standing, desk = event.standing, event.game.head
    hall, director = standing.hall, standing.director
    afresh = reckon(desk.first, desk.log)
    assert (afresh.director.players, afresh.hall.places) == (director.players, hall.places)
    assert (afresh.unpaid(), afresh.overpaid()) == (standing.unpaid(), standing.overpaid())
    seated = {m: (table, s) for table, at in hall.tables.items() for s, m in enumerate(at) if m}
    assert seated == hall.places
    if director.stage == "running":
        assert standing.left == director.left - len(director.busts) > 0


@pytest.mark.parametrize("seed", range(10))
def test_any_day_ends_with_each_place_given_once_and_the_books_even(club, seed):
    lot = random.Random(seed)
    event = Event(club, 16, seats=4, tables=5, tables_at_start=3, **FORMATS[seed % len(FORMATS)])
    for _ in range(150):
        try:
            something(event, lot)
        except Refusal as refusal:
            if refusal.code == "unavailable":
                raise
        check(event)
    for kind, fields in ("start", {}), ("close_registration", {}), ("hand_for_hand", {"on": False}):
        with suppress(Refusal):
            event.do(kind, **fields)
    while event.standing.director.stage == "running":
        event.out(*[*event.hall.places, *event.hall.waiting][:2], stack=1)
    for (member, ticket), amount in event.standing.overpaid().items():
        for _ in range(amount // ticket if ticket else 1):
            form = "ticket" if ticket else "cash"
            kind = "write_off" if ticket else "take_back"
            event.do(kind, member=member, amount=ticket or amount, form=form)
    event.do("close_books")

    director = event.standing.director
    players = sorted(director.players.values(), key=lambda player: player.place)
    for rank, player in enumerate(players, 1):
        assert player.place <= rank <= player.place + player.tied
    assert sum(p.prize for p in players) == director.prize_pool
    assert sum(p.bounties for p in players) == director.entries * director.plan.bounty
    assert club.balance("fees") == 10 * director.entries
    assert club.balance(f"pool:{event.id}") == 0
