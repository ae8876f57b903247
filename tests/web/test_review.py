"""Searching, replaying and sharing hands in a running room."""

import json
import re
from html import unescape
from types import SimpleNamespace

import pytest

from tests.serving import Client, Server
from tests.web.club import field_at_fault, links, open_stake, play_to_a_fold_on_the_flop, words

ANN = "Ann <b>R"


@pytest.fixture(scope="module")
def played(server: Server, owner: Client) -> SimpleNamespace:
    """One hand that is over, and a second that is in play."""
    table = open_stake(owner, "Back parlour", book="play")
    ann, ben = server.member(ANN), server.member("Ben R")
    sockets = [ann.socket(), ben.socket()]
    for socket in sockets:
        socket.watch(table)
        socket.do(table, "sit", amount=100)
    cards = [s.update(table, lambda m: "cards" in m["you"])["you"]["cards"] for s in sockets]
    play_to_a_fold_on_the_flop(table, sockets)
    latest = sockets[0].update(table, lambda m: m["table"]["hands_played"] == 2)
    [replay] = links(ann.get("/account/hands"), "/hands/")
    return SimpleNamespace(
        table=table, ann=ann, ben=ben, cards=cards, replay=replay, seq=latest["seq"]
    )


def script_of(page) -> str:
    return unescape(re.findall(r'data-script="([^"]*)"', page.text)[0])


def faces(page, played) -> list[bool]:
    """Whether Ann's cards are in the page, and Ben's."""
    return [any(f'"{card}"' in script_of(page) for card in cards) for cards in played.cards]


def test_fpl_10_the_replayer_says_that_it_is_not_the_record(played, server, owner) -> None:
    page = played.ann.get(played.replay)
    assert "This replay is not the record" in words(page)
    assert ANN not in page.text
    assert faces(page, played) == [True, False]
    assert faces(played.ben.get(f"{played.replay}?hindsight"), played) == [False, True]
    assert faces(owner.get(played.replay), played) == [False, False]
    assert played.replay in links(played.ann.get(played.replay.removesuffix("/replay")), "/hands/")

    chances = played.ann.get(f"{played.replay}/chances").json()
    assert list(chances[0]["percent"]) == [str(json.loads(script_of(page))["seat"])]
    assert not any(owner.get(f"{played.replay}/chances").json())
    stranger = server.member("Cy R")
    for path in played.replay, f"{played.replay}/chances":
        assert stranger.get(path).status_code == 403
        assert server.client().get(path).status_code == 303
    assert stranger.post(played.replay).status_code == owner.post(played.replay).status_code == 403


def test_no_hand_in_play_can_be_replayed_or_shared(played, owner) -> None:
    filed = int(played.replay.split("/")[-2])
    assert played.seq > filed
    for seq in range(filed + 1, played.seq + 2):
        path = f"/hands/{played.table}/{seq}/replay"
        assert played.ann.get(path).status_code == played.ann.post(path).status_code == 403
        assert owner.get(path).status_code == owner.get(f"{path}/chances").status_code == 404


def test_a_link_shows_no_more_than_the_sharer_saw_until_it_is_revoked(played, server) -> None:
    def share(**options) -> str:
        assert played.ann.post(played.replay, **options).status_code == 303
        return re.findall(r"/h/[\w-]{22}", played.ann.get("/account/shared").text)[0]

    nobody, plain = server.client(), share()
    for visitor in nobody, played.ben:
        page = visitor.get(f"{plain}?hindsight")
        assert faces(page, played) == [True, False]
    assert "Ben R" in script_of(page)
    assert "is not the record" in words(page)
    assert nobody.get(f"{plain}/chances").json()[0]["percent"]

    veiled = share(hide_names="on", hide_cards="on")
    page = nobody.get(veiled)
    assert faces(page, played) == [False, False]
    assert not re.search(r"Ann|Ben|parlour|/hands/", page.text)
    assert "Hero" in script_of(page)
    assert not any(nobody.get(f"{veiled}/chances").json())

    token = plain.removeprefix("/h/")
    played.ben.post("/account/shared/revoke", token=token)
    assert nobody.get(plain).status_code == 200
    played.ann.post("/account/shared/revoke", token=token)
    assert nobody.get(plain).status_code == nobody.get(f"{plain}/chances").status_code == 404
    assert nobody.get(veiled).status_code == 200


def test_search_and_statistics_are_ones_own(played, owner) -> None:
    ann = played.ann
    assert {"/account/hands", "/account/statistics"} <= set(links(ann.get("/account"), "/acc"))
    for query, count in [
        ("opponent=ben r&variant=holdem&from=2020-01-01&least_pot=2&most_pot=2&by=1", 1),
        ("opponent=Olive", 0),
        ("opponent=No such person", 0),
        ("least_pot=3", 0),
        ("result=even", 0),
        ("game=999", 0),
        ("older=1-1-1-1", 0),
    ]:
        page = ann.get(f"/account/hands?{query}")
        assert (page.status_code, len(links(page, "/hands/"))) == (200, count), query
    game = played.table.partition("-")[0]
    assert "parlour" not in owner.get(f"/account/hands?game={game}").text
    assert "start with your first hand" in words(owner.get("/account/statistics"))
    figures = words(ann.get("/account/statistics?book=money"))
    assert re.search(r"Play chips .* Hands 1 Big blinds per 100 [+-]100\.0", figures)
    assert "No hand of yours" in words(ann.get("/account/statistics?big_blind=7"))


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("hands?from=soon", "from"),
        ("hands?least_pot=9&most_pot=8", "most_pot"),
        ("hands?variant=snap", "variant"),
        ("hands?result=maybe", "result"),
        (f"hands?table={10**30}", "table"),
        ("hands?by=²", "by"),
        ("hands?older=1-2", None),
        ("statistics?big_blind=-1", "big_blind"),
    ],
)
def test_a_bad_filter_is_named(played, query, field) -> None:
    page = played.ben.get(f"/account/{query}")
    assert page.status_code == 400
    assert field_at_fault(page) == field if field else "is damaged" in words(page)
