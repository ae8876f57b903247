"""A finished hand, step by step, as one viewer saw it and as the table draws it."""

from collections.abc import Iterator

from msgspec import Struct

from floorman.cards.deck import UNKNOWN, Card
from floorman.hand import events
from floorman.hand.pots import pots_of
from floorman.hand.sight import Inquiry, cards_seen
from floorman.hand.spots import Spot, spot_of
from floorman.hand.state import HandEvent, HandState
from floorman.table.filed import FiledHand
from floorman.table.state import Deal, Table
from floorman.views import wire
from floorman.views.narrator import Narrator, People, texts
from floorman.views.table import hand_view, put_in_hand


class Frame(Struct, omit_defaults=True):
    lines: list[wire.Line]
    """What has happened since the frame before."""
    seats: list[wire.SeatView | None]
    hand: wire.HandView
    cards: list[str] | None = None
    """The viewer's own."""


class Contest(Struct, frozen=True):
    """What a frame's winning chances come from."""

    spot: Spot
    seats: dict[int, int]
    """For each of the spot's hands that the viewer knows: its seat."""


class Replay(Struct):
    frames: list[Frame]
    contests: list[Contest | None]
    """One for each frame."""
    button: int | None


def replay(
    filed: FiledHand,
    viewer: int | None,
    people: People,
    *,
    hindsight: bool,
    all_cards: bool = False,
) -> Replay:
    """`viewer` is a member. One who was not dealt in, or None, sees what a spectator did.

    With `hindsight`, cards that were shown later are face up from the start, or in a draw game
    from the last draw. `all_cards` is for an investigator.
    """
    start = filed.start
    player = start.members.index(viewer) if viewer in start.members else None
    steps = list(_steps([event for event in filed.events if isinstance(event, HandEvent)]))
    reel = _Reel(filed, player, people)
    if hindsight or all_cards:
        ending = _dealt(filed)
        for event in (event for step in steps for event in step):
            event.apply(ending)
        if all_cards:
            reel.inquiry = Inquiry(ending)
        else:
            reel.shown = [cards_seen(ending, other, None) for other in range(len(start.seats))]
    for step in steps:
        reel.take(step)
    return Replay(reel.frames, reel.contests, None if reel.hand.variant.up_cards else start.button)


def _dealt(filed: FiledHand) -> HandState:
    return HandState(filed.start.setup, filed.deck())


_PART_OF_THE_LAST = (events.TurnGiven, events.DrawOffered, events.RoundOpened, events.Ended)
_GO_TOGETHER = (
    (events.Returned, events.RoundClosed),
    (events.Raked, events.Awarded),
)


def _steps(all_events: list[HandEvent]) -> Iterator[list[HandEvent]]:
    """The first runs to the deal. Gathering the bets is a step only if one is given back."""
    step: list[HandEvent] = []
    dealt = False
    for event in all_events:
        joins = (
            not dealt
            or isinstance(event, _PART_OF_THE_LAST)
            or (len(step) == 1 and isinstance(step[0], events.RoundClosed))
            or any(isinstance(event, both) and isinstance(step[-1], both) for both in _GO_TOGETHER)
        )
        if not joins:
            yield step
            step = []
        step.append(event)
        dealt = dealt or isinstance(event, events.Dealt)
    yield step


class _Reel:
    def __init__(self, filed: FiledHand, viewer: int | None, people: People) -> None:
        start = self._start = filed.start
        self.hand = _dealt(filed)
        self.shown: list[list[Card]] | None = None
        """By player: their cards as the table knew them at the end."""
        self.inquiry: Inquiry | None = None
        self.frames: list[Frame] = []
        self.contests: list[Contest | None] = []
        self._viewer = viewer
        self._persons = list(map(people, start.members))
        self._deal = Deal(self.hand, start.seats, start.members, start.customs, start.secret)
        self._table = Table(number=0, hands=start.number)
        self._narrator = Narrator(people)
        self._narrator.tell([start])
        self._met: set[Card] = set()

    def take(self, step: list[HandEvent]) -> None:
        hand = self.hand
        for event in step:
            event.apply(hand)
            if isinstance(event, events.Reshuffled):
                self._met.clear()
        lines = self._narrator.tell(step)
        view = hand_view(self._table, self._deal, self._narrator)
        # With nobody to act the table would have gathered the bets, but here they may be out.
        gathered = [total - bet for total, bet in zip(hand.put_in, hand.bets, strict=True)]
        view.pots = [pot.amount for pot in pots_of(gathered, hand.live, sum(hand.dead))]
        frame = Frame(lines, self._seats(), view)
        if not isinstance(step[-1], events.TurnGiven | events.DrawOffered):
            view.to_act = None
        if self._viewer is not None:
            frame.cards = texts(self._seen(self._viewer))
        self.frames.append(frame)
        self.contests.append(self._contest())

    def _seen(self, player: int) -> list[Card]:
        hand = self.hand
        if self.shown and player != self._viewer and not hand.has_draws_left:
            return self.shown[player][: len(hand.holes[player])]
        return cards_seen(hand, player, self.inquiry or self._viewer)

    def _seats(self) -> list[wire.SeatView | None]:
        start = self._start
        seats: list[wire.SeatView | None] = [None] * (max(*start.seats, start.button) + 1)
        for player, person in enumerate(self._persons):
            seat = seats[start.seats[player]] = wire.SeatView(person, 0, "playing")
            put_in_hand(seat, self._deal, player, self._narrator)
            if seat.cards and player != self._viewer:
                seat.cards = texts(self._seen(player))
        return seats

    def _contest(self) -> Contest | None:
        hand = self.hand
        seen = [self._seen(player) for player in range(len(hand.holes))]
        self._met.update(*seen)
        live = [player for player in hand.live if player not in hand.mucked]
        known = {
            place: self._start.seats[player]
            for place, player in enumerate(live)
            if UNKNOWN not in seen[player]
        }
        if hand.over or hand.has_draws_left or hand.street < 0 or len(live) < 2 or not known:
            return None
        holes = [seen[player] for player in live]
        return Contest(spot_of(hand.setup.variant, holes, hand.boards, self._met), known)
