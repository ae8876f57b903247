from itertools import pairwise

import pytest

from floorman.office.groups import Friend
from floorman.office.results import Standing
from floorman.web.season_chart import MOST_LINES, season_chart


@pytest.mark.parametrize("finals", [[0, 0], [1, -1], [10**13, -(10**13)], [30] * 13 + [-390]])
def test_lines_stay_in_the_frame_and_names_do_not_overlap(finals: list[int]) -> None:
    standings = [
        Standing(Friend(n, f"Player {n}", "", "", False, n), 2, [0, -final, final])
        for n, final in enumerate(finals)
    ]
    chart = season_chart(standings, 2)
    assert chart
    assert len(chart.curves) == min(len(finals), MOST_LINES)
    assert chart.curves[-1].standing is standings[-1]
    assert 0 in dict(chart.levels)
    for curve in chart.curves:
        assert all(0 < x <= chart.right and 0 < y <= chart.bottom for x, y in curve.points)
        assert 0 < curve.label_y <= chart.bottom
    assert all(below.label_y - above.label_y > 12 for above, below in pairwise(chart.curves))


def test_a_name_is_cut_by_its_width():
    names = ["Christine", "Christiane", "W" * 9, "東" * 9]
    standings = [Standing(Friend(1, name, "", "", False, 1), 1, [0, 0]) for name in names]
    labels = [curve.label for curve in season_chart(standings, 0).curves]
    assert labels == ["Christine", "Christia…", "WWWWW…", "東東東東東…"]
