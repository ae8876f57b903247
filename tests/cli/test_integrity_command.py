import json

import pytest

from floorman.cli import hand_files, run
from tests.history.test_real_hands import HANDS
from tests.history.writing import phh

DUMP = "p3 cbr 40, p1 f, p2 cbr 100, p3 f"


@pytest.fixture
def day(tmp_path, monkeypatch):
    """One player raises and folds to another, 40 times."""
    monkeypatch.chdir(tmp_path)
    players = '["Cy", "Bo {0}", "Al\\u001b[2J"]'
    hands = [f"[{n}]\n{phh(DUMP, players=players, hand=n)}" for n in range(1, 41)]
    (tmp_path / "day.phhs").write_text("\n\n".join(hands))
    return tmp_path / "day.phhs"


def scanned(capsys, *paths):
    assert run(["integrity", "scan", *map(str, paths), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_dump_is_found_without_any_cards(day, capsys):
    """FPL-2"""
    [finding] = scanned(capsys, "day.phhs")["findings"]
    assert (finding["kind"], finding["players"]) == ("chip_dumping", ["Al\x1b[2J", "Bo {0}"])
    assert finding["score"] > 50
    assert set(finding["hands"]) == {f"day.phhs#{number}" for number in range(1, 21)}
    assert "is down 800 big blinds to Bo {0}" in finding["measure"]


def test_people_get_words_that_cannot_steer_their_terminal(day, capsys):
    assert run(["integrity", "scan", "day.phhs"]) == 0
    printed = capsys.readouterr().out
    assert printed.startswith("Chip dumping (FPL-2): Al?[2J to Bo {0}, score")
    assert "\x1b" not in printed
    assert printed.endswith("1 finding in 40 hands, among 3 pairs of players.\n")


def test_bad_and_repeated_hands_are_counted_and_change_nothing(day, capsys):
    alone = scanned(capsys, "day.phhs")
    day.with_name("copy.phhs").write_text(day.read_text())
    odd = [phh("p1 f"), phh("p3 f"), phh(DUMP), phh(DUMP, players="['A', 'A', 'B']")]
    day.with_name("odd.phhs").write_text("\n".join(f"[{n}]\n{h}" for n, h in enumerate(odd)))
    skipped = {"repeated": 40, "illegal": 1, "incomplete": 1, "unnamed": 2}
    assert scanned(capsys, "day.phhs", ".") | {"findings": 0} == alone | {
        "findings": 0,
        "skipped": skipped,
    }


def test_several_processes_give_the_same_answer(day, capsys, monkeypatch):
    alone = scanned(capsys, "day.phhs")
    monkeypatch.setattr(hand_files, "BATCH", 2)
    monkeypatch.setattr(hand_files, "BATCHES_ALONE", 1)
    assert scanned(capsys, "day.phhs") == alone


@pytest.mark.parametrize(
    ("path", "cause"), [("gone.phh", "No such file"), ("notes.phh", "No hand could be read")]
)
def test_bad_input_is_named(day, capsys, path, cause):
    day.with_name("notes.phh").write_bytes(b"\x00\xff not a hand")
    assert run(["integrity", "scan", path, "--json"]) == 2
    printed = capsys.readouterr()
    assert cause in printed.err
    assert not printed.out


@pytest.mark.skipif(not HANDS.is_dir(), reason="The real hands are not here.")
def test_nobody_in_the_real_hands_is_accused(capsys):
    answer = scanned(capsys, HANDS)
    assert answer["findings"] == []
    assert answer["hands"] == 2364
