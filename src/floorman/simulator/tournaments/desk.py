"""The floor, or the host, at one tournament. It sees what the tournament's lobby shows."""

from floorman.games import commands
from floorman.games.commands import Command
from floorman.games.machine import Actor
from floorman.games.tournament.state import TournamentGame
from floorman.money.division import apportion
from floorman.simulator.agenda import MINUTE
from floorman.simulator.house import House

STEPS_IN = 0.05
CANCELS = 0.015
"""Of the times that it steps in. Fewer in a large field, which has more chances."""
PATIENCE_MS = 3 * MINUTE


class Desk:
    def __init__(self, house: House, game: TournamentGame) -> None:
        self._house = house
        self._random = house.random
        self._game = game.id
        self._staff = Actor(house.staff, floor=True)
        self._actor = Actor(game.host) if game.host else self._staff
        self._opened_at = house.agenda.now

    def attend(self, game: TournamentGame) -> None:
        director, random = game.director, self._random
        waited_ms = self._house.agenda.now - self._opened_at
        if director.stage == "registering" and game.plan.starts_at is None:
            if waited_ms > PATIENCE_MS:
                self._send(commands.Start() if waited_ms < 3 * PATIENCE_MS else commands.Cancel(1))
        elif {"floor", "frozen"}.intersection(director.holds) and random.random() < 0.3:
            self._send(commands.Pause(False))
        elif (talk := director.talk) and talk.needs_staff and random.random() < 0.5:
            answer = commands.AnswerDeal(talk.id, random.random() < 0.9)
            self._house.send((game.id, 0), self._staff, answer)
        elif random.random() < STEPS_IN:
            self.step_in()

    def step_in(self) -> None:
        game, random = self._house.room.tournaments.get(self._game), self._random
        if game is None or not game.director.players:
            return
        if random.random() < CANCELS * (3 if game.director.left < 40 else 0.5):
            self._send(commands.Cancel(random.choice((1, 2, 3))))
        else:
            self._send(random.choice(self._orders(game)))

    def _orders(self, game: TournamentGame) -> list[Command]:
        director, random = game.director, self._random
        member = random.choice(director.remaining() or list(director.players.values())).member
        if director.stage == "registering":
            return [
                commands.NeedsSeat(member, random.randrange(game.plan.seats)),
                commands.Amend(starts_at=self._house.agenda.now + 2 * MINUTE),
            ]
        tables = sorted(game.open_tables)
        orders: list[Command] = [
            commands.Pause(True),
            commands.TakeBreak(random.randint(0, 3)),
            commands.TakeBreak(1),
            commands.Disqualify(member),
            commands.Disqualify(member),
            commands.SetBreakOrder(tuple(random.sample(tables, random.randint(0, len(tables))))),
            commands.Amend(level=director.level + 1),
        ]
        if game.plan.guarantee:
            orders.append(commands.Amend(force_majeure=True))
        if director.prizes and director.left:
            places = random.randint(1, min(8, director.left))
            weights = sorted((random.randint(1, 4) for _ in range(places)), reverse=True)
            prizes = apportion(sum(director.prizes), weights)
            orders.append(commands.SetPrizes(tuple((1, prize) for prize in prizes)))
        return orders

    def _send(self, command: Command) -> None:
        self._house.send((self._game, 0), self._actor, command)
