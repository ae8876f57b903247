"""Collects the marked messages, and brings each language's catalogue up to date.

python -m scripts.messages [NEW_LANGUAGE]
"""

import ast
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po
from jinja2.ext import extract_from_ast

from floorman.web.guides import GUIDES
from floorman.web.languages import CATALOGUES, LANGUAGES, catalogue, known_language
from floorman.web.rendering import TEMPLATES

Id = str | tuple[str, ...]

PACKAGE = CATALOGUES.parent

_IN_SCRIPT = re.compile(r'\b_\(\s*("(?:[^"\\]|\\.)*")')
_FORMS = {"_": 1, "marked": 1, "plural": 2}


def extracted() -> Catalog:
    found = Catalog(project="Floorman")
    for file in sorted(PACKAGE.rglob("*")):
        place = file.relative_to(PACKAGE).as_posix()
        for id in _marked_in(file):
            found.add(id, locations=[(place, 0)])
    for guide in GUIDES.values():
        names = (name for _, name in guide.ladder + guide.low_ladder)
        for text in (guide.summary, *guide.steps, *names):
            found.add(text, locations=[("web/guides.py", 0)])
    for message in found:
        # Babel takes "50% of" for a %-format.
        message.flags.discard("python-format")
    return found


def _marked_in(file: Path) -> Iterator[Id]:
    if file.suffix not in (".py", ".html", ".js"):
        return
    source = file.read_text("utf-8")
    if file.suffix == ".js":
        yield from map(json.loads, _IN_SCRIPT.findall(source))
    elif re.search(r"\b(_|marked|plural)\(", source):
        for function, arguments in (_python if file.suffix == ".py" else _template)(source):
            forms = tuple(each for each in arguments[: _FORMS[function]] if isinstance(each, str))
            if len(forms) == _FORMS[function]:
                yield forms if len(forms) > 1 else forms[0]


def _python(source: str) -> Iterator[tuple[str, list[object]]]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call):
            function = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
            if function in _FORMS:
                yield function, [getattr(each, "value", None) for each in node.args]


def _template(source: str) -> Iterator[tuple[str, list[object]]]:
    for _, function, arguments in extract_from_ast(TEMPLATES.parse(source), tuple(_FORMS)):
        yield function, list(arguments) if isinstance(arguments, tuple) else [arguments]


def update(language: str, messages: Catalog) -> None:
    its = catalogue(language) if language in LANGUAGES else Catalog(language, project="Floorman")
    its.update(messages, no_fuzzy_matching=True, update_creation_date=False)
    for message in its:
        message.flags.discard("python-format")
    with (CATALOGUES / f"{language}.po").open("wb") as file:
        write_po(file, its, width=100, include_lineno=False, ignore_obsolete=True)
    print(f"{language}: {len(its)} messages, {sum(not is_translated(m.string) for m in its)} to do")


def is_translated(string: str | tuple[str, ...] | list[str] | None) -> bool:
    return bool(string) and (isinstance(string, str) or all(string or ()))


if __name__ == "__main__":
    if unknown := [code for code in sys.argv[1:] if not known_language(code)]:
        sys.exit(f"{unknown[0]} is not a language's code, such as fr or de.")
    messages = extracted()
    for language in sorted({*LANGUAGES, *sys.argv[1:]} - {"en"}):
        update(language, messages)
