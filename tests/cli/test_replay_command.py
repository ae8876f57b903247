import json

import pytest

from floorman.cli import run
from tests.history.writing import phh


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "good").mkdir()
    (tmp_path / "empty").mkdir()
    (tmp_path / "good/a.phh").write_text(phh("p3 f, p1 f", starting_stacks="[10.10, 9, inf]"))
    (tmp_path / "good/b.PHHS").write_text("[7]\n" + phh("p3 cbr 6.5"))
    (tmp_path / "good/notes.txt").write_text("not a hand")
    (tmp_path / "bad.phh").write_text(phh("p1 f"))
    return tmp_path


def test_each_hand_is_one_line_of_json(folder, capsys):
    assert run(["replay", "good", "--json"]) == 0
    assert [json.loads(line) for line in capsys.readouterr().out.splitlines()] == [
        {
            "source": "good/a.phh",
            "status": "ok",
            "finishing_stacks": [9.1, 10, None],
            "reason": None,
        },
        {
            "source": "good/b.PHHS#7",
            "status": "incomplete",
            "finishing_stacks": [99, 98, 93.5],
            "reason": "The history stops with p1 to act.",
            "to_act": 1,
            "call": 5.5,
            "min_raise_to": 11,
            "max_raise_to": 100,
        },
    ]


def test_a_bad_hand_is_reported_and_the_rest_go_on(folder, capsys):
    assert run(["replay", "bad.phh", "good"]) == 1
    printed = capsys.readouterr().out
    assert "bad.phh  Action 4 (p1 f)" in printed
    assert "3 hands: 1 illegal, 1 ok, 1 incomplete." in printed


@pytest.mark.parametrize(("path", "cause"), [("gone.phh", "No such file"), ("empty", "no .phh")])
def test_a_wrong_path_is_refused_before_any_hand_is_played(folder, path, cause, capsys):
    assert run(["replay", "good", path]) == 2
    printed = capsys.readouterr()
    assert (printed.out, path in printed.err, cause in printed.err) == ("", True, True)


def test_an_unreadable_file_in_a_folder_does_not_stop_the_others(folder, capsys):
    (folder / "good/0.phh").symlink_to("gone.phh")
    assert run(["replay", "good", "--json"]) == 2
    printed = capsys.readouterr()
    assert (len(printed.out.splitlines()), "0.phh" in printed.err) == (2, True)
