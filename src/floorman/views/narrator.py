"""Events as lines of the table's log."""

from collections.abc import Callable, Iterable
from typing import Any

from floorman.cards.deck import DECK, UNKNOWN, Card, card_text
from floorman.games.cash import events as cash
from floorman.games.events import Announced, Frozen, Polled, PollEnded
from floorman.games.polls import Poll
from floorman.hand import events as hand
from floorman.hand.pots import pots
from floorman.hand.state import HandState
from floorman.journal import Event
from floorman.table import events as table
from floorman.table.mixes import Leg
from floorman.views.hand_names import hand_name
from floorman.views.wire import Line, Person, Win

People = Callable[[int], Person]

MAX_LINES = 200

_OF_THE_TURN = frozenset({hand.TurnGiven, table.ClockSet})
"""Half of all events, and no line depends on them."""
_UNSAID_GAME = Leg("holdem", "no_limit")

_text_of = {card: card_text(card) for card in (*DECK, UNKNOWN)}.__getitem__


def texts(cards: Iterable[Card]) -> list[str]:
    return list(map(_text_of, cards))


def completes(state: HandState, to: int) -> bool:
    """Whether a raise to this only makes a bring-in up to a full bet."""
    return state.bet > 0 and not state.wagers and to <= state.setup.min_bet


def _is_contested(state: HandState, pot: int) -> bool:
    """If all the others have mucked, the pot is awarded whole and not by halves."""
    return sum(player not in state.mucked for player in pots(state)[pot].players) > 1


class Narrator:
    """It follows the hand with a deck of unknown cards, so it has no hidden card to let slip."""

    def __init__(self, people: People) -> None:
        self._people = people
        self._seats: tuple[int, ...] = ()
        self._names: list[str] = []
        self.hand: HandState | None = None
        self.lines: list[Line] = []
        """Since the latest hand began."""
        self.last_action: dict[int, str] = {}
        """By player, on this street."""
        self.wins: list[Win] = []
        self.drew: dict[int, list[int]] = {}
        """By player: how many cards, at each draw."""

    def tell(self, events: Iterable[Event]) -> list[Line]:
        told: list[Line] = []
        for event in events:
            kind = type(event)
            if kind in _OF_THE_TURN:
                continue
            if kind in _SAY and (said := _SAY[kind](self, event)):
                lines = [said] if isinstance(said, Line) else said
                told += lines
                self.lines += lines
            if kind in hand.HAND_EVENTS:
                event.apply(self.hand)
        if len(self.lines) > MAX_LINES:
            del self.lines[:-MAX_LINES]
        return told

    def _hand(self) -> HandState:
        assert self.hand is not None
        return self.hand

    def _name(self, member: int) -> str:
        return self._people(member).name if member else ""

    def _player(self, kind: str, player: int, amount: int = 0, text: str = "") -> Line:
        return Line(kind, self._seats[player], self._names[player], amount, text)

    def _action(self, kind: str, player: int, amount: int = 0, paid: int = 0) -> Line:
        self.last_action[player] = kind
        all_in = paid > 0 and paid == self._hand().stacks[player]
        return Line(kind, self._seats[player], self._names[player], amount, "", None, all_in)

    def _started(self, event: table.HandStarted) -> Line:
        self.hand = HandState(event.setup, [UNKNOWN] * len(DECK))
        self._seats, self._names = event.seats, [self._people(m).name for m in event.members]
        self.lines, self.last_action, self.wins, self.drew = [], {}, [], {}
        leg = Leg(event.setup.variant, event.setup.limit)
        game = "" if leg == _UNSAID_GAME else leg.name
        sealed = event.commitment.hex()
        return Line("hand", event.button, amount=event.number, text=game, commitment=sealed)

    def _posted(self, event: hand.Posted) -> Line:
        if event.kind != "ante":
            self.last_action.setdefault(event.player, event.kind)
        line = self._player("post", event.player, event.amount, event.kind)
        if event.kind == "big_blind" and self._hand().variant.forced == "button_blind":
            line.text = "button_blind"
        line.all_in = event.amount == self._hand().stacks[event.player]
        return line

    def _dealt(self, event: hand.Dealt) -> list[Line]:
        state = self._hand()
        street = state.variant.streets[state.street + 1].name
        lines = [] if event.boards else [Line("deal", text=street)]
        for player, cards in zip(state.live, event.up, strict=False):
            lines.append(Line("up", self._seats[player], self._names[player], cards=texts(cards)))
        for board, cards in enumerate(event.boards):
            lines.append(Line("board", text=street, cards=texts(cards), board=board))
        return lines

    def _discarded(self, event: hand.Discarded) -> Line:
        self.drew[event.player] = [*self.drew.get(event.player, ()), len(event.places)]
        return self._player("draw", event.player, len(event.places))

    def _called(self, event: hand.Called) -> Line:
        kind = "call" if event.amount else "check"
        return self._action(kind, event.player, event.amount, event.amount)

    def _raised(self, event: hand.Raised) -> Line:
        state = self._hand()
        paid = event.to - state.bets[event.player]
        kind = "bet" if not state.bet else "complete" if completes(state, event.to) else "raise"
        return self._action(kind, event.player, event.to, paid)

    def _shown(self, event: hand.Shown) -> Line:
        state = self._hand()
        line = self._player("show", event.player)
        line.cards = texts(event.cards)
        if len(event.cards) == len(state.holes[event.player]):
            line.text = hand_name(state, list(event.cards))
        return line

    def _awarded(self, event: hand.Awarded) -> Line:
        state = self._hand()
        line = self._player("win", event.player, event.amount)
        line.pot, line.board = event.pot, event.board
        if len(state.live) > 1 and state.is_tabled(event.player):
            half, hole = state.variant.halves[event.half], state.holes[event.player]
            board = state.boards[event.board]
            line.text = half.describe(half.rank(hole, board))
            line.cards = texts(half.five(hole, board))
            if len(state.variant.halves) > 1 and _is_contested(state, event.pot):
                line.half = half.name
            elif len(state.variant.halves) > 1:
                line.text = hand_name(state, hole)
        seat = self._seats[event.player]
        self.wins.append(
            Win(seat, event.amount, event.pot, event.board, line.text, line.cards, line.half)
        )
        return line

    def _announced(self, event: Announced) -> Line:
        name, by = self._name(event.member), self._name(event.by)
        return Line(event.kind, None, name, event.amount, event.text, by=by, changes=event.changes)

    def _seat(self, kind: str, seat: int, member: int, amount: int = 0, text: str = "") -> Line:
        return Line(kind, seat, self._name(member), amount, text)

    def _vote(self, poll: Poll, outcome: str) -> Line:
        return Line("vote", name=self._name(poll.member), text=outcome, changes=poll.changes)


