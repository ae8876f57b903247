"""Choosing a game in each form, and reading how to play it."""

import pytest

from floorman.cards.deck import parse_cards
from floorman.hand.variants import VARIANTS
from floorman.table.mixes import GAME_NAMES
from floorman.web.guides import GUIDES
from tests.serving import Client, Server
from tests.web.club import field_at_fault, links, words
from tests.web.home import Home

STAKE = {"book": "play", "small_blind": 5, "big_blind": 10}


def test_mem_4_anyone_can_read_how_to_play_each_game(server: Server) -> None:
    visitor = server.client()
    pages = links(visitor.get("/games"), "/games/")
    assert pages == [f"/games/{key}" for key in GAME_NAMES]
    assert all("On your turn" in words(visitor.get(page)) for page in pages)
    assert visitor.get("/games/snap").status_code == 404


@pytest.mark.parametrize("key", VARIANTS)
def test_a_guides_examples_are_in_the_order_that_the_game_ranks_them(key: str) -> None:
    guide = GUIDES[key]
    for half, ladder in zip(VARIANTS[key].halves, (guide.ladder, guide.low_ladder), strict=False):
        hands = [parse_cards(cards) for cards, _ in ladder]
        ranks = [half.rank(cards[:2], cards[2:]) for cards in hands]
        assert ranks == sorted(set(ranks), reverse=True)
        assert ranks[-1] > 0


def test_mem_4_a_stud_stake_shows_its_own_stakes_before_anyone_sits(owner: Client) -> None:
    refused = owner.submit("/office/stakes/new", variant="razz", seats=9, **STAKE)
    assert field_at_fault(refused) == "seats"
    assert "Razz seats at most 8" in words(refused)
    owner.submit("/office/stakes/new", variant="razz", seats=8, **STAKE)
    row = owner.games()["Razz 10/20"]
    assert row["game"] == "Fixed-limit Razz"
    assert "Ante 2, bring-in 3, bets 10/20" in words(owner.get(f"/table/{row['id']}-0/rules"))
    assert set(links(owner.get("/lobby?game=razz"), "/games/")) == {"/games/razz"}


def test_a_stakes_new_game_takes_its_usual_limit_unless_one_is_chosen(owner: Client) -> None:
    page = owner.submit("/office/stakes/new", name="Changing", **STAKE).headers["location"]
    owner.submit(page, variant="omaha", limit="no_limit")
    assert owner.games()["Changing"]["game"] == "No-limit Omaha"
    owner.submit(page, variant="badugi", limit="")
    assert owner.games()["Changing"]["game"] == "Fixed-limit Badugi"


def test_a_host_opens_a_mixed_game_with_double_boards(server: Server) -> None:
    home = Home(server, variant="eight_game", hands_per_game=4, double_board="on")
    terms = home.watch(home.host).latest[home.table]["table"]["terms"]
    assert (terms["game"], terms["hands_per_game"], terms["bomb_pot_boards"]) == (
        "Eight-game",
        4,
        2,
    )
    rules = words(home.host.get(f"/table/{home.table}/rules"))
    assert "Pot-limit Omaha Blinds €0.50/€1" in rules


def test_a_tournament_is_opened_with_the_game_chosen(owner: Client) -> None:
    refused = owner.submit_tournament("sit_and_go_6", variant="triple_draw", seats=7)
    assert field_at_fault(refused) == "seats"
    number = owner.open_tournament(variant="stud", book="play")
    page = words(owner.get(f"/tournament/{number}"))
    assert "Fixed-limit Seven-card stud" in page
    assert "bring-in" in page
    assert "Seven-card stud" in words(owner.get("/lobby/tournaments"))
