"""The commands that mean the same at every table, cash or tournament."""

from floorman.cards.deck import parse_cards
from floorman.games.commands import (
    Act,
    ChooseGame,
    Command,
    Draw,
    Mute,
    Rabbit,
    RunTwice,
    Show,
    SitOut,
    VoidHand,
)
from floorman.games.events import Announced, Frozen, Muted
from floorman.games.game import AnyGame
from floorman.games.machine import Presence, Step
from floorman.refusal import Refusal
from floorman.table import play, rotation
from floorman.table.events import SatOut
from floorman.table.mixes import Offer
from floorman.table.state import Table


def own_seat(table: Table, step: Step) -> int:
    number = table.seat_of(step.actor.member)
    if number is None:
        raise Refusal("illegal", "You have no seat at this table.")
    return number


def named_seat(table: Table, member: int) -> int:
    number = table.seat_of(member)
    if number is None:
        raise Refusal("stale", "That player is no longer at this table.")
    return number


def _player(table: Table, hand: int, step: Step) -> int:
    player = play.hand_named(table, hand).player_at.get(own_seat(table, step))
    if player is None:
        raise Refusal("illegal", "You are not in this hand.")
    return player


def act(game: AnyGame, table: Table, command: Act, step: Step) -> None:
    deal = play.hand_named(table, command.hand)
    player = deal.hand.to_act
    # Nearly always it is their turn, and nobody need look for their seat.
    if player is not None and deal.members[player] == step.actor.member:
        seat = deal.seats[player]
    else:
        seat = own_seat(table, step)
    play.act(table, seat, command.turn, command.action, command.to, step.now, game.chips_text)


def draw(game: AnyGame, table: Table, command: Draw, step: Step) -> None:
    play.hand_named(table, command.hand)
    discards = parse_cards(" ".join(command.discards))
    play.draw(table, own_seat(table, step), command.turn, discards, step.now)


def choose_game(offer: Offer, table: Table, command: ChooseGame, step: Step) -> None:
    leg = rotation.choose(table, offer, own_seat(table, step), command.variant)
    table.record(Announced("picked", 0, step.actor.member, text=leg.name))


def show(game: AnyGame, table: Table, command: Show, step: Step) -> None:
    cards = parse_cards(" ".join(command.cards))
    play.show(table, _player(table, command.hand, step), cards, step.now)


def run_twice(game: AnyGame, table: Table, command: RunTwice, step: Step) -> None:
    play.answer_run_twice(table, _player(table, command.hand, step), command.agree, step.now)


def rabbit(game: AnyGame, table: Table, command: Rabbit, step: Step) -> None:
    _player(table, command.hand, step)
    play.hunt_rabbit(table, step.now)


def sit_out(game: AnyGame, table: Table, command: SitOut, step: Step) -> None:
    number = own_seat(table, step)
    if table.seat(number).away_since is not None:
        raise Refusal("illegal", "You are sitting out already.")
    table.record(SatOut(number, step.actor.member, step.now))


def mute(game: AnyGame, table: Table, command: Mute, step: Step) -> None:
    here = game.tables_of(command.member) or step.room.is_watching(command.member, game.id)
    if not (here or command.member in game.head.muted):
        raise Refusal("stale", "That member is not here.")
    game.head.record(Muted(command.member, command.muted))
    kind = "muted" if command.muted else "unmuted"
    table.record(Announced(kind, step.actor.member, command.member))


def void_hand(game: AnyGame, table: Table, command: VoidHand, step: Step) -> None:
    if not table.frozen:
        raise Refusal("illegal", "A hand can be voided only when a fault has frozen its table.")
    if command.hand != table.hands:
        raise Refusal("stale", "That hand is no longer on the table.")
    table.record(Frozen(False))
    table.record(Announced("thawed", step.actor.member))
    if table.deal and not table.deal.hand.over:
        play.void_hand(table, step.now)


def void_if_cut(table: Table, now: int) -> None:
    """After a stop: where the rules say so (FLT-8), or where the deck can no longer be read."""
    deal = table.deal
    if deal and not deal.hand.over and (deal.customs.void_on_fault or deal.secret.seed is None):
        play.void_hand(table, now)


def check_table(game: AnyGame, table_no: int, command: Command) -> None:
    """Refuse a command for a table that cannot take it."""
    table = game.tables.get(table_no)
    if table is None or not table.open:
        raise Refusal("not_found", "That table is not open.")
    if table.frozen and not isinstance(command, VoidHand | Presence):
        raise Refusal("unavailable", "A fault has frozen this table. The floor can restart it.")
