"""Published hands, which are kept outside the repository. FLOORMAN_HANDS names their folder."""

import os
from collections import Counter
from pathlib import Path

import pytest

from floorman.history.replay import replay_file
from floorman.rules.loading import preset

HANDS = Path(os.environ.get("FLOORMAN_HANDS", Path(__file__).parents[3] / "shared" / "hands"))

pytestmark = pytest.mark.skipif(not HANDS.is_dir(), reason=f"no published hands in {HANDS}")


def verdicts(pattern):
    return [
        verdict
        for path in HANDS.glob(pattern)
        for _, verdict in replay_file([path.read_bytes()], path.name, preset("standard"))
    ]


@pytest.mark.parametrize(
    ("folder", "expected"),
    [
        ("pluribus", {"ok": 2276}),
        ("wsop-2023", {"ok": 83}),
        ("famous", {"ok": 5}),
    ],
)
def test_every_hand_ends_as_recorded(folder, expected):
    assert Counter(verdict.status for verdict in verdicts(f"{folder}/*.phh*")) == expected


@pytest.mark.parametrize(
    ("name", "stacks"),
    [
        ("dwan-ivey-2009", [572_100, 1_997_500, 1_109_500]),
        ("antonius-blom-2009", [1_937_923.75, 0]),
        ("phua-xuan-2019", [489_000, 226_000, 684_000, 400_000, 0, 198_000]),
        ("arieh-yockey-2019", [0, 4_190_000, 5_910_000, 12_095_000]),
        ("alice-carol-wikipedia", [196, 220, 200, 184]),
    ],
)
def test_a_hand_with_no_recorded_stacks_gets_pokerkits(name, stacks):
    (verdict,) = verdicts(f"famous/{name}.phh")
    assert verdict.finishing_stacks == stacks
