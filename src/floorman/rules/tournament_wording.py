"""The text of each clause about tournaments, by its ID."""

from floorman.rules.settings import TieRule, TournamentRules
from floorman.rules.wording import counted, either

_TIES: dict[TieRule, str] = {
    "shared": "share their places",
    "stack_then_shared": "are ranked by the chips they began it with, and share if those are level",
    "stack_hand_position_lot": "are ranked by the chips they began it with, then by the better "
    "hand, then by who sits first to the left of the button, and last by a draw",
}

LIVE_CLAUSES = {
    "TRN-12": "With real cards, when the same seat number has been sold at every table, the floor "
    "puts all those stacks in play. They then pay blinds whether or not their owners have come, "
    "and the entries can no longer be withdrawn.",
}


def tournament_clauses(rules: TournamentRules) -> dict[str, str]:
    return _entering(rules) | _playing(rules) | _tables(rules) | _finishing(rules)


def interruption_clauses(rules: TournamentRules) -> dict[str, str]:
    wait = counted(rules.outage_minutes, "minute")
    return {
        "FLT-2": f"If over {rules.outage_percent}% of a tournament's players lose their "
        f"connection, play stops for {wait}. It then restarts, provided that no more than "
        f"{rules.outage_resume_percent}% are missing. Failing that, it stays frozen until the "
        "operator decides.",
        "FLT-3": either(
            rules.small_field > 0,
            f"Once the field is down to {counted(rules.small_field, 'player')}, it takes "
            f"{rules.small_field_outage_percent}% of them dropping out to stop play. The same "
            f"share must be online after {wait}, or the tournament stays frozen.",
            "The same shares apply however few players are left.",
        ),
        "FLT-4": "A tournament that cannot be finished is refunded in one of three ways. The first "
        + either(
            rules.refund_knocked_out,
            "repays every entrant, including those already out,",
            "repays only the players who are still in,",
        )
        + " for their entry, fee and rebuys. A ticket comes back as a ticket. The house pays "
        "nothing towards a guarantee or added prizes.",
        "FLT-5": "The second returns the fee to each player still in and divides the pool among "
        "them: one half in equal parts, the other in proportion to their stacks.",
        "FLT-6": "The third gives each player still in their fee and the prize for the next place "
        "out, and divides the rest like the second. In both, players already out keep what they "
        "won and get nothing more, and only money that was paid in and not yet won is divided.",
        "FLT-7": "The operator sees what each of the three would pay before choosing one.",
        "FLT-11": "You are told on screen before planned maintenance. When it begins, hands in "
        "play are finished and no more are dealt. Tournaments carry on afterwards, and no "
        "compensation is due.",
    }


def _entering(rules: TournamentRules) -> dict[str, str]:
    return {
        "TRN-1": "Cards are dealt at the advertised time or, in a sit-and-go, as soon as the last "
        "seat is taken.",
        "TRN-2": either(
            rules.fees,
            "An entry priced 10+1 puts 10 into the prize pool and pays the house a fee of 1.",
            "The house takes no fee from an entry.",
        )
        + " A freeroll costs nothing. You pay before you are seated, from your account, with a "
        "ticket or in cash at the desk, and the house gives no credit. A home game's host may run "
        "a tab instead.",
        "TRN-3": "You cannot pass your entry or your prize to anyone else.",
        "TRN-4": "You can read the blinds and starting stack before you enter, and the prizes "
        "once they are settled. If you are not there for the first hand, "
        + either(
            rules.absent_at_start == "no_stack",
            "you are given no chips.",
            "your stack is put in play and pays its blinds.",
        ),
        "TRN-5": "Your seat is random, and you may not swap it. Before play begins, staff can "
        "even up the tables or give a certain seat to someone who needs it.",
        "TRN-11": "Entering late or again gets you a whole starting stack. You play from wherever "
        "you are seated, blinds included, but wait a hand if that is between the button and the "
        "small blind.",
        "TRN-13": "A tournament that offers rebuys or add-ons states their price, chips, period "
        "and stack limit. Ask whenever you like: the limit is tested on the chips you began the "
        "hand with, and the purchase is made after that hand. With no chips you always qualify, "
        f"and have {counted(rules.rebuy_seconds, 'second')} to rebuy before you are out. "
        "With real cards, a rebuy that you announce before the deal plays in that hand.",
    }


