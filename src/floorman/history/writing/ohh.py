"""A hand in the Open Hand History format: one JSON object, and a blank line."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

import msgspec

from floorman.cards.deck import UNKNOWN, Card, card_text
from floorman.hand.setup import DEAD_POSTS, PostKind
from floorman.history.writing.heading import Currency, Heading, Moment, Tournament
from floorman.history.writing.transcript import Bet, Deal, Draw, Muck, Show, Transcript, Uncalled

Object = dict[str, Any]

SPEC_VERSION = "1.4.6"
WRITER_VERSION = "1.0.0"
PLAY_CHIPS = "PPC"

_BET_TYPES = {"no_limit": "NL", "pot_limit": "PL", "fixed_limit": "FL"}
# The specification has no name for the last two. A wrong one would have them scored wrongly.
_GAME_TYPES = {
    "holdem": "Holdem",
    "omaha": "Omaha",
    "omaha5": "Omaha",
    "omaha_hi_lo": "OmahaHiLo",
    "stud": "Stud",
    "stud_hi_lo": "StudHiLo",
    "single_draw": "Draw",
    "triple_draw": "Draw",
    "badugi": "Draw",
    "razz": "Razz",
    "short_deck": "ShortDeck",
}
_POSTS: dict[PostKind, str] = {
    "ante": "Post Ante",
    "big_blind_ante": "Post Ante",
    "small_blind": "Post SB",
    "big_blind": "Post BB",
    "straddle": "Straddle",
    "post": "Post Extra Blind",
    "dead": "Post Dead",
}
_ENCODER = msgspec.json.Encoder(decimal_format="number")
_LINE_BREAKS = {ord(mark): f"\\u{ord(mark):04x}" for mark in "\x85\u2028\u2029"}


def ohh_text(heading: Heading, hand: Transcript) -> str:
    currency, setup = heading.currency, hand.setup
    antes = [post.amount for post in setup.posts if post.kind in ("ante", "big_blind_ante")]
    ohh: Object = {
        "spec_version": SPEC_VERSION,
        "site_name": heading.room,
        "network_name": "Floorman",
        "internal_version": WRITER_VERSION,
        "tournament": heading.tournament is not None,
        "game_number": str(heading.number),
        "start_date_utc": _iso(heading.utc),
        "table_name": heading.table_name,
        "game_type": _GAME_TYPES[setup.variant],
        "bet_limit": {"bet_type": _BET_TYPES[setup.limit], "bet_cap": 0},
        "table_size": heading.seat_count,
        "currency": currency.code or PLAY_CHIPS,
        "dealer_seat": heading.button,
        "small_blind_amount": _amount(currency, heading.small_blind),
        "big_blind_amount": _amount(currency, setup.min_bet),
        "ante_amount": _amount(currency, max(antes, default=0)),
        "flags": ["Run_It_Twice"] * (len(hand.boards) > 1) + ["Observed"] * (hand.viewer is None),
        "players": [
            {"id": seat, "seat": seat, "name": name, "starting_stack": _amount(currency, stack)}
            for seat, name, stack in sorted(
                zip(heading.seats, heading.names, setup.stacks, strict=True)
            )
        ],
        "rounds": _Rounds(heading, hand).written,
        "pots": _stakes_back(heading, hand) if hand.called_off else _pots(heading, hand),
    }
    if hand.viewer is not None:
        ohh["hero_player_id"] = heading.seats[hand.viewer]
    if heading.tournament:
        ohh["tournament_info"] = _tournament(heading.game, heading.tournament)
        ohh["currency"] = ohh["tournament_info"]["currency"]
    if ohh["game_type"] == "Draw":
        ohh["game_name"] = hand.variant.name
    if hand.called_off:
        ohh["called_off"] = hand.called_off
    text = _ENCODER.encode({"ohh": ohh}).decode()
    return (text if text.isascii() else text.translate(_LINE_BREAKS)) + "\n\n"


def _amount(currency: Currency, amount: int) -> Decimal:
    return Decimal(currency.number(amount))


def _iso(at: Moment) -> str:
    return f"{at.date('-')}T{at.time()}Z"


def _known(cards: Iterable[Card]) -> list[str]:
    return [card_text(card) for card in cards if card != UNKNOWN]


def _tournament(name: str, tournament: Tournament) -> Object:
    currency = tournament.currency
    return {
        "tournament_number": str(tournament.number),
        "name": name,
        "start_date_utc": _iso(tournament.started),
        "currency": currency.code or PLAY_CHIPS,
        "buyin_amount": _amount(currency, tournament.buy_in),
        "fee_amount": _amount(currency, tournament.fee),
        "bounty_fee_amount": _amount(currency, tournament.bounty),
        "initial_stack": tournament.starting_stack,
        "type": "STT" if tournament.single_table else "MTT",
        "flags": tournament.formats,
        "speed": {
            "type": "Turbo" if tournament.level_minutes <= 5 else "Normal",
            "round_time": 60 * tournament.level_minutes,
        },
    }


class _Rounds:
    def __init__(self, heading: Heading, hand: Transcript) -> None:
        self.written: list[Object] = []
        self._heading, self._hand = heading, hand
        self._actions = 0
        self._other_boards: list[tuple[int, int, tuple[Card, ...]]] = []
        self._begin(self._street(0))
        for forced in hand.forced:
            self._pay(forced.player, _POSTS[forced.kind], forced.paid, forced.all_in)
        for step in hand.steps:
            if isinstance(step, Deal):
                self._deal(step)
            elif isinstance(step, Bet):
                action = "Post Extra Blind" if step.kind == "bring_in" else step.kind.title()
                self._pay(step.player, action, step.paid, step.all_in)
            elif isinstance(step, Draw):
                self._act(step.player, "Dealt Cards", step.drawn, discards=len(step.thrown))
        for _, street, cards in sorted(self._other_boards):
            self._begin(self._street(street), cards)
        self._show_down()

    def _street(self, number: int) -> str:
        return self._hand.variant.streets[number].name.title()

    def _begin(self, street: str, cards: Iterable[Card] = ()) -> None:
        number = len(self.written)
        self.written.append({"id": number, "street": street, "cards": _known(cards), "actions": []})

    def _act(self, player: int, action: str, cards: Iterable[Card] = (), **more: object) -> None:
        self._actions += 1
        seat = self._heading.seats[player]
        written = {"action_number": self._actions, "player_id": seat, "action": action, **more}
        if known := _known(cards):
            written["cards"] = known
        self.written[-1]["actions"].append(written)

    def _pay(self, player: int, action: str, paid: int, all_in: bool) -> None:
        self._act(player, action, amount=_amount(self._heading.currency, paid), is_allin=all_in)

    def _deal(self, deal: Deal) -> None:
        if deal.street:
            self._begin(self._street(deal.street), *deal.boards[:1])
        self._other_boards += [(n, deal.street, new) for n, new in enumerate(deal.boards) if n]
        for player, (_, new) in deal.holes.items():
            if _known(new):
                self._act(player, "Dealt Cards", new)

    def _show_down(self) -> None:
        steps = [step for step in self._hand.steps if isinstance(step, Show | Muck)]
        if steps:
            self._begin("Showdown")
        last_shows = {step.player: step for step in steps if isinstance(step, Show)}
        for step in steps:
            if isinstance(step, Muck):
                self._act(step.player, "Mucks Cards")
            elif step is last_shows[step.player]:
                self._act(step.player, "Shows Cards", step.cards)


def _pot(heading: Heading, number: int, amount: int, wins: dict[int, int]) -> Object:
    currency = heading.currency
    return {
        "number": number,
        "amount": _amount(currency, amount),
        "rake": _amount(currency, amount - sum(wins.values())),
        "player_wins": [
            {"player_id": heading.seats[player], "win_amount": _amount(currency, won)}
            for player, won in wins.items()
        ],
    }


def _pots(heading: Heading, hand: Transcript) -> list[Object]:
    wins: list[dict[int, int]] = [{} for _ in hand.pots]
    for award in hand.awards:
        wins[award.pot][award.player] = wins[award.pot].get(award.player, 0) + award.amount
    return [_pot(heading, n, amount, wins[n]) for n, amount in enumerate(hand.pots)]


def _stakes_back(heading: Heading, hand: Transcript) -> list[Object]:
    """The format cannot call a hand off, so each player wins what they had in the pot."""
    matched, dead = [0] * len(hand.stacks), [0] * len(hand.stacks)
    for forced in hand.forced:
        (dead if forced.kind in DEAD_POSTS else matched)[forced.player] += forced.paid
    for step in hand.steps:
        if isinstance(step, Bet):
            matched[step.player] += step.paid
        elif isinstance(step, Uncalled):
            matched[step.player] -= step.amount
    called = sorted(matched)[-2]
    stakes = {player: min(paid, called) + dead[player] for player, paid in enumerate(matched)}
    return [_pot(heading, 0, sum(stakes.values()), {p: s for p, s in stakes.items() if s})]
