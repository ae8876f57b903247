"""A tournament's table as everyone may see it, and the part that is one viewer's own."""

from typing import Literal

from msgspec.structs import replace

from floorman.games.tournament.hands import blinds_of
from floorman.games.tournament.requests import may_enter, offer_to
from floorman.games.tournament.state import TournamentGame, TournamentTable
from floorman.table.mixes import game_name
from floorman.table.state import Seat
from floorman.tournament import entries, places, talks
from floorman.tournament.plan import Extra
from floorman.tournament.state import Director, Talk
from floorman.views import wire
from floorman.views.game import game_view, is_as_stated, shown_button
from floorman.views.narrator import Narrator, People
from floorman.views.table import Status, add_own_hand, hand_view, put_in_hand, table_id, vote_view


def table_view(
    game: TournamentGame,
    table: TournamentTable,
    terms: wire.TermsView,
    whole: wire.TournamentView,
    narrator: Narrator,
    people: People,
) -> wire.TableView:
    director, deal = game.director, table.deal
    in_play = game_in_play(game, table)
    seats: list[wire.SeatView | None] = [None] * len(table.seats)
    for number, seat in table.taken():
        view = seats[number] = wire.SeatView(people(seat.member), seat.stack, "playing")
        if deal and (player := deal.player_at.get(number)) is not None:
            put_in_hand(view, deal, player, narrator)
        else:
            view.state = state_out_of_hand(seat)
        view.bounty = director.players[seat.member].head
        if seat.disconnected or seat.away_since is not None or director.muted:
            view.disconnected, view.away = seat.disconnected, seat.away_since is not None
            view.muted = seat.member in director.muted
    return wire.TableView(
        table_id((game.id, table.number)),
        f"{game.plan.name}, table {table.number}",
        terms,
        status(director, table),
        seats,
        table.hands,
        shown_button(table, in_play),
        hand_view(table, deal, narrator) if deal else None,
        people(game.host) if game.host else None,
        vote=vote_view(table.poll, people) if table.poll else None,
        tournament=at_table(whole, table),
        game=in_play,
    )


def game_in_play(game: TournamentGame, table: TournamentTable) -> wire.GameView | None:
    plan = game.plan
    if is_as_stated(table, plan):
        return None
    return game_view(table, plan, blinds_of(plan, game.director.level), plan.rules.hand)


def state_out_of_hand(seat: Seat) -> Literal["ready", "sitting_out"]:
    return "ready" if seat.away_since is None else "sitting_out"


def _average_stack(director: Director) -> int:
    return director.chips // max(1, director.left)


def _next_prize(director: Director) -> int:
    return places.prize_for(director, director.left) if director.prizes and director.left else 0


def status(director: Director, table: TournamentTable) -> Status:
    if not table.open:
        return "closed"
    if table.frozen or director.holds:
        return "frozen" if table.frozen else "paused"
    return "playing" if table.deal or table.clock else "waiting"


def terms_view(director: Director) -> wire.TermsView:
    plan, level = director.plan, director.plan.level(director.level)
    return wire.TermsView(
        game_name(plan.limit, plan.variant),
        plan.limit,
        "chips",
        "",
        0,
        1,
        level.small_blind,
        level.big_blind,
        level.ante,
        min_buy_in_bb=0,
        max_buy_in_bb=0,
        turn_seconds=plan.rules.clock.turn_seconds,
        time_bank_seconds=plan.rules.clock.time_bank_seconds,
        straddle=False,
        buy_button=False,
        run_twice=False,
        chop=False,
        rabbit_hunting=plan.rules.hand.rabbit_hunting,
        newcomer_posts=False,
        bomb_pot_every=0,
        bomb_pot_ante_bb=0,
        approve_buy_ins=False,
        max_tables=0,
        variant=plan.variant,
        hands_per_game=plan.hands_per_game,
        bomb_pot_boards=1,
    )


def about(director: Director, number: int, people: People) -> wire.TournamentView:
    """The tournament as a whole. Most tables show it just so."""
    plan, alarms = director.plan, director.alarms
    coming, talk = plan.level(director.level + 1), director.talk or director.deal
    return wire.TournamentView(
        id=number,
        stage=director.stage,
        symbol=plan.symbol,
        decimals=plan.decimals,
        level=director.level,
        level_ends_at=alarms.get("level", 0),
        level_left_ms=director.level_left_ms,
        next_blinds=(coming.small_blind, coming.big_blind, coming.ante),
        entries=director.entries,
        left=director.left,
        average_stack=_average_stack(director),
        pool=director.prize_pool,
        paid=len(director.prizes or ()),
        next_prize=_next_prize(director),
        holds=director.holds.copy() or None,
        resumes_at=max((at for name, at in alarms.items() if name in director.holds), default=0),
        break_at=alarms.get("next_break", 0) if director.tables > 1 else 0,
        hand_for_hand=director.hand_for_hand,
        deal=_deal_view(director, talk, people) if talk else None,
    )


def at_table(whole: wire.TournamentView, table: TournamentTable) -> wire.TournamentView:
    clock, held, hands_left = table.clock, table.holds_all_in, table.hands_left
    rebuy_until = clock.ends_at if clock and clock.kind == "rebuy" else 0
    if not (held or rebuy_until or hands_left is not None):
        return whole
    return replace(whole, holds_all_in=held, hands_left=hands_left, rebuy_until=rebuy_until)


def _deal_view(director: Director, talk: Talk, people: People) -> wire.DealView:
    return wire.DealView(
        talk.id,
        talk.kind,
        talk.left_to_play,
        [(people(member), share) for member, share in (talk.shares or {}).items()],
        list(talk.waiting_for),
        talk.needs_staff,
        made=talk is director.deal,
    )


def own_view(game: TournamentGame, table: TournamentTable, member: int, staff: bool) -> wire.You:
    director, plan = game.director, game.plan
    you = wire.You(member, staff or member == director.host != 0)
    if director.left <= plan.seats and not talks.bar_to_deal(director, member, floor=staff):
        you.deal_total = sum(talks.prizes_left(director))
    player = director.players.get(member)
    if player is None:
        return you
    entry = you.entry = wire.EntryView(
        player.out, player.place, player.tied, player.prize, player.bounties
    )
    number = you.seat = table.seat_of(member)
    if player.out and may_enter(game, member):
        entry.re_entry = wire.Offer(plan.price, plan.starting_stack)
    if number is None:
        own = game.table_of(member)
        entry.table = table_id((game.id, own.number)) if own else ""
        return you

    seat = table.seat(number)
    you.arriving, you.bank_ms = seat.arriving, seat.bank_ms
    you.sitting_out = seat.away_since is not None
    if plan.rebuy:
        entry.rebuy = _offer(game, table, seat, "rebuy")
    if plan.add_on:
        entry.add_on = _offer(game, table, seat, "add_on")
    if table.deal and (dealt := table.deal.player_at.get(number)) is not None:
        add_own_hand(you, table, table.deal, dealt)
    return you


def _offer(
    game: TournamentGame, table: TournamentTable, seat: Seat, kind: entries.ExtraKind
) -> wire.Offer | None:
    extra, bought = offer_to(game, table, seat, kind), game.director.players[seat.member].payments
    return wire.Offer(extra.price, extra.chips, len(bought)) if isinstance(extra, Extra) else None
