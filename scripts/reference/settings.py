"""The house rules' settings, from their types, the presets and the clauses that they change."""

import json
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import cache
from itertools import groupby

from msgspec import inspect

from floorman.refusal import Refusal
from floorman.rules.clauses import clauses
from floorman.rules.loading import PRESETS, amended, preset, settings_of
from floorman.rules.settings import HouseRules
from floorman.web.rules_form import Setting, settings
from scripts.reference.markdown import codes, table
from scripts.reference.promises import bounds


def _value(name: str, setting: Setting) -> str:
    value = settings_of(preset(name))[setting.key]
    return str(value) if isinstance(value, Decimal) else json.dumps(value)


def _allowed(setting: Setting) -> tuple[str, list[object]]:
    """In words, and some values to try."""
    match setting.kind:
        case inspect.BoolType():
            return "", [True, False]
        case inspect.IntType(ge=least, le=most):
            return f"{least:,} to {most:,}", [least, most]
        case inspect.LiteralType(values=choices):
            return codes(map(json.dumps, choices)), list(choices)
        case inspect.DecimalType():
            return "A decimal", [1]
    return "A list", [["1/2"]]


@cache
def _wording(rules: HouseRules) -> set[tuple[str, str]]:
    return {(clause.id, clause.text) for clause in clauses(rules)}


def _clauses_changed(setting: Setting) -> str:
    for name in PRESETS:  # Under some it may change nothing, as a cap does without a rake.
        changed: set[str] = set()
        for value in _allowed(setting)[1]:
            with suppress(Refusal):
                other = amended(preset(name), {setting.key: value})
                changed |= {id for id, _ in _wording(preset(name)) ^ _wording(other)}
        if changed:
            return ", ".join(sorted(changed, key=lambda id: (id[:3], int(id[4:]))))
    return ""


def _row(setting: Setting) -> list[str]:
    usual = _value("standard", setting)
    others = [f"{name}: `{own}`" for name in PRESETS if (own := _value(name, setting)) != usual]
    return [
        f"`{setting.key.partition('.')[2]}`",
        "; ".join([f"`{usual}`", *others]),
        _allowed(setting)[0],
        setting.help,
        _clauses_changed(setting),
    ]


def reference() -> Iterator[str]:
    for section, group in groupby(settings(), lambda setting: setting.section):
        if section:
            yield f"## `[{section}]`"
            yield table(["Setting", "Default", "Values", "Meaning", "Clauses"], map(_row, group))


def promises() -> Iterator[str]:
    yield from (f"preset {name}" for name in PRESETS)
    for setting in settings():
        subject, kind = f"setting {setting.key}", setting.kind
        yield f"{subject} is {type(kind).__name__.removesuffix('Type').lower()}"
        yield f"{subject} defaults to {_value('standard', setting)}"
        yield from (f"{subject} may be {value}" for value, _ in setting.choices)
        if isinstance(kind, inspect.IntType):
            yield from bounds(subject, kind.ge, kind.le)
