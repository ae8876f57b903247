"""Writing PHH by hand for a test, and replaying it."""

from floorman.history.replay import replay_file
from floorman.rules.loading import preset

TO_THE_RIVER = (
    "p3 f, p1 cc, p2 cc, d db 2c7d9h, p1 cc, p2 cc, d db 3s, p1 cc, p2 cc, d db Jc, "
    "p1 cbr 10, p2 cc"
)
"""p1 and p2 put in 12 each."""


def phh(actions, holes="???? ???? ????", **fields):
    """Blinds of 1/2 and stacks of 100, unless `fields` say otherwise in TOML."""
    players = len(holes.split())
    dealing = [f"d dh p{number} {cards}" for number, cards in enumerate(holes.split(), 1)]
    fields = {
        "variant": "'NT'",
        "antes": [0] * players,
        "blinds_or_straddles": [1, 2] + [0] * (players - 2),
        "min_bet": 2,
        "starting_stacks": [100] * players,
        "actions": dealing + actions.split(","),
    } | fields
    return "".join(f"{name} = {value}\n" for name, value in fields.items() if value is not None)


def verdicts(data, name="day.phhs", rules="standard"):
    data = data.encode() if isinstance(data, str) else data
    pieces = [data[start : start + 99] for start in range(0, len(data), 99)]
    return dict(replay_file(pieces, name, preset(rules)))


def replayed(*arguments, rules="standard", **fields):
    return verdicts(phh(*arguments, **fields), "one.phh", rules)["one.phh"]
