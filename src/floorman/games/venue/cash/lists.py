"""Stakes, their waiting lists and calls (CSH-2, CSH-11, CSH-15)."""

from floorman.games.terms import Terms
from floorman.games.venue.cash import commands
from floorman.games.venue.cash.state import Call, PlaceInList, StakeOffered, StakeWithdrawn
from floorman.games.venue.cash.turn import MINUTE_MS, Turn, need_reason
from floorman.refusal import Refusal

MAX_STAKES = 24
MAX_WAITING = 300


def offer_stake(turn: Turn, command: commands.OfferStake) -> None:
    room, terms = turn.room, command.terms
    terms.check()
    if command.stake:
        if turn.terms(command.stake).variant != terms.variant:
            raise Refusal("illegal", "Another game is another stake. Add it as one.")
    elif len(room.lists) >= MAX_STAKES:
        raise Refusal("too_large", f"The floor has at most {MAX_STAKES} stakes.")
    if any(room.stakes[n].name == terms.name for n in room.lists if n != command.stake):
        raise Refusal("repeated", f"“{terms.name}” is on offer already.")
    offer(turn, terms, command.stake)


def offer(turn: Turn, terms: Terms, stake: int = 0) -> None:
    stake = stake or len(turn.room.stakes) + 1
    turn.room.record(StakeOffered(stake, terms))
    turn.note("stake", stake=stake, amount=terms.big_blind)


def withdraw_stake(turn: Turn, command: commands.WithdrawStake) -> None:
    turn.terms(command.stake)
    if turn.room.tables_of(command.stake):
        raise Refusal("illegal", "Break its tables first.")
    turn.room.record(StakeWithdrawn(command.stake))
    turn.note("stake_withdrawn", stake=command.stake)


def _is_called(turn: Turn, member: int, stake: int) -> bool:
    call = turn.room.patron(member).call
    return call is not None and turn.table(call.table).stake == stake


def join(turn: Turn, command: commands.Join) -> None:
    member, stake = command.member, command.stake
    turn.terms(stake)
    sitting, waiting = turn.welcome(member).sitting, turn.room.lists[stake]
    if sitting and turn.table(sitting.table).stake == stake:
        raise Refusal("illegal", "They are in this game. Ask for a change of table.")
    if _is_called(turn, member, stake) or (member in waiting and not command.first):
        raise Refusal("stale", "They are on that list already.")
    if len(waiting) >= MAX_WAITING and member not in waiting:
        raise Refusal("too_large", f"A list holds {MAX_WAITING} names.")
    if command.first:
        need_reason(command.why)
    turn.room.record(PlaceInList(stake, member, 0 if command.first else len(waiting)))
    turn.note("listed_first" if command.first else "listed", member, stake=stake)


def unlist(turn: Turn, command: commands.Unlist) -> None:
    member, stake = command.member, command.stake
    turn.terms(stake)
    if _is_called(turn, member, stake):
        turn.change(member, call=None)
    elif member not in turn.room.lists[stake]:
        raise Refusal("stale", "They are not on that list.")
    turn.unlist(stake, member)
    turn.note("unlisted", member, stake=stake)


def _call_to(turn: Turn, table: int) -> Call:
    return Call(table, turn.now + turn.room.terms_at(table).rules.cash.call_minutes * MINUTE_MS)


def call_players(turn: Turn) -> None:
    """Someone who is being called to another game keeps their place."""
    room = turn.room
    for stake, waiting in room.lists.items():
        for member in [each for each in waiting if not room.patron(each).call]:
            if room.fullest_with_room(stake) is None:
                break
            if (table := turn.table_for(member, stake)) is None:
                continue
            turn.unlist(stake, member)
            turn.change(member, call=_call_to(turn, table))
            turn.note("called", member, by_room=True, stake=stake, table=table)


def _late_calls(turn: Turn) -> list[tuple[int, int]]:
    calls = ((each.member, each.call) for each in turn.room.patrons.values())
    return [(member, call.table) for member, call in calls if call and call.until <= turn.now]


def end_late_calls(turn: Turn) -> None:
    for member, table in _late_calls(turn):
        turn.change(member, call=None)
        turn.note("call_lapsed", member, by_room=True, stake=turn.table(table).stake)


def renew_late_calls(turn: Turn) -> None:
    """Nobody could be seated while the room was down, so that costs nobody their seat."""
    for member, table in _late_calls(turn):
        turn.change(member, call=_call_to(turn, table))
