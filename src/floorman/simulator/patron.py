"""A simulated player at one screen: plays a fair game, and does everything else at random."""

from functools import partial

from floorman.games import commands
from floorman.games.commands import Act, Command
from floorman.games.machine import Actor, TableKey
from floorman.refusal import Refusal
from floorman.scripted.styles import STYLES, choose_action
from floorman.simulator import whims
from floorman.simulator.agenda import MINUTE, SECOND
from floorman.simulator.house import House
from floorman.views import wire
from floorman.views.frames import Frame
from floorman.views.table import table_key

# How likely each is: on a look round, and at a bad moment.
WHIM, MISCHIEF, LOST_LINE = 0.1, 0.003, 0.004
UPSET_ON_TURN, UPSET_IN_BLINDS, UPSET_ALL_IN = 0.008, 0.012, 0.05
SHOVES = 0.01


class Patron:
    floor = False

    def __init__(self, house: House, member: int, changes_rules: bool) -> None:
        self.member = member
        self.key: TableKey | None = None
        self.other_screen: Patron | None = None
        self._house = house
        self._random = house.random
        self._changes_rules = changes_rules
        self._actor = Actor(member)
        self._style = house.random.choice(STYLES)
        self._sampled = house.inspector.sight.sampled
        self._table: wire.TableView | None = None
        self._you = wire.You(member)
        self._back_at = 0
        """While the line is down."""
        self._thinking_about = (0, 0)
        self._line = house.line_to(self)
        house.agenda.after(self._random.random() * 20 * SECOND, self._look_round)

    # As a viewer.

    def send(self, message: wire.Message) -> None:
        after = self._house.agenda.after
        if isinstance(message, wire.Resync):
            after(SECOND, self._watch_again)
        elif isinstance(message, wire.Moved) and table_key(message.left) == self.key:
            after(100, partial(self._watch, table_key(message.table)))
        elif isinstance(message, wire.Called) and self._you.seat is None:
            after(5 * SECOND, partial(self._watch, table_key(message.table)))

    def shows(self, table: str) -> bool:
        return not self._back_at and table_key(table) == self.key

    def update(self, frame: Frame, you: wire.You | None) -> None:
        table = self._table = frame.update.table
        if table.id in self._sampled:
            self._house.inspector.sight.sent(self.member, frame, you)
        if you is None:
            return
        self._you = you
        if (hand := table.hand) is None:
            return
        if (has_turn := you.options or you.may_draw) or you.asked_to_run_twice:
            if (moment := (hand.number, hand.turn if has_turn else -1)) != self._thinking_about:
                self._thinking_about = moment
                self._house.agenda.after(self._random.random() * 2 * SECOND, self._decide)
        elif hand.to_act is None or hand.turn == 1:
            self._seize_the_moment(table, hand, you)

    def _seize_the_moment(self, table: wire.TableView, hand: wire.HandView, you: wire.You) -> None:
        if you.seat is None or (own := table.seats[you.seat]) is None:
            return
        roll, after = self._random.random(), self._house.agenda.after
        if hand.over:
            if roll < 0.01 and you.may_show and you.cards:
                cards = tuple(you.cards[: self._random.randint(1, 2)])
                after(300, partial(self._send, commands.Show(hand.number, cards)))
            elif roll < 0.02 and you.may_rabbit:
                after(300, partial(self._send, commands.Rabbit(hand.number)))
        elif own.state == "all_in":
            if roll < UPSET_ALL_IN:
                after(0, partial(self._upset, "all-in"))
        elif own.bet and roll < UPSET_IN_BLINDS:
            after(0, partial(self._upset, "in the blinds"))

    # In a hand.

    def _decide(self) -> None:
        table, you, random = self._table, self._you, self._random
        if table is None or (hand := table.hand) is None:
            return
        roll = random.random()
        if roll < UPSET_ON_TURN:
            self._upset("on turn")
            # They may yet come back to it, in the time bank or after it.
            self._house.agenda.after(random.random() * 90 * SECOND, self._decide)
        elif you.asked_to_run_twice:
            self._send(commands.RunTwice(hand.number, roll < 0.8))
        elif you.options or you.may_draw:
            if roll > 1 - MISCHIEF:
                self._send(whims.mischief(table, you, random), hopeless=True)
            if roll < UPSET_ON_TURN + SHOVES and you.options and you.options.max_raise_to:
                self._send(Act(hand.number, hand.turn, "raise", you.options.max_raise_to))
            else:
                self._send(choose_action(self._style, table, you, random))

    def _upset(self, moment: str) -> None:
        if self._table is None:
            return
        what = self._random.choice(("stalls", "disconnects", "leaves", "has a whim"))
        self._house.inspector.tally[f"{what} {moment}"] += 1
        if what == "disconnects":
            self._drop()
        elif what == "leaves":
            self._send(commands.Leave())
        elif what == "has a whim":
            self._send(whims.whim(self._table, self._you, self._random, self._changes_rules))

    # Around the hands.

    def _look_round(self) -> None:
        table, you, random = self._table, self._you, self._random
        self._house.agenda.after((5 + 90 * random.random()) * SECOND, self._look_round)
        if self._back_at:
            return
        roll = random.random()
        if table is None or table.status == "closed":
            self._choose_table()
        elif roll < LOST_LINE:
            self._drop()
        elif roll < LOST_LINE + MISCHIEF:
            self._send(whims.mischief(table, you, random), hopeless=True)
        elif you.seat is None:
            self._look_for_seat(table, you)
        elif command := self._wish(table, you, you.seat):
            self._send(command)

    def _wish(self, table: wire.TableView, you: wire.You, seat: int) -> Command | None:
        random, own = self._random, table.seats[seat]
        assert own is not None
        roll = random.random()
        if table.vote and self.member in table.vote.waiting_for:
            return commands.Vote(table.vote.id, roll < 0.95)
        if whims.may_choose_game(table, seat):
            return self._house.menu.dealers_choice()
        if not own.stack + you.arriving and own.state != "all_in":
            if you.buy_in and roll < 0.8:
                amount = whims.buy_in_amount(table.terms, you.buy_in, random)
                return commands.TopUp(amount, you.buy_in.count)
            return commands.Leave()
        if (you.sitting_out or own.leaving) and roll < 0.3:
            return commands.SitIn()
        if you.owes and roll < 0.4:
            return whims.preferences(table.terms, random)
        if table.status == "waiting" and roll > 0.7:
            return commands.Leave()
        for request in table.requests or ():
            if request.kind == "swap" and request.seat == seat and roll < 0.3:
                for number, other in enumerate(table.seats):
                    if other and other.person.id == request.person.id:
                        return commands.AskSwap(number)
        if random.random() > WHIM:
            return None
        if you.may_show and you.cards and table.hand and roll < 0.1:
            return commands.Show(table.hand.number, (you.cards[0],))
        return whims.whim(table, you, random, self._changes_rules)

    def _look_for_seat(self, table: wire.TableView, you: wire.You) -> None:
        random = self._random
        roll = random.random()
        if you.called_until and roll < 0.1:
            self._send(commands.LeaveList())
        elif you.buy_in and roll < 0.9:
            seat = random.choice([None, *(n for n, taken in enumerate(table.seats) if not taken)])
            self._send(commands.Sit(whims.buy_in_amount(table.terms, you.buy_in, random), seat))
        elif you.list_place:
            if roll < 0.1:
                self._send(commands.LeaveList())
        elif not you.buy_in and roll < 0.5:
            self._send(commands.JoinList())
        else:
            self._choose_table()

    def _choose_table(self) -> None:
        """From what a lobby shows: back to a seat of their own, or else to any game."""
        games, random = self._house.room.games, self._random
        attended = self.other_screen and self.other_screen.key
        for game in games.values():
            for number in sorted(game.tables_of(self.member)):
                if (game.id, number) != attended:
                    return self._watch((game.id, number))
        if not games or not (game := games[random.choice(list(games))]).open_tables:
            return None
        tables = [game.tables[number] for number in sorted(game.open_tables)]
        table = max(random.choices(tables, k=2), key=lambda t: (t.room() > 0, t.players()))
        return self._watch((game.id, table.number))

    def _watch(self, key: TableKey) -> None:
        room = self._house.room
        if self._back_at:
            return
        if self.key and self.key != key:
            room.unwatch(self._line, self.key)
        self.key, self._table, self._thinking_about = key, None, (0, 0)
        try:
            room.watch(self._line, key)
        except Refusal:
            self.key = None

    def _watch_again(self) -> None:
        if self.key:
            self._watch(self.key)

    def _drop(self) -> None:
        away_ms = self._random.choices((10 * SECOND, 2 * MINUTE, 90 * MINUTE), (12, 8, 1))[0]
        self.lose_line(away_ms)

    def lose_line(self, away_ms: int) -> None:
        self._house.room.disconnect(self._line)
        self.come_back_within(away_ms)

    def come_back_within(self, longest_ms: int) -> None:
        if not self._back_at:
            agenda, away_ms = self._house.agenda, self._random.randint(1, longest_ms)
            self._table, self._back_at = None, agenda.now + away_ms
            agenda.after(away_ms, self._come_back)

    def _come_back(self) -> None:
        self._back_at = 0
        self._watch_again()

    def _send(self, command: Command, hopeless: bool = False) -> None:
        if self.key:
            errand = self._house.send(self.key, self._actor, command, hopeless)
            if type(command) is commands.Sit or type(command) is commands.TopUp:
                errand.on_refusal = partial(self._visit_cashier, self.key[0], command.amount)

    def _visit_cashier(self, game_id: int, amount: int, refusal: Refusal) -> None:
        if refusal.code == "funds" and (game := self._house.room.games.get(game_id)):
            self._house.pay_in(game.terms.book, self.member, 5 * amount)
