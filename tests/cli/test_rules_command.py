import json
import subprocess
import sys

import pytest

from floorman.cli import run
from floorman.cli.options import read_rules
from floorman.rules.loading import PRESETS, preset


def test_show_prints_the_settings_as_json(capsys):
    assert run(["rules", "show", "casino", "--json"]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert (shown["name"], shown["rake"]["percent"]) == ("casino", "5")


@pytest.mark.parametrize("name", PRESETS)
def test_what_show_prints_is_a_rules_file(name, capsys, tmp_path):
    run(["rules", "show", name])
    saved = tmp_path / "saved.toml"
    saved.write_text(capsys.readouterr().out)
    assert read_rules(str(saved)) == preset(name)


def test_clauses_are_listed_for_scripts_and_for_people(capsys):
    assert run(["rules", "clauses", "--json"]) == 0
    listed = {clause["id"]: clause for clause in json.loads(capsys.readouterr().out)}
    assert (listed["HND-13"]["how"], listed["CSH-18"]["how"]) == ("enforced", "recorded")
    assert run(["rules", "clauses", "--rules", "casino"]) == 0
    assert "5%" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["rules", "show", "casnio"], "Did you mean casino?"),
        (["rules", "show", "absent.toml"], "absent.toml: No such file"),
        (["rules", "show", "."], "Is a directory"),
        (["rules", "show", "--jsno"], "--jsno"),
        (["deal-me-in"], "deal-me-in"),
    ],
)
def test_bad_input_is_one_message_and_status_2(arguments, cause, capsys):
    assert run(arguments) == 2
    printed = capsys.readouterr()
    assert printed.out == ""
    assert cause in printed.err
    assert printed.err.count("\n") == 1


def test_the_command_starts_without_the_server_packages():
    command = [sys.executable, "-X", "importtime", "-m", "floorman", "--version"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout.startswith("floorman 0.")
    assert "typer" in done.stderr
    assert "sqlalchemy" not in done.stderr
    assert "fastapi" not in done.stderr
