"""House rules from a preset, from a user's file, or changed one setting at a time."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal, InvalidOperation
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import Any

from msgspec import inspect
from msgspec.structs import replace

from floorman.refusal import Refusal, naming
from floorman.rules.settings import HouseRules
from floorman.rules.toml_text import decoded, parse_toml

PRESETS = ("standard", "casino", "online", "festival", "home")
MAX_RULES_BYTES = 64 * 1024
MAX_STAKES = 50
MAX_NAME_LENGTH = 60

_LARGEST_DECIMAL = {"rake.percent": 100, "rake.cap": 1_000_000_000}
_DECIMAL_PLACES = 4
_BLIND = r"([0-9]{1,9}(?:\.[0-9]{1,2})?)"
_STAKE = re.compile(rf"\s*{_BLIND}\s*/\s*{_BLIND}\s*")


@cache
def preset(name: str) -> HouseRules:
    known = name.strip().lower()
    if known not in PRESETS:
        raise Refusal(
            "malformed",
            f"There is no preset called {_shown(name)}.{_hint(known, PRESETS)} "
            f"The presets are {', '.join(PRESETS)}.",
        )
    written = parse_toml(preset_text(known))
    base = preset(written.pop("extends")) if "extends" in written else HouseRules()
    return amended(base, written)


def preset_text(name: str) -> str:
    return (files("floorman.rules") / "presets" / f"{name}.toml").read_text("utf-8")


def parse_rules(data: bytes, source: str) -> HouseRules:
    """A user's TOML file, which changes the preset that it `extends`. Refusals name `source`."""
    with naming(source):
        if len(data) > MAX_RULES_BYTES:
            raise Refusal("too_large", f"A rules file is at most {MAX_RULES_BYTES // 1024} KB.")
        # Text pasted from a web page has no-break spaces.
        text = "".join(decoded([data])).replace("\u00a0", " ")
        changes = _by_dotted_key(parse_toml(text))
        extends = changes.pop("extends", "standard")
        if not isinstance(extends, str):
            raise _impossible("extends", extends, f"one of {', '.join(PRESETS)}")
        with naming("extends"):
            base = preset(extends)
        rules = amended(base, changes)
    if "name" in changes or rules == base:
        return rules
    return replace(rules, name=f"{base.name}, amended")


def amended(rules: HouseRules, changes: Mapping[str, object]) -> HouseRules:
    """`rules` with changes such as {"cash.straddle": True}, each checked as in a file."""
    for key, written in _by_dotted_key(changes).items():
        if key not in setting_types():
            raise _unknown(key, written)
        value = checked_setting(key, written)
        section, _, setting = key.rpartition(".")
        if section:
            value = replace(getattr(rules, section), **{setting: value})
        rules = replace(rules, **{section or setting: value})
    cash = rules.cash
    if 0 < cash.max_buy_in_bb < cash.min_buy_in_bb:
        raise Refusal(
            "malformed",
            f"cash.min_buy_in_bb ({cash.min_buy_in_bb}) is above cash.max_buy_in_bb "
            f"({cash.max_buy_in_bb}). Lower the first, or raise the second (0 means no maximum).",
        )
    return rules


def settings_of(rules: HouseRules) -> dict[str, Any]:
    """Every setting by its dotted key."""
    found = {}
    for key in setting_types():
        section, _, setting = key.rpartition(".")
        found[key] = getattr(getattr(rules, section) if section else rules, setting)
    return found


@cache
def setting_types() -> dict[str, inspect.Type]:
    def walk(kind: inspect.Type, key: str) -> Iterator[tuple[str, inspect.Type]]:
        if isinstance(kind, inspect.StructType):
            for field in kind.fields:
                yield from walk(field.type, f"{key}.{field.name}".lstrip("."))
        else:
            yield key, kind

    return dict(walk(inspect.type_info(HouseRules), ""))


def _by_dotted_key(written: Mapping[str, object], prefix: str = "") -> dict[str, object]:
    flat: dict[str, object] = {}
    for name, value in written.items():
        key = prefix + _spelling(name)
        inner = {key: value}
        if (
            isinstance(value, Mapping)
            and key not in setting_types()
            and (value or key in _sections())
        ):
            inner = _by_dotted_key(value, f"{key}.")
        if repeated := inner.keys() & flat.keys():
            raise Refusal("malformed", f"{min(repeated)} is set twice. Keep one of the two.")
        flat |= inner
    return flat


