"""The cashier: chips sold and cashed, the drop, and closing (CSH-25).

The game's account always holds the money for the chips that are out.
"""

from floorman.games.events import GameClosed
from floorman.games.venue.cash import commands, seats
from floorman.games.venue.cash.absences import check_at_large
from floorman.games.venue.cash.log import LogLine, reversals
from floorman.games.venue.cash.state import CardRoom
from floorman.games.venue.cash.turn import Turn, need_reason
from floorman.money import MAX_AMOUNT
from floorman.money.transfers import CHIPS_OUT, RAKE
from floorman.refusal import Refusal


def sell(turn: Turn, command: commands.Sell) -> None:
    member, amount = command.member, command.amount
    patron = turn.welcome(member)
    if turn.room.held + amount > MAX_AMOUNT:
        raise Refusal("too_large", "That is more chips than the floor can have out.")
    settles = min(patron.coming, amount) if command.stack is None else 0
    is_short = command.stack is not None and seats.check_bringing(
        turn, member, amount, command.stack
    )
    turn.note("sold", member, amount=amount, form=command.form, settles=settles)
    turn.game.take(member, amount, command.form, turn.by, "buy_in")
    if settles:
        turn.change(member, coming=patron.coming - settles)
    if command.stack is not None:
        seats.mark_bought_in(turn, member)
    if is_short:
        seats.mark_short_buy(turn, member)


def cash_out(turn: Turn, command: commands.CashOut) -> None:
    member, amount = command.member, command.amount
    patron = turn.room.patron(member)
    if patron.sitting and not command.leaves:
        raise Refusal("illegal", "Chips stay on the table until their owner leaves it (CSH-3).")
    if patron.coming:
        owed = turn.room.session.text(patron.coming)
        raise Refusal("illegal", f"They must first buy the {owed} that they announced (CSH-25).")
    check_at_large(turn, amount)
    _pay(turn, command)
    if patron.sitting:
        turn.note("left", member, table=patron.sitting.table, amount=amount)
        seats.get_up(turn, member, amount)
    turn.change(member, displaced_from=0)


def _pay(turn: Turn, command: commands.CashOut, *, by_room: bool = False) -> None:
    turn.note("cashed", command.member, by_room=by_room, amount=command.amount, form=command.form)
    turn.game.give(command.member, command.amount, command.form, turn.by, "cash_out")


def hand_back(turn: Turn, command: commands.HandBack) -> None:
    if command.amount != turn.room.patron(command.member).kept:
        raise Refusal("stale", "That is not what is kept for them. It may just have been fetched.")
    turn.change(command.member, kept=0)
    turn.note("handed_back", command.member, amount=command.amount)


def count_drop(turn: Turn, command: commands.CountDrop) -> None:
    check_at_large(turn, command.amount)
    turn.note("drop", table=command.table, amount=command.amount)
    turn.game.post(RAKE, -command.amount, "rake")


def reversible(room: CardRoom, step: int) -> LogLine | None:
    line = room.log[step - 1] if 1 <= step <= len(room.log) else None
    return line if line and line.deed.kind in ("sold", "cashed", "drop") else None


def reverse(turn: Turn, command: commands.Reverse) -> None:
    """Cash goes back through the till that the wrong entry went through."""
    line = reversible(turn.room, command.step)
    if line is None:
        raise Refusal("illegal", "Only a buy-in, a cash-out or a drop can be reversed.")
    if line.number in reversals(turn.room.log):
        raise Refusal("stale", "That has been reversed already.")
    need_reason(command.why)
    deed, game = line.deed, turn.game
    if deed.kind == "sold":
        check_at_large(turn, deed.amount)
        game.give(deed.member, deed.amount, deed.form, line.by, "correction")
        turn.change(deed.member, coming=turn.room.patron(deed.member).coming + deed.settles)
    elif deed.kind == "cashed":
        game.take(deed.member, deed.amount, deed.form, line.by, "correction")
    else:
        game.post(RAKE, deed.amount, "correction")
    turn.note("reversed", deed.member, amount=deed.amount, form=deed.form, reverses=line.number)


def bar_to_closing(room: CardRoom) -> str:
    if room.in_use:
        return "Break every table first."
    if any(patron.stranded_in for patron in room.patrons.values()):
        return "An absent player's chips have still to be picked up."
    if any(patron.coming for patron in room.patrons.values()):
        return "Chips that were announced have still to be paid for."
    return ""


def close(turn: Turn, command: commands.Close) -> None:
    """Chips that were picked up go to their owners' balances. The rest stay owed to the bearer."""
    room = turn.room
    if bar := bar_to_closing(room):
        raise Refusal("illegal", bar)
    if command.outstanding != room.held:
        raise Refusal("stale", "Money has moved since you looked. Check the figures again.")
    for patron in [each for each in room.patrons.values() if each.kept]:
        _pay(turn, commands.CashOut(patron.member, patron.kept, "balance"), by_room=True)
        turn.change(patron.member, kept=0)
    turn.note("closed", amount=room.held)
    turn.game.post(CHIPS_OUT, -room.held, "move")
    room.record(GameClosed())
