"""A table as everyone may see it, and the part that is one viewer's own."""

from functools import lru_cache
from typing import Literal

from floorman.cards.deck import UNKNOWN
from floorman.games.cash import buy_ins
from floorman.games.cash.hands import is_bomb_pot_next
from floorman.games.cash.state import CashGame, CashTable, Request
from floorman.games.machine import TableKey
from floorman.games.polls import Poll
from floorman.games.terms import Terms
from floorman.hand import betting
from floorman.hand.pots import pots
from floorman.hand.sight import cards_seen
from floorman.hand.state import HandState
from floorman.money.transfers import MONEY, PLAY, Book
from floorman.refusal import Refusal
from floorman.table import play, rotation
from floorman.table.state import Deal, Seat, Table
from floorman.views import wire
from floorman.views.game import game_view, is_as_stated, shown_button
from floorman.views.hand_names import hand_name
from floorman.views.narrator import Narrator, People, completes, texts

__all__ = [
    "People",
    "add_own_hand",
    "book_kind",
    "hand_view",
    "options_view",
    "own_view",
    "put_in_hand",
    "status",
    "table_id",
    "table_key",
    "table_name",
    "table_view",
    "terms_view",
    "vote_view",
]

Status = Literal["playing", "waiting", "paused", "frozen", "closed"]

_FACE_DOWN = texts([UNKNOWN])


def table_id(key: TableKey) -> str:
    return f"{key[0]}-{key[1]}"


@lru_cache(maxsize=16_384)
def table_key(text: str) -> TableKey:
    game, _, table = text.partition("-")
    if not all(part.isascii() and part.isdigit() and len(part) <= 12 for part in (game, table)):
        raise Refusal("not_found", "There is no such table.")
    return int(game), int(table)


def table_name(terms: Terms, number: int) -> str:
    return terms.name if terms.max_tables == number == 1 else f"{terms.name}, table {number}"


def book_kind(book: Book) -> Literal["money", "play", "tab"]:
    return "money" if book == MONEY else "play" if book == PLAY else "tab"


def status(table: CashTable) -> Status:
    if not table.open:
        return "closed"
    if table.frozen or table.paused:
        return "frozen" if table.frozen else "paused"
    return "playing" if table.deal or (table.clock and table.clock.kind == "deal") else "waiting"


def terms_view(terms: Terms) -> wire.TermsView:
    rules, cash = terms.rules, terms.rules.cash
    return wire.TermsView(
        game=terms.game,
        limit=terms.limit,
        book=book_kind(terms.book),
        symbol=terms.symbol,
        decimals=terms.decimals,
        unit=terms.unit,
        small_blind=terms.small_blind,
        big_blind=terms.big_blind,
        ante=terms.ante,
        min_buy_in_bb=cash.min_buy_in_bb,
        max_buy_in_bb=cash.max_buy_in_bb,
        turn_seconds=rules.clock.turn_seconds,
        time_bank_seconds=rules.clock.time_bank_seconds,
        straddle=cash.straddle,
        buy_button=cash.buy_button,
        run_twice=cash.run_twice,
        chop=cash.chop,
        rabbit_hunting=rules.hand.rabbit_hunting,
        newcomer_posts=cash.newcomer_posts,
        bomb_pot_every=cash.bomb_pot_every,
        bomb_pot_ante_bb=cash.bomb_pot_ante_bb,
        approve_buy_ins=terms.approve_buy_ins,
        max_tables=terms.max_tables,
        variant=terms.variant,
        hands_per_game=terms.hands_per_game,
        bomb_pot_boards=cash.bomb_pot_boards,
    )


def table_view(
    game: CashGame, table: CashTable, terms: wire.TermsView, narrator: Narrator, people: People
) -> wire.TableView:
    stake, deal = game.stake, table.deal
    in_play = None
    if not is_as_stated(table, game.terms):
        in_play = game_view(table, game.terms, game.terms.blinds, game.rules.hand)
    seats: list[wire.SeatView | None] = []
    for number, seat in enumerate(table.seats):
        if seat is None:
            seats.append(None)
            continue
        view = wire.SeatView(people(seat.member), seat.stack, "playing")
        if deal and (player := deal.player_at.get(number)) is not None:
            put_in_hand(view, deal, player, narrator)
        else:
            view.state = _state_out_of_hand(game, table, seat)
        if seat.disconnected or seat.leaving or stake.muted:
            view.disconnected, view.leaving = seat.disconnected, bool(seat.leaving)
            view.muted = seat.member in stake.muted
        seats.append(view)

    public = wire.TableView(
        table_id((game.id, table.number)),
        table_name(game.terms, table.number),
        terms,
        status(table),
        seats,
        table.hands,
        shown_button(table, in_play),
        hand_view(table, deal, narrator) if deal else None,
        people(stake.host) if stake.host else None,
        waiting=len(stake.waiting),
        bomb_pot_next=is_bomb_pot_next(game, table),
        closing=table.breaking,
        game=in_play,
    )
    if table.requests or table.calls or table.incoming:
        public.held_seats = table.seats.count(None) - max(0, table.room())
        public.requests = [_request_view(r, people) for r in table.requests.values()] or None
    if table.poll:
        public.vote = vote_view(table.poll, people)
    return public


