"""The form for a version of the rules. Its fields come from the settings' types."""

import re
from collections.abc import Iterator
from functools import cache

from msgspec import Struct, inspect
from msgspec.structs import replace

from floorman.refusal import Refusal
from floorman.rules.editions import Edition
from floorman.rules.loading import (
    PRESETS,
    amended,
    checked_setting,
    preset,
    preset_text,
    setting_types,
    settings_of,
)
from floorman.rules.settings import HouseRules
from floorman.web.forms import Form
from floorman.web.languages import LANGUAGES, known_language

MAX_TERMS_LENGTH = 30_000
MAX_LANGUAGES = 8

_TERMS = "terms."


class Setting(Struct, frozen=True):
    key: str
    section: str
    label: str
    help: str
    kind: inspect.Type

    @property
    def is_switch(self) -> bool:
        return isinstance(self.kind, inspect.BoolType)

    @property
    def is_number(self) -> bool:
        return isinstance(self.kind, inspect.IntType | inspect.DecimalType)

    @property
    def choices(self) -> list[tuple[str, str]]:
        values = self.kind.values if isinstance(self.kind, inspect.LiteralType) else ()
        return [(str(value), str(value).replace("_", " ").capitalize()) for value in values]


@cache
def settings() -> list[Setting]:
    comments = dict(_comments())
    found = []
    for key, kind in setting_types().items():
        section, _, name = key.rpartition(".")
        help = comments.get(key, "")
        if isinstance(kind, inspect.LiteralType):
            help = _without_choices(help)
        found.append(Setting(key, section, _label(name), help[:1].upper() + help[1:], kind))
    return found


def _label(name: str) -> str:
    with_unit = re.sub(r"_(bb|seconds|minutes|percent)$", r", in \1", name)
    hyphenated = re.sub(r"(buy|all|bring)_in", r"\1-in", with_unit)
    return hyphenated.replace("in bb", "in big blinds").replace("_", " ").capitalize()


def _comments() -> Iterator[tuple[str, str]]:
    section = ""
    for line in preset_text("standard").splitlines():
        if heading := re.fullmatch(r"\[(\w+)\]", line):
            section = f"{heading[1]}."
        elif setting := re.fullmatch(r"(\w+) = .*?# (.*)", line):
            yield section + setting[1], setting[2]


def _without_choices(comment: str) -> str:
    """A comment may start by listing the other choices, which a menu shows already."""
    return comment.partition(": ")[2] if comment.startswith('or "') else comment


def edition_form(edition: Edition, based_on: int) -> Form:
    terms = {_TERMS + code: text for code, text in edition.terms.items()}
    form = Form({"based_on": based_on, "binding": edition.binding} | terms)
    fill(form, edition.rules)
    return form


def fill(form: Form, rules: HouseRules) -> None:
    for key, value in settings_of(rules).items():
        if isinstance(value, bool):
            form[key] = "on" if value else ""
        else:
            form[key] = ", ".join(value) if isinstance(value, tuple) else str(value)


def term_languages(form: Form) -> list[str]:
    """Those that the room's pages have, and any other that the form has terms in."""
    typed = (name.removeprefix(_TERMS) for name in form.filled() if name.startswith(_TERMS))
    return list(dict.fromkeys([*LANGUAGES, *(code for code in typed if known_language(code))]))


def read_edition(form: Form) -> Edition:
    rules = _read_rules(form)
    _take_new_language(form)
    terms = {code: text for code in term_languages(form) if (text := _terms(form, _TERMS + code))}
    form.require(
        "new_language", len(terms) <= MAX_LANGUAGES, f"There can be {MAX_LANGUAGES} languages."
    )
    reason = "The binding language must be one that you have written the terms in."
    form.require("binding", form["binding"] in (terms or LANGUAGES), reason)
    return Edition(rules, terms, form["binding"])


def _read_rules(form: Form) -> HouseRules:
    values = {}
    for setting in settings():
        with form.blaming(setting.key):
            values[setting.key] = checked_setting(setting.key, _value(setting, form[setting.key]))
    with form.blaming("cash.max_buy_in_bb"):
        rules = amended(HouseRules(), values)
    # Games are told apart by the name of their rules, so a preset's name must mean the preset.
    if rules.name in PRESETS and rules != preset(rules.name):
        return replace(rules, name=f"{rules.name}, amended")
    return rules


def _value(setting: Setting, typed: str) -> object:
    typed = typed.strip()
    match setting.kind:
        case inspect.BoolType():
            return bool(typed)
        case inspect.IntType() if typed.isdecimal() and len(typed) < 16:
            return int(typed)
        case inspect.VarTupleType():
            return [each for each in typed.split(",") if each.strip()]
    return typed


def _take_new_language(form: Form) -> None:
    if form["new_language"].strip() or form["new_terms"].strip():
        code = form["new_language"].strip().lower()
        reason = "Give the language's code, such as fr or de."
        form.require("new_language", known_language(code), reason)
        form.require("new_language", not form[_TERMS + code].strip(), "It has terms above.")
        form.require("new_terms", bool(_terms(form, "new_terms")), "Write the terms here.")
        form[_TERMS + code], form["new_language"], form["new_terms"] = form["new_terms"], "", ""


def _terms(form: Form, name: str) -> str:
    def clean(typed: str) -> str:
        text = "\n".join(line.rstrip() for line in typed.strip().splitlines())
        if len(text) > MAX_TERMS_LENGTH:
            raise Refusal("too_large", f"The terms are at most {MAX_TERMS_LENGTH:,} characters.")
        return re.sub(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]", "", text)

    return form.read(name, clean)
