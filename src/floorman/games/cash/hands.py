"""Starting a cash table's hands, and the players' commands in them."""

from floorman.cards.deck import parse_cards
from floorman.cards.secret import SECRET_BYTES, Secret, commitment, shuffled
from floorman.games.cash import buy_ins
from floorman.games.cash.events import BombPotDue, FinesOwed, HandCounted
from floorman.games.cash.seats import own_seat
from floorman.games.cash.state import CashGame, CashTable
from floorman.games.commands import Act, Rabbit, RunTwice, Show
from floorman.games.machine import Step
from floorman.hand.events import Dealt, Folded
from floorman.hand.setup import Post, PostKind, house_setup
from floorman.refusal import Refusal
from floorman.rules.settings import HouseRules
from floorman.table import blinds, play
from floorman.table.events import ButtonDrawn, HandStarted, PenaltySet
from floorman.table.state import OWES_BLINDS, Customs

BANK_REFILL_MS = 1000
"""A time bank grows back by this much with each hand."""


def customs(rules: HouseRules) -> Customs:
    clock = rules.clock
    return Customs(
        turn_ms=clock.turn_seconds * 1000,
        extra_ms=clock.disconnect_seconds * 1000 if clock.disconnect_time_for == "everyone" else 0,
        bank_ms=clock.time_bank_seconds * 1000,
        bank_refill_ms=BANK_REFILL_MS,
        run_twice=rules.cash.run_twice,
        chop=rules.cash.chop,
        rabbit_hunting=rules.hand.rabbit_hunting,
        show_any_time=rules.hand.show_cards == "any_time",
        void_on_fault=rules.hand.server_fault == "void",
    )


def may_deal(table: CashTable) -> bool:
    return not (table.paused or table.breaking) and len(table.ready()) > 1


def start_hand(game: CashGame, table: CashTable, step: Step) -> None:
    terms = game.terms
    bomb_pot = _bomb_pot_players(game, table)
    if bomb_pot:
        assert table.button is not None
        table.record(BombPotDue(False))
        button, seats = table.button, blinds.clockwise(bomb_pot, table.button)
        ante = terms.rules.cash.bomb_pot_ante_bb * terms.big_blind
        posts = []
    else:
        lineup = _line_up(game, table, step)
        button, seats = lineup.button, blinds.clockwise(lineup.dealt, lineup.button)
        ante = terms.ante
        posts = [Post(seats.index(seat), kind, _due(game, kind)) for seat, kind in lineup.posts()]
    if ante:
        posts += [Post(player, "ante", ante) for player in range(len(seats))]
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
        terms.big_blind,
        variant=terms.variant,
        limit=terms.limit,
        unit=terms.unit,
        bomb_pot=bool(bomb_pot),
        raked=terms.raked,
        decimals=terms.decimals,
    )
    seed = step.entropy(SECRET_BYTES)
    table.record(
        HandStarted(
            table.hands + 1,
            button,
            tuple(seats),
            tuple([table.seat(number).member for number in seats]),
            setup,
            customs(terms.rules),
            game.stake.terms_version,
            commitment(seed),
            Secret(seed),
        )
    )
    play.move_on(table, step.now)


def is_bomb_pot_next(game: CashGame, table: CashTable) -> bool:
    every = game.terms.rules.cash.bomb_pot_every
    return table.bomb_pot_due or 0 < every <= table.hands + 1 - table.last_bomb_pot


def _bomb_pot_players(game: CashGame, table: CashTable) -> list[int]:
    """A bomb pot is a hand apart: the button and the blinds wait for the next."""
    if table.button is None or not is_bomb_pot_next(game, table):
        return []
    players = [seat for seat in table.ready() if table.seat(seat).debt not in OWES_BLINDS]
    return players if len(players) > 1 else []


def _line_up(game: CashGame, table: CashTable, step: Step) -> blinds.Lineup:
    rules, straddle = game.terms.rules.cash, _due(game, "straddle") + game.terms.ante
    if table.big_blind is None:
        # CSH-23, HND-21: cards are numbered by rank, and then by suit.
        deck = shuffled(step.entropy(SECRET_BYTES))
        draw = tuple((seat, table.seat(seat).member, deck.pop()) for seat in table.ready())
        table.record(ButtonDrawn(draw))
        lineup = blinds.new_game(table, max(draw, key=lambda drew: drew[2])[0], rules, straddle)
    else:
        lineup = blinds.next_hand(table, rules, straddle)
    blinds.move_button(table, lineup, rules)
    return lineup


def _due(game: CashGame, kind: PostKind) -> int:
    terms = game.terms
    if kind in ("small_blind", "dead"):
        return terms.small_blind
    return 2 * terms.big_blind if kind == "straddle" else terms.big_blind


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


def _player(table: CashTable, hand: int, step: Step) -> int:
    player = play.hand_named(table, hand).player_at.get(own_seat(table, step))
    if player is None:
        raise Refusal("illegal", "You are not in this hand.")
    return player


def act(game: CashGame, table: CashTable, command: Act, step: Step) -> None:
    play.hand_named(table, command.hand)
    seat = own_seat(table, step)
    play.act(table, seat, command.turn, command.action, command.to, step.now, game.terms.text)


def show(game: CashGame, table: CashTable, command: Show, step: Step) -> None:
    cards = parse_cards(" ".join(command.cards))
    play.show(table, _player(table, command.hand, step), cards, step.now)


def run_twice(game: CashGame, table: CashTable, command: RunTwice, step: Step) -> None:
    play.answer_run_twice(table, _player(table, command.hand, step), command.agree, step.now)


def rabbit(game: CashGame, table: CashTable, command: Rabbit, step: Step) -> None:
    _player(table, command.hand, step)
    play.hunt_rabbit(table, step.now)
