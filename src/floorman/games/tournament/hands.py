"""Starting a tournament table's hands, and what follows when one ends."""

from msgspec.structs import replace

from floorman.games.events import Announced, FinesOwed
from floorman.games.machine import Step
from floorman.games.tournament import seating
from floorman.games.tournament.events import Busted, HandsLeft, RoundSet
from floorman.games.tournament.state import TournamentGame, TournamentTable
from floorman.hand.events import Awarded
from floorman.hand.pots import pots
from floorman.hand.setup import Post, house_setup
from floorman.rules.settings import CashRules
from floorman.table import blinds, dealing, lineups, rotation
from floorman.table.events import StackSet
from floorman.table.stakes import Blinds, Stakes, stakes_for
from floorman.tournament import balancing, entries, places
from floorman.tournament.bounties import take_bounty
from floorman.tournament.events import BustsNoted, ChipsIssued, OrderFilled
from floorman.tournament.plan import Plan
from floorman.tournament.state import Bust

_NOBODY_POSTS = CashRules(newcomer_posts=False)


def can_deal(game: TournamentGame, table: TournamentTable) -> bool:
    """Apart from holds and hand for hand."""
    players = len(table.ready())
    if players < 2 or table.hands_left == 0 or seating.is_redraw_due(game):
        return False
    return game.plan.shootout or not (
        table.number in game.tables_to_break()
        or balancing.must_stop(players, game.sizes()[-1], game.rules.tournament)
    )


def may_deal(game: TournamentGame, table: TournamentTable) -> bool:
    director = game.director
    its_turn = not director.hand_for_hand or table.round == "permit"
    return director.stage == "running" and its_turn and not director.holds and can_deal(game, table)


def start_hand(game: TournamentGame, table: TournamentTable, step: Step) -> None:
    plan, director = game.plan, game.director
    leg = rotation.next_leg(table, plan)
    stakes = stakes_for(leg, plan.variant, blinds_of(plan, director.level), plan.rules.hand)
    if stakes.forced == "blinds":
        lineup = _line_up(game, table, step)
        button, seats = lineup.button, blinds.clockwise(lineup.dealt, lineup.button)
        posts = _posts(lineup, seats, stakes)
    else:
        seats, posts = lineups.without_blinds(table, stakes, step.entropy)
        button = seats[-1]
    for player, number in enumerate(seats if game.host else ()):
        if (seat := table.seat(number)).fine_to_pot:
            posts.append(Post(player, "dead", seat.fine_to_pot))
            table.record(FinesOwed(number, 0, seat.fine_to_each))
    rotation.count_hand(table, plan)
    setup = house_setup(
        plan.rules,
        tuple([table.seat(number).stack for number in seats]),
        tuple(posts),
        stakes.big_blind,
        variant=leg.variant,
        limit=leg.limit,
        bring_in=stakes.bring_in,
    )
    if table.round or director.hand_for_hand:
        table.record(RoundSet("playing" if director.hand_for_hand else ""))
    if table.hands_left:
        table.record(HandsLeft(table.hands_left - 1))
    clock = plan.rules.clock
    customs = replace(
        dealing.customs(plan.rules),
        extra_ms=clock.disconnect_seconds * 1000,
        extra_needs_stake=clock.disconnect_time_for == "tournament_pots",
        run_twice=False,
        chop=False,
        absent=plan.rules.tournament.absent_player,
        holds_all_in=director.hand_for_hand,
    )
    setup = replace(setup, all_in_face_up=True)
    dealing.deal_hand(table, button, seats, setup, customs, director.level, step.entropy, step.now)


def blinds_of(plan: Plan, number: int) -> Blinds:
    level = plan.level(number)
    return Blinds(level.small_blind, level.big_blind, level.ante, 1, plan.big_blind_ante)


def _posts(lineup: blinds.Lineup, seats: list[int], stakes: Stakes) -> list[Post]:
    due = {"small_blind": stakes.small_blind, "big_blind": stakes.big_blind}
    posts = [Post(seats.index(seat), kind, due[kind]) for seat, kind in lineup.posts()]
    if stakes.ante and stakes.big_blind_ante:
        return [*posts, Post(seats.index(lineup.bigs[-1]), "big_blind_ante", stakes.ante)]
    return posts + lineups.antes(stakes.ante, len(seats))


