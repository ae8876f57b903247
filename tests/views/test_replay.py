"""The replayer's frames, for every game."""

from random import Random

import msgspec
import pytest

from floorman.cards.deck import card_text
from floorman.cards.secret import shuffled
from floorman.hand.events import Reshuffled
from floorman.hand.spots import shares_at
from floorman.hand.variants import VARIANTS
from floorman.table.events import HandStarted
from floorman.table.filed import FiledHand
from floorman.views.replay import replay
from floorman.views.wire import Person
from tests.history.random_hands import cards_met, random_hand, random_hands


def replayed(played, viewer, *, hindsight=False):
    """Each player is the member, and has the seat, of their own number."""
    hand, players = played.hand, tuple(range(len(played.hand.stacks)))
    start = HandStarted(1, players[-1], players, players, hand.setup, None, 1, b"", None)
    filed = FiledHand(1, 0, start, hand.events, (), played.seed)
    return replay(filed, viewer, lambda member: Person(member, f"P{member}"), hindsight=hindsight)


@pytest.mark.parametrize("variant", VARIANTS)
def test_changing_the_cards_a_viewer_may_not_see_changes_no_byte(variant, monkeypatch) -> None:
    for number, played in enumerate(random_hands(variant, 20)):
        for viewer in 0, None:
            hidden = set(VARIANTS[variant].deck) - cards_met(played.hand, viewer)
            swap = dict(zip(sorted(hidden), sorted(hidden, reverse=True), strict=True))
            shown = replayed(played, viewer, hindsight=number % 2)
            sent = msgspec.json.encode(shown.frames).decode()
            assert not [card for card in hidden if f'"{card_text(card)}"' in sent]
            for spot in (contest.spot for contest in shown.contests if contest):
                assert hidden.isdisjoint(sum(spot.holes, spot.gone))
            # A reshuffle is keyed by the whole deck, so another deck would deal other seen cards.
            if Reshuffled() in played.hand.events:
                continue
            other = [swap.get(card, card) for card in shuffled(played.seed)]
            with monkeypatch.context() as patch:
                patch.setattr("floorman.table.filed.shuffled", lambda _, deck=other: deck)
                again = replayed(played, viewer, hindsight=number % 2)
            assert msgspec.json.encode(again) == msgspec.json.encode(shown)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_frame_holds_all_the_chips_and_the_last_is_the_result(variant) -> None:
    for played in random_hands(variant, 30, seed=2):
        hand, frames = played.hand, replayed(played, 0).frames
        for frame in frames:
            assert frame.lines
            if not frame.hand.over:
                on_seats = sum(seat.stack + seat.bet for seat in frame.seats)
                assert on_seats + sum(frame.hand.pots) == sum(hand.setup.stacks)
        assert [seat.stack for seat in frames[-1].seats] == hand.stacks
        assert frames[-1].cards == [card_text(card) for card in hand.holes[0]]


@pytest.mark.parametrize("variant", VARIANTS)
def test_chances_can_be_worked_out_at_a_full_table(variant, monkeypatch) -> None:
    monkeypatch.setattr("floorman.cards.chances._MOST_HANDS", 30)
    monkeypatch.setattr("floorman.cards.chances._MOST_HOLDEM_HANDS", 30)
    full = random_hands(variant, 10)[-1]
    for hindsight in False, True:
        spots = {c.spot for c in replayed(full, 0, hindsight=hindsight).contests if c}
        assert spots
        for spot in spots:
            assert sum(shares_at.__wrapped__(spot)[0]) == pytest.approx(1)


def test_hindsight_turns_up_from_the_start_only_what_was_shown() -> None:
    played = random_hand("holdem", Random(4), full=True)
    tabled = [player for player in range(1, 10) if played.hand.is_tabled(player)]
    assert 0 < len(tabled) < 9
    for hindsight, face_up in (False, []), (True, tabled):
        shown = replayed(played, 0, hindsight=hindsight)
        first = shown.frames[0].seats
        assert [p for p in range(1, 10) if first[p].cards != ["??", "??"]] == face_up
        assert list(shown.contests[0].seats.values()) == [0, *face_up]


def test_a_hand_whose_key_was_lost_replays_face_down() -> None:
    played = random_hands("holdem", 1)[0]._replace(seed=None)
    assert replayed(played, 0).frames[0].cards == ["??", "??"]
