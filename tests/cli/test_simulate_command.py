import json
import os
import subprocess
import sys

import pytest

from floorman.cli import run
from floorman.games.cash import hands

SMALL = ["simulate", "--seed", "7", "--hands", "150", "--players", "33", "--json"]


def test_the_digest_is_the_same_in_any_process_and_on_disk_and_the_room_passes_its_audit(
    tmp_path, capsys
):
    printed = [
        subprocess.run(
            [sys.executable, "-m", "floorman", *SMALL],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            capture_output=True,
            text=True,
            check=True,
        ).stdout
        for hash_seed in ("1", "2")
    ]
    assert run([*SMALL, "--data", str(tmp_path)]) == 0
    assert printed == [capsys.readouterr().out] * 2
    outcome = json.loads(printed[0])
    assert (outcome["hands"], outcome["violations"], len(outcome["digest"])) == (150, [], 64)

    assert run(["audit", "--data", str(tmp_path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"ok": True, "hands": 150, "faults": []}

    assert run([*SMALL, "--data", str(tmp_path)]) == 2
    assert "holds a room already" in capsys.readouterr().err


@pytest.mark.parametrize("kind", ["tournament", "mixed"])
def test_a_tournament_plays_to_its_end_the_same_anywhere_and_passes_its_audit(
    kind, tmp_path, capsys
):
    flags = ["simulate", "--kind", kind, "--seed", "3", "--hands", "1", "--players", "8", "--json"]
    elsewhere = subprocess.run(
        [sys.executable, "-m", "floorman", *flags], capture_output=True, text=True, check=True
    )
    assert run([*flags, "--data", str(tmp_path)]) == 0
    assert capsys.readouterr().out == elsewhere.stdout
    hands = json.loads(elsewhere.stdout)["hands"]
    assert hands > 1

    assert run(["audit", "--data", str(tmp_path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"ok": True, "hands": hands, "faults": []}


def test_faults_replay_in_any_process_and_on_disk_and_the_room_passes_its_audit(tmp_path, capsys):
    flags = "simulate --faults --kind mixed --seed 4 --hands 1 --players 6".split()  # noqa: SIM905
    elsewhere = subprocess.run(
        [sys.executable, "-m", "floorman", *flags, "--json"],
        env=os.environ | {"PYTHONHASHSEED": "9"},
        capture_output=True,
        check=True,
    )
    outcome = json.loads(elsewhere.stdout)
    assert run([*flags, "--data", str(tmp_path)]) == 0
    printed = capsys.readouterr().out
    assert outcome["digest"] in printed
    for fault in "lost command", "crash before a commit":
        assert outcome["faults"][fault] > 0
        assert f" {outcome['faults'][fault]}  {fault}" in printed
    assert run(["audit", "--data", str(tmp_path)]) == 0


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--kind bingo", "--kind"),
        ("--game bingo", "--game must be one of"),
        ("--hands 0", "--hands"),
        ("--players 1", "--players"),
        ("--rules nowhere", "no preset"),
    ],
)
def test_bad_input_is_named(flags, cause, capsys):
    assert run(["simulate", *flags.split()]) == 2
    assert cause in capsys.readouterr().err


def test_a_violation_is_printed_and_exits_with_1(monkeypatch, capsys):
    monkeypatch.setattr(hands, "may_deal", lambda *_: False)
    assert run(["simulate", "--hands", "5"]) == 1
    assert "is stuck" in capsys.readouterr().out
