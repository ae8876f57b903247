"""Reading our histories back, and why PokerKit may end a hand otherwise (docs/histories.md)."""

import io
import json
import re
import warnings
from collections import Counter
from contextlib import redirect_stderr
from decimal import Decimal

from pokerkit import HandHistory

from floorman.hand.setup import LIVE_POSTS
from floorman.history.replay import replay_file
from floorman.history.variant_codes import STANDARD, code_of
from floorman.history.writing.transcript import Bet, Deal
from floorman.rules.settings import HouseRules


def our_verdict(text):
    [(_, verdict)] = replay_file([text.encode()], "hand.phhs", HouseRules())
    return verdict


def pokerkit_phh(text):
    return _last_stacks(lambda: HandHistory.loads_all(text))


def pokerkit_pokerstars(text):
    return _last_stacks(lambda: HandHistory.from_pokerstars(text, error_status=True))


def _last_stacks(load):
    """By name. None if PokerKit refuses the hand or cannot finish it."""
    with warnings.catch_warnings(action="ignore"), redirect_stderr(io.StringIO()):
        try:
            [history] = load()
            *_, state = history
        except (ValueError, KeyError, AssertionError):
            return None
    return None if state.status else dict(zip(history.players, state.stacks, strict=True))


def ohh_nets(text):
    """By name. The format leaves an uncalled bet for its reader to give back."""
    hand = json.loads(text, parse_float=Decimal)["ohh"]
    nets = {player["id"]: 0 for player in hand["players"]}
    for action in (action for round_ in hand["rounds"] for action in round_["actions"]):
        nets[action["player_id"]] -= action.get("amount", 0)
    for pot in hand["pots"]:
        assert pot["amount"] == pot["rake"] + sum(win["win_amount"] for win in pot["player_wins"])
        for win in pot["player_wins"]:
            nets[win["player_id"]] += win["win_amount"]
    return {player["name"]: nets[player["id"]] for player in hand["players"]}


def pokerstars_nets(text):
    """By name, and then the pot and the rake that the summary states."""
    money = r"\D?([\d.]+)"
    nets = {
        name: Decimal(0) for name in re.findall(r"^Seat \d+: (.+) \(.* in chips\)$", text, re.M)
    }
    in_front = Counter()
    for line in text.splitlines():
        if re.match(r"\*\*\* (?!HOLE|3rd|DEALING)|.+: (discards|stands pat)", line):
            in_front.clear()
        elif found := re.match(rf"(.+): raises {money} to {money}", line):
            name, by, to = found[1], Decimal(found[2]), Decimal(found[3])
            assert to == max(in_front.values()) + by
            nets[name] -= to - in_front[name]
            in_front[name] = to
        elif found := re.match(rf"(.+): (posts [a-z& ]+|brings in for|bets|calls) {money}", line):
            name, paid = found[1], Decimal(found[3])
            nets[name] -= paid
            if "&" in found[2]:
                paid -= Decimal(re.search(rf"\({money}/", text)[1]) / (2 if _is_limit(text) else 1)
            in_front[name] += 0 if "ante" in found[2] else paid
        elif found := re.match(rf"Uncalled bet \({money}\) returned to (.+)", line):
            nets[found[2]] += Decimal(found[1])
        elif found := re.match(rf"(.+) collected {money} from", line):
            nets[found[1]] += Decimal(found[2])
    pot, rake = re.search(rf"^Total pot {money}.* \| Rake {money}$", text, re.M).groups()
    return nets, Decimal(pot), Decimal(rake)


def _is_limit(text):
    return not re.search("(No|Pot) Limit", text.partition("\n")[0])


def phh_exceptions(hand):
    """What this hand has that PHH or PokerKit has not, or that PokerKit rules otherwise."""
    setup = hand.setup
    bets = [step for step in hand.steps if isinstance(step, Bet)]
    sizes = [post.amount for post in setup.posts if post.kind in LIVE_POSTS]
    paid = [post.paid for post in hand.forced if post.kind in LIVE_POSTS]
    found = {
        "a game that PHH has no code for": code_of(setup.variant, setup.limit) not in STANDARD,
        "void or chopped": hand.called_off,
        "two boards": len(hand.boards) > 1,
        "a hand killed out of turn": hand.killed,
        "a short blind": sum(sizes) > sum(paid),
        "a short bring-in": any(b.kind == "bring_in" and b.paid < setup.bring_in for b in bets),
        "all in for a stud ante": setup.bring_in and any(post.all_in for post in hand.forced),
        "a double bet on an open pair": _has_double_bet(hand),
        "equal blinds, heads-up": len(hand.stacks) == 2 and len(sizes) != len(set(sizes)),
        "a bet or raise below a full one": _has_short_raise(hand),
        "a common card in stud": hand.boards[0] and not hand.variant.has_board,
    }
    return [name for name, applies in found.items() if applies]


def _has_short_raise(hand):
    full = 0
    for step in hand.steps:
        if isinstance(step, Deal):
            is_big = hand.setup.limit == "fixed_limit" and hand.variant.streets[step.street].big_bet
            full = hand.setup.fixed_big_bet if is_big else hand.setup.min_bet
        elif isinstance(step, Bet) and step.to:
            completes = hand.setup.bring_in and step.to == full
            if step.by < full and not completes:
                return True
            full = max(full, step.by)
    return False


def _has_double_bet(hand):
    allowed = False
    for step in hand.steps:
        if isinstance(step, Deal):
            allowed = hand.variant.streets[step.street].open_pair_doubles
        elif allowed and isinstance(step, Bet) and step.by > hand.setup.min_bet:
            return True
    return False


def pokerstars_exceptions(hand):
    kinds = [post.kind for post in hand.setup.posts]
    found = {
        "not no-limit Hold'em": code_of(hand.setup.variant, hand.setup.limit) != "NT",
        "an ante, straddle or dead blind": {*kinds} - {"small_blind", "big_blind", "post"},
        "blinds out of the usual seats": kinds[:2] != ["small_blind", "big_blind"]
        or kinds.count("big_blind") > 1,
    }
    return [name for name, applies in found.items() if applies] + phh_exceptions(hand)


def how_it_ends(stacks, heading, hand):
    """How a reader's stacks compare with ours: the same, or nearly, or not."""
    if stacks is None or set(stacks) != set(heading.names):
        return "refused"
    scale = 10**heading.currency.decimals
    over = [
        stacks[name] * scale - ours for name, ours in zip(heading.names, hand.stacks, strict=True)
    ]
    if not any(over):
        return "same"
    rake, slack = sum(hand.rake), hand.setup.unit * len(hand.awards)
    only_winners = all(won or not extra for won, extra in zip(hand.won, over, strict=True))
    if only_winners and abs(sum(over) - rake) < 0.01 and min(over) > -slack:
        return "same but for the rake" if rake else "same but for odd chips"
    return "different"
