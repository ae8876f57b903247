"""A live event's steps in words, with the places and prizes that they give as things now stand."""

from collections.abc import Callable, Collection, Iterator
from typing import Any, TypeVar
from unicodedata import bidirectional

from floorman.money.amounts import format_amount
from floorman.rules.wording import counted, ordinal
from floorman.venue import facts
from floorman.venue.facts import Fact, Line, Place
from floorman.venue.standing import Standing

Names = Callable[[int], str]
Figure = TypeVar("Figure")

MOST_LISTED = 20

_FORMS = {"cash": "in cash", "balance": "on account", "ticket": "as a ticket"}
_DEALS = {"icm": "by ICM", "chips": "by chips", "typed": "as agreed"}
_CAUSES = {
    "race": "Chip race",
    "colour_up": "Colour-up",
    "found": "Old chips found",
    "carried": "Chips carried out of sight",
    "count": "Chips counted",
}


def seat_words(place: Place) -> str:
    return f"table {place[0]}, seat {place[1] + 1}"


def set_apart(name: str) -> str:
    """Or a name that runs right to left would take the figures beside it along."""
    turns = not name.isascii() and any(bidirectional(letter) in ("R", "AL") for letter in name)
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if turns else name


def members_in(fact: Fact, log: list[Line]) -> Collection[int]:
    """Those whom a step is about."""
    match fact:
        case facts.Undone():
            return members_in(log[fact.step - 1].fact, log)
        case facts.Knockout():
            return [member for loser in fact.losers for member in (loser.member, *loser.by)]
        case facts.Seating():
            return [move.member for move in fact.moves]
        case facts.Counted():
            return dict(fact.stacks)
        case facts.Deal():
            return dict(fact.shares)
        case facts.FlightIn():
            return [player.member for player in fact.report.players]
    return [member] if (member := getattr(fact, "member", 0)) else []


class StepWords:
    def __init__(
        self, standing: Standing, log: list[Line], name: Names, about: Collection[int] = ()
    ) -> None:
        """A step with too many players to list names only those that the reader asks `about`."""
        self._standing, self._log, self._about = standing, log, about
        self._name: Names = lambda member: set_apart(name(member))

    def of(self, line: Line) -> list[str]:
        """A heading, and then any details."""
        stands = not (line.undone or line.number in self._standing.lapsed)
        if isinstance(line.fact, facts.Undone):
            [what, *_] = self.of(self._log[line.fact.step - 1])
            return [f"{'Restored' if line.fact.restored else 'Undid'} step {line.fact.step}", what]
        if isinstance(line.fact, facts.Knockout):
            return self._knockout(line.fact, stands)
        return self._listing(line.fact) or [self._of_money(line.fact) or self._of_play(line.fact)]

    def money(self, amount: int) -> str:
        plan = self._standing.plan
        return format_amount(amount, plan.decimals, plan.symbol)

    def finish(self, member: int) -> str:
        """For a player who is out. Empty until they have a place."""
        player = self._standing.director.players[member]
        if not player.place:
            return ""
        prize = f", {self.money(player.prize)}" if player.prize else ""
        return f"{'tied for ' if player.tied else ''}{ordinal(player.place)} place{prize}"

    def _knockout(self, fact: facts.Knockout, stands: bool) -> list[str]:
        name, outs = self._name, []
        for loser in fact.losers:
            by = f" by {' and '.join(map(name, loser.by))}" if loser.by else ""
            stack = f" with {loser.stack:,}" if loser.stack else ""
            outs.append(f"{name(loser.member)}{stack} knocked out{by}")
        return ["; ".join(outs), *(self._outcome(fact) if stands else ())]

    def _outcome(self, fact: facts.Knockout) -> Iterator[str]:
        standing, name = self._standing, self._name
        for loser in fact.losers:
            member = loser.member
            if (won := standing.bounties.get((fact.lot, member))) is None:
                continue
            is_last = standing.last_knockouts[member] == fact and not standing.is_in(member)
            if is_last and not standing.director.players[member].disqualified:
                yield f"{name(member)}: {self.finish(member) or self._why_unplaced()}"
            source = "in bounty" if loser.envelope is None else "from a mystery envelope"
            yield from (f"{name(m)} wins {self.money(sum_)} {source}" for m, sum_ in won if sum_)

    def _why_unplaced(self) -> str:
        if self._standing.plan.flight:
            return "placed when the final begins"
        if self._standing.director.entries_closed:
            return "placed when this round ends"
        return "placed when registration closes"

    def _listing(self, fact: Fact) -> list[str]:
        match fact:
            case facts.Seating():
                moves = self._each({move.member: move.to for move in fact.moves}, seat_words)
                players = counted(len(fact.moves), "player")
                if fact.redraw:
                    return [f"Seats drawn for {players}", *moves, *_buttons(fact.buttons)]
                if fact.closes:
                    return [f"Table {fact.closes[0]} broken", *moves]
                verb = "Moved" if any(move.origin for move in fact.moves) else "Seated"
                return [f"{verb} {players}", *moves]
            case facts.Counted():
                stacks = self._each(dict(fact.stacks), "{:,}".format)
                return [f"Counted {counted(len(fact.stacks), 'stack')}", *stacks]
            case facts.Deal():
                words = [f"Deal {_DEALS[fact.kind]}", *self._each(dict(fact.shares), self.money)]
                words += [f"{self.money(fact.left_to_play)} to play for"] * bool(fact.left_to_play)
                return words + [f"Witnessed by {self._name(fact.witness)}"] * bool(fact.witness)
            case facts.Started():
                by_cards = ["The dealers draw cards for the button"] * (not fact.buttons)
                return ["Started", *_buttons(fact.buttons), *by_cards]
        return []

    def _each(self, figures: dict[int, Figure], worded: Callable[[Figure], str]) -> list[str]:
        listed = figures if len(figures) <= MOST_LISTED else figures.keys() & self._about
        return [f"{self._name(member)}: {worded(figures[member])}" for member in listed]

    def _of_money(self, fact: Fact) -> str:
        if isinstance(fact, facts.WriteOff):
            return f"Wrote off {self.money(fact.amount)} overpaid to {self._name(fact.member)}"
        if not isinstance(fact, facts.Entry | facts.Purchase | facts.Payout | facts.Repayment):
            return ""
        name, paid = self._name(fact.member), f"{self.money(fact.amount)} {_FORMS[fact.form]}"
        price = f" for {paid}" if fact.amount else ""
        match fact:
            case facts.Entry():
                seat = seat_words(fact.place) if fact.place else "alternate"
                return f"{name} entered{price}: {seat}"
            case facts.Purchase():
                return f"{name} took {'a rebuy' if fact.extra == 'rebuy' else 'an add-on'}{price}"
            case facts.Payout():
                return f"{name} was paid {paid}"
        return f"{name} gave back {paid}"

    def _of_play(self, fact: Fact) -> str:
        name = self._name
        match fact:
            case facts.ClockChanged():
                return _clock_words(fact)
            case facts.Sanction(kind="warning"):
                return f"{name(fact.member)} was warned"
            case facts.Sanction():
                hands = f" ({counted(fact.hands, 'hand')})" if fact.kind == "orbits" else ""
                return f"{name(fact.member)} sits out {counted(fact.count, fact.kind[:-1])}{hands}"
            case facts.HandsMissed():
                return f"{name(fact.member)} missed {counted(fact.hands, 'hand')} of a penalty"
            case facts.Disqualification():
                return f"{name(fact.member)} was disqualified, and {fact.stack:,} left play"
            case facts.Identified():
                return f"{name(fact.member)} showed identity"
            case facts.ChipsChanged():
                what = _CAUSES[fact.cause] + (f" of the {fact.chip:,}s" if fact.chip else "")
                what += f" at table {fact.table}" if fact.table else ""
                what += f" for {name(fact.member)}" if fact.member else ""
                change = f"{abs(fact.chips):,} {'more' if fact.chips > 0 else 'less'}"
                return f"{what}: {change if fact.chips else 'the same'} in play"
            case facts.PrizesEdited() if fact.prizes:
                places = counted(len(fact.prizes), "place")
                return f"Prizes set: {places}, {self.money(fact.prizes[0])} for first"
        return _PLAIN[type(fact)](fact)


