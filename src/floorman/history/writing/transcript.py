"""A finished hand as one viewer saw it. The writers get nothing else, so none can leak a card."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from floorman.cards.deck import Card
from floorman.hand import events
from floorman.hand.pots import pots
from floorman.hand.setup import PostKind, Setup
from floorman.hand.sight import cards_seen
from floorman.hand.state import HandEvent, HandState
from floorman.hand.variants import Variant
from floorman.journal import Event


class Forced(Struct, gc=False):
    player: int
    kind: PostKind
    paid: int
    all_in: bool


class Deal(Struct):
    street: int
    holes: dict[int, tuple[list[Card], list[Card]]]
    """By player: the cards held before, and the new ones."""
    boards: tuple[tuple[Card, ...], ...]
    """What each board gets."""


class Bet(Struct, gc=False):
    player: int
    kind: Literal["fold", "check", "call", "bet", "raise", "bring_in"]
    paid: int = 0
    all_in: bool = False
    to: int = 0
    by: int = 0
    """Above the most that anyone had in front of them."""


class Draw(Struct):
    player: int
    kept: list[Card]
    thrown: list[Card]
    drawn: list[Card]


class Uncalled(Struct, gc=False):
    player: int
    amount: int


class Show(Struct):
    player: int
    cards: list[Card]
    when: Literal["in_play", "showdown", "afterwards"]
    """A hand that is turned up at an all-in is part of the showdown."""


class Muck(Struct, gc=False):
    player: int


Step = Deal | Bet | Draw | Uncalled | Show | Muck


class Transcript(Struct, kw_only=True):
    setup: Setup
    variant: Variant
    viewer: int | None
    forced: list[Forced]
    steps: list[Step]
    killed: list[int]
    """Those whose hand died out of turn. Their folds are put where their turns would have been."""
    holes: list[list[Card]]
    """At the end."""
    boards: list[list[Card]]
    twice: tuple[int, ...]
    live: list[int]
    pots: list[int]
    """Before the rake, main pot first."""
    awards: list[events.Awarded]
    rake: list[int]
    won: list[int]
    stacks: list[int]
    called_off: Literal["", "chop", "void"]


def transcribe(
    setup: Setup, deck: list[Card], journal: Iterable[Event], viewer: int | None
) -> Transcript:
    """`viewer` is a player's place in the hand, or None for a spectator."""
    scribe = _Scribe(HandState(setup, deck), viewer)
    for event in journal:
        if isinstance(event, HandEvent):
            scribe.follow(event)
    hand = scribe.hand
    return Transcript(
        setup=setup,
        variant=hand.variant,
        viewer=viewer,
        forced=scribe.forced,
        steps=scribe.steps,
        killed=scribe.killed,
        holes=[scribe.seen(player) for player in range(len(hand.holes))],
        boards=hand.boards,
        twice=hand.twice,
        live=hand.live,
        pots=[] if scribe.called_off else [pot.amount for pot in pots(hand)],
        awards=scribe.awards,
        rake=hand.rake,
        won=hand.won,
        stacks=hand.stacks,
        called_off=scribe.called_off,
    )


class _Scribe:
    def __init__(self, hand: HandState, viewer: int | None) -> None:
        self.hand = hand
        self.forced: list[Forced] = []
        self.steps: list[Step] = []
        self.killed: list[int] = []
        self.awards: list[events.Awarded] = []
        self.called_off: Literal["", "chop", "void"] = ""
        self._viewer = viewer
        self._turn: int | None = None
        self._last_to_act = 0
        self._folds_due: list[int] = []

    def seen(self, player: int) -> list[Card]:
        return cards_seen(self.hand, player, self._viewer)

    def follow(self, event: HandEvent) -> None:
        match event:
            case events.Dealt():
                self._deal(event)
            case events.Discarded():
                self._draw(event)
            case events.Shown():
                self._show(event)
            case _:
                self._note(event)
                event.apply(self.hand)

    def _note(self, event: HandEvent) -> None:
        """Before it is applied."""
        hand = self.hand
        match event:
            case events.TurnGiven(player):
                self._turn = player
                if not self._folds_due:
                    self._last_to_act = player - 1
            case events.Folded(player) if player == self._turn:
                self._bet(Bet(player, "fold"))
            case events.Folded(player):
                self.killed.append(player)
                self._folds_due.append(player)
            case events.Called(player, paid):
                self._bet(
                    Bet(player, "call" if paid else "check", paid, paid == hand.stacks[player])
                )
            case events.Raised(player, to):
                paid, most = to - hand.bets[player], max(hand.bets)
                all_in = paid == hand.stacks[player]
                self._bet(Bet(player, "raise" if most else "bet", paid, all_in, to, to - most))
            case events.Posted(player, "bring_in", paid):
                self._bet(Bet(player, "bring_in", paid, paid == hand.stacks[player]))
            case events.Posted(player, kind, paid):
                self.forced.append(Forced(player, kind, paid, paid == hand.stacks[player]))
            case events.Returned(player, amount):
                self._fold_the_killed()
                self.steps.append(Uncalled(player, amount))
            case events.RoundClosed():
                self._fold_the_killed()
            case events.Mucked(player):
                self.steps.append(Muck(player))
            case events.Awarded():
                self.awards.append(event)
            case events.CalledOff(why):
                self._fold_the_killed()
                self.called_off = why

    def _bet(self, bet: Bet) -> None:
        self._fold_the_killed(before=bet.player)
        self.steps.append(bet)
        self._turn, self._last_to_act = None, bet.player

    def _fold_the_killed(self, before: int | None = None) -> None:
        def distance(player: int) -> int:
            return (player - self._last_to_act - 1) % len(self.hand.stacks)

        for player in sorted(self._folds_due, key=distance):
            if before is None or distance(player) < distance(before):
                self._folds_due.remove(player)
                self.steps.append(Bet(player, "fold"))

    def _deal(self, event: events.Dealt) -> None:
        hand = self.hand
        held = {player: self.seen(player) for player in hand.live if event.down or event.up}
        event.apply(hand)
        holes = {player: (old, self.seen(player)[len(old) :]) for player, old in held.items()}
        self.steps.append(Deal(hand.street, holes, event.boards))

    def _draw(self, event: events.Discarded) -> None:
        player, places = event.player, event.places
        before = self.seen(player)
        event.apply(self.hand)
        after = self.seen(player)
        kept = [card for place, card in enumerate(before) if place not in places]
        thrown, drawn = ([cards[place] for place in places] for cards in (before, after))
        self.steps.append(Draw(player, kept, thrown, drawn))

    def _show(self, event: events.Shown) -> None:
        hand, player = self.hand, event.player
        event.apply(hand)
        show = Show(player, cards_seen(hand, player, None), "showdown")
        if hand.over:
            show.when = "afterwards"
        elif hand.to_act is not None or hand.has_draws_left or not hand.is_tabled(player):
            show.when = "in_play"
        self.steps.append(show)
