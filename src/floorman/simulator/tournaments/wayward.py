"""An entrant who does all else that a player can, sensible or not."""

from functools import partial

from floorman.games import commands
from floorman.games.commands import Act, Command
from floorman.money.division import apportion
from floorman.simulator import whims
from floorman.simulator.agenda import MINUTE, SECOND
from floorman.simulator.tournaments.entrant import Entrant
from floorman.views import wire

# How likely each is: on a turn, and on a look round.
STALLS, DROPS_ON_TURN, MISCHIEF, SHOVES = 0.006, 0.004, 0.004, 0.12
LOST_LINE, SITS_OUT, OFFERS_DEAL = 0.01, 0.01, 0.06


class WaywardEntrant(Entrant):
    _answered: object = None
    """The latest question that they have made up their mind about."""
    _asleep = False
    _looking = False

    def arrive(self, *, ticket: bool = False) -> None:
        super().arrive(ticket=ticket)
        after = self._house.agenda.after
        if self._random.random() < 0.1:
            after(5 * SECOND, partial(self._send, commands.Unregister()))
            after(10 * SECOND, partial(super().arrive, ticket=ticket))
        elif self._random.random() < 0.05:
            self._send(commands.Register())
        self.look_round()

    def fall_asleep(self) -> None:
        """Sits out, for good."""
        self._asleep = True
        self._send(commands.SitOut())

    def _decide(self) -> None:
        table, you, roll = self._table, self._you, self._random.random()
        if table is None or table.hand is None or not (you.options or you.may_draw) or self._asleep:
            return
        if roll < STALLS + DROPS_ON_TURN:
            if roll > STALLS:
                self._drop()
            self._house.agenda.after(self._random.random() * 90 * SECOND, self._decide)
        elif roll < SHOVES and you.options and you.options.max_raise_to:
            self._send(Act(table.hand.number, table.hand.turn, "raise", you.options.max_raise_to))
        else:
            if roll > 1 - MISCHIEF:
                self._send(whims.mischief(table, you, self._random), hopeless=True)
            super()._decide()

    def _notice(self, table: wire.TableView, you: wire.You) -> None:
        entry, about, random = you.entry, table.tournament, self._random
        if entry is None or about is None or self._asleep:
            return
        deal, answers = about.deal, list[Command]()
        if entry.rebuy and about.rebuy_until and self._is_broke(table, you):
            question: object = ("rebuy", about.rebuy_until)
            answers += [commands.Buy("rebuy", entry.rebuy.count)] * 4 + [commands.Leave()] * 2
        elif deal and deal.shares and self.member in deal.waiting_for:
            question = ("deal", deal.id)
            answers += [commands.AnswerDeal(deal.id, n > 0) for n in range(14)]
        elif entry.re_entry:
            question = ("re-entry", table.id, you.seat)
            answers.append(commands.Register())
        else:
            return
        if question != self._answered:
            self._answered = question
            if answer := random.choice([*answers, None]):
                wait_ms = random.choice((1, 4, 25)) * random.random() * SECOND
                self._house.agenda.after(wait_ms, partial(self._send, answer))

    @staticmethod
    def _is_broke(table: wire.TableView, you: wire.You) -> bool:
        own = None if you.seat is None else table.seats[you.seat]
        return own is not None and not own.stack

    def look_round(self) -> None:
        if not self._looking:
            self._looking = True
            self._look()

    def _look(self) -> None:
        table, you, random = self._table, self._you, self._random
        if self._gone:
            return
        self._house.agenda.after((5 + 60 * random.random()) * SECOND, self._look)
        if table is None or you.entry is None:
            return
        if you.entry.out and not you.entry.re_entry and random.random() < 0.5:
            self.go_home()
        elif you.seat is None:
            if you.entry.table:
                self.find_seat()
        elif random.random() < LOST_LINE:
            self._drop()
        elif wish := self._wish(table, you, you.entry):
            self._send(wish)

    def _wish(self, table: wire.TableView, you: wire.You, entry: wire.EntryView) -> Command | None:
        roll = self._random.random()
        if self._asleep:
            return None if you.sitting_out else commands.SitOut()
        if you.sitting_out:
            return commands.SitIn() if roll < 0.6 else None
        if whims.may_choose_game(table, you.seat):
            return self._house.menu.dealers_choice()
        if roll < SITS_OUT:
            return commands.SitOut()
        if you.deal_total and roll < SITS_OUT + OFFERS_DEAL:
            return self._offer_deal(table, you.deal_total)
        if entry.add_on and roll > 0.4:
            return commands.Buy("add_on", entry.add_on.count)
        if entry.rebuy and roll > 0.75:
            return commands.Buy("rebuy", entry.rebuy.count)
        if table.hand and you.may_rabbit:
            return commands.Rabbit(table.hand.number)
        if table.hand and you.may_show and you.cards and roll > 0.9:
            return commands.Show(table.hand.number, (you.cards[0],))
        return commands.Unregister() if roll > 0.99 else None

    def _offer_deal(self, table: wire.TableView, total: int) -> Command:
        random = self._random
        left_to_play = random.choice((0, total // 20))
        if random.random() < 0.7:
            return commands.OfferDeal("icm" if random.random() < 0.5 else "chips", left_to_play)
        members = [seat.person.id for seat in table.seats if seat]
        shares = apportion(total - left_to_play, [random.randint(1, 3) for _ in members])
        return commands.OfferDeal("typed", left_to_play, dict(zip(members, shares, strict=True)))

    def _drop(self) -> None:
        longest_ms = self._random.choices((10 * SECOND, 2 * MINUTE, 30 * MINUTE), (12, 8, 1))[0]
        self.lose_line(self._random.randint(1, longest_ms))
