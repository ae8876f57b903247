"""The simulated floor. It opens games and walks round them, and speaks for home games' hosts."""

from collections.abc import Iterator
from functools import partial
from random import Random

from msgspec.structs import replace

from floorman.games import commands
from floorman.games.commands import Command
from floorman.games.machine import Actor
from floorman.games.terms import Terms
from floorman.money.transfers import MONEY, PLAY, Book
from floorman.refusal import Refusal
from floorman.rules.loading import PRESETS, amended, preset
from floorman.rules.settings import HouseRules
from floorman.simulator import whims
from floorman.simulator.agenda import MINUTE, SECOND
from floorman.simulator.house import House
from floorman.table.mixes import most_seats
from floorman.views import wire
from floorman.views.frames import Frame
from floorman.views.table import table_key

PLAYERS_TO_A_GAME = 11
STEPS_IN = 0.08
"""How often a visit to a table ends with an order of some kind."""


class Floor:
    floor = True

    def __init__(self, house: House, rules: HouseRules | None) -> None:
        """Without `rules`, each game takes the next preset, often with some settings changed."""
        self.member = house.staff
        self.closing_time = False
        self._house = house
        self._random = house.random
        self._rules = rules
        self._games_wanted = max(1, len(house.members) // PLAYERS_TO_A_GAME)
        self._opened = self._random.randrange(15)
        self._closes_at: dict[int, int] = {}
        self._walk()

    def send(self, message: wire.Message) -> None:
        pass

    def update(self, frame: Frame, you: wire.You | None) -> None:
        table, house = frame.update.table, self._house
        if table.id in house.inspector.sight.sampled:
            house.inspector.sight.sent(self.member, frame, you)
        if frame.update.fresh:
            house.agenda.after(SECOND, partial(self._attend, table))

    def _walk(self) -> None:
        house, random = self._house, self._random
        house.agenda.after(random.random() * 40 * SECOND / self._games_wanted, self._walk)
        games = [game for game in house.room.games.values() if not game.stake.closing]
        if self.closing_time:
            for game in games:
                house.send((game.id, 0), Actor(self.member, floor=True), commands.CloseGame())
            return
        for _ in range(self._games_wanted - len(games)):
            self._open()
        if not games:
            return
        game = random.choice(games)
        if house.agenda.now > self._closes_at[game.id]:
            self._close(game.id, game.terms, bool(game.host))
        elif game.open_tables:
            house.room.watch(self, (game.id, random.choice(sorted(game.open_tables))))

    def _open(self, terms: Terms | None = None) -> int:
        house, random = self._house, self._random
        game = house.premises.store.new_game("cash", house.agenda.now)
        self._opened += 1
        host = random.choice(house.members) if terms is None and self._opened % 3 == 0 else 0
        if terms is None:
            rules = self._rules or _varied(preset(PRESETS[self._opened % len(PRESETS)]), random)
            terms = _any_terms(rules, house.tab if host else None, random)
            terms = house.menu.cash_game(terms, varies_rules=self._rules is None)
        terms = replace(terms, name=f"{'Home game' if host else 'Stake'} {game}")
        house.room.open_game(game, terms, host or self.member, host, self._check_opened)
        self._closes_at[game] = house.agenda.now + random.randint(20, 180) * MINUTE
        return game

    def _check_opened(self, refusal: Refusal | None) -> None:
        if refusal and refusal.code != "unavailable":
            self._house.inspector.report(f"a game would not open: {refusal.reason}")

    def _close(self, game: int, terms: Terms, is_home_game: bool) -> None:
        lower = None
        if not is_home_game and self._random.random() < 0.5:
            big_blind = self._random.choice((terms.big_blind, 2 * terms.unit))
            seats = self._random.randint(2, most_seats(terms.variant))
            lower = self._open(
                replace(terms, small_blind=terms.unit, big_blind=big_blind, seats=seats)
            )
        self._house.send((game, 0), Actor(self.member, floor=True), commands.CloseGame(lower))

    def _attend(self, table: wire.TableView) -> None:
        house, key = self._house, table_key(table.id)
        house.room.unwatch(self, key)
        actor = Actor(table.host.id) if table.host else Actor(self.member, floor=True)
        for command in () if self.closing_time else self._orders(table):
            house.send(key, actor, command)

    def _orders(self, table: wire.TableView) -> Iterator[Command]:
        random = self._random
        for request in table.requests or ():
            if request.needs_floor:
                draw = request.kind == "table" and random.random() < 0.3
                yield commands.Answer(request.id, random.random() < 0.9, draw)
        if table.status == "paused":
            yield commands.Pause(False)
        if table.vote and table.host:
            agrees = random.random() < 0.8
            yield commands.Vote(table.vote.id, True) if agrees else commands.Veto(table.vote.id)
        seated = [seat.person.id for seat in table.seats if seat]
        if not seated or random.random() > STEPS_IN:
            return
        member = random.choice(seated)
        orders: list[Command] = [
            commands.Pause(True),
            commands.Change(whims.changes(table.terms, random, self._rules is None)),
            commands.Change(whims.changes(table.terms, random, self._rules is None)),
            commands.Penalise(member, random.randint(0, 6), why="Slow play."),
            commands.Remove(member),
            commands.BombPot(),
            commands.Mute(member, random.random() < 0.5),
        ]
        orders += map(commands.Change, self._house.menu.changes())
        if table.host:
            orders += [commands.Fine(member, "abuse"), commands.Fine(member, "manners")] * 2
            orders.append(commands.HandOver(member))
        else:
            orders += [commands.BreakTable(), commands.BreakTable(member)]
        yield random.choice(orders)


def _varied(rules: HouseRules, random: Random) -> HouseRules:
    variations: list[dict[str, object]] = [
        {"cash.button": "dead"},
        {"cash.button": "dead"},
        {"cash.straddle": True, "cash.buy_button": True},
        {"cash.run_twice": True, "cash.chop": True, "hand.rabbit_hunting": True},
        {"cash.newcomer_posts": False},
        {"cash.min_buy_in_bb": 2},
        {"cash.floor_approves_moves": False},
        {"cash.away_minutes": 5, "cash.call_minutes": 1, "cash.walkers_allowed": 0},
        {"hand.all_in_face_up": False},
        {"rake.percent": "4.5", "rake.cap": 3},
    ]
    for variation in variations:
        if random.random() < 0.2:
            rules = amended(rules, variation)
    return rules


def _any_terms(rules: HouseRules, tab: Book | None, random: Random) -> Terms:
    unit = random.choice((1, 1, 5, 25))
    small, big = random.choice(((1, 2), (2, 5), (5, 10), (2, 2), (10, 25)))
    book = tab or (PLAY if random.random() < 0.2 else MONEY)
    return Terms(
        name="",
        small_blind=small * unit,
        big_blind=big * unit,
        rules=rules,
        limit=random.choice(("no_limit", "no_limit", "pot_limit", "fixed_limit")),
        ante=unit * (random.random() < 0.15),
        unit=unit,
        seats=random.randint(2, 9),
        book=book,
        decimals=0 if book == PLAY else 2,
        symbol="" if book == PLAY else "€",
        max_tables=1 if tab else random.randint(1, 4),
        private=bool(tab),
        approve_buy_ins=bool(tab) and random.random() < 0.5,
    )
