"""The commands and their flags, from the command line itself."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from typer.main import get_command

from floorman.cli import app
from scripts.reference.markdown import table
from scripts.reference.promises import bounds


@cache
def commands() -> dict[str, Any]:
    """Each one that does something, by its words: "floorman members import"."""

    def walk(words: str, command: Any) -> Iterator[tuple[str, Any]]:
        if not hasattr(command, "commands"):
            yield words, command
        for name, inner in getattr(command, "commands", {}).items():
            yield from walk(f"{words} {name}", inner)

    return dict(sorted(walk("floorman", get_command(app))))


def _is_flag(parameter: Any) -> bool:
    return bool(parameter.param_type_name == "option")


def _plain(value: object) -> str:
    return str(getattr(value, "value", value))


def _choices(parameter: Any) -> list[str]:
    if typed := parameter.type_descriptor.choices:
        return list(map(_plain, typed))
    return list(parameter.metavar.split("|")) if "|" in (parameter.metavar or "") else []


def _default(parameter: Any) -> str:
    return (
        "" if parameter.default is None or parameter.default is False else _plain(parameter.default)
    )


def _as_typed(parameter: Any) -> str:
    value = parameter.metavar or "|".join(_choices(parameter))
    return f"{parameter.opts[0]} {value}".strip() if _is_flag(parameter) else value


def reference() -> Iterator[str]:
    yield "## All commands"
    yield table(
        ["Command", "Does"],
        (
            [f"[`{name}`](#{name.replace(' ', '-')})", each.help]
            for name, each in commands().items()
        ),
    )
    for name, command in commands().items():
        yield from (f"## {name}", command.help)
        yield table(
            ["Takes", "Default", "Meaning"],
            (
                [
                    f"`{_as_typed(each)}`",
                    "Required" if each.required else _default(each) and f"`{_default(each)}`",
                    (each.help or "") + (" It can be repeated." if each.multiple else ""),
                ]
                for each in command.params
            ),
        )


def promises() -> Iterator[str]:
    for name, command in commands().items():
        yield name
        if prefix := command.context_settings.get("auto_envvar_prefix"):
            yield f"{name} reads {prefix}_ variables"
        arguments = [each for each in command.params if not _is_flag(each)]
        for each in command.params:
            word = each.opts[0] if _is_flag(each) else f"argument {arguments.index(each) + 1}"
            subject = f"{name} {word}"
            yield f"{subject} is {'a switch' if getattr(each, 'is_flag', False) else 'a value'}"
            yield from (f"{subject} may be {choice}" for choice in _choices(each))
            yield from bounds(subject, each.min, each.max)
            if each.required:
                yield f"{name} needs {word}"
            if each.multiple or each.nargs < 0:
                yield f"{subject} repeats"
            if _default(each):
                yield f"{subject} defaults to {_default(each)}"
