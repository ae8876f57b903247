"""Joins a script's ES modules into one file.

HTTP/1.1 fetches six files at a time, so the table's sixty modules would take ten round trips even
if all were preloaded. Only named imports and exported declarations are understood.
"""

import posixpath
import re
from collections.abc import Callable

_IMPORT = re.compile(r'^import \{([\w\s,]*)\} from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:(?:async )?function\*?|class|const) (\w+))", re.MULTILINE)
_OTHER_SYNTAX = re.compile(r"\n(?:import|export)\b.*|import(?:\(|\.meta).*")
_DOCUMENTATION = re.compile(r"^ */\*\*[^*]*(?:\*(?!/)[^*]*)*\*/\n", re.MULTILINE)


def link(entry: str, source_of: Callable[[str], str]) -> str:
    """Each module keeps its own scope, and runs once, after those that it imports."""
    linked: dict[str, str] = {}

    def add(path: str, importers: tuple[str, ...]) -> None:
        if path in importers:
            raise ValueError(f"Modules import each other: {' > '.join((*importers, path))}")
        if path in linked:
            return

        def bind(found: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(path), found[2]))
            add(other, (*importers, path))
            return f'const {{{found[1].replace(" as ", ": ")}}} = $modules["{other}"];'

        source = _IMPORT.sub(bind, _DOCUMENTATION.sub("", source_of(path)))
        names = ", ".join(name for _, name in _EXPORT.findall(source))
        source = _EXPORT.sub(r"\1", source)
        if other_syntax := _OTHER_SYNTAX.search(f"\n{source}"):
            raise ValueError(f"{path} cannot be linked: {other_syntax[0].strip()}")
        linked[path] = f'$modules["{path}"] = (() => {{\n{source}return {{ {names} }};\n}})();\n'

    add(entry, ())
    return "const $modules = {};\n" + "".join(linked.values())
