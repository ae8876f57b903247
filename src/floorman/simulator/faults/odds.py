"""Which faults there are, how likely each is, and how many have been injected."""

from random import Random

ODDS = {
    # For each commit.
    "crash before a commit": 0.0005,
    "crash after a commit": 0.0005,
    "crash after telling": 0.0004,
    "failed commit": 0.0005,
    "failed commit that landed": 0.0005,
    "slow commit": 0.005,
    "stalled commit": 0.0004,
    "clock jump forward": 0.0005,
    "clock jump back": 0.0005,
    # For each message.
    "lost command": 0.01,
    "repeated command": 0.01,
    "late command": 0.01,
    "lost answer": 0.01,
    "repeated answer": 0.01,
    "late answer": 0.01,
    "lost update": 0.0003,
    "repeated update": 0.002,
    "late update": 0.002,
}


class Odds:
    def __init__(self, random: Random) -> None:
        self.injected = dict.fromkeys(ODDS, 0)
        self._roll = random.random
        # Each seed has its own weather: some faults hide others when all are equally common.
        self._odds = {fault: odds * random.choice((0.3, 1, 3)) for fault, odds in ODDS.items()}

    def strikes(self, fault: str, times_as_likely: int = 1) -> bool:
        if self._roll() >= self._odds[fault] * times_as_likely:
            return False
        self.injected[fault] += 1
        return True
