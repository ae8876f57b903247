"""The text of each cash-game clause, by its ID."""

from floorman.rules.settings import CashRules, HouseRules, RakeRules
from floorman.rules.wording import counted, duration, either


CASHIER_CLAUSE = {
    "CSH-25": "With real cards, register before you play. Buy and cash chips only at the cashier, "
    "who gives you a receipt. An amount that you have announced is in play while the chips are "
    "being fetched. If you look at your cards before naming one, you play for the minimum buy-in."
}


def cash_clauses(rules: HouseRules) -> dict[str, str]:
    texts = {
        **_blinds(rules.cash),
        **_options(rules),
        **_buy_ins(rules.cash),
        **_seats(rules.cash),
        "CSH-24": _rake(rules.rake),
    }
    return dict(sorted(texts.items(), key=lambda clause: int(clause[0][4:])))


def _blinds(cash: CashRules) -> dict[str, str]:
    small_dead = cash.missed_blinds == "big_live_small_dead"
    return {
        "CSH-1": either(
            cash.button == "moving",
            "After each hand the button passes to the next player clockwise.",
            "After each hand the big blind passes to the next player clockwise, so the small "
            "blind or the button can land on an empty seat.",
        )
        + " This never lets anyone escape a blind.",
        "CSH-4": either(
            cash.newcomer_posts,
            "When you join a game, either wait until the big blind reaches you or post one now, "
            "which counts as your bet."
            + either(cash.straddle, " A straddle also gets you in.")
            + either(cash.buy_button, " So does buying the button.")
            + either(cash.newcomer_misses_blinds, " If the big blind passes you, you owe it."),
            "When you join a game you are dealt in without posting.",
        ),
        "CSH-5": "If the blinds pass while you sit out, even in a game's first orbit, wait for "
        "the big blind or come back at once by posting "
        + either(
            small_dead,
            "a big blind, which counts as your bet, and a small blind, which does not.",
            "a big blind, which counts as your bet.",
        )
        + " If you missed just the small blind, it goes into the pot and is not part of your bet."
        + either(cash.straddle, " You owe no small blind if you return with a straddle."),
        "CSH-13": "If the house moves you, you have nothing to post, and may sit out until the "
        "button has gone by.",
        "CSH-17": "If you change to a seat further from the blinds, post a big blind or sit out "
        "one hand for each seat you moved. Blinds that you owe must still be posted or waited "
        "for. When two players swap, this applies to each.",
        "CSH-23": "The first button of a game is drawn for.",
        "CSH-26": "Blinds that pass during a penalty are owed when you return, and none that you "
        "paid is refunded. If you leave, the rest of the penalty waits for you.",
    }


def _options(rules: HouseRules) -> dict[str, str]:
    cash = rules.cash
    bomb_pots = (
        f" Every {counted(cash.bomb_pot_every, 'hand').removeprefix('1 ')} there is a bomb pot: "
        f"all put in {counted(cash.bomb_pot_ante_bb, 'big blind')}, and betting starts on the flop."
        + either(cash.bomb_pot_boards == 2, " It has two boards, and each wins half of the pot.")
        + " A game with no flop has no bomb pots."
    )
    return {
        "CSH-6": either(
            cash.buy_button,
            "If you join or return in the small blind's seat, you may buy the button: you alone "
            "post, both blinds, of which the big one counts as your bet. The button is yours in "
            "the following hand.",
            "Buying the button is off.",
        ),
        "CSH-7": either(
            cash.straddle,
            "Left of the big blind you may straddle: post two big blinds before the deal and act "
            "last before the flop. The smallest raise is then to "
            + either(rules.hand.straddle_sets_least_raise, "four", "three")
            + " big blinds.",
            "Straddling is off.",
        )
        + either(cash.bomb_pot_every > 0, bomb_pots),
        "CSH-8": either(
            cash.run_twice,
            "After an all-in, the rest of the board can be dealt twice, each for half the pot. A "
            "pot is run twice only if everyone in it agrees; any other goes by the first board. "
            "Stud, draw and double boards are dealt once.",
            "Running it twice is off.",
        ),
        "CSH-9": either(
            cash.chop,
            "If everyone else folds, the two blinds can chop: each takes their blind back, if "
            "both want to. A pot cannot be shared by agreement in any other way.",
            "Chopping the blinds is off, and no pot can be shared by agreement.",
        ),
    }


