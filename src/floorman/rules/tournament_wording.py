"""The text of each clause about tournaments, by its ID."""

from floorman.rules.settings import TournamentRules
from floorman.rules.wording import ENGLISH, Translator, either, marked

LIVE_CLAUSES = {
    "TRN-12": marked(
        "With real cards, when the same seat number has been sold at every table, the floor puts "
        "all those stacks in play. They then pay blinds whether or not their owners have come, and "
        "the entries can no longer be withdrawn."
    ),
}


def tournament_clauses(rules: TournamentRules, _: Translator = ENGLISH) -> dict[str, str]:
    return _entering(rules, _) | _playing(rules, _) | _tables(rules, _) | _finishing(rules, _)


def interruption_clauses(rules: TournamentRules, _: Translator = ENGLISH) -> dict[str, str]:
    wait = _.plural("{n} minute", "{n} minutes", rules.outage_minutes)
    return {
        "FLT-2": _(
            "If over {outage_percent}% of a tournament's players lose their connection, play stops "
            "for {wait}. It then restarts, provided that no more than {outage_resume_percent}% "
            "are missing. Failing that, it stays frozen until the operator decides.",
            outage_percent=rules.outage_percent,
            wait=wait,
            outage_resume_percent=rules.outage_resume_percent,
        ),
        "FLT-3": either(
            rules.small_field > 0,
            _(
                "Once the field is down to {players}, it takes {small_field_outage_percent}% of "
                "them dropping out to stop play. The same share must be online after {wait}, or "
                "the tournament stays frozen.",
                players=_.plural("{n} player", "{n} players", rules.small_field),
                small_field_outage_percent=rules.small_field_outage_percent,
                wait=wait,
            ),
            _("The same shares apply however few players are left."),
        ),
        "FLT-4": _("A tournament that cannot be finished is refunded in one of three ways.")
        + " "
        + either(
            rules.refund_knocked_out,
            _(
                "The first repays every entrant, including those already out, for their entry, fee "
                "and rebuys."
            ),
            _(
                "The first repays only the players who are still in, for their entry, fee and "
                "rebuys."
            ),
        )
        + " "
        + _(
            "A ticket comes back as a ticket. The house pays nothing towards a guarantee or added "
            "prizes."
        ),
        "FLT-5": _(
            "The second returns the fee to each player still in and divides the pool among them: "
            "one half in equal parts, the other in proportion to their stacks."
        ),
        "FLT-6": _(
            "The third gives each player still in their fee and the prize for the next place out, "
            "and divides the rest like the second. In both, players already out keep what they won "
            "and get nothing more, and only money that was paid in and not yet won is divided."
        ),
        "FLT-7": _("The operator sees what each of the three would pay before choosing one."),
        "FLT-11": _(
            "You are told on screen before planned maintenance. When it begins, hands in play are "
            "finished and no more are dealt. Tournaments carry on afterwards, and no compensation "
            "is due."
        ),
    }


def _entering(rules: TournamentRules, _: Translator) -> dict[str, str]:
    return {
        "TRN-1": _(
            "Cards are dealt at the advertised time or, in a sit-and-go, as soon as the last seat "
            "is taken."
        ),
        "TRN-2": either(
            rules.fees,
            _("An entry priced 10+1 puts 10 into the prize pool and pays the house a fee of 1."),
            _("The house takes no fee from an entry."),
        )
        + " "
        + _(
            "A freeroll costs nothing. You pay before you are seated, from your account, with a "
            "ticket or in cash at the desk, and the house gives no credit. A home game's host may "
            "run a tab instead."
        ),
        "TRN-3": _("You cannot pass your entry or your prize to anyone else."),
        "TRN-4": _(
            "You can read the blinds and starting stack before you enter, and the prizes once they "
            "are settled."
        )
        + " "
        + either(
            rules.absent_at_start == "no_stack",
            _("If you are not there for the first hand, you are given no chips."),
            _(
                "If you are not there for the first hand, your stack is put in play and pays its "
                "blinds."
            ),
        ),
        "TRN-5": _(
            "Your seat is random, and you may not swap it. Before play begins, staff can even up "
            "the tables or give a certain seat to someone who needs it."
        ),
        "TRN-11": _(
            "Entering late or again gets you a whole starting stack. You play from wherever you "
            "are seated, blinds included, but wait a hand if that is between the button and the "
            "small blind."
        ),
        "TRN-13": _(
            "A tournament that offers rebuys or add-ons states their price, chips, period and "
            "stack limit. Ask whenever you like: the limit is tested on the chips you began the "
            "hand with, the price is set aside, and the purchase is made after that hand. With no "
            "chips you always qualify, and have {seconds} to rebuy before you are out. With real "
            "cards, a rebuy that you announce before the deal plays in that hand.",
            seconds=_.plural("{n} second", "{n} seconds", rules.rebuy_seconds),
        ),
    }


