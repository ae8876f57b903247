"""The floor's clauses for real cards, worded from the settings."""

from floorman.rules.settings import HouseRules
from floorman.rules.wording import counted, either


def floor_clauses(rules: HouseRules) -> dict[str, str]:
    floor = rules.floor
    return {
        "FLR-1": "What you say in your turn binds you. If you say two things, the first counts. "
        "Chips that you put in during your turn stay in the pot.",
        "FLR-2": "A single chip put in without a word is a call, however large. If you say "
        "“raise” first and name no amount, you raise to the whole chip. If nobody has bet, you "
        "bet the whole chip.",
        "FLR-3": "Several chips put in without a word are a call if you need them all: that is, "
        "if taking away one of the smallest would leave too little. Otherwise FLR-4 decides.",
        "FLR-4": f"If you go over the call by at least {floor.raise_made_up_percent}% of the "
        "smallest raise, you have raised, and must make up a full raise. Less than that, without "
        "the word “raise”, is a call.",
        "FLR-5": "If you put in too little to call the first bet of a round, the big blind "
        "included, or any bet with only two in the hand, you must make it up. In other cases the "
        f"floor decides, as it does when one chip worth under {floor.token_chip_percent}% of the "
        f"bet is put in against {counted(floor.large_bet_bb, 'big blind')} or more.",
        "FLR-6": "Bet in one motion, or name the amount first, or say “raise”, put in the call "
        "and add the rest in one more motion. If you go back for more in any other way, only "
        "your first motion counts.",
        "FLR-7": either(
            floor.out_of_turn_binds == "always",
            "If you act out of turn you are held to it, even if someone then bets or raises.",
            "If you act out of turn you are held to it, unless a player you skipped bets or "
            "raises. Their checks, calls and folds do not free you.",
        )
        + " A fold out of turn is always final.",
        "FLR-8": "The floor may hold you to an “if” statement or an unclear gesture, or penalise "
        "you for it.",
        "FLR-9": f"Action is significant after {counted(floor.significant_actions, 'action')} in "
        f"turn, or after {floor.significant_with_chips} if one of them puts in chips.",
        "FLR-10": "It is a misdeal if the dealer exposes "
        + either(
            floor.first_cards_exposed == "either",
            "either of the first two cards",
            "both of the first two cards",
        )
        + " or more than one card in all, starts at the wrong seat, deals to a seat that is out, "
        "or misses a player. Two cards in a row to the button are no misdeal. After significant "
        "action the deal stands.",
        "FLR-11": "After a misdeal the same hand is dealt again, with the same button, level and "
        "players, and the two count as one hand of a penalty. A player who is absent or serving "
        "a penalty gets cards, which are then killed.",
        "FLR-12": "A button in the wrong place is a misdeal if it is noticed before significant "
        "action. After that the hand is played out.",
        "FLR-13": "If the flop has four cards, they are mixed face down and the floor takes one "
        "at random to be the next burn card.",
        "FLR-14": either(
            floor.exposed_hole_card == "players_choice",
            "A card exposed in the first round of dealing is a misdeal. In the second you may "
            "keep it or take another, and then it is the first burn card. ",
            "An exposed card that is no misdeal is replaced, and is the first burn card. ",
        )
        + either(
            floor.early_board_card == "stays",
            "A board card that is turned too early stays. ",
            "A board card that is turned too early is shuffled back after the betting. ",
        )
        + "A burnt or mucked card that is seen is shown to everyone, and play continues.",
        "FLR-15": "Your hand is dead if "
        + either(
            rules.tournament.absent_player == "dead_at_deal",
            "you are away when the last card is dealt, if ",
        )
        + either(
            floor.cards_pushed_forward == "folded",
            "you push it forward, which is final, or if it reaches the muck. The floor may "
            "otherwise",
            "you push it forward when facing a bet, or if it reaches the muck. The floor may",
        )
        + " bring back a hand that can be identified beyond doubt.",
        "FLR-16": "Protect your cards. If they are killed because you did not, you get back only "
        "a bet or raise that nobody has called.",
        "FLR-17": "When you call you owe what was really bet, even if you were told another "
        f"figure. You may have {counted(floor.counts_owed, 'count')} of a bet, but none of a "
        "stack unless it is all-in.",
        "FLR-18": "Chips that turn up after you went all-in were part of it if you lose, and are "
        "not paid if you win.",
        "FLR-19": f"When the clock is called you have {counted(floor.clock_seconds, 'second')} "
        f"and then a count of {floor.clock_count}. With levels of "
        f"{counted(floor.fast_level_minutes, 'minute')} or less it is {floor.fast_clock_seconds} "
        f"and {floor.fast_clock_count}. The floor may give less. When the count ends your hand "
        "is dead, but acting just as it ends is in time.",
        "FLR-20": "You can dispute a hand until "
        + either(
            rules.hand.pot_final == "awarded",
            "its pot is awarded.",
            "the shuffle for the next one begins.",
        ),
        "FPL-11": "At a live table the floor can warn you, sit you out for some hands or orbits, "
        "or exclude you. It may set a rule aside where that is fairer, and its word is final.",
        "FPL-13": "At a live table, play your own hand and give no advice. Do not reveal cards, "
        "or show them to only some. Speak English or the local language. Do not abuse anyone, "
        "stall, splash the pot, slow-roll or damage cards. Keep your cards and largest chips in "
        "view, and stay at the table while you have a hand. The house may limit phones, cameras, "
        "bags, weapons, alcohol and dress, and set further rules at a televised table.",
    }


def race_clause(rules: HouseRules) -> dict[str, str]:
    return {
        "TRN-26": "When a chip leaves play, odd ones are raced off: a card for each, dealt from "
        "the dealer's left, and the highest cards win one new chip each at most. A remainder of "
        f"{rules.floor.race_rounds_up_percent}% of a chip or more adds one to the race. If you "
        "would be left with nothing, you get one smallest chip. Withdrawn chips found later "
        "count only where they make up a chip in play. Staff may colour you up at any time, and "
        "announce it."
    }
