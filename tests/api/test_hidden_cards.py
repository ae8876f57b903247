"""Two rooms that differ only in their shuffles must give the same answers."""

import asyncio
import json
import re
import shutil
from functools import partial

import httpx
from fastapi.routing import iter_route_contexts

from floorman.cards.deck import card_text
from floorman.office import members, sessions
from floorman.office.api import tokens
from floorman.office.office import Office
from floorman.runtime import live
from floorman.web.app import create_app
from floorman.web.site import Site
from floorman.web.visit import COOKIE
from tests.cardroom import CardRoom

PLAYERS = (1, 2, 3)


def staffed_room(path, empty_room) -> dict[str, str]:
    """Gives the headers of its owner, who has every power and a token of every scope."""
    club = CardRoom(shutil.copytree(empty_room, path))
    with club.folder.database.write() as connection:
        for name in "Ann", "Bob", "Cy":
            members.add_member(connection, "member", name, club.now)
        owner = members.add_member(connection, "member", "Olive", club.now, role="owner")
        token = tokens.make(connection, "All", tokens.SCOPES, 60_000, owner, club.now)
        session = sessions.open_session(connection, owner, live.now_ms())
    club.close()
    return {"Authorization": f"Bearer {token}", "Cookie": f"{COOKIE}={session}"}


def answers(club: CardRoom, headers, monkeypatch, paths) -> dict[str, tuple[int, str]]:
    """From the room as it starts again on what the club has stored, with the clock stopped."""
    monkeypatch.setattr(live, "now_ms", lambda: club.now)

    async def ask() -> dict[str, tuple[int, str]]:
        office = Office(club.folder)
        app = create_app(Site(office, public_url=None, demo=False))
        await office.live.start()
        assert office.live.room.games[1].tables[1].deal.hand.holes == club.hand.holes
        transport = httpx.ASGITransport(app)
        async with httpx.AsyncClient(transport=transport, base_url="http://room") as client:
            got = {path: await client.get(path, headers=headers) for path in paths(app)}
        await office.live.stop()
        return {path: (answer.status_code, answer.text) for path, answer in got.items()}

    return asyncio.run(ask())


def every_way_to_a_hand(app, seq: int) -> list[str]:
    """All of the API, and each page of a table or a hand, aimed at the hand in play."""
    named = {"table": "1-1", "table_id": "1-1", "seq": str(seq)}
    paths = [
        re.sub(r"\{(\w+)[^}]*\}", lambda found: named.get(found[1], "1"), route.path)
        for route in iter_route_contexts(app.routes)
        if "GET" in (route.methods or ()) and re.search("^/api/v1/|/hands/|/table/", route.path)
    ]
    return [*paths, "/api/v1/hands?member=1", *(f"/api/v1/hands/{n}" for n in range(1, 5))]


def test_no_token_and_no_role_can_tell_one_set_of_hidden_cards_from_another(
    tmp_path, empty_room, monkeypatch
) -> None:
    headers, seen, holes = staffed_room(tmp_path / "staffed", empty_room), [], []
    for seed in 1, 2:
        club = CardRoom(shutil.copytree(tmp_path / "staffed", tmp_path / f"room-{seed}"), seed)
        club.open(variant="badugi", limit="fixed_limit")
        club.start(*PLAYERS)
        club.act("call", "call", "check")
        club.draw(2, 1, 0)
        club.deal()
        club.act("call")
        holes.append(club.hand.holes)
        paths = partial(every_way_to_a_hand, seq=club.store.load(1)[1].seq)
        seen.append(answers(club, headers, monkeypatch, paths))
        club.close()
    assert all(one != other for one, other in zip(*holes, strict=True))
    assert seen[0] == seen[1]
    [finished] = json.loads(seen[0]["/api/v1/hands"][1])["items"]
    draws = [action["cards"] for action in finished["actions"] if action["type"] == "draw"]
    assert (finished["number"], draws) == (1, [["??", "??"], ["??"], []])
    assert seen[0]["/api/v1/tables/1-1"][0] == seen[0]["/table/1-1"][0] == 200


def test_cards_that_were_turned_up_are_given(tmp_path, empty_room, monkeypatch) -> None:
    headers = staffed_room(tmp_path / "room", empty_room)
    club = CardRoom(tmp_path / "room")
    club.open(decimals=2)
    club.start(*PLAYERS, stacks={2: 500})
    dealt = dict(zip(club.table.deal.members, club.hand.holes, strict=True))
    club.act("fold", 500, "call")
    club.finish()
    club.deal()
    got = answers(club, headers, monkeypatch, lambda _: ["/api/v1/hands"])
    club.close()
    [hand] = json.loads(got["/api/v1/hands"][1])["items"]
    assert {player["member"]: player["cards"] for player in hand["players"]} == {
        1: ["??", "??"],
        **{member: [card_text(card) for card in dealt[member]] for member in (2, 3)},
    }
    shove = {"type": "raise", "seat": 2, "amount": "4.95", "to": "5.00", "all_in": True}
    assert shove in hand["actions"]
    assert (hand["book"], hand["pots"]) == ("money", ["10.00"])


def test_a_home_game_is_not_shown(tmp_path, empty_room, monkeypatch) -> None:
    headers = staffed_room(tmp_path / "room", empty_room)
    club = CardRoom(tmp_path / "room")
    club.open(host=1)
    club.start(*PLAYERS)
    club.deal()
    got = answers(
        club,
        headers,
        monkeypatch,
        lambda app: [p for p in every_way_to_a_hand(app, 1) if "/v1/" in p],
    )
    club.close()
    for listed in "stakes", "tables", "hands", "hands?member=1":
        assert json.loads(got[f"/api/v1/{listed}"][1])["items"] == []
    assert {got[f"/api/v1/{one}"][0] for one in ("tables/1-1", "hands/1", "hands/2")} == {404}
