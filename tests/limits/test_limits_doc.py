"""Each figure in docs/limits.md is a link, whose title names its constant or its rate."""

import ast
import re
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parents[2]
FIGURE = re.compile(r'\[([^]]+)]\(\.\./src/(\S+)\.py "(\w+)"\)')


def rates_in(path):
    """By the name that each is kept under."""
    source = (ROOT / f"src/{path}.py").read_text()
    return {
        ast.unparse(node.targets[0]).removeprefix("self."): node.value
        for node in ast.walk(ast.parse(source if "every_seconds=" in source else ""))
        if isinstance(node, ast.Assign) and "every_seconds=" in ast.unparse(node.value)
    }


def wording(path, name):
    constants = vars(import_module(path.replace("/", ".")))
    if not name.isupper():
        given = {
            k.arg: eval(ast.unparse(k.value), constants) for k in rates_in(path)[name].keywords
        }
        every = given["every_seconds"]
        pace = f"one every {every} s" if every > 1 else f"{1 / every:.0f} a second"
        return f"{given['burst']:,}, then {pace}"
    value = constants[name]
    if name.endswith(("_BYTES", "_CHARACTERS")):
        return f"{value >> 20} MB" if value >> 20 else f"{value / 1024:g} KB"
    if name.endswith("_MS"):
        hours = value / 3_600_000
        return f"{hours / 24:g} days" if hours > 24 else f"{hours:g} hours"
    return f"{value:,}" + " MB" * name.endswith("_MB") + " s" * name.endswith("_SECONDS")


def doc():
    return (ROOT / "docs/limits.md").read_text()


def test_every_figure_is_the_one_in_the_code():
    for shown, path, name in FIGURE.findall(doc()):
        assert shown == wording(path, name), name
    for row in re.findall(r"^\|.*", doc(), re.MULTILINE):
        assert not re.search(r"\d", FIGURE.sub("", row.split("|")[2])), row


def test_every_rate_is_listed():
    listed = {(path, name) for _, path, name in FIGURE.findall(doc())}
    paths = (file.relative_to(ROOT / "src").with_suffix("") for file in ROOT.glob("src/**/*.py"))
    rates = {(path.as_posix(), name) for path in paths for name in rates_in(path)}
    assert {rate for rate in rates - listed if rate[1].isidentifier()} == set()
