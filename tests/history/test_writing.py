"""The three formats, over random hands of every game."""

import json
import re
import tomllib
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

import pytest

from floorman.cards.deck import card_text, parse_cards
from floorman.cards.secret import shuffled
from floorman.hand import betting, dealer, showdown
from floorman.hand.events import Reshuffled
from floorman.hand.setup import Post, Setup
from floorman.hand.state import HandState
from floorman.hand.variants import VARIANTS
from floorman.history.writing.formats import FORMATS
from floorman.history.writing.heading import Currency, Tournament
from floorman.history.writing.pokerstars_names import player_name
from floorman.history.writing.transcript import Uncalled
from floorman.office.names import clean_name
from tests.history import readers
from tests.history.random_hands import NOON, Played, cards_met, random_hands

phh, ohh, pokerstars = (FORMATS[name].write for name in ("phh", "ohh", "pokerstars"))
every_game = pytest.mark.parametrize("variant", VARIANTS)


@cache
def hands_of(variant):
    return random_hands(variant, 60)


def transcripts(variant):
    for number, played in enumerate(hands_of(variant)):
        yield played.heading(), played.seen_by(number % 2 or None)


@every_game
def test_our_replay_reaches_the_stacks_of_every_hand_that_we_write(variant):
    for heading, hand in transcripts(variant):
        verdict = readers.our_verdict(phh(heading, hand))
        assert verdict.status == "ok", (verdict, phh(heading, hand))
        if not any(hand.rake):
            assert verdict.finishing_stacks == hand.stacks


@pytest.mark.parametrize("variant", [variant for variant in VARIANTS if variant != "omaha5"])
def test_pokerkit_reads_our_phh_to_the_same_stacks(variant):
    endings = Counter()
    for heading, hand in list(transcripts(variant))[:19]:
        text = phh(heading, hand)
        ending = readers.how_it_ends(readers.pokerkit_phh(text), heading, hand)
        assert ending.startswith("same") or readers.phh_exceptions(hand), text
        endings[ending] += 1
    assert endings["same"] >= 10


def test_pokerkit_reads_our_pokerstars_text_to_the_same_stacks():
    endings = Counter()
    for heading, hand in transcripts("holdem"):
        text = pokerstars(heading, hand)
        ending = readers.how_it_ends(readers.pokerkit_pokerstars(text), heading, hand)
        assert ending.startswith("same") or readers.pokerstars_exceptions(hand), text
        endings[ending] += 1
    assert endings["same"] >= 30


@every_game
def test_the_amounts_in_the_trackers_formats_add_up_to_each_result(variant):
    for heading, hand in transcripts(variant):
        ends = zip(heading.names, hand.stacks, hand.setup.stacks, strict=True)
        results = {name: end - start for name, end, start in ends}
        nets = readers.ohh_nets(ohh(heading, hand))
        text = pokerstars(heading, hand)
        if hand.called_off:
            assert "\nHand cancelled\n" in text
            assert " collected " not in text
            assert sum(net != 0 for net in nets.values()) <= 1, (
                "all but an uncalled bet is paid back"
            )
            continue
        assert readers.pokerstars_nets(text) == (results, sum(hand.pots), sum(hand.rake)), text
        for step in hand.steps:
            if isinstance(step, Uncalled):
                nets[heading.names[step.player]] += step.amount
        assert nets == results


@every_game
def test_hnd_19_a_history_does_not_depend_on_cards_that_its_viewer_did_not_see(variant):
    random = Random(1)
    for number, played in enumerate(hands_of(variant)):
        viewer, deck = number % 3 - 1, shuffled(played.seed)
        viewer = None if viewer < 0 else viewer
        met = cards_met(played.hand, viewer)
        hidden = [card for card in deck if card not in met and card in played.hand.variant.deck]
        swapped = dict(zip(hidden, random.sample(hidden, len(hidden)), strict=True))
        other_deck = [swapped.get(card, card) for card in deck]
        for write in phh, ohh, pokerstars:
            text = write(played.heading(), played.seen_by(viewer))
            written = set(re.findall("(?=([2-9TJQKA][cdhs]))", re.sub(_NOT_CARDS, "", text)))
            assert written <= set(map(card_text, met))
            if viewer is not None:
                assert written >= set(map(card_text, played.hand.holes[viewer]))
            # The order of reshuffled discards depends on the whole deck.
            if Reshuffled() not in played.hand.events:
                assert write(played.heading(), played.seen_by(viewer, other_deck)) == text


_NOT_CARDS = re.compile("The|Third|THIRD")


def three_all_in():
    """Cy posts both blinds, the short stack wins the main pot on one board, and there is rake."""
    posts = (Post(0, "small_blind", 50), Post(1, "big_blind", 100))
    posts += (Post(2, "post", 100), Post(2, "dead", 50))
    setup = Setup((1000, 2550, 4000, 900), posts, 100, rake_per_million=50_000, rake_cap=200)
    deck = parse_cards("AsAd KsKd QsQd 7c2h  3c8d9h 4s 5s Jc Kh")
    hand = HandState(setup, deck)
    dealer.play_on(hand)
    betting.check_or_call(hand)
    betting.fold(hand)
    betting.check_or_call(hand)
    betting.check_or_call(hand)
    dealer.play_on(hand)
    betting.raise_to(hand, 900)
    betting.check_or_call(hand)
    betting.raise_to(hand, 3850)
    betting.check_or_call(hand)
    showdown.turn_up(hand)
    dealer.run_twice(hand, hand.live)
    dealer.play_on(hand)
    played = Played(b"", hand)
    return played, played.seen_by(3, deck)