def _playing(rules: TournamentRules, _: Translator) -> dict[str, str]:
    return {
        "TRN-6": {
            "random": _("Each table's button starts at a random seat."),
            "high_card": _("Each table draws cards for its first button, and the highest gets it."),
            "one_draw": _(
                "A single draw picks the seat where the button starts at every table. There is a "
                "new one after a restart or redraw, and for the final table."
            ),
        }[rules.first_button],
        "TRN-7": either(
            rules.button == "dead",
            _(
                "Each hand the next player in turn takes the big blind, even if that leaves nobody "
                "in the small blind or on the button."
            ),
            _("Each hand the button goes to the next player clockwise, and the blinds follow it."),
        ),
        "TRN-8": _(
            "While you are away you still get cards, and your blinds and antes are taken for as "
            "long as your chips last."
        )
        + " "
        + {
            "checks": _("Your hand is checked when that is free, and folded to any bet."),
            "dead_at_deal": _("Your hand is dead as soon as it is dealt."),
            "folds": _("Your hand is folded when its turn comes."),
        }[rules.absent_player]
        + " "
        + _("If you are all-in, it stays live."),
        "TRN-9": either(
            rules.absent_player == "checks",
            _("If you are away in the big blind and nobody raises, your hand stays in."),
            _(
                "If you are away in the big blind, you fold even without a raise. When nobody has "
                "called, your blind goes to the small blind, or back to you if there is none."
            ),
        ),
        "TRN-10": _("When the blinds go up, a hand already dealt is finished at the old level."),
        "TRN-17": either(
            rules.break_minutes > 0,
            _(
                "A tournament with several tables stops for {minutes} every hour. You are warned "
                "first, and the break is timed from the end of the last hand still being played.",
                minutes=_.plural("{n} minute", "{n} minutes", rules.break_minutes),
            ),
            _("There are no regular breaks."),
        ),
        "TRN-18": either(
            rules.hand_for_hand_within > 0,
            _(
                "From {places} off the money until everyone left is paid, play is hand for hand: "
                "no table starts a hand until all have finished the one before.",
                places=_.plural("{n} place", "{n} places", rules.hand_for_hand_within),
            ),
            _("Tables keep their own pace near the money: there is no hand-for-hand play."),
        ),
        "TRN-19": _(
            "In hand-for-hand play, the cards of an all-in and its callers are not turned up while "
            "another table is still betting. Such tables then show down in turn."
        ),
        "TRN-25": _(
            "When play runs over several days, the end of a day is called with {minutes} on the "
            "clock, and each table plays {hands}. You come back to the chips you finished with, "
            "and with real cards you show who you are first.",
            minutes=_.plural("{n} minute", "{n} minutes", rules.last_hands_minutes),
            hands=_.plural("{n} more hand", "{n} more hands", rules.last_hands),
        ),
    }