def _buttons(buttons: tuple[Place, ...]) -> list[str]:
    if len(seats := {seat for _, seat in buttons}) == 1:
        return [f"The button starts at seat {seats.pop() + 1}"]
    return ["Each table's first button is drawn"] * bool(buttons)


def _clock_words(fact: facts.ClockChanged) -> str:
    if fact.action == "add":
        minutes, seconds = divmod(abs(fact.value), 60)
        return f"{minutes}:{seconds:02} {'added to' if fact.value > 0 else 'taken off'} the clock"
    if fact.action == "break":
        return f"Break of {counted(fact.value, 'minute')}" if fact.value else "Break ended"
    if fact.action == "level":
        return f"Clock set to level {fact.value}"
    return "Clock paused" if fact.action == "pause" else "Clock started"


_PLAIN: dict[type, Callable[[Any], str]] = {
    facts.Replanned: lambda _: "Plan changed",
    facts.FlightIn: lambda fact: f"A flight of {counted(len(fact.report.players), 'player')} is in",
    facts.RegistrationClosed: lambda _: "Registration closed",
    facts.StacksInPlay: lambda fact: f"The stacks of seat {fact.seat + 1} are in play",
    facts.Message: lambda fact: f"Message: “{fact.text}”" if fact.text else "Message cleared",
    facts.BreakOrder: lambda fact: (
        f"Tables to break first: {', '.join(map(str, fact.tables)) or 'the highest'}"
    ),
    facts.HandForHandSet: lambda fact: f"Hand for hand {'began' if fact.on else 'ended'}",
    facts.HandFinished: lambda fact: f"Table {fact.table} finished its hand",
    facts.RoundEnded: lambda _: "Next hand at every table",
    facts.ChipWithdrawn: lambda fact: f"The {fact.value:,} chip left play",
    facts.LastHands: lambda fact: f"Last {counted(fact.hands, 'hand')} of the day called",
    facts.DayEnded: lambda _: "The day ended",
    facts.PrizesEdited: lambda _: "Prizes set back to the plan's table",
    facts.Cancellation: lambda fact: f"Cancelled, with refunds by option {fact.option}",
}
