"""When talk is held back (FPL-9). Chat itself is no part of a game, so that it can be erased."""

from floorman.games.game import AnyGame
from floorman.games.machine import Actor
from floorman.refusal import Refusal


def check_chat(game: AnyGame, table_no: int, actor: Actor) -> None:
    table = game.tables.get(table_no)
    if table is None:
        raise Refusal("not_found", "There is no such table.")
    if actor.member in game.head.muted and not game.is_floor(actor):
        raise Refusal("forbidden", "The floor has muted you in this game.")
    deal, rules = table.deal, game.rules.chat
    if deal is None or deal.hand.over:
        return
    if table.seat_of(actor.member) is None:
        if game.is_floor(actor):
            return
        if not rules.from_spectators:
            raise Refusal("forbidden", "Spectators may chat between hands only (FPL-9).")
    live = deal.hand.live
    all_in = deal.hand.with_chips < len(live)
    in_hand = any(deal.members[player] == actor.member for player in live)
    if all_in and not rules.during_all_in and not (in_hand and rules.talk_about_hand == "in_hand"):
        raise Refusal("forbidden", "Chat is held back while a player is all-in (FPL-9).")