def _tables(rules: TournamentRules, _: Translator) -> dict[str, str]:
    return {
        "TRN-14": _(
            "To keep tables level, whoever is next for the big blind at a fuller one is moved to "
            "the free seat that will pay it soonest, though not one between the button and the "
            "small blind."
        )
        + " "
        + either(
            rules.table_stops == "three_short",
            _(
                "If another table has players to spare, a table waits for them when it has three "
                "fewer than the fullest."
            ),
            _(
                "If another table has players to spare, a table waits for them when it is down to "
                "fewer than three."
            ),
        ),
        "TRN-15": either(
            rules.weigh_stacks_from_tables > 0,
            _(
                "From the last {tables} on, moves are also chosen to bring the tables' average "
                "stacks closer.",
                tables=_.plural("{n} table", "{n} tables", rules.weigh_stacks_from_tables),
            ),
            _("Stack sizes play no part in who is moved."),
        )
        + " "
        + _("With real cards, the director may decide on another move."),
        "TRN-16": _(
            "Once entries close you can see the order in which tables will break, which the "
            "director can alter. When yours breaks you draw a free seat, and join as a late entry "
            "would."
        ),
    }


def _finishing(rules: TournamentRules, _: Translator) -> dict[str, str]:
    return {
        "TRN-20": {
            "shared": _("Players who go out in one hand at one table share their places."),
            "stack_then_shared": _(
                "Players who go out in one hand at one table are ranked by the chips they began it "
                "with, and share if those are level."
            ),
            "stack_hand_position_lot": _(
                "Players who go out in one hand at one table are ranked by the chips they began it "
                "with, then by the better hand, then by who sits first to the left of the button, "
                "and last by a draw."
            ),
        }[rules.ties_same_table]
        + {
            "shared": " "
            + _(
                "Across tables, going out together is possible only hand for hand, and those "
                "players share their places."
            ),
            "stack_then_shared": " "
            + _(
                "Across tables, going out together is possible only hand for hand, and those "
                "players are ranked by the chips they began it with, and share if those are level."
            ),
            "stack_hand_position_lot": " "
            + _(
                "Across tables, going out together is possible only hand for hand, and those "
                "players are ranked by the chips they began it with, then by the better hand, then "
                "by who sits first to the left of the button, and last by a draw."
            ),
        }[rules.ties_across_tables]
        + " "
        + _("The prizes for shared places are split evenly."),
        "TRN-21": either(
            rules.ends_on_equal_prizes,
            _(
                "Play goes on until someone holds all the chips, every remaining place pays the "
                "same, or the players make a deal."
            ),
            _("Play goes on until someone holds all the chips or the players make a deal."),
        ),
        "TRN-22": _(
            "Prizes are paid as listed for the tournament. Unless it has its own list, about "
            "{paid_percent}% of entries are paid (more in a small field), and a large field's "
            "winner takes about {first_prize_percent}% of the pool. No place pays more than a "
            "better one, and the lowest prize covers the buy-in if the pool can.",
            paid_percent=rules.paid_percent,
            first_prize_percent=rules.first_prize_percent,
        ),
        "TRN-23": _(
            "If entries fall short of a guaranteed pool, the house adds the difference. The "
            "director can withdraw a guarantee only for events beyond the house's control."
        ),
        "TRN-24": either(
            rules.deal_needs_staff,
            _(
                "The remaining players may divide the prizes as they like, if every one of them "
                "agrees and a member of staff witnesses it."
            ),
            _(
                "The remaining players may divide the prizes as they like, if every one of them "
                "agrees."
            ),
        )
        + " "
        + _("The terms appear in the results."),
        "TRN-27": _(
            "If you are disqualified, your chips are removed, and you get neither a prize nor your "
            "buy-in back. Real chips that you carry out of sight are removed too."
        ),
        "TRN-28": _(
            "Whoever runs a tournament can alter it, pause it, call it off or change its breaks, "
            "and you are told when they do."
        ),
        "TRN-29": _(
            "A satellite's prizes are tickets to other tournaments. In a bounty tournament you are "
            "paid for each player you knock out. Mystery bounties begin once everyone left is in "
            "the money, and their amounts are drawn at random. Finishes earn points on the "
            "leaderboards, unless you are disqualified."
        )
        + " "
        + _("In a high-low game, a knock-out belongs to the high hand alone."),
        "TRN-30": _(
            "The house owes you a prize within {days}. Online, it reaches your account as soon as "
            "your place is decided. At a live event you collect it from the cashier, or it goes to "
            "your account when the event's books are closed.",
            days=_.plural("{n} business day", "{n} business days", rules.prize_business_days),
        ),
    }
