"""Change the cards that a viewer may not see, and their bytes stay the same."""

import random
import shutil

import msgspec
import pytest

from floorman.cards import secret
from floorman.cards.deck import DECK, parse_cards
from floorman.hand import events as hand_events
from floorman.store.hands import hand_at
from floorman.table import events
from floorman.views import history as history_view
from floorman.views.history import hand_lines
from floorman.views.wire import Person
from tests.cardroom import STAFF, CardRoom

SPECTATOR = 8
# Members 2, 3, 4 and 1 are dealt to in this order, and then the board.
DECK_TOP = "AsAd 9c8c 7d2h Jh3s  Ah Kd 5s 4c Qh"
PLACES = {2: (0, 1), 3: (2, 3), 4: (4, 5), 1: (6, 7)}


def folded_on_the_flop(club):
    club.act("call", "call", "call", "check", 30, "fold", "fold", "fold")
    return [8, 9, 10]


def one_shows_and_the_rest_muck(club):
    club.act("fold", "call", "call", "check", *["check"] * 6, 50, "call", "call")
    return [0, 1, 8, 9, 10, 11, 12]


def two_all_in(club):
    club.act("fold", "fold", 1000)
    club.restart()
    club.act("call")
    club.play_out()
    return [0, 1, 2, 3, 8, 9, 10, 11, 12]


def one_card_shown(club):
    club.act(40, "fold", "fold", "fold")
    club.do(4, "show", hand=1, cards=["7d"])
    return [4]


def everything_sent(folder, monkeypatch, deck, play, viewer, **terms):
    """And the places in the deck that the whole table saw."""
    monkeypatch.setattr(events, "shuffled", lambda seed: deck.copy())
    monkeypatch.setattr(history_view, "shuffled", lambda seed: deck.copy())
    club = CardRoom(folder)
    club.open(**terms)
    first = club.screen(viewer)
    club.start(1, 2, 3, 4)
    public = play(club)
    watching = club.screens.pop((viewer, (1, 1)))
    latecomer = club.screen(viewer)
    club.finish()
    with club.folder.database.read() as connection:
        seq = connection.exec_driver_sql("SELECT seq FROM records").scalar()
        history = hand_lines(hand_at(connection, 1, 1, seq), viewer, lambda m: Person(m, ""))
    club.folder.close()
    return (first.texts, watching.texts, latecomer.texts, msgspec.json.encode(history)), public


@pytest.mark.parametrize("viewer", [1, 2, 3, SPECTATOR, STAFF])
@pytest.mark.parametrize(
    "play", [folded_on_the_flop, one_shows_and_the_rest_muck, two_all_in, one_card_shown]
)
def test_hnd_19_hnd_20_what_a_viewer_gets_does_not_depend_on_hidden_cards(
    tmp_path, empty_room, monkeypatch, play, viewer
):
    def sent(name, deck):
        folder = shutil.copytree(empty_room, tmp_path / name)
        return everything_sent(folder, monkeypatch, deck, play, viewer)

    top = parse_cards(DECK_TOP)
    deck = top + [card for card in DECK if card not in top]
    original, public = sent("original", deck)

    # Member 2 has three aces, and no two of these cards beat them, so the hand goes the same way.
    harmless = parse_cards("6h 9d 8d 7c 6d 9h 8h 7s")
    hidden = [place for place in range(8) if place not in (*public, *PLACES.get(viewer, ()))]
    other = deck.copy()
    for place, card in zip(hidden, harmless, strict=False):
        there = other.index(card)
        other[place], other[there] = other[there], other[place]
    undealt = max(8, max(public) + 1)
    other[undealt:] = random.Random(1).sample(other[undealt:], len(DECK) - undealt)
    assert all(other[place] != deck[place] for place in hidden)
    assert sent("hidden", other)[0] == original

    other[public[-1]], other[-1] = other[-1], other[public[-1]]
    if play is not one_card_shown:
        assert sent("public", other)[0] != original


def stud_to_the_last_card(club):
    """Member 1 folds at once, and the others see every card before the last bet wins."""
    while not club.hand.over:
        hand = club.hand
        if (club.to_act() == 1 and not hand.bringing_in) or (hand.street == 4 and hand.bet):
            club.act("fold")
        else:
            club.act(20 if hand.street == 4 else "call" if hand.bet else "check")
        if hand.street == 2:
            club.restart()