def _buy_ins(cash: CashRules) -> dict[str, str]:
    return {
        "CSH-2": either(
            cash.max_buy_in_bb > 0,
            f"Buy in for {cash.min_buy_in_bb:,} to {counted(cash.max_buy_in_bb, 'big blind')}.",
            f"Buy in for {counted(cash.min_buy_in_bb, 'big blind')} or more; there is no maximum.",
        )
        + either(
            bool(cash.stakes),
            f" The house's stakes are {', '.join(cash.stakes)}.",
            " The house chooses the stakes.",
        ),
        "CSH-3": "You play a hand with the chips you had when it began. You cannot take chips "
        "off the table until you leave, give them to another player, or play another's. With "
        "real cards you may pay for service from your stack, and give away a stud ante or one "
        "of the smallest chips.",
        "CSH-10": either(
            cash.short_buy,
            "Once while seated you may make a short buy, of half the minimum buy-in.",
            "Short buys are off.",
        ),
        "CSH-11": "If the stakes rise you may play on with the stack you have, and add to it. "
        "Once it is gone, your next buy-in must meet the new minimum.",
        "CSH-12": "If your table closes, you may take a stack below the minimum to a game of the "
        "same or lower stakes. If you choose to move, you must bring a full buy-in.",
        "CSH-14": either(
            cash.return_with_stack_minutes > 0,
            f"If you come back to a game within {duration(cash.return_with_stack_minutes)}, bring "
            "as much as you left with, or the minimum buy-in if that is more.",
            "You may come back to a game with any buy-in, whatever you left with.",
        ),
    }


def _seats(cash: CashRules) -> dict[str, str]:
    return {
        "CSH-15": f"A seat offered from the waiting list is held for {duration(cash.call_minutes)}"
        ", then offered to the next in line. A new table is filled from the list, and whoever "
        "arrives first picks a seat first.",
        "CSH-16": "Players at a table have first claim on a seat that comes free. It goes to "
        "whoever has sat longest, then to whoever asked first, then by a draw. Once a new player "
        "is in the seat, it is theirs.",
        "CSH-18": either(
            cash.floor_approves_moves,
            "The floor must approve a swap of seats or a change of table, and you then move "
            "straight away.",
            "You can swap seats or change tables without asking the floor.",
        )
        + " If you are in the blinds, you may first play your button.",
        "CSH-19": "While others are waiting, you lose your seat and are cashed out if you are "
        f"away for more than {duration(cash.away_minutes)}, or if the table closes without you. "
        "With real cards, two members of staff count your chips and sign for them.",
        "CSH-20": "While others are waiting, "
        + either(
            cash.walkers_allowed > 0,
            f"{counted(cash.walkers_allowed, 'player')} may be away from a table at a time. The "
            "next to go",
            "anyone who steps away from the table",
        )
        + " must be back within one orbit.",
        "CSH-21": either(
            cash.draw_to_move_below > 0,
            f"If you ask to leave a game of fewer than {cash.draw_to_move_below} players for "
            "another table, the floor may let everyone in it draw for the seat.",
            "Nobody has to draw for a table change, however short the game.",
        ),
        "CSH-22": "When a table breaks, its players move to free seats and bring any blinds they "
        "owe. If there are too few seats they draw, including absent players who owe nothing."
        + either(
            cash.breaker_left_out_up_to > 0,
            f" Whoever breaks a game of {cash.breaker_left_out_up_to} or fewer by refusing a "
            "blind is not in the draw.",
        ),
    }


def _rake(rake: RakeRules) -> str:
    if not rake.percent:
        return "The house takes no rake."
    return (
        f"At real-money tables the house takes {rake.percent}% of the pot, "
        + either(rake.cap > 0, f"up to {rake.cap} a hand. ", "with no cap. ")
        + "Nothing is taken from an uncalled bet or from a hand that ends in its first round. Each "
        "player is counted as paying in proportion to what they put in."
    )
