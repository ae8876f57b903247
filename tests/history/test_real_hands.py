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
        ("wsop-2023", {"ok": 18, "unsupported": 65}),
        ("famous", {"ok": 1, "unsupported": 4}),
    ],
)
def test_every_holdem_hand_ends_as_recorded(folder, expected):
    assert Counter(verdict.status for verdict in verdicts(f"{folder}/*.phh*")) == expected


def test_a_hand_with_no_recorded_stacks_gets_pokerkits():
    (verdict,) = verdicts("famous/dwan-ivey-2009.phh")
    assert verdict.finishing_stacks == [572_100, 1_997_500, 1_109_500]