def put_in_hand(view: wire.SeatView, deal: Deal, player: int, narrator: Narrator) -> None:
    hand = deal.hand
    view.stack, view.bet = hand.stacks[player], hand.bets[player]
    view.last_action = narrator.last_action.get(player, "")
    if hand.won[player] or narrator.drew:
        view.won, view.drew = hand.won[player], narrator.drew.get(player)
    if player in hand.live and player not in hand.mucked:
        if not view.stack:
            view.state = "all_in"
        if hand.exposed[player]:
            view.cards = texts(cards_seen(hand, player, None))
        else:
            view.cards = _FACE_DOWN * len(hand.holes[player])
    else:
        view.state = "folded"
        # A stud player who folds turns their up cards down.
        if hand.exposed[player] and len(hand.exposed[player]) > len(hand.up[player]):
            view.cards = texts(cards_seen(hand, player, None))


def _state_out_of_hand(
    game: CashGame, table: CashTable, seat: Seat
) -> Literal["ready", "waiting", "sitting_out", "penalty"]:
    if not seat.is_ready:
        return "penalty" if seat.penalty else "sitting_out"
    waits = _owes(game, table, seat) not in ("", "small")
    return "waiting" if waits and seat.preferences.entry == "wait" else "ready"


def _owes(game: CashGame, table: CashTable, seat: Seat) -> wire.Owed:
    if (
        table.big_blind is None
        or seat.debt == "free"
        or seat.debt == "moved"
        or (seat.debt == "new" and not game.rules.cash.newcomer_posts)
        or not rotation.has_blinds_next(table, game.terms)
    ):
        return ""
    return seat.debt


def hand_view(table: Table, deal: Deal, narrator: Narrator) -> wire.HandView:
    hand, clock = deal.hand, table.clock
    view = wire.HandView(
        table.hands,
        hand.turn,
        hand.variant.streets[hand.street].name,
        list(map(texts, hand.boards)),
        [pot.amount for pot in pots(hand)],
        hand.pot,
        hand.bet,
        hand.setup.variant,
    )
    if hand.setup.bomb_pot or not hand.variant.has_board:
        view.bomb_pot, view.drawing = hand.setup.bomb_pot, hand.drawing
        view.layout = (
            "stud" if hand.variant.up_cards else "draw" if hand.variant.has_draws else "board"
        )
    if hand.to_act is not None:
        view.to_act = deal.seats[hand.to_act]
    else:
        view.all_in = hand.is_all_in and all(map(hand.is_tabled, hand.live))
        view.over, view.wins = hand.over, narrator.wins or None
        view.rabbit = texts(hand.rabbit) if hand.rabbit else None
    if clock and clock.kind in ("turn", "extra", "bank", "run_twice") and not table.frozen:
        view.clock = wire.Clock(clock.kind, clock.ends_at, clock.length_ms)
    return view


def _request_view(request: Request, people: People) -> wire.RequestView:
    return wire.RequestView(
        request.id,
        request.kind,
        people(request.member),
        request.needs_floor,
        request.amount,
        request.seat,
        request.table,
        request.agreed,
    )


def vote_view(poll: Poll, people: People) -> wire.VoteView:
    person = people(poll.member)
    return wire.VoteView(
        poll.id, poll.kind, person, list(poll.waiting_for), poll.ends_at, poll.changes
    )


def own_view(game: CashGame, table: CashTable, member: int, staff: bool, now: int) -> wire.You:
    stake = game.stake
    you = wire.You(member, staff or member == stake.host != 0)
    if stake.waiting and member in stake.waiting:
        you.list_place = stake.waiting.index(member) + 1
    number = you.seat = table.seat_of(member)
    if number is None:
        you.called_until = table.calls.get(member, 0)
        if buy_ins.has_room_for(table, member):
            you.buy_in = wire.BuyIn(*buy_ins.first_buy_in(game, member, now))
        return you

    seat = table.seat(number)
    if limits := buy_ins.later_buy_in(game, seat):
        you.buy_in = wire.BuyIn(*limits, seat.buy_ins)
    you.bank_ms = seat.bank_ms
    if seat.arriving or seat.away_since is not None:
        you.arriving, you.sitting_out = seat.arriving, seat.away_since is not None
    if seat.debt or seat.penalty:
        you.owes = _owes(game, table, seat)
        you.hands_out = seat.penalty or (seat.hands_out if you.owes else 0)
    chosen = seat.preferences
    you.preferences = wire.Preferences(chosen.entry, chosen.straddle, chosen.chop, chosen.top_up_to)
    if table.deal and (player := table.deal.player_at.get(number)) is not None:
        add_own_hand(you, table, table.deal, player)
    return you


def add_own_hand(you: wire.You, table: Table, deal: Deal, player: int) -> None:
    hand = deal.hand
    cards = cards_seen(hand, player, player)
    you.cards = texts(cards)
    if player in hand.live and deal.secret.seed:
        you.hand_name = hand_name(hand, cards)
    if hand.to_act == player and not table.frozen:
        you.may_draw = hand.drawing
        you.options = None if hand.drawing else options_view(hand)
    you.may_show = play.may_show(deal, player)
    if hand.to_act is None:
        you.may_rabbit = play.may_hunt_rabbit(deal)
        you.asked_to_run_twice = play.is_asked_to_run_twice(table, player)


def options_view(hand: HandState) -> wire.Options:
    legal = betting.options(hand)
    least = legal.min_raise_to
    completing = not hand.wagers and least is not None and completes(hand, least)
    return wire.Options(legal.call, least, legal.max_raise_to, hand.bringing_in, completing)
