"""The floor's clauses for real cards, worded from the settings."""

from floorman.rules.settings import HouseRules
from floorman.rules.wording import ENGLISH, Translator, either


def floor_clauses(rules: HouseRules, _: Translator = ENGLISH) -> dict[str, str]:
    floor = rules.floor
    return {
        "FLR-1": _(
            "What you say in your turn binds you. If you say two things, the first counts. Chips "
            "that you put in during your turn stay in the pot."
        ),
        "FLR-2": _(
            "A single chip put in without a word is a call, however large. If you say “raise” "
            "first and name no amount, you raise to the whole chip. If nobody has bet, you bet the "
            "whole chip."
        ),
        "FLR-3": _(
            "Several chips put in without a word are a call if you need them all: that is, if "
            "taking away one of the smallest would leave too little. Otherwise FLR-4 decides."
        ),
        "FLR-4": _(
            "If you go over the call by at least {raise_made_up_percent}% of the smallest raise, "
            "you have raised, and must make up a full raise. Less than that, without the word "
            "“raise”, is a call.",
            raise_made_up_percent=floor.raise_made_up_percent,
        ),
        "FLR-5": _(
            "If you put in too little to call the first bet of a round, the big blind included, or "
            "any bet with only two in the hand, you must make it up. In other cases the floor "
            "decides, as it does when one chip worth under {token_chip_percent}% of the bet is put "
            "in against {blinds} or more.",
            token_chip_percent=floor.token_chip_percent,
            blinds=_.plural("{n} big blind", "{n} big blinds", floor.large_bet_bb),
        ),
        "FLR-6": _(
            "Bet in one motion, or name the amount first, or say “raise”, put in the call and add "
            "the rest in one more motion. If you go back for more in any other way, only your "
            "first motion counts."
        ),
        "FLR-7": either(
            floor.out_of_turn_binds == "always",
            _("If you act out of turn you are held to it, even if someone then bets or raises."),
            _(
                "If you act out of turn you are held to it, unless a player you skipped bets or "
                "raises. Their checks, calls and folds do not free you."
            ),
        )
        + " "
        + _("A fold out of turn is always final."),
        "FLR-8": _(
            "The floor may hold you to an “if” statement or an unclear gesture, or penalise you "
            "for it."
        ),
        "FLR-9": _(
            "Action is significant after {actions} in turn, or after {significant_with_chips} if "
            "one of them puts in chips.",
            actions=_.plural("{n} action", "{n} actions", floor.significant_actions),
            significant_with_chips=floor.significant_with_chips,
        ),
        "FLR-10": either(
            floor.first_cards_exposed == "either",
            _(
                "It is a misdeal if the dealer exposes either of the first two cards or more than "
                "one card in all, starts at the wrong seat, deals to a seat that is out, or misses "
                "a player."
            ),
            _(
                "It is a misdeal if the dealer exposes both of the first two cards or more than "
                "one card in all, starts at the wrong seat, deals to a seat that is out, or misses "
                "a player."
            ),
        )
        + " "
        + _(
            "Two cards in a row to the button are no misdeal. After significant action the deal "
            "stands."
        ),
        "FLR-11": _(
            "After a misdeal the same hand is dealt again, with the same button, level and "
            "players, and the two count as one hand of a penalty. A player who is absent or "
            "serving a penalty gets cards, which are then killed."
        ),
        "FLR-12": _(
            "A button in the wrong place is a misdeal if it is noticed before significant action. "
            "After that the hand is played out."
        ),
        "FLR-13": _(
            "If the flop has four cards, they are mixed face down and the floor takes one at "
            "random to be the next burn card."
        ),
        "FLR-14": either(
            floor.exposed_hole_card == "players_choice",
            _(
                "A card exposed in the first round of dealing is a misdeal. In the second you may "
                "keep it or take another, and then it is the first burn card."
            )
            + " ",
            _("An exposed card that is no misdeal is replaced, and is the first burn card.") + " ",
        )
        + either(
            floor.early_board_card == "stays",
            _("A board card that is turned too early stays.") + " ",
            _("A board card that is turned too early is shuffled back after the betting.") + " ",
        )
        + _("A burnt or mucked card that is seen is shown to everyone, and play continues."),
        "FLR-15": either(
            rules.tournament.absent_player == "dead_at_deal",
            _("Your hand is dead if you are away when the last card is dealt.") + " ",
        )
        + either(
            floor.cards_pushed_forward == "folded",
            _(
                "Your hand is dead if you push it forward, which is final, or if it reaches the "
                "muck. The floor may otherwise bring back a hand that can be identified beyond "
                "doubt."
            ),
            _(
                "Your hand is dead if you push it forward when facing a bet, or if it reaches the "
                "muck. The floor may bring back a hand that can be identified beyond doubt."
            ),
        ),
        "FLR-16": _(
            "Protect your cards. If they are killed because you did not, you get back only a bet "
            "or raise that nobody has called."
        ),
        "FLR-17": _(
            "When you call you owe what was really bet, even if you were told another figure. You "
            "may have {counts} of a bet, but none of a stack unless it is all-in.",
            counts=_.plural("{n} count", "{n} counts", floor.counts_owed),
        ),
        "FLR-18": _(
            "Chips that turn up after you went all-in were part of it if you lose, and are not "
            "paid if you win."
        ),
        "FLR-19": _(
            "When the clock is called you have {seconds} and then a count of {clock_count}. With "
            "levels of {minutes} or less it is {fast_clock_seconds} and {fast_clock_count}. The "
            "floor may give less. When the count ends your hand is dead, but acting just as it "
            "ends is in time.",
            seconds=_.plural("{n} second", "{n} seconds", floor.clock_seconds),
            clock_count=floor.clock_count,
            minutes=_.plural("{n} minute", "{n} minutes", floor.fast_level_minutes),
            fast_clock_seconds=floor.fast_clock_seconds,
            fast_clock_count=floor.fast_clock_count,
        ),
        "FLR-20": either(
            rules.hand.pot_final == "awarded",
            _("You can dispute a hand until its pot is awarded."),
            _("You can dispute a hand until the shuffle for the next one begins."),
        ),
        "FPL-11": _(
            "At a live table the floor can warn you, sit you out for some hands or orbits, or "
            "exclude you. It may set a rule aside where that is fairer, and its word is final."
        ),
        "FPL-13": _(
            "At a live table, play your own hand and give no advice. Do not reveal cards, or show "
            "them to only some. Speak English or the local language. Do not abuse anyone, stall, "
            "splash the pot, slow-roll or damage cards. Keep your cards and largest chips in view, "
            "and stay at the table while you have a hand. The house may limit phones, cameras, "
            "bags, weapons, alcohol and dress, and set further rules at a televised table."
        ),
    }


def race_clause(rules: HouseRules, _: Translator = ENGLISH) -> dict[str, str]:
    return {
        "TRN-26": _(
            "When a chip leaves play, odd ones are raced off: a card for each, dealt from the "
            "dealer's left, and the highest cards win one new chip each at most. A remainder of "
            "{race_rounds_up_percent}% of a chip or more adds one to the race. If you would be "
            "left with nothing, you get one smallest chip. Withdrawn chips found later count only "
            "where they make up a chip in play. Staff may colour you up at any time, and announce "
            "it.",
            race_rounds_up_percent=rules.floor.race_rounds_up_percent,
        )
    }
