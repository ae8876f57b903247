"""Money at a live event: entries and chips sold, winnings paid, and the books closed."""

from floorman.games.events import GameClosed
from floorman.games.machine import Report
from floorman.games.venue.event import commands
from floorman.games.venue.event.turn import Turn
from floorman.money.transfers import FEES, OVERLAY, PLAY, Reason, is_tab, transit_account
from floorman.refusal import Refusal
from floorman.tournament import entries, places
from floorman.tournament.state import FlightReport, Form
from floorman.venue import facts
from floorman.venue.effects.registration import about_them
from floorman.venue.standing import claim_of


def _check_price(turn: Turn, command: commands.AtTheTill, price: int) -> None:
    if command.amount != price:
        raise Refusal("stale", "The price has changed. Look at it again.")
    _check_form(turn, command)


def _check_form(turn: Turn, command: commands.AtTheTill) -> None:
    if command.form == "cash" and command.amount and turn.game.book == PLAY:
        raise Refusal("illegal", "Play chips never turn into cash (MEM-3).")
    if command.form == "ticket" and is_tab(turn.game.book):
        raise Refusal("illegal", "A game among friends has no tickets.")


def enter(turn: Turn, command: commands.Enter) -> None:
    standing, place = turn.standing, command.place
    if bar := entries.bar_to_entry(standing.director_at(turn.now), command.member):
        raise Refusal("illegal", about_them(bar))
    _check_price(turn, command, standing.plan.price)
    hall = standing.hall
    if place and not hall.has(place):
        raise Refusal("malformed", "This event has no such seat.")
    if place and hall.member_in(place):
        raise Refusal("stale", "That seat has been taken.")
    # Alternates keep their turn: the seats that are free go to them first.
    queue = [*hall.waiting, command.member]
    seats = dict(hall.draws(queue, turn.lot(), turn.step.room.bars.rivals))
    drawn = place or seats.get(command.member)
    turn.log(facts.Entry(command.member, command.amount, command.form, drawn, place is not None))
    turn.game.take(command.member, command.amount, command.form, turn.by, "entry")


def buy_chips(turn: Turn, command: commands.BuyChips) -> None:
    standing, member = turn.standing, command.member
    standing.check_in(member)
    director = standing.director_at(turn.now)
    extra = entries.extra_on_offer(director, member, command.extra, command.stack)
    if isinstance(extra, str):
        raise Refusal("illegal", about_them(extra))
    if command.form == "ticket":
        raise Refusal("illegal", "A ticket pays for an entry, and nothing else.")
    _check_price(turn, command, extra.price)
    turn.log(facts.Purchase(member, command.amount, command.form, command.extra, extra.chips))
    turn.game.take(member, command.amount, command.form, turn.by, command.extra)


def _owed(turn: Turn, command: commands.AtTheTill) -> int:
    if not command.amount:
        raise Refusal("malformed", "The amount must be above nothing.")
    return turn.standing.owed[claim_of(command.member, command.amount, command.form)]


def pay(turn: Turn, command: commands.Pay) -> None:
    _check_form(turn, command)
    if command.amount > _owed(turn, command):
        raise Refusal("stale", "That is more than they are owed. It may just have been paid.")
    _pay(turn, command.member, command.amount, command.form)


def _pay(turn: Turn, member: int, amount: int, form: Form) -> None:
    player = turn.standing.director.players.get(member)
    reason: Reason = "refund"
    if player and player.prize + player.bounties > turn.standing.paid[member]:
        reason = "prize" if player.prize else "bounty"
    turn.log(facts.Payout(member, amount, form))
    hand_over(turn, member, amount, form, turn.by, reason)


def hand_over(
    turn: Turn, member: int, amount: int, form: Form, cashier: int, reason: Reason
) -> None:
    """The house advances what the account lacks, for a guarantee or after an overpayment."""
    turn.game.post(OVERLAY, max(0, amount - turn.desk.held), "overlay")
    turn.game.give(member, amount, form, cashier, reason)


def take_back(turn: Turn, command: commands.TakeBack) -> None:
    _check_form(turn, command)
    _check_overpaid(turn, command)
    turn.log(facts.Repayment(command.member, command.amount, command.form))
    turn.game.take(command.member, command.amount, command.form, turn.by, "correction")


def write_off(turn: Turn, command: commands.WriteOff) -> None:
    if is_tab(turn.game.book):
        raise Refusal("illegal", "A game among friends has no house to bear it.")
    _check_overpaid(turn, command)
    member, ticket = claim_of(command.member, command.amount, command.form)
    turn.log(facts.WriteOff(member, command.amount, ticket))


def _check_overpaid(turn: Turn, command: commands.AtTheTill) -> None:
    if command.amount > -_owed(turn, command):
        raise Refusal("stale", "That is more than they were overpaid.")


def take_report(turn: Turn, command: Report) -> None:
    """A letter is never refused: a final that cannot take a flight owes its entries back."""
    turn.game.post(transit_account(turn.game.id), command.flight.held, "move")
    turn.log_anyway(facts.FlightIn(command.flight))
    if turn.desk.closed:
        _pay_everyone(turn)
        turn.game.post(OVERLAY, -turn.desk.held, "overlay")


def close_books(turn: Turn, command: commands.CloseBooks) -> None:
    standing, game = turn.standing, turn.game
    director, flight = standing.director, standing.plan.flight
    if director.stage in ("registering", "running"):
        raise Refusal("illegal", "The books close when the tournament is over or cancelled.")
    if standing.overpaid():
        raise Refusal("illegal", "Somebody has been overpaid. Take it back or write it off first.")
    _pay_everyone(turn)
    if director.prizes:
        # From now on they must not depend on how a later release works out a table.
        turn.log(facts.PrizesEdited(tuple(director.prizes)), by_room=True)
    onward = director.held if director.stage == "bagged" else 0
    game.post(OVERLAY, standing.fees + onward - turn.desk.held, "overlay")
    game.post(FEES, -standing.fees, "fee")
    if flight:
        players = places.players_for_final(director)
        report = FlightReport(players, director.pool, director.fees, onward)
        bagged = director.stage == "bagged"
        game.post(transit_account(flight.final), -onward, "move")
        turn.step.letters.append((flight.final, Report(report if bagged else FlightReport())))
    turn.desk.record(GameClosed())


def _pay_everyone(turn: Turn) -> None:
    for (member, ticket), amount in turn.standing.unpaid().items():
        for _ in range(amount // ticket if ticket else 1):
            _pay(turn, member, ticket or amount, "ticket" if ticket else "balance")
