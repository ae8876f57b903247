"""What the web tests do in a room: open stakes, pay money in, read pages and play a hand."""

import re
from html import unescape

import httpx

from tests.serving import Client, Socket


def open_stake(owner: Client, name: str, **fields: object) -> str:
    """Gives the id of its first table."""
    answer = owner.post("/office/stakes/new", **stake_fields(name, **fields))
    assert answer.status_code == 303, answer.text
    return owner.games()[name]["tables"][0]["id"]


def stake_fields(name: str, **fields: object) -> dict[str, object]:
    usual = {"book": "money", "small_blind": "1", "big_blind": "2", "limit": "no_limit"}
    return usual | {"name": name, "seats": 6, "max_tables": 1, "preset": "standard"} | fields


def game_of(table: str) -> str:
    return table.partition("-")[0]


def desk_of(owner: Client, name: str) -> str:
    """The path of a member's page at the cashier."""
    found = links(owner.http.get("/office/cashier", params={"q": name}), "/office/cashier/")
    return next(path for path in found if path[-1].isdigit())


def deposit(owner: Client, name: str, amount: str, **fields: object) -> httpx.Response:
    desk = desk_of(owner, name)
    usual = {"slip": value_of(owner.get(desk), "slip"), "kind": "deposit", "amount": amount}
    return owner.post(desk, **(usual | fields))


def private_link(owner: Client, table: str) -> str:
    return re.findall(r"/private/[\w-]+", owner.get(f"/office/stakes/{game_of(table)}").text)[0]


def links(page: httpx.Response, prefix: str) -> list[str]:
    return [unescape(href) for href in re.findall(rf'href="({prefix}[^"]+)"', page.text)]


def value_of(page: httpx.Response, field: str) -> str:
    return unescape(re.findall(rf'name="{field}"[^>]* value="([^"]*)"', page.text)[0])


def field_at_fault(page: httpx.Response) -> str:
    return re.findall(r'name="(\w+)"[^>]* aria-invalid="true"', page.text)[0]


def words(page: httpx.Response) -> str:
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", page.text)).split())


def play_to_a_fold_on_the_flop(table: str, players: list[Socket]) -> None:
    """The blinds are called, and the first to speak on the flop folds."""
    turn = -1
    while True:

        def is_next_turn(update: dict, after: int = turn) -> bool:
            hand = update["table"].get("hand", {})
            return "to_act" in hand and hand["turn"] > after

        updates = [player.update(table, is_next_turn) for player in players]
        player, update = next(
            each for each in zip(players, updates, strict=True) if "options" in each[1]["you"]
        )
        hand = update["table"]["hand"]
        turn = hand["turn"]
        calls = "call" if update["you"]["options"]["call"] else "check"
        action = "fold" if any(hand["boards"]) else calls
        player.do(table, "act", hand=hand["number"], turn=turn, action=action)
        if action == "fold":
            return