def _playing(rules: TournamentRules) -> dict[str, str]:
    return {
        "TRN-6": {
            "random": "Each table's button starts at a random seat.",
            "high_card": "Each table draws cards for its first button, and the highest gets it.",
            "one_draw": "A single draw picks the seat where the button starts at every table. "
            "There is a new one after a restart or redraw, and for the final table.",
        }[rules.first_button],
        "TRN-7": either(
            rules.button == "dead",
            "Each hand the next player in turn takes the big blind, even if that leaves nobody "
            "in the small blind or on the button.",
            "Each hand the button goes to the next player clockwise, and the blinds follow it.",
        ),
        "TRN-8": "While you are away you still get cards, and your blinds and antes are taken for "
        "as long as your chips last. "
        + {
            "checks": "Your hand is checked when that is free, and folded to any bet.",
            "dead_at_deal": "Your hand is dead as soon as it is dealt.",
            "folds": "Your hand is folded when its turn comes.",
        }[rules.absent_player]
        + " If you are all-in, it stays live.",
        "TRN-9": either(
            rules.absent_player == "checks",
            "If you are away in the big blind and nobody raises, your hand stays in.",
            "If you are away in the big blind, you fold even without a raise. When nobody has "
            "called, your blind goes to the small blind, or back to you if there is none.",
        ),
        "TRN-10": "When the blinds go up, a hand already dealt is finished at the old level.",
        "TRN-17": either(
            rules.break_minutes > 0,
            "A tournament with several tables stops for "
            f"{counted(rules.break_minutes, 'minute')} every hour. You are warned first, and the "
            "break is timed from the end of the last hand still being played.",
            "There are no regular breaks.",
        ),
        "TRN-18": either(
            rules.hand_for_hand_within > 0,
            f"From {counted(rules.hand_for_hand_within, 'place')} off the money until everyone "
            "left is paid, play is hand for hand: no table starts a hand until all have finished "
            "the one before.",
            "Tables keep their own pace near the money: there is no hand-for-hand play.",
        ),
        "TRN-19": "In hand-for-hand play, the cards of an all-in and its callers are not turned "
        "up while another table is still betting. Such tables then show down in turn.",
        "TRN-25": "When play runs over several days, the end of a day is called with "
        f"{counted(rules.last_hands_minutes, 'minute')} on the clock, and each table plays "
        f"{counted(rules.last_hands, 'more hand')}. You come back to the chips you finished with, "
        "and with real cards you show who you are first.",
    }


def _tables(rules: TournamentRules) -> dict[str, str]:
    return {
        "TRN-14": "To keep tables level, whoever is next for the big blind at a fuller one is "
        "moved to the free seat that will pay it soonest, though not one between the button and "
        "the small blind. If another table has players to spare, a table waits for them when it "
        + either(
            rules.table_stops == "three_short",
            "has three fewer than the fullest.",
            "is down to fewer than three.",
        ),
        "TRN-15": either(
            rules.weigh_stacks_from_tables > 0,
            f"From the last {counted(rules.weigh_stacks_from_tables, 'table')} on, moves are also "
            "chosen to bring the tables' average stacks closer.",
            "Stack sizes play no part in who is moved.",
        )
        + " With real cards, the director may decide on another move.",
        "TRN-16": "Once entries close you can see the order in which tables will break, which the "
        "director can alter. When yours breaks you draw a free seat, and join as a late entry "
        "would.",
    }


def _finishing(rules: TournamentRules) -> dict[str, str]:
    return {
        "TRN-20": f"Players who go out in one hand at one table {_TIES[rules.ties_same_table]}. "
        "Across tables, going out together is possible only hand for hand, and those players "
        f"{_TIES[rules.ties_across_tables]}. The prizes for shared places are split evenly.",
        "TRN-21": "Play goes on until someone holds all the chips"
        + either(rules.ends_on_equal_prizes, ", every remaining place pays the same,")
        + " or the players make a deal.",
        "TRN-22": "Prizes are paid as listed for the tournament. Unless it has its own list, about "
        f"{rules.paid_percent}% of entries are paid (more in a small field), and a large field's "
        f"winner takes about {rules.first_prize_percent}% of the pool. No place pays more than a "
        "better one, and the lowest prize covers the buy-in if the pool can.",
        "TRN-23": "If entries fall short of a guaranteed pool, the house adds the difference. The "
        "director can withdraw a guarantee only for events beyond the house's control.",
        "TRN-24": "The remaining players may divide the prizes as they like, if every one of them "
        "agrees"
        + either(rules.deal_needs_staff, " and a member of staff witnesses it")
        + ". The terms appear in the results.",
        "TRN-27": "If you are disqualified, your chips are removed, and you get neither a prize "
        "nor your buy-in back. Real chips that you carry out of sight are removed too.",
        "TRN-28": "Whoever runs a tournament can alter it, pause it, call it off or change its "
        "breaks, and you are told when they do.",
        "TRN-29": "A satellite's prizes are tickets to other tournaments. In a bounty tournament "
        "you are paid for each player you knock out. Mystery bounties begin once everyone left is "
        "in the money, and their amounts are drawn at random. Finishes earn points on the "
        "leaderboards, unless you are disqualified.",
        "TRN-30": "The house owes you a prize within "
        f"{counted(rules.prize_business_days, 'business day')}. Online, it reaches your "
        "account as soon as your place is decided. At a live event you collect it from the "
        "cashier, or it goes to your account when the event's books are closed.",
    }
