from itertools import product

import pytest

from floorman.money.banknotes import count_out


@pytest.mark.parametrize("notes", [(5, 10, 20, 50), (20, 50), (6, 9, 20), (7,), (1, 3, 4)])
def test_no_count_leaves_less_in_coins_or_as_little_with_fewer_notes(notes):
    most, fewest = 330 if notes[0] > 1 else 60, {}
    for counts in product(*(range(most // note + 1) for note in notes)):
        total = sum(note * count for note, count in zip(notes, counts, strict=True))
        fewest[total] = min(fewest.get(total, most), sum(counts))
    for amount in range(most):
        in_notes = max(total for total in fewest if total <= amount)
        counted = count_out(amount, notes)
        assert counted.coins == amount - in_notes
        assert sum(counted.notes.values()) == fewest[in_notes]


def test_a_large_amount_still_avoids_coins():
    assert count_out(10**12 + 1000, (2000, 5000)) == ({5000: 10**12 // 5000 - 1, 2000: 3}, 0)


@pytest.mark.parametrize("notes", [(), (1, 10**12), (10**9 + 7, 10**9 + 9)])
def test_a_made_up_set_still_adds_up(notes):
    counted = count_out(10**13 - 1, notes)
    assert counted.coins >= 0
    assert counted.coins + sum(note * n for note, n in counted.notes.items()) == 10**13 - 1
