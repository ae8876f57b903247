"""What a room publishes as one version of its rules (MEM-5), and how two versions differ."""

import json
from decimal import Decimal
from itertools import groupby
from typing import Any

from msgspec import Struct

from floorman.rules.clauses import clauses
from floorman.rules.loading import amended, settings_of
from floorman.rules.settings import HouseRules
from floorman.rules.wording import ENGLISH, Translator


class Edition(Struct, frozen=True):
    rules: HouseRules
    terms: dict[str, str] = {}
    """The operator's own terms (MEM-12), by language."""
    binding: str = "en"
    """The language whose text decides where they differ."""


class Difference(Struct, frozen=True):
    of: str
    before: str
    after: str


class Differences(Struct, frozen=True):
    settings: list[Difference]
    clauses: list[Difference]
    terms: list[Difference]
    binding: Difference | None


def differences(old: Edition, new: Edition, _: Translator = ENGLISH) -> Differences:
    def settings(rules: HouseRules) -> dict[str, str]:
        return {key: _as_toml(value) for key, value in settings_of(rules).items()}

    def wording(rules: HouseRules) -> dict[str, str]:
        return {clause.id: clause.text for clause in clauses(rules, None, _)}

    return Differences(
        _differing(settings(old.rules), settings(new.rules)),
        _differing(wording(old.rules), wording(new.rules)),
        _differing(old.terms, new.terms),
        Difference("binding", old.binding, new.binding) if old.binding != new.binding else None,
    )


def _differing(old: dict[str, str], new: dict[str, str]) -> list[Difference]:
    pairs = (Difference(key, old.get(key, ""), new.get(key, "")) for key in old | new)
    return [pair for pair in pairs if pair.before != pair.after]


def following(own: HouseRules, old: HouseRules, new: HouseRules) -> HouseRules:
    """A game's rules once the room's go from `old` to `new`. What it set for itself stays."""
    if own.name != old.name:
        return own
    mine, before = settings_of(own), settings_of(old)
    taken = {key: value for key, value in settings_of(new).items() if mine[key] == before[key]}
    # The two ends of the buy-in are one choice: half of each might leave no amount between them.
    buy_in = ("cash.min_buy_in_bb", "cash.max_buy_in_bb")
    if not taken.keys() >= set(buy_in):
        taken = {key: value for key, value in taken.items() if key not in buy_in}
    return amended(own, taken)


def rules_toml(rules: HouseRules) -> str:
    settings, lines = settings_of(rules), []
    for section, keys in groupby(settings, lambda key: key.rpartition(".")[0]):
        lines += [f"\n[{section}]"] if section else []
        lines += [f"{key.rpartition('.')[2]} = {_as_toml(settings[key])}" for key in keys]
    return "\n".join(lines) + "\n"


def _as_toml(value: Any) -> str:
    return str(value) if isinstance(value, Decimal) else json.dumps(value, ensure_ascii=False)