def test_pokerstars_text_line_by_line():
    played, hand = three_all_in()
    heading = played.heading(currency=Currency(2, "EUR", "€"), small_blind=50, seat_count=6)
    expected = Path(__file__).with_name("run_twice.txt").read_text(encoding="utf-8")
    assert pokerstars(heading, hand) == expected + "\n\n\n"


def test_the_ranks_of_a_low_keep_their_capitals():
    text = "".join(pokerstars(*hand) for hand in transcripts("razz"))
    lows = re.findall(r"\(([^ ]+) low\)", text)
    assert any("A" in low for low in lows)
    assert all(low == low.upper() for low in lows)


def test_a_tournaments_hand_names_its_price_and_level():
    played, hand = three_all_in()
    about = Tournament(
        number=9,
        started=NOON,
        currency=Currency(2, "USD", "$"),
        buy_in=1000,
        bounty=250,
        fee=100,
        starting_stack=3000,
        level_minutes=10,
        single_table=False,
        formats=("Bounty",),
    )
    heading = played.heading(tournament=about, level=14, small_blind=50)
    assert pokerstars(heading, hand).splitlines()[:2] == [
        "PokerStars Hand #77: Tournament #9, $10+$2.50+$1 USD Hold'em No Limit - Level XIV "
        "(50/100) - 2027/01/31 12:00:00 UTC [2027/01/31 7:00:00 ET]",
        "Table '9 1' 10-max Seat #4 is the button",
    ]
    info = json.loads(ohh(heading, hand))["ohh"]["tournament_info"]
    assert (info["buyin_amount"], info["bounty_fee_amount"], info["fee_amount"]) == (10, 2.5, 1)
    assert tomllib.loads(phh(heading, hand))["77"]["level"] == 14


@pytest.mark.parametrize(
    ("field", "written", "complaint"),
    [
        ("_other_boards", '["3c8d9h5sAs"]', "As is in the hand twice"),
        ("_other_boards", '["3c8d9h5s"]', "as long as the first"),
        ("_run_twice", '"yes"', "_run_twice"),
    ],
)
def test_a_spoilt_extension_is_refused(field, written, complaint):
    played, hand = three_all_in()
    text = phh(played.heading(), hand)
    assert readers.our_verdict(text).status == "ok"
    verdict = readers.our_verdict(re.sub(f"{field} = .*", f"{field} = {written}", text))
    assert verdict.status == "illegal"
    assert complaint in verdict.reason


FORGERIES = [
    "Ben: folds",
    "Ben: raises 9 to 99",
    "Ben collected 900",
    "Seat 9: X (5 in chips)",
    "Dealt to Ben [As Ks]",
    "*** FLOP *** [2c 2d 2h]",
    "Hand cancelled",
    "PokerStars Hand #1:",
    "a' 2-max Seat #1 is the button",
    "Total pot 1 | Rake 1",
    'x"]\nfinishing_stacks = [1]',
    "x\r\n\r\n\r\n[78]\u2028Ben: folds\x85",
    '"},{"id":9,"name":"\\',
    "'''\x00\x1b[2J\ufeff",
]


@pytest.mark.parametrize("forgery", FORGERIES)
def test_no_name_can_forge_a_line_or_a_field(forgery):
    played = next(
        played
        for played in hands_of("holdem")
        if len(played.hand.live) > 1 and not readers.pokerstars_exceptions(played.seen_by(0))
    )
    hand, honest = played.seen_by(0), played.heading()
    forged = played.heading(names=(forgery, *honest.names[1:]), room=forgery, game=forgery)

    expected = tomllib.loads(phh(honest, hand))["77"]
    expected |= {"players": list(forged.names), "venue": forgery, "event": forgery}
    assert tomllib.loads(phh(forged, hand)) == {"77": expected}
    assert readers.our_verdict(phh(forged, hand)).status == "ok"

    expected = json.loads(ohh(honest, hand))
    expected["ohh"] |= {"site_name": forgery, "table_name": f"{forgery} 1"}
    expected["ohh"]["players"][0]["name"] = forgery
    assert json.loads(ohh(forged, hand)) == expected

    for write in phh, ohh, pokerstars:
        assert len(write(forged, hand).splitlines()) == len(write(honest, hand).splitlines())
    text, plain = pokerstars(forged, hand), pokerstars(honest, hand)
    for phrase in ": ", " collected ", "Seat ", "[", "***", "Hand ", "Total pot", " | ", "-max ":
        assert text.count(phrase) == plain.count(phrase)
    assert text.splitlines()[1].count("'") == 2
    stacks = readers.pokerkit_pokerstars(text)
    assert list(stacks.values()) == list(readers.pokerkit_pokerstars(plain).values())


def test_names_that_differ_stay_different_in_pokerstars_text():
    names = [clean_name(name) for name in ("a|b", "a_b", "a*b", "Ann Lee", "Ann is", "a：b", "a#b")]
    assert len(set(map(player_name, names))) == len(names)
    assert player_name("Ann Lee") == "Ann Lee"
