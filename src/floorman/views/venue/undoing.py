"""What undoing or restoring a step would change, found by reckoning a copy of the log."""

from msgspec import Struct
from msgspec.structs import replace

from floorman.rules.wording import counted
from floorman.venue.facts import Line
from floorman.venue.programme import Programme
from floorman.venue.reckoning import reckon
from floorman.venue.standing import Standing
from floorman.views.venue.step_words import Names, StepWords, seat_words

_STAGES = {
    "registering": "Not started",
    "running": "Running",
    "finished": "Over",
    "bagged": "Bagged",
    "cancelled": "Cancelled",
}


class Change(Struct, frozen=True):
    subject: str
    before: str
    after: str


class Consequences(Struct, frozen=True):
    event: list[Change]
    players: list[Change]
    money: list[Change]
    """For those who have been paid, or would be left overpaid."""
    lapsing: list[tuple[Line, str]]
    """Steps that would no longer fit, each with the reason."""
    returning: list[Line]


def reckon_both_ways(first: Programme, log: list[Line], step: int) -> tuple[Standing, Standing]:
    """As it is, and with that step turned over. It shares nothing with the running event."""
    turned = [
        replace(line, undone=not line.undone) if line.number == step else line for line in log
    ]
    return reckon(first, log), reckon(first, turned)


def consequences(
    before: Standing, after: Standing, log: list[Line], step: int, name: Names, now: int
) -> Consequences:
    old, new = StepWords(before, log, name), StepWords(after, log, name)
    members = {*before.director.players, *after.director.players}
    at_the_till = {*before.paid, *(m for s in (before, after) for m, _ in s.overpaid())}
    event, next_event = _event(before, old, now), _event(after, new, now)
    players = [
        Change(name(m), _player(before, old, m), _player(after, new, m)) for m in sorted(members)
    ]
    accounts = _accounts(before, old, at_the_till), _accounts(after, new, at_the_till)
    money = [Change(name(m), accounts[0][m], accounts[1][m]) for m in sorted(at_the_till)]
    return Consequences(
        event=_real([Change(subject, event[subject], next_event[subject]) for subject in event]),
        players=_real(players),
        money=_real(money),
        lapsing=[(log[n - 1], why) for n, why in after.lapsed.items() if n not in before.lapsed],
        returning=[log[n - 1] for n in before.lapsed if n != step and n not in after.lapsed],
    )


def _real(changes: list[Change]) -> list[Change]:
    return [change for change in changes if change.before != change.after]


def _event(standing: Standing, words: StepWords, now: int) -> dict[str, str]:
    director, clock = standing.director, standing.clock_at(now)
    minutes, seconds = divmod((clock.break_ms or clock.left_ms) // 1000, 60)
    period = "Break" if clock.break_ms else f"Level {clock.level}"
    return {
        "The event": _STAGES[director.stage],
        "Clock": f"{period}, {minutes}:{seconds:02}{'' if clock.running_at else ', stopped'}",
        "Registration": "Closed" if director.entries_closed else "Open",
        "Hand for hand": "On" if director.hand_for_hand else "Off",
        "Prize pool": words.money(director.prize_pool),
        "Chips in play": f"{director.chips:,}",
    }


def _player(standing: Standing, words: StepWords, member: int) -> str:
    if (player := standing.director.players.get(member)) is None:
        return "not entered"
    if place := standing.hall.places.get(member):
        facts = [seat_words(place)]
    elif standing.is_in(member):
        facts = ["waiting for a seat"]
    else:
        facts = ["disqualified" if player.disqualified else words.finish(member) or "out"]
    if player.prize and not player.place:
        facts.append(f"{words.money(player.prize)} from the deal")
    if player.bounties:
        facts.append(f"{words.money(player.bounties)} in bounties")
    if hands := standing.penalties.get(member):
        facts.append(f"{counted(hands, 'hand')} to miss")
    return ", ".join(facts)


def _accounts(standing: Standing, words: StepWords, members: set[int]) -> dict[int, str]:
    facts = {member: [f"paid {words.money(standing.paid[member])}"] for member in members}
    for (member, _), amount in standing.owed.items():
        if amount and member in members:
            facts[member].append(
                f"{'owed' if amount > 0 else 'overpaid'} {words.money(abs(amount))}"
            )
    return {member: ", ".join(each) for member, each in facts.items()}