def _sections() -> list[str]:
    return list(dict.fromkeys(key.partition(".")[0] for key in setting_types() if "." in key))


def _spelling(word: str) -> str:
    return re.sub(r"[ -]", "_", word.strip().lower())


def checked_setting(key: str, value: object) -> object:
    match setting_types()[key]:
        case inspect.BoolType():
            if isinstance(value, bool):
                return value
            raise _impossible(key, value, "true or false, without quotes")
        case inspect.IntType(ge=int(least), le=int(most)):
            if type(value) is int and least <= value <= most:
                return value
            raise _impossible(key, value, f"a whole number from {least} to {most}")
        case inspect.LiteralType(values=choices):
            if isinstance(value, str) and _spelling(value) in choices:
                return _spelling(value)
            raise _impossible(key, value, "one of " + ", ".join(map(_shown, choices)))
        case inspect.DecimalType():
            return _decimal(key, value)
        case inspect.VarTupleType():
            return _stakes(key, value)
        case _:
            name = value.strip() if isinstance(value, str) else ""
            if 0 < len(name) <= MAX_NAME_LENGTH and name.isprintable():
                return name
            raise _impossible(key, value, f"text of 1 to {MAX_NAME_LENGTH} characters")


def _decimal(key: str, value: object) -> Decimal:
    most = _LARGEST_DECIMAL[key]
    try:
        number = Decimal(str(value))
        if 0 <= number <= most and number == round(number, _DECIMAL_PLACES):
            return Decimal(f"{abs(number).normalize():f}")
    except (InvalidOperation, ValueError):
        pass
    raise _impossible(
        key, value, f"a number from 0 to {most}, with at most {_DECIMAL_PLACES} decimal places"
    )


def _stakes(key: str, value: object) -> tuple[str, ...]:
    if not isinstance(value, list | tuple) or len(value) > MAX_STAKES:
        raise _impossible(key, value, f'a list of up to {MAX_STAKES}, as in ["0.50/1", "1/2"]')
    stakes: dict[tuple[Decimal, Decimal], str] = {}
    for stake in value:
        written = _STAKE.fullmatch(stake) if isinstance(stake, str) else None
        if written is None or not 0 < Decimal(written[1]) <= Decimal(written[2]):
            raise _impossible(key, stake, 'the small blind, then the big, as in "0.25/0.50"')
        blinds = Decimal(written[1]), Decimal(written[2])
        if blinds in stakes:
            raise Refusal("malformed", f"{key} lists {_shown(stake)} twice. Keep one of the two.")
        stakes[blinds] = f"{written[1]}/{written[2]}"
    return tuple(stakes.values())


def _impossible(key: str, value: object, allowed: str) -> Refusal:
    return Refusal("malformed", f"{key} cannot be {_shown(value)}. It must be {allowed}.")


def _unknown(key: str, value: object) -> Refusal:
    if key in _sections():
        return _impossible(key, value, f"a section, which starts with the line [{key}]")
    section, _, setting = key.rpartition(".")
    keys = [*setting_types(), "extends"]
    nearest = [known for known in keys if known.rpartition(".")[2] == setting]
    nearest += get_close_matches(key[:80], keys, n=1, cutoff=0.8)
    nearest += sorted(known for known in keys if known.startswith(key))
    nearest += get_close_matches(key[:80], keys, n=1)
    hint = f" Did you mean {nearest[0]}?" if nearest else ""
    if nearest and "." not in nearest[0] and section:
        hint += " It goes above the first section."
    if section in _sections():
        names = [known.partition(".")[2] for known in keys if known.startswith(f"{section}.")]
        allowed = f"[{section}] has {', '.join(names)}."
    else:
        allowed = f"A file has name, extends and the sections {', '.join(_sections())}."
    return Refusal("malformed", f"There is no setting {_shown(key)}.{hint} {allowed}")


def _hint(word: str, known: tuple[str, ...]) -> str:
    nearest = get_close_matches(word[:80], known, n=1)
    return f" Did you mean {nearest[0]}?" if nearest else ""


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Mapping):
        return "a section"
    if isinstance(value, list | tuple):
        return f"a list of {len(value)}"
    if isinstance(value, int) and value.bit_length() > 200:
        return "a number that long"
    text = "".join(letter if letter.isprintable() else " " for letter in str(value)[:60])
    return f'"{text}"' if isinstance(value, str) else text
