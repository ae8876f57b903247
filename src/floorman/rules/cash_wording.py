"""The text of each cash-game clause, by its ID."""

from floorman.rules.settings import CashRules, HouseRules, RakeRules
from floorman.rules.wording import ENGLISH, Translator, duration, either, marked

CASHIER_CLAUSE = {
    "CSH-25": marked(
        "With real cards, register before you play. Buy and cash chips only at the cashier, who "
        "gives you a receipt. An amount that you have announced is in play while the chips are "
        "being fetched. If you look at your cards before naming one, you play for the minimum "
        "buy-in."
    )
}


def cash_clauses(rules: HouseRules, _: Translator = ENGLISH) -> dict[str, str]:
    texts = {
        **_blinds(rules.cash, _),
        **_options(rules, _),
        **_buy_ins(rules.cash, _),
        **_seats(rules.cash, _),
        "CSH-24": _rake(rules.rake, _),
    }
    return dict(sorted(texts.items(), key=lambda clause: int(clause[0][4:])))


def _blinds(cash: CashRules, _: Translator) -> dict[str, str]:
    small_dead = cash.missed_blinds == "big_live_small_dead"
    return {
        "CSH-1": either(
            cash.button == "moving",
            _("After each hand the button passes to the next player clockwise."),
            _(
                "After each hand the big blind passes to the next player clockwise, so the small "
                "blind or the button can land on an empty seat."
            ),
        )
        + " "
        + _("This never lets anyone escape a blind."),
        "CSH-4": either(
            cash.newcomer_posts,
            _(
                "When you join a game, either wait until the big blind reaches you or post one "
                "now, which counts as your bet."
            )
            + either(cash.straddle, " " + _("A straddle also gets you in."))
            + either(cash.buy_button, " " + _("So does buying the button."))
            + either(
                cash.newcomer_misses_blinds, " " + _("If the big blind passes you, you owe it.")
            ),
            _("When you join a game you are dealt in without posting."),
        ),
        "CSH-5": either(
            small_dead,
            _(
                "If the blinds pass while you sit out, even in a game's first orbit, wait for the "
                "big blind or come back at once by posting a big blind, which counts as your bet, "
                "and a small blind, which does not."
            ),
            _(
                "If the blinds pass while you sit out, even in a game's first orbit, wait for the "
                "big blind or come back at once by posting a big blind, which counts as your bet."
            ),
        )
        + " "
        + _("If you missed just the small blind, it goes into the pot and is not part of your bet.")
        + either(cash.straddle, " " + _("You owe no small blind if you return with a straddle.")),
        "CSH-13": _(
            "If the house moves you, you have nothing to post, and may sit out until the button "
            "has gone by."
        ),
        "CSH-17": _(
            "If you change to a seat further from the blinds, post a big blind or sit out one hand "
            "for each seat you moved. Blinds that you owe must still be posted or waited for. "
            "When two players swap, this applies to each."
        ),
        "CSH-23": _("The first button of a game is drawn for."),
        "CSH-26": _(
            "Blinds that pass during a penalty are owed when you return, and none that you paid is "
            "refunded. If you leave, the rest of the penalty waits for you."
        ),
    }


def _options(rules: HouseRules, _: Translator) -> dict[str, str]:
    cash = rules.cash
    ante = _.plural("{n} big blind", "{n} big blinds", cash.bomb_pot_ante_bb)
    bomb_pots = (
        either(
            cash.bomb_pot_every == 1,
            " "
            + _(
                "Every hand there is a bomb pot: all put in {ante}, and betting starts on the "
                "flop.",
                ante=ante,
            ),
            " "
            + _(
                "Every {bomb_pot_every} hands there is a bomb pot: all put in {ante}, and betting "
                "starts on the flop.",
                bomb_pot_every=f"{cash.bomb_pot_every:,}",
                ante=ante,
            ),
        )
        + either(
            cash.bomb_pot_boards == 2, " " + _("It has two boards, and each wins half of the pot.")
        )
        + " "
        + _("A game with no flop has no bomb pots.")
    )
    return {
        "CSH-6": either(
            cash.buy_button,
            _(
                "If you join or return in the small blind's seat, you may buy the button: you "
                "alone post, both blinds, of which the big one counts as your bet. The button is "
                "yours in the following hand."
            ),
            _("Buying the button is off."),
        ),
        "CSH-7": either(
            cash.straddle,
            _(
                "Left of the big blind you may straddle: post two big blinds before the deal and "
                "act last before the flop."
            )
            + " "
            + either(
                rules.hand.straddle_sets_least_raise,
                _("The smallest raise is then to four big blinds."),
                _("The smallest raise is then to three big blinds."),
            ),
            _("Straddling is off."),
        )
        + either(cash.bomb_pot_every > 0, bomb_pots),
        "CSH-8": either(
            cash.run_twice,
            _(
                "After an all-in, the rest of the board can be dealt twice, each for half the pot. "
                "A pot is run twice only if everyone in it agrees; any other goes by the first "
                "board. Stud, draw and double boards are dealt once."
            ),
            _("Running it twice is off."),
        ),
        "CSH-9": either(
            cash.chop,
            _(
                "If everyone else folds, the two blinds can chop: each takes their blind back, if "
                "both want to. A pot cannot be shared by agreement in any other way."
            ),
            _("Chopping the blinds is off, and no pot can be shared by agreement."),
        ),
    }


