"""Who sits where with how many chips, and who is dealt in, from the stored events alone."""

from collections import Counter

from msgspec import Struct

from floorman.games.tournament.events import HandsLeft, RoundSet, TableLaid
from floorman.hand.events import HAND_EVENTS
from floorman.journal import Event
from floorman.rules.settings import Button
from floorman.simulator.checks import Report
from floorman.simulator.checks.antes import ante_game_fault, stakes_of
from floorman.table.events import HandFiled, HandSettled, HandStarted, Seated, StackSet, Unseated
from floorman.table.mixes import legs_of
from floorman.table.stakes import Blinds, Stakes, stakes_for
from floorman.tournament import events as director
from floorman.tournament.plan import Plan


class _Table(Struct):
    members: dict[int, int] = {}
    """By seat."""
    big_blind: int | None = None
    big_blinds: set[int] = set()
    """The members who had it last hand."""
    hand: HandStarted | None = None
    started: int = 0
    ended: int = 0
    """These two count commands. `started` is the greater while the hand is in play."""
    hands_left: int | None = None
    round: str = ""


class FloorPlan:
    def __init__(self, plan: Plan, report: Report) -> None:
        self.stacks: dict[int, int] = {}
        """By member: the latest, also of those who have left their seats."""
        self.arriving: Counter[int] = Counter()
        self.bagged: dict[int, int] = {}
        """For a final: each player's best stack from the flights."""
        self.last_hand: dict[int, tuple[int, int]] = {}
        """For those who lost their chips: when that hand ended, and their stack at its start."""
        self.disqualified: set[int] = set()
        self._plan = plan
        self._report = report
        self._tables: dict[int, _Table] = {}
        self._sizes: Counter[int] = Counter()
        self._seated: set[int] = set()
        self._with_cards: set[int] = set()
        self._due_a_stack: set[int] = set()
        self._in_play = self._issued = self._step = self._level = self._paid = self._alive = 0
        self._running = False
        self._holds: set[str] = set()
        self._rounds: Counter[int] | None = None
        """In hand for hand: each table's hands since anyone last moved."""

    def follow(self, news: dict[int, list[Event]]) -> None:
        self._step += 1
        head = news.get(0, [])
        for number, events in news.items():
            for event in events:
                if type(event) is HandStarted:
                    self._check_deal(number, self._tables[number], event)
        for event in head:
            self._follow_director(event)
        # A move is two events, and the lower table's comes first whichever way the player goes.
        seatings: list[Seated] = []
        for number, events in news.items():
            for event in events if number else ():
                if type(event) not in HAND_EVENTS:
                    self._follow_table(number, event, seatings)
        if seatings:
            self._follow_seatings(news)
        if self._running:
            self._check_room()

    def _follow_director(self, event: Event) -> None:
        match event:
            case director.Held(hold, on):
                (self._holds.add if on else self._holds.discard)(hold)
            case director.LevelSet(level):
                self._level = level
            case director.HandForHand(on):
                self._rounds = Counter() if on else None
            case director.StageSet(stage):
                self._running = stage == "running"
            case director.PrizesSet(prizes):
                self._paid = len(prizes)
            case director.Disqualified(member):
                self.disqualified.add(member)
            case director.Entered(member):
                self._due_a_stack.add(member)
                self.last_hand.pop(member, None)
            case director.PaidIn(_, paid) if paid.purchase != "entry":
                self._issued += getattr(self._plan, paid.purchase).chips

    def _follow_table(self, number: int, event: Event, seatings: list[Seated]) -> None:
        table = self._tables.get(number)
        if type(event) is TableLaid:
            if table is not None:
                self._sizes -= Counter([len(self._tables.pop(number).members)])
            if event.seats:
                self._tables[number] = _Table()
                self._sizes[0] += 1
        elif table is None:
            return
        elif type(event) is Seated:
            self._resize(table, +1)
            table.members[event.seat] = event.player.member
            self._in_play += event.player.stack + event.player.arriving
            self._alive += event.player.stack > 0
            seatings.append(event)
        elif type(event) is Unseated:
            self._resize(table, -1)
            del table.members[event.seat]
            table.big_blinds.discard(event.member)
            self._in_play -= event.stack
            self._alive -= event.stack > 0
        elif type(event) is StackSet:
            member = table.members[event.seat]
            if member in self.disqualified and not event.stack + event.arriving:
                self._issued -= self.stacks[member]
            self._in_play += event.arriving - self.arriving[member]
            self.arriving[member] = event.arriving
            self._set_stack(member, event.stack)
        elif type(event) is HandSettled and table.hand:
            table.ended = self._step
            for member, stack in zip(table.hand.members, event.stacks, strict=True):
                if not stack:
                    self.last_hand[member] = self._step * 10**6 + number, self.stacks[member]
                self._set_stack(member, stack)
        elif type(event) is HandFiled:
            self._with_cards.discard(number)
        elif type(event) is HandsLeft:
            table.hands_left = event.hands
        elif type(event) is RoundSet:
            table.round = event.round

    def _resize(self, table: _Table, change: int) -> None:
        self._sizes[len(table.members) + change] += 1
        self._sizes[len(table.members)] -= 1
        if not self._sizes[len(table.members)]:
            del self._sizes[len(table.members)]

    def _set_stack(self, member: int, stack: int) -> None:
        self._in_play += stack - self.stacks[member]
        self._alive += (stack > 0) - (self.stacks[member] > 0)
        self.stacks[member] = stack
        if stack:
            self.last_hand.pop(member, None)

    def _follow_seatings(self, news: dict[int, list[Event]]) -> None:
        if self._rounds:
            self._rounds.clear()
        for events in news.values():
            for event in events:
                if type(event) is not Seated:
                    continue
                member = event.player.member
                if member in self._due_a_stack or member not in self.stacks:
                    self._due_a_stack.discard(member)
                    self.stacks[member] = self.bagged.get(member, self._plan.starting_stack)
                    self._issued += self.stacks[member]
                if event.player.stack != self.stacks[member]:
                    due = self.stacks[member]
                    self._report(f"seated member {member} with {event.player.stack}, not {due}")

    def _check_room(self) -> None:
        if self._in_play != self._issued:
            self._report(f"has {self._in_play} chips in play, and {self._issued} were issued")
        if self._with_cards or self._moves_must_wait() or "ending" in self._holds:
            return
        seated = sum(size * tables for size, tables in self._sizes.items())
        uneven = max(self._sizes, default=0) - min(self._sizes, default=0) > 1
        # Players with no chips are in a rebuy window, which holds up the moves.
        if seated == self._alive and (uneven or self._has_a_table_too_many()):
            self._report(f"has made its moves, and has tables of {sorted(self._sizes.elements())}")

    def _moves_must_wait(self) -> bool:
        """Nobody moves within a round, of a shootout or of hand for hand."""
        if self._rounds is None:
            return self._plan.shootout
        return {table.round for table in self._tables.values()} >= {"permit", "playing"}

    def _has_a_table_too_many(self) -> bool:
        seated = sum(size * tables for size, tables in self._sizes.items())
        return len(self._tables) > 1 and seated <= (len(self._tables) - 1) * self._plan.seats

    def _check_deal(self, number: int, table: _Table, hand: HandStarted) -> None:
        def report(fault: str) -> None:
            self._report(f"dealt hand {hand.number} at table {number} {fault}")

        if self._holds or not self._running:
            report(f"under a hold: {sorted(self._holds)}")
        if hand.setup.stacks != tuple([self.stacks[member] for member in hand.members]):
            report("with stacks that its players do not have")
        if (stakes := stakes_of(hand, self._stakes())) is None:
            report("of a game that is not in its plan")
            return
        due = {"small_blind": stakes.small_blind, "big_blind": stakes.big_blind}
        if any(post.amount != due.get(post.kind, stakes.ante) for post in hand.setup.posts):
            report(f"with the blinds of another level than {self._level}")
        size = len(table.members)
        may_keep_players = self._moves_must_wait() or self._has_a_table_too_many()
        if not may_keep_players and size == max(self._sizes) > min(self._sizes) + 1:
            report(f"to {size} players, while another table has {min(self._sizes)}")
        if stakes.forced == "blinds":
            fault = _blind_fault(table, hand, self._plan.rules.tournament.button)
        else:
            fault = ante_game_fault(hand, stakes, size)
            # A stud hand leaves the blinds where they were, but nobody has just had one.
            table.big_blinds = set()
            if stakes.forced == "button_blind":
                table.big_blind = hand.seats[1 if len(hand.seats) > 2 else 0]
        if fault := fault or self._round_fault(number, table):
            report(fault)
        table.hand, table.started = hand, self._step
        self._with_cards.add(number)

    def _stakes(self) -> list[Stakes]:
        plan, level = self._plan, self._plan.level(self._level)
        blinds = Blinds(level.small_blind, level.big_blind, level.ante, 1, plan.big_blind_ante)
        legs = legs_of(plan.variant, plan.limit)
        return [stakes_for(leg, plan.variant, blinds, plan.rules.hand) for leg in legs]

    def _round_fault(self, number: int, table: _Table) -> str:
        """TRN-18."""
        if self._rounds is None:
            near = 0 < self._alive - self._paid <= self._plan.rules.tournament.hand_for_hand_within
            due = self._paid and near and len(self._tables) > 1 and not self._plan.shootout
            return "on the bubble, and not hand for hand" if due else ""
        self._rounds[number] += 1
        for other_number, other in self._tables.items():
            still_on_the_last = other.ended < other.started <= table.ended
            could_deal = len(other.members) > 1 and other.hands_left != 0
            skipped = could_deal and self._rounds[number] > self._rounds[other_number] + 1
            if still_on_the_last or skipped:
                return f"a hand ahead of table {other_number}"
        return ""


