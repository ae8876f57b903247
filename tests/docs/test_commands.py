"""Every command in the manual is run, or is named here and checked as far as a test can."""

import argparse
import ast
import json
import re
import shutil
from contextlib import chdir, closing
from itertools import pairwise

import openpyxl
import pytest
import typer

from floorman.cli import run
from floorman.history.shuffle.proof import proof_bytes
from floorman.office import members
from floorman.store.folder import Folder
from floorman.store.leases import RunningNode
from scripts.reference.commands import commands
from tests.docs.manual import PAGES, ROOT, blocks, mentions, sessions
from tests.history.proofs import proof_of
from tests.history.random_hands import random_hands
from tests.serving import Server
from tests.store.stored_rooms import unpack

# They change the machine, or need systemd. Only the checkout's files that they name are checked.
NEED_ROOT = {
    "apt-get",
    "cp",
    "echo",
    "install",
    "journalctl",
    "python3",
    "sudo",
    "systemctl",
    "useradd",
}
# Benchmarks, fuzzing, scripts that rewrite the checkout, and make: parsed against their own flags.
TOO_SLOW = {"python", "make"}
RUN = {"floorman", "curl"}  # curl's are in test_examples.py.

SMALLER = ["--hands", "2", "--players", "3"]
WALK = """
variant = "NT"
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [200, 200, 200]
actions = ["d dh p1 ????", "d dh p2 ????", "d dh p3 ????", "p3 f", "p1 f"]
"""
TYPED = [(page, words) for page in PAGES for typed, _ in sessions(page) for words in typed]
EVERY = TYPED + [(page, words) for page in PAGES for words in mentions(page)]


def parse(words):
    """Raises for an unknown command or flag, or a bad value. False if it lacks what it needs."""
    said = " ".join(words) + " "
    name = next((name for name in commands() if said.startswith(f"{name} ")), None)
    if name is None:
        assert said.strip() in ("floorman --version", "floorman COMMAND --help"), said
        return False
    rest, command = words[len(name.split()) :], commands()[name]
    flags = {flag for each in command.params for flag in each.opts} | {"--help"}
    assert {word for word in rest if word.startswith("--")} <= flags, said
    if "--help" in rest:
        return False
    try:
        command.make_context(name, rest)
    except typer.TyperException as error:
        if not re.search("Missing|requires an argument", error.format_message()):
            raise
        return False
    return bool(rest)


def runnable(page):
    found = [([w for w in typed if w[0] == "floorman"], shown) for typed, shown in sessions(page)]
    found += [([words], "") for words in mentions(page) if words[0] == "floorman" and parse(words)]
    return [pytest.param(typed, shown, id=page) for typed, shown in found if typed]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """All that the manual's reader is taken to have."""
    folder = tmp_path_factory.mktemp("manual")
    unpack(folder / "room")
    with closing(Folder(folder / "room")) as room, room.database.write() as connection:
        members.add_member(connection, "member", "Cowboys", 0)
    shutil.copy(folder / "room/room.key", folder)
    flags = ["--data", str(folder / "room"), "--format", "phh", "--out", str(folder / "hands")]
    assert run(["export", *flags]) == 0
    (folder / "day1.phhs").write_text(f"[1]{WALK}")
    (folder / "hand.phh").write_text(WALK)
    for name in "club.toml", "house.toml":
        (folder / name).write_text(blocks("docs/house-rules.md", "toml")[0])
    sheet = openpyxl.Workbook()
    sheet.active.append(["Name"])
    sheet.active.append(["Player 1"])
    sheet.save(folder / "members.xlsx")
    proof = proof_of(random_hands("holdem", 1)[0], 0)
    (folder / "floorman-shuffle-2-1-14.json").write_bytes(proof_bytes(proof))
    return folder, proof.commitment


