"""The room's schedule: one event after another, each with its field, and what befalls them."""

from functools import partial

from msgspec.structs import replace

from floorman.games.commands import Command, EnterForCash
from floorman.games.machine import Actor
from floorman.games.tournament.events import Busted
from floorman.games.tournament.state import TournamentGame
from floorman.journal import Event
from floorman.money.transfers import MONEY, Book
from floorman.refusal import Refusal
from floorman.rules.settings import HouseRules
from floorman.simulator.agenda import HOUR, MINUTE, SECOND
from floorman.simulator.house import House
from floorman.simulator.tournaments import formats
from floorman.simulator.tournaments.desk import Desk
from floorman.simulator.tournaments.entrant import Entrant
from floorman.simulator.tournaments.steward import Steward
from floorman.simulator.tournaments.wayward import WaywardEntrant
from floorman.tournament.events import HandForHand, Held
from floorman.tournament.plan import Plan

ROUND_MS = 20 * SECOND
# How likely each is on a round, and a restart at one of the worst moments for it.
RESTART, MAINTENANCE, OUTAGE, ALL_ASLEEP, AMBUSH = 0.008, 0.005, 0.008, 0.0006, 0.12


class Circuit:
    def __init__(self, house: House, rules: HouseRules | None, plan: Plan | None = None) -> None:
        """Given a `plan`, that is what is played, and nothing goes wrong on purpose."""
        self.closing_time = False
        self.steward = Steward(house)
        self._house = house
        self._random = house.random
        self._rules = rules
        self._plan = plan
        self._fields: dict[int, list[Entrant]] = {}
        self._desks: dict[int, Desk] = {}
        self._tickets: tuple[Book, int] | None = None
        """The book and value of those that the latest satellite paid."""
        self._ticket_games: set[int] = set()
        house.tournament_observers.append(self.steward.after_command)
        if plan is None:
            house.tournament_observers.append(self._lie_in_wait)
        # Breaks go by the wall clock, so each seed starts at its own time of day.
        house.agenda.now += self._random.randrange(HOUR)
        house.agenda.after(0, self._round)

    @property
    def is_over(self) -> bool:
        return not (self._house.room.tournaments or self.steward.open or self._is_another_due())

    def _is_another_due(self) -> bool:
        return bool(self._tickets) or not (self.closing_time and self.steward.closed)

    def lose_sockets(self) -> None:
        for field in self._fields.values():
            for entrant in field:
                entrant.lose_line(self._random.randint(1, 15 * SECOND))

    def _round(self) -> None:
        house, room = self._house, self._house.room
        house.agenda.after(ROUND_MS, self._round)
        for game in [game for game in self._fields if game not in self.steward.open]:
            self._desks.pop(game, None)
            for entrant in self._fields.pop(game):
                entrant.go_home()
        for tournament in list(room.tournaments.values()):
            self.steward.patrol(tournament)
            if desk := self._desks.get(tournament.id):
                desk.attend(tournament)
            elif tournament.id in self.steward.open and tournament.id not in self._fields:
                self._gather_field(tournament)
        if room.in_maintenance and self._random.random() < 0.2:
            house.set_maintenance(False)
        if not (room.tournaments or self.steward.open):
            if self._is_another_due():
                self._open_event()
        elif self._plan is None:
            self._upset()

    # Opening.

    def _open_event(self) -> None:
        house, random = self._house, self._random
        game = house.premises.store.new_game("tournament", house.agenda.now)
        if self._plan:
            return self._open(game, self._plan, 0)
        form = "scheduled" if self._tickets else random.choice(formats.FORMATS)
        rules, field = self._rules or formats.any_rules(random), len(house.members)
        plan = formats.any_plan(form, field, rules, house.tab, house.agenda.now, random)
        plan = house.menu.tournament(plan)
        if self._tickets:
            book, price = self._tickets
            fee = min(plan.fee, price)
            plan = replace(plan, book=book, buy_in=price - fee, fee=fee, bounty=0, bounties="fixed")
            self._ticket_games = {game}
        self._tickets = (plan.book, plan.ticket) if plan.ticket else None
        house.inspector.tally.update([f"format: {form}", f"rules: {rules.name}"])
        first, *flights = (
            formats.final_and_flights(plan, game, random) if form == "flights" else [plan]
        )
        self._open(game, first, random.choice(house.members) if form == "home" else 0)
        for flight in flights:
            self._open(house.premises.store.new_game("tournament", house.agenda.now), flight, 0)
        return None

    def _open(self, game: int, plan: Plan, host: int) -> None:
        self._house.room.open_game(game, plan, host or self._house.staff, host, self._check_opened)

    def _check_opened(self, refusal: Refusal | None) -> None:
        if refusal and refusal.code != "unavailable":
            self._house.inspector.report(f"a tournament would not open: {refusal.reason}")

    def _gather_field(self, game: TournamentGame) -> None:
        house, random, plan = self._house, self._random, game.plan
        field = self._fields[game.id] = []
        if self._plan:
            field += [Entrant(house, member, game.id, plan.price) for member in house.members]
            for entrant in field:
                house.agenda.after(random.random() * MINUTE, entrant.arrive)
            return
        self._desks[game.id] = Desk(house, game)
        start_ms = (plan.starts_at or 0) - house.agenda.now
        late_ms = plan.late_levels * plan.levels[0].minutes * MINUTE if plan.starts_at else 0
        for place, member in enumerate(random.sample(house.members, len(house.members))):
            if plan.flight and place > 1 and random.random() < 0.4:
                continue
            field.append(player := WaywardEntrant(house, member, game.id, plan.price))
            arrive = partial(player.arrive, ticket=game.id in self._ticket_games)
            if plan.flights:
                player.find_seat()
                player.look_round()
            elif late_ms and place > 1 and random.random() < 0.3:
                house.agenda.after(start_ms + random.random() * late_ms, arrive)
            else:
                if plan.book == MONEY and random.random() < 0.05:
                    house.send((game.id, 0), Actor(house.staff, floor=True), EnterForCash(member))
                house.agenda.after(random.random() * 40 * SECOND, arrive)

    # What befalls the whole room.

    def _upset(self) -> None:
        house, random = self._house, self._random
        everyone = [entrant for field in self._fields.values() for entrant in field]
        if random.random() < RESTART:
            self._restart_now()
        if random.random() < MAINTENANCE:
            house.set_maintenance(True)
        if random.random() < OUTAGE:
            share, longest_ms = random.choice((0.7, 1)), random.choice((2, 5, 20)) * MINUTE
            for entrant in everyone:
                if random.random() < share:
                    entrant.lose_line(random.randint(longest_ms // 2, longest_ms))
        if random.random() < ALL_ASLEEP:
            for entrant in everyone:
                assert isinstance(entrant, WaywardEntrant)
                entrant.fall_asleep()

    def _lie_in_wait(self, game: TournamentGame, _: Command, news: dict[int, list[Event]]) -> None:
        for events in news.values():
            for event in events:
                if _is_bad_moment(event) and (desk := self._desks.get(game.id)):
                    roll, wait_ms = self._random.random(), self._random.random() * 15 * SECOND
                    if roll < AMBUSH:
                        self._house.agenda.after(wait_ms, self._restart_now)
                    elif roll < 3 * AMBUSH:
                        self._house.agenda.after(wait_ms, desk.step_in)

    def _restart_now(self) -> None:
        for game in self._house.room.tournaments.values():
            moments = {
                "a break": "break" in game.director.holds,
                "hand for hand": game.director.hand_for_hand,
                "a rebuy window": game.rebuying,
            }
            self._house.inspector.tally.update(f"restart in {m}" for m in moments if moments[m])
        self._house.restart()


def _is_bad_moment(event: Event) -> bool:
    if type(event) is Held:
        return event.on and event.hold in ("break", "deal", "night", "ending")
    return (type(event) is HandForHand and event.on) or (
        type(event) is Busted and bool(event.busts)
    )