def _blind_fault(table: _Table, hand: HandStarted, button: Button) -> str:
    """HND-5, TRN-7, TRN-8, TRN-11."""
    posts = hand.setup.posts
    bigs = [post.player for post in posts if post.kind == "big_blind"]
    smalls = [post.player for post in posts if post.kind == "small_blind"]
    had_it, last_seat = table.big_blinds, table.big_blind
    table.big_blinds, table.big_blind = {hand.members[p] for p in bigs}, hand.seats[bigs[-1]]

    def left_of(seat: int, other: int) -> int:
        return (other - seat - 1) % 100

    if had_it & table.big_blinds:
        return "with the same big blind twice running"
    first_big = hand.seats[bigs[0]]
    if button == "moving" and len(hand.seats) > 2:
        if (smalls, bigs, hand.seats[-1]) != ([0], [1], hand.button):
            return "without a player on the button, and a blind from each of the next two"
    elif last_seat is not None:
        due = min(table.members, key=lambda seat: left_of(last_seat, seat))
        if first_big != due:
            return f"with the big blind in seat {first_big}, when it was due in seat {due}"
    if any(player not in smalls for player in range(bigs[0])):
        return "to a player between the button and the blinds"
    for seat in table.members.keys() - hand.seats:
        if left_of(hand.button, seat) > left_of(hand.button, first_big) and seat != hand.button:
            return f"without seat {seat}"
    return ""
