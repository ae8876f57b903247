"""Whatever the quick reader accepts, `tomllib` reads the same."""

import tomllib
from decimal import Decimal
from random import Random

from floorman.history.flat_toml import flat_fields

HAND = """[12]
variant = 'NT'
trims = true
blinds = [0.50, 1, -1, -0.25, 0]
actions = ['d dh p1 ????', 'p2 cbr 3 # É']
players = ["O'Neil", "Bo"]
empty = []
time = 23:59:01
v = 10
w = 0
"""


def test_it_reads_what_programs_write():
    expected = tomllib.loads(HAND, parse_float=Decimal)["12"] | {"time": None}
    assert flat_fields(HAND.split("\n"), headed=True) == expected


def test_it_agrees_with_tomllib_on_damaged_text_or_gives_up():
    random, accepted = Random(1), 0
    for _ in range(5000):
        text = list(HAND)
        for _ in range(random.randint(1, 2)):
            place = random.randrange(len(text))
            text[place : place + random.randint(0, 1)] = random.choice("'\"\\,[]-.09ev #=\n\t\x7f")
        text = "".join(text)
        if (fields := flat_fields(text.split("\n"), headed=True)) is not None:
            [expected] = tomllib.loads(text, parse_float=Decimal).values()
            assert repr(fields | {"time": None}) == repr(expected | {"time": None})
            accepted += 1
    assert accepted > 100