def draw_until_the_deck_runs_out(club):
    club.act("call", "call", "call", "check")
    club.draw(3, 3)
    club.restart()
    club.draw(3, 3)
    for _ in range(2):
        club.act(*["check"] * 4)
        club.draw(*[3] * 4)
    assert len(club.hand.deck) > len(DECK)
    club.act(20, "fold", "fold", "fold")


@pytest.mark.parametrize("viewer", [1, 3, STAFF])
@pytest.mark.parametrize(
    ("variant", "play"),
    [("stud_hi_lo", stud_to_the_last_card), ("triple_draw", draw_until_the_deck_runs_out)],
)
def test_hnd_22_nor_on_the_down_cards_of_stud_or_the_cards_of_a_draw(
    tmp_path, empty_room, monkeypatch, variant, play, viewer
):
    # The order of reshuffled discards depends on every card, so here it is the order thrown.
    monkeypatch.setattr(hand_events, "reshuffled", lambda pile, deck: list(pile))

    def play_and_note_cards_seen(club):
        play(club)
        hand, members = club.hand, club.table.deal.members
        own = [(*hand.holes[p], *hand.discards[p]) for p, m in enumerate(members) if m == viewer]
        return {card for cards in (*hand.up, *own) for card in cards}

    def sent(name, deck):
        folder = shutil.copytree(empty_room, tmp_path / name)
        terms = {"variant": variant, "limit": "fixed_limit"}
        return everything_sent(folder, monkeypatch, deck, play_and_note_cards_seen, viewer, **terms)

    deck = random.Random(1).sample(DECK, len(DECK))
    original, seen = sent("original", deck)
    hidden = [card for card in deck if card not in seen]
    swapped = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))
    assert sent("hidden", [swapped.get(card, card) for card in deck])[0] == original
    if seen:
        swapped = {max(seen): hidden[0], hidden[0]: max(seen)}
        assert sent("seen", [swapped.get(card, card) for card in deck])[0] != original


def test_a_hands_log_gives_the_cards_of_the_readers_own_draw_and_nobody_elses(club):
    club.open(variant="single_draw")
    club.start(1, 2)
    club.act("call", "check")
    thrown = club.you(2)["cards"][:2]
    club.draw(2, 3)
    drawn = club.you(2)["cards"][:2]
    club.finish()
    with club.folder.database.read() as connection:
        seq = connection.exec_driver_sql("SELECT seq FROM records").scalar()
        lines, _ = hand_lines(hand_at(connection, 1, 1, seq), 2, lambda m: Person(m, ""))
    assert [line.cards for line in lines if line.kind == "draw"] == [thrown + drawn, None]


@pytest.mark.sqlite_only
def test_no_hidden_card_is_stored_in_clear_before_the_hand_ends(tmp_path, empty_room, monkeypatch):
    def stored(name, deck):
        monkeypatch.setattr(events, "shuffled", lambda seed: deck.copy())
        club = CardRoom(shutil.copytree(empty_room, tmp_path / name))
        club.open()
        club.start(1, 2, 3)
        club.act("call", "call")
        files = b"".join(file.read_bytes() for file in club.folder.path.glob("room.db*"))
        assert club.table.deal.secret.seed not in files
        with club.folder.database.read() as connection:
            rows = connection.exec_driver_sql("SELECT * FROM entries").all()
        club.folder.close()
        return rows

    assert stored("one", list(DECK)) == stored("other", list(reversed(DECK)))


def test_neither_a_secret_nor_a_hand_can_be_encoded_by_accident(club):
    club.open()
    club.start(1, 2)
    for guarded in club.table.deal.secret, club.hand, club.table.deal:
        with pytest.raises(TypeError):
            msgspec.json.encode(guarded)
    assert repr(secret.Secret(b"seed")) == "Secret(…)"


def test_hnd_9_a_mucked_hand_is_told_apart_from_a_folded_one(club):
    club.open()
    club.start(1, 2, 3)
    club.rig({2: "AsAd", 3: "7d2h"}, "Ah Kd 5s 4c Qh")
    club.act("fold")
    club.check_down()
    folded, _, mucked = club.screen(STAFF).latest["table"]["seats"][:3]
    assert (folded.get("last_action"), mucked["last_action"]) == (None, "muck")
    assert "cards" not in mucked
