"""Players who are away, picking up their chips, and sanctions (CSH-19, CSH-20, CSH-26, FPL-11)."""

from floorman.games.venue.cash import commands, seats
from floorman.games.venue.cash.state import CardRoom, Sitting
from floorman.games.venue.cash.turn import MINUTE_MS, Turn, need_reason
from floorman.refusal import Refusal
from floorman.table.blinds import debt_for_missing


def pick_up_at(room: CardRoom, at: Sitting) -> int | None:
    """From when their chips may be picked up. Never, while nobody waits."""
    stake = room.in_use[at.table].stake
    if at.away_since is None or not room.lists[stake]:
        return None
    minutes = 0 if at.orbit == "over" else room.stakes[stake].rules.cash.away_minutes
    return at.away_since + minutes * MINUTE_MS


def away(turn: Turn, command: commands.Away) -> None:
    if turn.seated(command.member)[1].away_since is not None:
        raise Refusal("stale", "They are marked as away already.")
    turn.change_sitting(command.member, away_since=turn.now)
    turn.note("away", command.member)


def back(turn: Turn, command: commands.Back) -> None:
    member = command.member
    if not turn.room.patron(member).stranded_in:
        if turn.seated(member)[1].away_since is None:
            raise Refusal("stale", "They are not marked as away.")
        turn.change_sitting(member, away_since=None, orbit="")
    turn.change(member, count=None, stranded_in=0)
    turn.note("back", member)


def give_orbits(turn: Turn) -> None:
    room = turn.room
    walkers: dict[int, int] = {}
    gone = [(at.away_since, p.member, at) for p, at in room.sittings() if at.away_since is not None]
    for _, member, at in sorted(gone, key=lambda walker: walker[0]):
        stake = turn.table(at.table).stake
        walkers[at.table] = walkers.get(at.table, 0) + 1
        too_many = walkers[at.table] > room.stakes[stake].rules.cash.walkers_allowed
        if too_many and room.lists[stake] and not at.orbit:
            turn.change_sitting(member, orbit="running")
            turn.note("orbit", member, by_room=True)


def orbit_over(turn: Turn, command: commands.OrbitOver) -> None:
    if turn.seated(command.member)[1].orbit != "running":
        raise Refusal("stale", "They have not been given an orbit to return in (CSH-20).")
    turn.change_sitting(command.member, orbit="over")
    turn.note("orbit_over", command.member)


def check_at_large(turn: Turn, amount: int) -> None:
    if amount > (most := turn.room.chips_at_large()):
        text = turn.room.session.text
        raise Refusal("funds", f"That is more than all the chips that are out, {text(most)}.")


def count(turn: Turn, command: commands.Count) -> None:
    """A later count replaces an unsigned one."""
    member = command.member
    if not turn.room.patron(member).stranded_in:
        due = pick_up_at(turn.room, turn.seated(member)[1])
        if command.waive:
            need_reason(command.why)
        elif due is None or turn.now < due:
            raise Refusal("illegal", "Their time is not up, or nobody is waiting (CSH-19).")
    check_at_large(turn, command.amount)
    turn.change(member, count=(command.amount, turn.by))
    turn.note("counted", member, amount=command.amount, waived=command.waive)


def countersign(turn: Turn, command: commands.Countersign) -> None:
    patron = turn.room.patron(command.member)
    if patron.count is None:
        raise Refusal("stale", "No count of their chips is waiting to be signed.")
    member, (amount, counter) = patron.member, patron.count
    if counter == turn.by:
        raise Refusal("illegal", "Another member of staff must sign the count (CSH-19).")
    if command.amount != amount:
        raise Refusal("stale", "The two counts differ. Count the chips again, together.")
    check_at_large(turn, amount)
    turn.note("picked_up", member, amount=amount, other=counter)
    if patron.sitting:
        seats.get_up(turn, member, amount)
    else:
        seats.remember_stack(turn, member, patron.stranded_in, amount)
    turn.change(member, kept=patron.kept + amount, count=None, stranded_in=0)


def penalise(turn: Turn, command: commands.Penalise) -> None:
    member, kind = command.member, command.sanction
    patron = turn.welcome(member)
    need_reason(command.why)
    turn.note(kind, member, count=command.count)
    if kind != "warning":
        same = patron.sanction[1] if patron.sanction and patron.sanction[0] == kind else 0
        turn.change(member, sanction=(kind, same + command.count))
    if kind == "exclusion":
        if patron.sitting and patron.sitting.away_since is not None:
            turn.change(member, stranded_in=turn.table(patron.sitting.table).stake)
        seats.vacate(turn, member)
        turn.change(member, call=None)
        for stake in turn.room.lists:
            turn.unlist(stake, member)


def lift(turn: Turn, command: commands.Lift) -> None:
    patron = turn.room.patron(command.member)
    if patron.sanction is None:
        raise Refusal("stale", "They are under no sanction.")
    if not command.served:
        need_reason(command.why)
    debt = patron.debt
    if command.served and patron.sanction[0] == "orbits" and patron.sitting:
        debt = debt_for_missing(turn.room.terms_at(patron.sitting.table).rules.cash)
    turn.change(patron.member, sanction=None, debt=debt)
    turn.note("lifted", patron.member, debt=debt)
