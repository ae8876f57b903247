from itertools import count

import pytest

from floorman.history.phh_file import MAX_HAND_CHARACTERS
from floorman.history.replay import replay_file
from floorman.rules.loading import preset
from tests.history.writing import phh, verdicts

WALK = phh("p3 f, p1 f", players="['Zoë', 'Åke', '李']")


def statuses(data, name="day.phhs"):
    return {source: verdict.status for source, verdict in verdicts(data, name).items()}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_replays_the_same_however_it_was_saved(encoding, line_end):
    text = f"# Friday\n[1]\n{WALK}\n[ 'last one' ] # late\n{WALK}".replace("\n", line_end)
    saved = text.encode(encoding, errors="replace")
    assert statuses(saved) == {"day.phhs#1": "ok", "day.phhs#last one": "ok"}


@pytest.mark.parametrize(
    ("broken", "reason"),
    [
        ("[2]\nvariant = 'NT'\nantes = [0, oops]\n", "line 11"),
        ("[2]\nvariant = 'NT'\nactions = [\n  'p3 f',\n", "not valid TOML"),
        ("[2]\nvariant = 'NT'\nevent = '''never closed\n", "not valid TOML"),
        (f"[2\n{WALK}", "line 9"),
        ("[2]\n", "variant is missing"),
        ("[2]\nactions = " + "[" * 5000 + "\n", "nest at most"),
        ("[2]\n#" + "x" * 2 * MAX_HAND_CHARACTERS + "\n", "at most 256 KB"),
    ],
    ids=lambda text: text[:24],
)
def test_a_broken_hand_spoils_no_other(broken, reason):
    first, second, third = verdicts(f"[1]\n{WALK}{broken}[3]\n{WALK}").items()
    assert (first[1].status, second[1].status, third[1].status) == ("ok", "illegal", "ok")
    assert (second[0], third[0]) == ("day.phhs#2", "day.phhs#3")
    assert reason in second[1].reason


def test_text_and_tables_inside_a_hand_do_not_start_another():
    extras = "_note = '''\n[2]\nsee above'''\n[1._tags]\nbluff = true\n"
    assert statuses(f"[1]\n{WALK}{extras}") == {"day.phhs#1": "ok"}
    assert statuses(f"{WALK}[_tags]\nbluff = true\n", "one.phh") == {"one.phh": "ok"}


@pytest.mark.parametrize("data", [b"", b"# nothing\n", bytes(range(256))])
def test_a_file_with_no_hand_is_reported(data):
    assert statuses(data) == {"day.phhs": "illegal"}


def test_hands_are_replayed_as_the_file_is_read():
    endless = (f"[{number}]\n{WALK}".encode() for number in count(1))
    source, verdict = next(replay_file(endless, "day.phhs", preset("standard")))
    assert (source, verdict.status) == ("day.phhs#1", "ok")
