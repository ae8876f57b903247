import pytest

from tests.history.writing import phh, replayed, verdicts

STUD = {
    "variant": "'F7S'",
    "antes": [1, 1, 1],
    "blinds_or_straddles": None,
    "min_bet": None,
    "bring_in": 2,
    "small_bet": 4,
    "big_bet": 8,
}
STUD_HOLES = "AsAd9c KsKd2h QsQd7c"
TO_FOURTH = "p2 pb, p3 f, p1 cc"
DRAW = {"variant": "'N2L1D'"}
DRAW_HOLES = "KsKd2c3d7h 8s6d4c3h2h ??????????"
TO_THE_DRAW = "p3 f, p1 cc, p2 cc"
DRAWN = f"{TO_THE_DRAW}, p1 sd KsKd, p2 sd, d dh p1 4s5c"


@pytest.mark.parametrize(
    ("actions", "reason"),
    [
        ("p1 pb", "It is p2's turn"),
        ("p2 f", "must be posted or completed"),
        ("p2 pb, p3 pb", "No bring-in is due"),
        ("p2 pb, p3 cbr 6", "The largest bet is 4"),
        ("p2 pb, d dh p1 3c", "too early: p3 is to act"),
        (f"{TO_FOURTH}, d dh p3 3c", "p3 has folded"),
        (f"{TO_FOURTH}, d dh p1 3c4c", "would have more"),
        (f"{TO_FOURTH}, d dh p1 7c", "7c is in the hand twice"),
        (f"{TO_FOURTH}, d db 3c", "No board card"),
        (f"{TO_FOURTH}, d dh p1 3c, p1 cc", "fourth street is due"),
        (f"{TO_FOURTH}, d dh p1 3c, d dh p2 2c, p1 cc", "It is p2's turn"),
    ],
)
def test_an_illegal_action_in_stud_is_named(actions, reason):
    verdict = replayed(actions, STUD_HOLES, **STUD)
    assert (verdict.status, reason in verdict.reason) == ("illegal", True)


@pytest.mark.parametrize("bring_in", [None, 5, "'two'"])
def test_a_bad_bring_in_is_named(bring_in):
    verdict = replayed("p2 pb", STUD_HOLES, **STUD | {"bring_in": bring_in})
    assert (verdict.status, "bring_in" in verdict.reason) == ("illegal", True)


@pytest.mark.parametrize(
    ("actions", "status"),
    [("p2 pb, p3 f, p1 f", "ok"), ("p3 pb, p1 f, p2 f", "ok"), ("p1 pb", "illegal")],
)
def test_an_up_card_that_is_not_written_may_have_been_the_low_one(actions, status):
    assert replayed(actions, "AsAd9c KsKd3h ??????", **STUD).status == status


def test_a_hand_turned_up_all_in_speaks_with_the_cards_that_come_later():
    later = ", ".join(f"d dh p1 {rank}h, d dh p2 {rank}c" for rank in "34TJ")
    actions = f"p2 cbr 4, p3 f, p1 cc, p1 sm -, p2 sm -, {later}, p2 sm -"
    verdict = replayed(actions, STUD_HOLES, **STUD, starting_stacks=[5, 5, 5])
    assert verdict.finishing_stacks == [11, 0, 4]


@pytest.mark.parametrize(
    ("actions", "reason"),
    [
        ("p3 sd", "time to bet"),
        (f"{TO_THE_DRAW}, p2 sd", "It is p1's turn"),
        (f"{TO_THE_DRAW}, p1 sd, p2 cc", "must draw or stand pat"),
        (f"{TO_THE_DRAW}, p1 sd As", "As is not one of the player's cards"),
        (f"{TO_THE_DRAW}, p1 sd KsKs", "Ks is not one of the player's cards"),
        (f"{TO_THE_DRAW}, p1 sd Ks, p2 sd, p1 cc", "has not been dealt the cards drawn"),
        (f"{TO_THE_DRAW}, p1 sd Ks, p2 sd, d dh p1 4s5c", "more cards than were discarded"),
        (f"{TO_THE_DRAW}, p1 sd Ks, p2 sd 8s, d dh p1 8s", "8s is in the hand twice"),
        (f"{DRAWN}, p1 cc, p2 cc, p1 sd", "The betting is over"),
    ],
)
def test_an_illegal_action_in_a_draw_is_named(actions, reason):
    verdict = replayed(actions, DRAW_HOLES, **DRAW)
    assert (verdict.status, reason in verdict.reason) == ("illegal", True)


@pytest.mark.parametrize(
    ("actions", "reason"),
    [
        (TO_THE_DRAW, "before the draw"),
        (f"{TO_THE_DRAW}, p1 sd Ks", "with p2 to act"),
        (f"{TO_THE_DRAW}, p1 sd Ks, p2 sd", "before p1 gets the cards drawn"),
    ],
)
def test_a_history_that_stops_in_a_draw_is_incomplete(actions, reason):
    verdict = replayed(actions, DRAW_HOLES, **DRAW)
    assert (verdict.status, reason in verdict.reason) == ("incomplete", True)


def test_a_discard_may_come_round_again_once_the_deck_has_run_out():
    draws = ", ".join(f"p{n} sd {'As????????' if n == 1 else '??' * 5}" for n in range(1, 7))
    dealt = ", ".join(f"d dh p{n} {'As????????' if n == 6 else '??' * 5}" for n in range(1, 7))
    actions = f"p3 cc, p4 cc, p5 cc, p6 cc, p1 cc, p2 cc, {draws}, {dealt}"
    assert replayed(actions, "?????????? " * 6, **DRAW).turn.to_act == 1


def test_short_deck_has_no_fives():
    verdict = replayed("p3 f", "As5d ???? ????", variant="'NS'")
    assert "played without 5d" in verdict.reason


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace(" ", "  ").replace("=", "\t=").replace("KsKd", "Ks Kd"),
        lambda text: text + "_dealer = 'Sam'\nweather = [1, 2]\n",
    ],
    ids=["BOM", "CRLF", "spacing", "unknown fields"],
)
def test_a_history_replays_the_same_however_it_was_saved(saved):
    text = phh(f"{DRAWN}, p1 cc, p2 cc", DRAW_HOLES, **DRAW)
    assert verdicts(saved(text), "one.phh")["one.phh"].finishing_stacks == [102, 98, 100]