def _buy_ins(cash: CashRules, _: Translator) -> dict[str, str]:
    return {
        "CSH-2": either(
            cash.max_buy_in_bb > 0,
            _(
                "Buy in for {min_buy_in_bb} to {blinds}.",
                min_buy_in_bb=f"{cash.min_buy_in_bb:,}",
                blinds=_.plural("{n} big blind", "{n} big blinds", cash.max_buy_in_bb),
            ),
            _(
                "Buy in for {blinds} or more; there is no maximum.",
                blinds=_.plural("{n} big blind", "{n} big blinds", cash.min_buy_in_bb),
            ),
        )
        + either(
            bool(cash.stakes),
            " " + _("The house's stakes are {stakes}.", stakes=", ".join(cash.stakes)),
            " " + _("The house chooses the stakes."),
        ),
        "CSH-3": _(
            "You play a hand with the chips you had when it began. You cannot take chips off the "
            "table until you leave, give them to another player, or play another's. With real "
            "cards you may pay for service from your stack, and give away a stud ante or one of "
            "the smallest chips."
        ),
        "CSH-10": either(
            cash.short_buy,
            _("Once while seated you may make a short buy, of half the minimum buy-in."),
            _("Short buys are off."),
        ),
        "CSH-11": _(
            "If the stakes rise you may play on with the stack you have, and add to it. Once it is "
            "gone, your next buy-in must meet the new minimum."
        ),
        "CSH-12": _(
            "If your table closes, you may take a stack below the minimum to a game of the same or "
            "lower stakes. If you choose to move, you must bring a full buy-in."
        ),
        "CSH-14": either(
            cash.return_with_stack_minutes > 0,
            _(
                "If you come back to a game within {time}, bring as much as you left with, or the "
                "minimum buy-in if that is more.",
                time=duration(cash.return_with_stack_minutes, _),
            ),
            _("You may come back to a game with any buy-in, whatever you left with."),
        ),
    }


def _seats(cash: CashRules, _: Translator) -> dict[str, str]:
    return {
        "CSH-15": _(
            "A seat offered from the waiting list is held for {time}, then offered to the next in "
            "line. A new table is filled from the list, and whoever arrives first picks a seat "
            "first.",
            time=duration(cash.call_minutes, _),
        ),
        "CSH-16": _(
            "Players at a table have first claim on a seat that comes free. It goes to whoever has "
            "sat longest, then to whoever asked first, then by a draw. Once a new player is in "
            "the seat, it is theirs."
        ),
        "CSH-18": either(
            cash.floor_approves_moves,
            _(
                "The floor must approve a swap of seats or a change of table, and you then move "
                "straight away."
            ),
            _("You can swap seats or change tables without asking the floor."),
        )
        + " "
        + _("If you are in the blinds, you may first play your button."),
        "CSH-19": _(
            "While others are waiting, you lose your seat and are cashed out if you are away for "
            "more than {time}, or if the table closes without you. With real cards, two members of "
            "staff count your chips and sign for them.",
            time=duration(cash.away_minutes, _),
        ),
        "CSH-20": either(
            cash.walkers_allowed > 0,
            _.plural(
                "While others are waiting, {n} player may be away from a table at a time. The "
                "next to go must be back within one orbit.",
                "While others are waiting, {n} players may be away from a table at a time. The "
                "next to go must be back within one orbit.",
                cash.walkers_allowed,
            ),
            _(
                "While others are waiting, anyone who steps away from the table must be back "
                "within one orbit."
            ),
        ),
        "CSH-21": either(
            cash.draw_to_move_below > 0,
            _(
                "If you ask to leave a game of fewer than {draw_to_move_below} players for another "
                "table, the floor may let everyone in it draw for the seat.",
                draw_to_move_below=cash.draw_to_move_below,
            ),
            _("Nobody has to draw for a table change, however short the game."),
        ),
        "CSH-22": _(
            "When a table breaks, its players move to free seats and bring any blinds they owe. If "
            "there are too few seats they draw, including absent players who owe nothing."
        )
        + either(
            cash.breaker_left_out_up_to > 0,
            " "
            + _(
                "Whoever breaks a game of {breaker_left_out_up_to} or fewer by refusing a blind is "
                "not in the draw.",
                breaker_left_out_up_to=cash.breaker_left_out_up_to,
            ),
        ),
    }


def _rake(rake: RakeRules, _: Translator) -> str:
    if not rake.percent:
        return _("The house takes no rake.")
    return either(
        rake.cap > 0,
        _(
            "At real-money tables the house takes {percent}% of the pot, up to {cap} a hand.",
            percent=rake.percent,
            cap=rake.cap,
        )
        + " ",
        _(
            "At real-money tables the house takes {percent}% of the pot, with no cap.",
            percent=rake.percent,
        )
        + " ",
    ) + _(
        "Nothing is taken from an uncalled bet or from a hand that ends in its first round. Each "
        "player is counted as paying in proportion to what they put in."
    )
