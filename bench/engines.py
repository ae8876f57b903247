"""One hand of the same game in each engine, through the leanest interface that checks actions.

Six-handed no limit with 100 big blinds. Each player folds 15% of the time, makes the least raise
20% of the time, and otherwise checks or calls. Every engine shuffles and awards the pot.
"""

from collections.abc import Callable
from random import Random, sample
from typing import NamedTuple

import pyspiel
from pokerkit import Automation, Mode, NoLimitTexasHoldem
from pypokerengine.engine.player import Player
from pypokerengine.engine.poker_constants import PokerConstants
from pypokerengine.engine.round_manager import RoundManager
from pypokerengine.engine.table import Table
from rlcard.games.nolimitholdem.game import NolimitholdemGame
from rlcard.games.nolimitholdem.round import Action
from texasholdem import ActionType, TexasHoldEm

from floorman import Hand

PLAYERS, STACK = 6, 200
SMALL_BLIND, BIG_BLIND = BLINDS = (1, 2)
STACKS = (STACK,) * PLAYERS
FOLD, FOLD_OR_RAISE = 0.15, 0.35

Played = tuple[int, float]
"""The number of actions, and the chips that the players have afterwards."""


class Engine(NamedTuple):
    name: str
    package: str
    play: Callable[[Random], Played]
    """It draws one number for each action, and none for the cards."""
    compiled: bool = False
    folds_for_free: bool = True
    differs: str = ""


def floorman_hand(random: Random, folds_for_free: bool = True) -> Played:
    hand, actions = Hand(STACKS, BLINDS), 0
    while not hand.over:
        roll = random.random()
        if roll < FOLD and (folds_for_free or hand.options().call):
            hand.fold()
        elif FOLD <= roll < FOLD_OR_RAISE and (least := hand.options().min_raise_to):
            hand.raise_to(least)
        else:
            hand.check_or_call()
        actions += 1
    return actions, sum(hand.stacks)


_POKERKIT = NoLimitTexasHoldem(tuple(Automation), True, 0, BLINDS, BIG_BLIND, mode=Mode.CASH_GAME)


def pokerkit_hand(random: Random) -> Played:
    state, actions = _POKERKIT(STACKS, PLAYERS), 0
    while state.status:
        roll = random.random()
        if roll < FOLD:
            state.fold()
        elif roll < FOLD_OR_RAISE and state.can_complete_bet_or_raise_to():
            state.complete_bet_or_raise_to()
        else:
            state.check_or_call()
        actions += 1
    return actions, sum(state.stacks)


def pypokerengine_hand(random: Random) -> Played:
    table, actions = Table(), 0
    for number in range(PLAYERS):
        table.seats.sitdown(Player(str(number), STACK))
    table.dealer_btn = PLAYERS - 1
    table.set_blind_pos(0, 1)
    state, messages = RoundManager.start_new_round(1, SMALL_BLIND, 0, table)
    while state["street"] != PokerConstants.Street.FINISHED:
        _, call, wager = messages[-1][1]["message"]["valid_actions"]
        roll = random.random()
        if roll < FOLD:
            action = "fold", 0
        elif roll < FOLD_OR_RAISE and wager["amount"]["min"] > 0:
            action = "raise", max(wager["amount"]["min"], call["amount"] + BIG_BLIND)
        else:
            action = "call", call["amount"]
        state, messages = RoundManager.apply_action(state, *action)
        actions += 1
    return actions, sum(player.stack for player in state["table"].seats.players)


def texasholdem_hand(random: Random) -> Played:
    game, actions = TexasHoldEm(STACK, BIG_BLIND, SMALL_BLIND, PLAYERS), 0
    game.start_hand()
    while game.is_hand_running():
        roll, player = random.random(), game.current_player
        if roll < FOLD:
            game.take_action(ActionType.FOLD)
        elif roll < FOLD_OR_RAISE and game.validate_move(
            action=ActionType.RAISE, total=(least := game.value_to_total(game.min_raise(), player))
        ):
            game.take_action(ActionType.RAISE, total=least)
        else:
            game.take_action(ActionType.CALL if game.chips_to_call(player) else ActionType.CHECK)
        actions += 1
    return actions, sum(player.chips for player in game.players)


_RLCARD = NolimitholdemGame(num_players=PLAYERS)
_RLCARD.configure({"game_num_players": PLAYERS, "chips_for_each": STACK, "dealer_id": PLAYERS - 1})
_RLCARD_RAISES = (Action.RAISE_HALF_POT, Action.RAISE_POT)


def rlcard_hand(random: Random) -> Played:
    (state, _), actions = _RLCARD.init_game(), 0
    while not _RLCARD.is_over():
        roll, action = random.random(), Action.CHECK_CALL
        if roll < FOLD:
            action = Action.FOLD
        elif roll < FOLD_OR_RAISE:
            action = next(
                (size for size in _RLCARD_RAISES if size in state["legal_actions"]), action
            )
        state, _ = _RLCARD.step(action)
        actions += 1
    return actions, sum(STACKS) + sum(_RLCARD.get_payoffs())


_OPEN_SPIEL = pyspiel.load_game(
    "universal_poker",
    {
        "betting": "nolimit",
        "bettingAbstraction": "fullgame",
        "numPlayers": PLAYERS,
        "stack": " ".join(map(str, STACKS)),
        "blind": f"{SMALL_BLIND} {BIG_BLIND}" + " 0" * (PLAYERS - 2),
        "numRounds": 4,
        "firstPlayer": "3 1 1 1",
        "numSuits": 4,
        "numRanks": 13,
        "numHoleCards": 2,
        "numBoardCards": "0 3 1 1",
    },
)
_SPIEL_CALL = 1
"""Actions are numbers: 0 folds, and any above 1 is a raise to that amount."""


def open_spiel_hand(random: Random) -> Played:
    state, actions = _OPEN_SPIEL.new_initial_state(), 0
    deck = sample(range(52), 2 * PLAYERS + 5)
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(deck.pop())
            continue
        roll, action = random.random(), _SPIEL_CALL
        if roll < FOLD:
            action = state.legal_actions()[0]
        elif roll < FOLD_OR_RAISE:
            action = next((size for size in state.legal_actions() if size > _SPIEL_CALL), action)
        state.apply_action(action)
        actions += 1
    return actions, sum(STACKS) + sum(state.returns())


FLOORMAN = Engine("Floorman", "floorman", floorman_hand)
POKERKIT = Engine("PokerKit", "pokerkit", pokerkit_hand)
PEERS = (
    POKERKIT,
    Engine(
        "PyPokerEngine",
        "pypokerengine",
        pypokerengine_hand,
        differs="also writes each player's messages, and drops a split pot's odd chips",
    ),
    Engine("texasholdem", "texasholdem", texasholdem_hand),
    Engine(
        "RLCard",
        "rlcard",
        rlcard_hand,
        differs="has no least raise, so it bets half the pot, or the pot if that is no raise",
    ),
    Engine(
        "OpenSpiel",
        "open_spiel",
        open_spiel_hand,
        compiled=True,
        folds_for_free=False,
        differs="allows no fold when a check is free, so its players check",
    ),
)
