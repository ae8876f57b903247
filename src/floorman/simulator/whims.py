"""What a seated player may take it into their head to do, sensible or not."""

from random import Random

from floorman.games import commands
from floorman.games.commands import Act, Changes, Command
from floorman.views import wire


def buy_in_amount(terms: wire.TermsView, limits: wire.BuyIn, random: Random) -> int:
    most = limits.most or limits.least + 150 * terms.big_blind
    amount = random.choice((limits.least, most, random.randint(limits.least, most)))
    return amount - amount % terms.unit


def preferences(terms: wire.TermsView, random: Random) -> commands.Prefer:
    top_up = random.random() < 0.1
    return commands.Prefer(
        random.choice(("wait", "post", "buy_button" if terms.buy_button else "post")),
        straddle=terms.straddle and random.random() < 0.3,
        chop=terms.chop and random.random() < 0.7,
        top_up_to=terms.min_buy_in_bb * terms.big_blind * top_up,
    )


def changes(terms: wire.TermsView, random: Random, rules_too: bool) -> Changes:
    big_blind = terms.unit * random.choice((2, 4, 10, 20))
    stakes = [
        Changes(small_blind=big_blind // 2, big_blind=big_blind),
        Changes(ante=0 if terms.ante else terms.unit),
        Changes(limit=random.choice(("no_limit", "pot_limit", "fixed_limit"))),
        Changes(max_tables=random.randint(1, 4)),
    ]
    rules = [
        Changes(straddle=not terms.straddle),
        Changes(buy_button=not terms.buy_button),
        Changes(run_twice=not terms.run_twice, chop=not terms.chop),
        Changes(newcomer_posts=not terms.newcomer_posts),
        Changes(rabbit_hunting=not terms.rabbit_hunting),
        Changes(bomb_pot_every=0 if terms.bomb_pot_every else 8),
        Changes(min_buy_in_bb=random.choice((2, 20, 40))),
        Changes(turn_seconds=random.choice((5, 30)), time_bank_seconds=random.choice((0, 30))),
    ]
    return random.choice(stakes + rules if rules_too else stakes)


def whim(table: wire.TableView, you: wire.You, random: Random, rules_too: bool) -> Command:
    seat = random.randrange(len(table.seats))
    wishes: list[Command] = [
        commands.SitOut(),
        commands.SitOut(),
        commands.Leave(),
        commands.AskSeat(random.choice((seat, None))),
        commands.AskSwap(seat),
        commands.AskTable(random.choice((None, None, 1, 2)), random.random() < 0.5),
        preferences(table.terms, random),
    ]
    if you.buy_in:
        amount = buy_in_amount(table.terms, you.buy_in, random)
        wishes.append(commands.TopUp(amount, you.buy_in.count))
    if table.host:
        wishes.append(commands.Propose("game", changes(table.terms, random, rules_too)))
        wishes.append(commands.Propose("hand", Changes(run_twice=True, rabbit_hunting=True)))
    elif random.random() < 0.2:
        wishes.append(commands.JoinList())
    for request in table.requests or ():
        if request.person.id == you.member:
            wishes.append(commands.Withdraw(request.id))
    return random.choice(wishes)


def may_choose_game(table: wire.TableView, seat: int | None) -> bool:
    mix = table.game.mix if table.game else None
    return mix is not None and seat is not None and mix.chooser == seat and not mix.next_game


def mischief(table: wire.TableView, you: wire.You, random: Random) -> Command:
    """A command that must be refused, however far the table has moved on from this view."""
    wrong: list[Command] = [
        commands.Sit(0),
        commands.Sit(table.terms.big_blind, len(table.seats)),
        commands.TopUp(table.terms.unit, 10**6),
        commands.Vote(10**9, True),
        commands.Withdraw(10**9),
        commands.Show(table.hands_played, ("As", "Ks", "Qs")),
        Act(max(0, table.hands_played - 1), 1, "fold"),
    ]
    if not table.host:
        wrong += [commands.Pause(True), commands.CloseGame(), commands.Remove(you.member)]
    if hand := table.hand:
        wrong.append(Act(hand.number, hand.turn - 1, "fold"))
        if you.may_draw:
            wrong = [
                Act(hand.number, hand.turn, "check"),
                commands.Draw(hand.number, hand.turn, (*(you.cards or ())[:1],) * 2),
            ]
        elif options := you.options:
            wrong = [
                Act(hand.number, hand.turn, "check" if options.call else "call"),
                Act(hand.number, hand.turn, "raise", (options.min_raise_to or 1) - 1),
                Act(hand.number, hand.turn, "raise", (options.max_raise_to or 10**9) + 1),
            ]
            if options.bring_in:
                wrong.append(Act(hand.number, hand.turn, "fold"))
        else:
            wrong += [Act(hand.number, hand.turn, "fold"), Act(hand.number, hand.turn, "call")]
    return random.choice(wrong)