def _line_up(game: TournamentGame, table: TournamentTable, step: Step) -> blinds.Lineup:
    rules = game.rules.tournament
    if table.big_blind is not None:
        lineup = (blinds.dead_button if rules.button == "dead" else blinds.moving_button)(table)
    else:
        ready, button = table.ready(), game.director.drawn_button
        if rules.first_button == "high_card":
            button = dealing.draw_for_button(table, step.entropy)
        elif rules.first_button == "random":
            button = ready[int.from_bytes(step.entropy(8)) % len(ready)]
        lineup = blinds.new_game(table, button, _NOBODY_POSTS, 0)
    blinds.move_button(table, lineup, _NOBODY_POSTS)
    return lineup


def deliver_chips(game: TournamentGame, table: TournamentTable, number: int) -> None:
    seat = table.seat(number)
    game.director.record(OrderFilled(seat.member))
    game.director.record(ChipsIssued(seat.arriving))
    table.record(StackSet(number, seat.stack + seat.arriving, 0))
    _stop_waiting_for_rebuy(table, seat.member)


def hand_ended(game: TournamentGame, table: TournamentTable, step: Step) -> None:
    director, deal = game.director, table.dealt()
    for number, seat in table.taken():
        if seat.arriving:
            deliver_chips(game, table, number)
        if seat.leaving == "removed":
            take_out_of_play(game, table, number)
    busts = tuple(
        _bust(table, player, step)
        for player, number in enumerate(deal.seats)
        if not table.seat(number).stack and not director.players[deal.members[player]].out
    )
    offers = (entries.extra_on_offer(director, bust.member, "rebuy", 0) for bust in busts)
    if any(not isinstance(offer, str) for offer in offers):
        table.record(Busted(busts))
    elif busts:
        knock_out(game, table, busts)


def _bust(table: TournamentTable, player: int, step: Step) -> Bust:
    deal = table.dealt()
    hand = deal.hand
    last_pot = max((n for n, pot in enumerate(pots(hand)) if player in pot.players), default=0)
    awards = (e for e in hand.events if type(e) is Awarded and e.pot == last_pot)
    # In high-low, the knock-out belongs to the high hand alone.
    winners = [award.player for award in awards if award.half == 0]
    return Bust(
        deal.members[player],
        table.number,
        hand.setup.stacks[player],
        hand.variant.halves[0].rank(hand.holes[player], hand.boards[0]),
        player,
        step.entropy(8),
        tuple(deal.members[winner] for winner in dict.fromkeys(winners)),
        step.now,
        hand.setup.variant,
    )


def knock_out(game: TournamentGame, table: TournamentTable, busts: tuple[Bust, ...]) -> None:
    """In a round of hand for hand or of a shootout, the places wait for the other tables."""
    director = game.director
    # From the smallest stack up, so that a head has grown before it is taken in the same hand.
    for bust in sorted(busts, key=lambda bust: bust.stack):
        for hunter, amount in take_bounty(director, bust):
            if amount:
                table.record(Announced("bounty", 0, hunter, amount))
        table.record(Announced("knocked_out", 0, bust.member))
    if table.round == "playing" or (game.plan.shootout and len(game.open_tables) > 1):
        director.record(BustsNoted(busts))
    else:
        ties = places.rank_busts(busts, game.rules.tournament)
        places.knock_out(director, ties, busts[0].at)


def take_out_of_play(game: TournamentGame, table: TournamentTable, number: int) -> None:
    """A disqualified player's chips (TRN-27)."""
    seat = table.seat(number)
    game.director.record(ChipsIssued(-seat.stack))
    table.record(StackSet(number, 0, 0))
    _stop_waiting_for_rebuy(table, seat.member)


def _stop_waiting_for_rebuy(table: TournamentTable, member: int) -> None:
    if any(bust.member == member for bust in table.busts):
        table.record(Busted(tuple(bust for bust in table.busts if bust.member != member)))
