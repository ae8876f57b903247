"""What players ask of a tournament."""

from floorman.games.commands import AnswerDeal, Buy, Leave, OfferDeal, Register, SitIn, Unregister
from floorman.games.machine import Step
from floorman.games.playing import own_seat
from floorman.games.tournament import barring, hands, seating
from floorman.games.tournament.events import Busted
from floorman.games.tournament.state import TournamentGame, TournamentTable
from floorman.money.transfers import is_tab
from floorman.refusal import Refusal
from floorman.table.events import GettingUp, SatIn, StackSet
from floorman.table.state import Seat
from floorman.tournament import entries, talks
from floorman.tournament.events import PaidIn
from floorman.tournament.plan import Extra
from floorman.tournament.state import Form, Payment


def register(game: TournamentGame, command: Register, step: Step) -> None:
    if command.pay == "ticket" and (is_tab(game.book) or not game.plan.price):
        raise Refusal("illegal", "This tournament takes no tickets.")
    enter(game, step.actor.member, command.pay, step)


def may_enter(game: TournamentGame, member: int) -> bool:
    return not (entries.bar_to_entry(game.director, member) or game.tables_of(member))


def enter(game: TournamentGame, member: int, form: Form, step: Step) -> None:
    director = game.director
    barring.check_may_enter(game, member, step)
    if game.tables_of(member) and not entries.bar_to_entry(director, member):
        raise Refusal("stale", "Your last hand is still on the table. Try again in a moment.")
    entries.enter(director, member, form)
    if director.stage == "running":
        stack = seating.issue_stack(game, member, game.plan.starting_stack, step)
        seating.seat_at_random(game, stack, game.tables_to_break(), step)


def unregister(game: TournamentGame, command: Unregister, step: Step) -> None:
    entries.withdraw(game.director, step.actor.member)


def offer_to(
    game: TournamentGame, table: TournamentTable, seat: Seat, kind: entries.ExtraKind
) -> Extra | str:
    busted = any(bust.member == seat.member for bust in table.busts)
    if not seat.stack and (not busted or seat.leaving or kind == "add_on"):
        return "Rebuy first." if busted and not seat.leaving else "You are out of the tournament."
    chips = seat.stack + seat.arriving
    return entries.extra_on_offer(game.director, seat.member, kind, chips, busted=busted)


def buy(game: TournamentGame, table: TournamentTable, command: Buy, step: Step) -> None:
    number = own_seat(table, step)
    seat, director = table.seat(number), game.director
    barring.check_may_pay(game, seat.member, step)
    if command.count != len(director.players[seat.member].payments):
        raise Refusal("stale", "You have just bought chips. Check your stack before buying more.")
    extra = offer_to(game, table, seat, command.extra)
    if isinstance(extra, str):
        raise Refusal("illegal", extra)
    director.record(PaidIn(seat.member, Payment(command.extra, extra.price, "balance")))
    table.record(StackSet(number, seat.stack, seat.arriving + extra.chips))
    if not (table.in_play and table.is_dealt_in(number)):
        hands.deliver_chips(game, table, number)


def decline_rebuy(game: TournamentGame, table: TournamentTable, command: Leave, step: Step) -> None:
    number = own_seat(table, step)
    if not any(bust.member == step.actor.member for bust in table.busts):
        raise Refusal("illegal", "Your chips stay in play. Sit out to be blinded off (TRN-8).")
    table.record(GettingUp(number, "left"))


def end_rebuys(game: TournamentGame, table: TournamentTable) -> None:
    busts = table.busts
    table.record(Busted(()))
    hands.knock_out(game, table, busts)


def awaits_rebuy(game: TournamentGame, table: TournamentTable) -> bool:
    return any(
        not seat.stack and isinstance(offer_to(game, table, seat, "rebuy"), Extra)
        for _, seat in table.taken()
    )


def sit_in(game: TournamentGame, table: TournamentTable, command: SitIn, step: Step) -> None:
    number = own_seat(table, step)
    if table.seat(number).away_since is None or table.seat(number).leaving:
        raise Refusal("illegal", "You are not sitting out.")
    table.record(SatIn(number, step.actor.member))


def offer_deal(game: TournamentGame, command: OfferDeal, step: Step) -> None:
    member = step.actor.member
    if bar := talks.bar_to_deal(game.director, member, floor=step.actor.floor):
        raise Refusal("illegal", bar)
    typed = command.shares or {}
    talks.open_talk(game.director, member, command.kind, command.left_to_play, typed, step.now)


def answer_deal(game: TournamentGame, command: AnswerDeal, step: Step) -> None:
    member, floor = step.actor.member, game.is_floor(step.actor)
    talks.answer(game.director, command.deal, member, command.agree, staff=floor)