@pytest.mark.parametrize(("typed", "shown"), [each for page in PAGES for each in runnable(page)])
def test_a_command_runs(typed, shown, files, tmp_path, capsys, request):
    folder, commitment = files
    here = shutil.copytree(folder, tmp_path / "reader")
    if typed[0][1] == "serve" and "--database" in typed[0]:
        shutil.rmtree(here / "room")
    if typed[0][1] == "nodes":
        typed = [["floorman", "move", "--data", "room", "--database", "URL"], *typed]
    printed = ""

    def ours(flag, value):
        """Nothing may reach the machines or folders that the manual makes up."""
        match flag:
            case "--database":
                return request.getfixturevalue("postgres").new_database()
            case "--nats":
                return request.getfixturevalue("nats").url
            case "--data" | "--copy-to" | "--backup-to" | "--out" | "--key":
                path = here / value.replace("DIR", "room").lstrip("/")
                path.parent.mkdir(parents=True, exist_ok=True)
                return str(path)
            case "--since":
                return re.findall(r"\d+-\d+-\d+-[0-9a-f]+", printed)[0]
            case "--commitment":
                return commitment
            case "--port" | "--metrics-port":
                return "0"
        return value

    for words in typed:
        given = [ours(flag, value) for flag, value in pairwise(words)]
        if given[0] == "serve":
            data = here / given[given.index("--data") + 1]
            with Server(data, *given[1:], "--host", "127.0.0.1") as server:
                assert server.stop() == 0
        else:
            capsys.readouterr()
            with chdir(here):
                status = run(given + SMALLER * (given[0] == "simulate"))
            printed, errors = capsys.readouterr()
            assert status == 0, (words, printed, errors)
    assert " ".join(printed.split()).startswith(" ".join(shown.split()))


FOR_JSON = {
    "audit": "--data room --fingerprint",
    "backup": "--data room --out room.zip",
    "deal": "icm --stacks 2,1 --prizes 2,1",
    "export": "--data room --format phh --out out",
    "integrity scan": "hand.phh",
    "members import": "members.xlsx --data room",
    "payouts": "--entries 9 --pool 90",
    "refund": "--option 1 --buy-in 10 --entries 2 --stacks 1,2",
    "replay": "hand.phh",
    "restore": "room.zip --data restored",
    "rules clauses": "",
    "rules show": "standard",
    "ruling": "--blinds 1/2 --said check",
    "simulate": "--hands 1 --players 2 --faults",
    "verify": "floorman-shuffle-2-1-14.json",
}


def test_the_json_keys_are_those_that_are_promised(files, tmp_path, capsys):
    rows = re.findall(
        r"(?m)^\| `([a-z ]+)` \| An? .* \| (.*) \|$", PAGES["docs/reference/commands.md"]
    )
    listed = {name: set(re.findall(r"\w+", keys)) for name, keys in rows}
    printed = {"nodes": set(RunningNode._fields)}  # With none running, it prints an empty list.
    with chdir(shutil.copytree(files[0], tmp_path / "reader")):
        for name, flags in FOR_JSON.items():
            capsys.readouterr()
            assert run(f"{name} {flags} --json".split()) == 0
            answer = json.loads(capsys.readouterr().out)
            printed[name] = set(answer[0] if isinstance(answer, list) else answer)
    assert printed == listed, "A key may be added to the list, but never taken from it."
    offered = [n for n, c in commands().items() if any("--json" in p.opts for p in c.params)]
    assert offered == [f"floorman {name}" for name in sorted(listed)]


def flags_of(module):
    """Its own parser, rebuilt from the source: importing it may run it, or need other engines."""
    path = ROOT / module.replace(".", "/")
    source = path / "__main__.py" if path.is_dir() else path.with_suffix(".py")
    parser = argparse.ArgumentParser(module, add_help=False, allow_abbrev=False)
    parser.add_argument("--help", action="store_true")
    for node in ast.walk(ast.parse(source.read_text())):
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "add_argument":
            how = {k.arg: k.value.value for k in node.keywords if k.arg in ("action", "nargs")}
            parser.add_argument(*(name.value for name in node.args), **how)
    if "sys.argv" in source.read_text():
        parser.add_argument("arguments", nargs="*")
    return parser


def test_every_other_command_is_named_and_parses():
    makefile = (ROOT / "Makefile").read_text()
    assert {words[0] for _, words in EVERY} <= RUN | TOO_SLOW | NEED_ROOT
    for page, words in EVERY:
        match words:
            case ["python", "-m", module, *rest]:
                assert flags_of(module).parse_known_args(rest)[1] == [], (page, words)
            case ["make", target, *variables]:
                assert f"\n{target}:" in makefile, (page, words)
                assert all(f"$({each.partition('=')[0]})" in makefile for each in variables)
            case ["floorman", *_]:
                parse(words)
            case _:
                assert words[0] not in TOO_SLOW, (page, words)
                assert all((ROOT / w).exists() for w in words if w.startswith("deploy/"))