_SAY: dict[type, Callable[[Narrator, Any], Line | list[Line] | None]] = {
    table.HandStarted: Narrator._started,
    hand.Posted: Narrator._posted,
    hand.Dealt: Narrator._dealt,
    hand.Discarded: Narrator._discarded,
    hand.Reshuffled: lambda n, e: Line("reshuffle"),
    hand.Folded: lambda n, e: n._action("fold", e.player),
    hand.Called: Narrator._called,
    hand.Raised: Narrator._raised,
    hand.Returned: lambda n, e: n._player("returned", e.player, e.amount),
    hand.RoundClosed: lambda n, e: n.last_action.clear(),
    hand.RanTwice: lambda n, e: Line("run_twice"),
    hand.Shown: Narrator._shown,
    hand.Mucked: lambda n, e: n._action("muck", e.player),
    hand.Raked: lambda n, e: Line("rake", amount=sum(e.by_player)),
    hand.Awarded: Narrator._awarded,
    hand.CalledOff: lambda n, e: Line(e.why),
    hand.RabbitShown: lambda n, e: Line("rabbit", cards=texts(e.cards)),
    table.Seated: lambda n, e: n._seat("sit", e.seat, e.player.member, e.player.stack),
    table.Unseated: lambda n, e: n._seat("leave", e.seat, e.member, e.stack, e.why),
    table.SeatChanged: lambda n, e: n._seat("seat_change", e.to, e.member),
    table.SatOut: lambda n, e: n._seat("timeout" if e.timed_out else "sit_out", e.seat, e.member),
    table.SatIn: lambda n, e: n._seat("sit_in", e.seat, e.member),
    table.ButtonDrawn: lambda n, e: [
        Line("button_draw", seat, n._name(member), cards=texts([card]))
        for seat, member, card in e.cards
    ],
    cash.BoughtIn: lambda n, e: None if e.first else n._seat("top_up", e.seat, e.member, e.amount),
    Announced: Narrator._announced,
    Frozen: lambda n, e: Line("frozen") if e.frozen else None,
    Polled: lambda n, e: n._vote(e.poll, "opened") if e.opened else None,
    PollEnded: lambda n, e: n._vote(e.poll, e.outcome),
}
