"""A line of the staff log in plain words. The line itself keeps numbers and addresses only."""

import re
from collections.abc import Callable
from typing import NamedTuple

from floorman.store.staff_log import Deed

# Most actions are named well enough. These, by area, are not.
_ACTIONS = {
    ("cashier", "record"): "record an entry",
    ("entries", "correct"): "correct an entry",
    ("requests", "answer"): "answer a player's request",
    ("live", "amend"): "change the plan",
    ("live", "settle"): "settle with a player",
    ("live", "undo"): "undo or restore a step",
    ("tournament", "rule"): "make a ruling",
    ("rulings", "record"): "record a ruling",
    ("tournaments", "new board"): "new leaderboard",
    ("tournaments", "remove board"): "remove leaderboard",
}
_STEP = "take step"
_MONEY = ("amount", "small blind", "big blind", "small_blind", "big_blind", "ante")
_MEMBER = re.compile(r"/(?:members|cashier|staff|suspects|joining|apart|payouts)/(\d+)")
_GAME = re.compile(
    r"/(table|live|cash-floor|tournament|office/stakes|office/requests)/(\d+)(?:-(\d+))?"
)
_GAME_KINDS = {"live": "live event", "cash-floor": "session", "tournament": "tournament"}
_NUMBERED = re.compile(r"/([a-z]+)/(\d+)(?=/|$)")
_THINGS = {
    "cases": "case",
    "findings": "finding",
    "evidence": "exhibit",
    "tills": "till shift",
    "entries": "entry",
    "requests": "request",
    "sanctions": "sanction",
    "notes": "note",
    "documents": "document",
    "invitations": "invitation",
    "announcements": "announcement",
    "tokens": "token",
    "webhooks": "webhook",
    "deliveries": "delivery",
    "orders": "standing order",
    "leaderboard": "leaderboard",
    "groups": "group",
    "screens": "screen",
    "record": "ruling",
    "log": "step",
}
_HAND = re.compile(r"/hands/(\d+-\d+)/(\d+)")
# The value of one of these says it all: "deposit", and not "kind deposit".
_SELF_EVIDENT = {"do", "kind", "answer", "decision", "then", "extra", "offence"}
_PEOPLE = {"member", "player", "refused to post"}
_LABELS = {
    "role": "as",
    "pay": "paid by",
    "preset": "house rules",
    "hosting": "who may host:",
    "buy in": "buy-in",
    "room rate": "the room's rate",
    "starts at": "from",
    "ends at": "until",
    "move to": "move to game",
    "changes": "",
    "limit": "betting",
    "book": "chips:",
    "bands": "places and prizes",
}
_SWITCHES = {"paused": ("paused", "resumed"), "approve": ("approved", "declined")}


class Names(NamedTuple):
    member: Callable[[int], str]
    game: Callable[[int], str | None]
    """None once it has closed."""
    amount: Callable[[int, int], str | None]
    """Of a game's minor units, or None if its currency is no longer at hand."""


def area_name(area: str) -> str:
    return "API" if area == "api" else area.replace("-", " ").capitalize()


def action(deed: Deed) -> str:
    if deed.action == _STEP:
        return _fields(deed).get("do", _STEP).replace("_", " ")
    return _ACTIONS.get((deed.area, deed.action), deed.action)


def particulars(deed: Deed, names: Names) -> list[str]:
    """Whom and what it concerned, and then its amounts and choices."""
    fields = _fields(deed)
    if deed.action == _STEP or deed.area == "floor":
        fields = _as_typed(fields, deed.place, names)
    told = [*_subjects(deed.place, names), *(_detail(*field, names) for field in fields.items())]
    return list(dict.fromkeys(filter(None, told)))


def _fields(deed: Deed) -> dict[str, str]:
    pairs = (each.partition(": ") for each in deed.details.split("; ") if each)
    return {field: value for field, _, value in pairs}


def _as_typed(fields: dict[str, str], place: str, names: Names) -> dict[str, str]:
    """A command, unlike a form, counts money in minor units and seats from 0."""
    typed, game = {}, _GAME.search(place)
    for field, value in fields.items():
        if field in _MONEY and value.isdigit():
            amount = names.amount(int(game[2]), int(value)) if game else None
            typed[field] = amount or f"{value} in minor units"
        elif field == "seat" and value.isdigit():
            typed[field] = str(int(value) + 1)
        elif field == "bands" or any(f'"{money}"' in value for money in _MONEY):
            typed[field] = f"{value} (in minor units)"
        elif field != "do":
            typed[field] = value
    return typed


def _subjects(place: str, names: Names) -> list[str]:
    told = []
    if game := _GAME.search(place):
        kind, number, table = game.groups()
        told.append(names.game(int(number)) or f"{_GAME_KINDS.get(kind, 'game')} {number}")
        if table and int(table):
            told.append(f"table {table}")
    told += [f"{_THINGS[kind]} {n}" for kind, n in _NUMBERED.findall(place) if kind in _THINGS]
    told += [f"hand {table}/{hand}" for table, hand in _HAND.findall(place)]
    return told + [names.member(int(member)) for member in _MEMBER.findall(place)]


def _detail(field: str, value: str, names: Names) -> str:
    label = _LABELS.get(field, field)
    if value == "null":
        return ""
    if field in _PEOPLE and value.isdigit():
        member = names.member(int(value))
        return member if field in ("member", "player") else f"{member} {label}"
    if value in ("true", "on", "yes", "false", "no"):
        yes, no = _SWITCHES.get(field, (label, f"{label}: no"))
        return no if value in ("false", "no") else yes
    if value.startswith(("{", "[")):
        value = re.sub(r'[{}"\[\]]', "", value).replace(":", " ").replace(",", ", ")
    value = re.sub(r"(?<=\d)T(?=\d)", " ", value).replace("_", " ")
    return value if field in _SELF_EVIDENT else f"{label} {value}".strip()
