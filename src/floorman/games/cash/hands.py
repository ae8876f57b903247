"""Starting and ending a cash table's hands."""

from floorman.games.cash import buy_ins
from floorman.games.cash.events import BombPotDue, HandCounted
from floorman.games.cash.state import CashGame, CashTable
from floorman.games.events import FinesOwed
from floorman.games.machine import Step
from floorman.hand.events import Dealt, Folded
from floorman.hand.setup import Post, PostKind, house_setup
from floorman.hand.variants import VARIANTS
from floorman.table import blinds, dealing, lineups, rotation
from floorman.table.events import PenaltySet
from floorman.table.stakes import Stakes, stakes_for
from floorman.table.state import OWES_BLINDS


def may_deal(table: CashTable, step: Step) -> bool:
    return (
        not (table.paused or table.breaking or step.room.in_maintenance) and len(table.ready()) > 1
    )


def start_hand(game: CashGame, table: CashTable, step: Step) -> None:
    terms, rules = game.terms, game.terms.rules.cash
    leg = rotation.next_leg(table, terms)
    stakes = stakes_for(leg, terms.variant, terms.blinds, terms.rules.hand)
    bomb_pot = lineups.taking_turns(table, _bomb_pot_players(game, table), leg.variant)
    if bomb_pot:
        table.record(BombPotDue(False))
        assert table.button is not None
        if rules.bomb_pot_every == 1:
            blinds.pass_button(table, bomb_pot, table.button)
        button, seats = table.button, blinds.clockwise(bomb_pot, table.button)
        posts = lineups.antes(rules.bomb_pot_ante_bb * stakes.big_blind, len(seats))
    elif stakes.forced == "blinds":
        lineup = _line_up(game, table, stakes, step)
        button, seats = lineup.button, blinds.clockwise(lineup.dealt, lineup.button)
        posts = [Post(seats.index(seat), kind, _due(stakes, kind)) for seat, kind in lineup.posts()]
        posts += lineups.antes(stakes.ante, len(seats))
    else:
        seats, posts = lineups.without_blinds(table, stakes, step.entropy)
        button = seats[-1]
    if not bomb_pot or rules.bomb_pot_every == 1:
        rotation.count_hand(table, terms)
    for number, seat in table.taken():
        if seat.penalty:
            table.record(PenaltySet(number, seat.penalty - 1))
        elif seat.fine_to_pot and number in seats:
            posts.append(Post(seats.index(number), "dead", seat.fine_to_pot))
            table.record(FinesOwed(number, 0, seat.fine_to_each))

    setup = house_setup(
        terms.rules,
        tuple([table.seat(number).stack for number in seats]),
        tuple(posts),
        stakes.big_blind,
        variant=leg.variant,
        limit=leg.limit,
        unit=terms.unit,
        bring_in=stakes.bring_in,
        boards=rules.bomb_pot_boards if bomb_pot else 1,
        bomb_pot=bool(bomb_pot),
        raked=terms.raked,
        decimals=terms.decimals,
    )
    customs, version = dealing.customs(terms.rules), game.stake.terms_version
    dealing.deal_hand(table, button, seats, setup, customs, version, step.entropy, step.now)


def is_bomb_pot_next(game: CashGame, table: CashTable) -> bool:
    every = game.terms.rules.cash.bomb_pot_every
    due = table.bomb_pot_due or 0 < every <= table.hands + 1 - table.last_bomb_pot
    return due and has_flop_next(game, table)


def has_flop_next(game: CashGame, table: CashTable) -> bool:
    return VARIANTS[rotation.next_leg(table, game.terms).variant].has_board


def _bomb_pot_players(game: CashGame, table: CashTable) -> list[int]:
    """A bomb pot is a hand apart: the button and the blinds wait for the next, if one comes."""
    if table.button is None or not is_bomb_pot_next(game, table):
        return []
    if game.terms.rules.cash.bomb_pot_every == 1:
        return table.ready()
    players = [seat for seat in table.ready() if table.seat(seat).debt not in OWES_BLINDS]
    return players if len(players) > 1 else []


def _line_up(game: CashGame, table: CashTable, stakes: Stakes, step: Step) -> blinds.Lineup:
    rules, straddle = game.terms.rules.cash, _due(stakes, "straddle") + stakes.ante
    if table.big_blind is None:
        button = dealing.draw_for_button(table, step.entropy)
        lineup = blinds.new_game(table, button, rules, straddle)
    else:
        lineup = blinds.next_hand(table, rules, straddle)
    lineups.thin_out(table, lineup, stakes.leg.variant)
    blinds.move_button(table, lineup, rules)
    return lineup


def _due(stakes: Stakes, kind: PostKind) -> int:
    if kind in ("small_blind", "dead"):
        return stakes.small_blind
    return 2 * stakes.big_blind if kind == "straddle" else stakes.big_blind


def hand_ended(game: CashGame, table: CashTable, step: Step) -> None:
    hand = table.dealt().hand
    dealt_in = saw_flop = len(hand.stacks)
    streets = 0
    for event in hand.events:
        streets += type(event) is Dealt
        saw_flop -= type(event) is Folded and streets < 2
    if hand.pot:
        table.record(HandCounted(hand.pot, dealt_in, saw_flop if streets > 1 else 0))
    buy_ins.ask_for_top_ups(game, table, step)
