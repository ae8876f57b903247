"""Downloading hands and proofs from a running room."""

import json
import tomllib

from floorman.history.shuffle.check import faults_in
from floorman.history.shuffle.proof import read_proof
from tests.serving import Client, Server
from tests.web.club import field_at_fault, game_of, links, open_stake, play_to_a_fold_on_the_flop


def test_a_player_downloads_their_own_view_and_nobody_elses(server: Server, owner: Client) -> None:
    table = open_stake(owner, "Histories", book="play")
    ann, ben, stranger = (server.member(name) for name in ("Ann H", "Ben H", "Cy H"))
    sockets = [ann.socket(), ben.socket()]
    for socket in sockets:
        socket.watch(table)
        socket.do(table, "sit", amount=100)
    dealt = [socket.update(table, lambda m: "cards" in m["you"])["you"] for socket in sockets]
    of_game = f"/account/histories/{game_of(table)}?format=pokerstars"
    assert ann.get(of_game).status_code == 404, "the hand is in play"
    play_to_a_fold_on_the_flop(table, sockets)
    sockets[0].update(table, lambda m: m["table"]["hands_played"] == 2)

    hands = ann.get(f"/account/{dealt[0]['member']}/games/{game_of(table)}")
    assert of_game in links(hands, "/account/histories/")
    [hand] = links(hands, "/hands/")[:1]
    assert f"{hand}/history?format=phh" in links(ann.get(hand), "/hands/")
    own, others = (" ".join(you["cards"]) for you in dealt)
    by_date = "/account/histories?format=pokerstars&from=2020-01-01&to="
    for path in of_game, by_date, f"{hand}/history?format=pokerstars":
        answer = ann.get(path)
        assert answer.headers["content-disposition"].startswith('attachment; filename="floorman-')
        assert answer.text.count("PokerStars Hand #") == 1
        assert f"Dealt to Ann H [{own}]" in answer.text
        assert others not in answer.text
    assert "hero_player_id" in json.loads(ann.get(f"{hand}/history?format=ohh").text)["ohh"]
    [as_staff] = tomllib.loads(owner.get(f"{hand}/history?format=phh").text).values()
    assert as_staff["actions"][:2] == ["d dh p1 ????", "d dh p2 ????"]
    whole_room = tomllib.loads(owner.submit("/office/histories").text).values()
    assert as_staff in whole_room
    assert "No hand ended" in owner.submit("/office/histories", to="2020-01-01").text
    assert f"{hand}/report" in links(ann.get(f"{hand}/replay"), "/hands/")
    assert f"{hand}/report" not in links(owner.get(f"{hand}/replay"), "/hands/")

    for client, count in (ann, 5), (owner, 3):
        proof = read_proof(client.get(f"{hand}/proof").content)
        assert (faults_in(proof), len(proof.cards)) == ([], count)
    for path in "/history?format=phh", "/proof", "/shuffle":
        assert stranger.get(hand + path).status_code == 403
    assert stranger.get(of_game).status_code == 404
    assert owner.get(f"/hands/{table}/999999/proof").status_code == 404
    assert ann.get(f"{hand}/history?format=csv").status_code == 400


def test_the_form_names_its_fault_and_downloads_are_limited(server: Server) -> None:
    di = server.member("Di H")
    assert "/account/histories" in di.get("/account").text
    page = di.get("/account/histories?format=ohh&from=2027-02-01&to=2027-01-31")
    assert (page.status_code, field_at_fault(page)) == (400, "to")
    assert 'value="2027-02-01"' in page.text
    assert field_at_fault(di.get("/account/histories?format=ohh&from=soon")) == "from"
    statuses = {di.get("/account/histories?format=ohh").status_code for _ in range(30)}
    assert statuses == {404, 429}
