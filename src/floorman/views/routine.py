"""A tournament hand's deal, run-out, end and filing change the cards and chips, and no more."""

from msgspec.structs import replace

from floorman.games.tournament.state import TournamentGame, TournamentTable
from floorman.journal import Event
from floorman.table import play
from floorman.table.events import OF_EVERY_HAND, HandStarted
from floorman.views import wire
from floorman.views.game import shown_button
from floorman.views.narrator import Narrator
from floorman.views.table import add_own_hand, hand_view, put_in_hand
from floorman.views.tournament import game_in_play, state_out_of_hand, status


def is_routine(table: TournamentTable, kinds: set[type[Event]]) -> bool:
    return kinds <= OF_EVERY_HAND and not table.busts


def after_routine(
    before: wire.TableView, game: TournamentGame, table: TournamentTable, narrator: Narrator
) -> wire.TableView:
    deal, in_play = table.deal, before.game and game_in_play(game, table)
    seats: list[wire.SeatView | None] = [None] * len(table.seats)
    for number, (seat, was) in enumerate(zip(table.seats, before.seats, strict=True)):
        if not (seat and was):
            continue
        view = seats[number] = wire.SeatView(was.person, seat.stack, "playing")
        if deal and number in deal.player_at:
            put_in_hand(view, deal, deal.player_at[number], narrator)
        else:
            view.state = state_out_of_hand(seat)
        if was.disconnected or was.away or was.muted or was.bounty:
            view.disconnected, view.away = was.disconnected, was.away
            view.muted, view.bounty = was.muted, was.bounty
    return replace(
        before,
        status=status(game.director, table),
        seats=seats,
        hands_played=table.hands,
        button=shown_button(table, in_play),
        hand=hand_view(table, deal, narrator) if deal else None,
        game=in_play,
    )


def own_after_routine(
    before: wire.You, table: TournamentTable, kinds: set[type[Event]]
) -> wire.You:
    """For a viewer with a seat."""
    deal, number = table.deal, before.seat
    assert number is not None
    you = wire.You(
        before.member,
        before.floor,
        number,
        arriving=before.arriving,
        sitting_out=before.sitting_out,
        bank_ms=table.seat(number).bank_ms if HandStarted in kinds else before.bank_ms,
        entry=before.entry,
        deal_total=before.deal_total,
    )
    if deal is None or (player := deal.player_at.get(number)) is None:
        return you
    if HandStarted in kinds or player in deal.hand.live:
        add_own_hand(you, table, deal, player)
    else:
        you.cards, you.may_show = before.cards, play.may_show(deal, player)
        you.may_rabbit = deal.hand.to_act is None and play.may_hunt_rabbit(deal)
    return you
