"""Who may do what at a game with real cards."""

from floorman.games.venue.base import AnyVenueGame, VenueCommand
from floorman.games.venue.event import commands
from floorman.games.venue.event.game import LiveEvent
from floorman.office import access, staff
from floorman.office.members import Member
from floorman.office.roles import Power
from floorman.refusal import Refusal
from floorman.venue import facts

VENUE_STAFF: tuple[Power, ...] = ("floor", "cash")
_MONEY_FACTS = (facts.Payout, facts.Repayment)
_Sale = facts.Entry | facts.Purchase
_Settlement = facts.Payout | facts.Repayment | facts.WriteOff
_FOR_A_PLAYER = commands.Withdraw | commands.WriteOff | commands.MissHands


def may(member: Member, game: AnyVenueGame, *any_of: Power) -> bool:
    """A host has every power at their own event. It is no business of the room's cashiers."""
    if not game.host:
        return member.may(*any_of)
    return member.id == game.host or (member.may("floor") and member.may(*any_of))


def check_may(member: Member, game: AnyVenueGame, *any_of: Power) -> None:
    if not may(member, game, *any_of):
        access.check_power(member, *any_of)
        raise Refusal("forbidden", "That is a home game, which its host runs.")


def powers_for(event: LiveEvent, command: VenueCommand) -> tuple[Power, ...]:
    """Undoing a step takes the power that making it did."""
    undone = event.fact_undone_by(command)
    if isinstance(command, commands.WriteOff | commands.Cancel | commands.SetPrizes):
        return ("manage",)
    if isinstance(undone, facts.WriteOff | facts.Cancellation | facts.PrizesEdited):
        return ("manage",)
    if isinstance(command, commands.Replan) or isinstance(undone, facts.Replanned):
        return ("manage",)
    if isinstance(command, commands.CloseBooks):
        return ("manage", "cash")
    if isinstance(command, commands.AtTheTill) or isinstance(undone, _MONEY_FACTS):
        return ("cash",)
    if isinstance(command, commands.Withdraw | commands.Identify):
        return VENUE_STAFF
    if isinstance(undone, facts.Identified):
        return VENUE_STAFF
    if isinstance(command, commands.Undo) and _is_for_the_desk(event, command.step):
        return VENUE_STAFF
    return ("floor",)


def _is_for_the_desk(event: LiveEvent, step: int) -> bool:
    """A cashier who could undo any sale could refund a lost stack out of the pool."""
    standing, log = event.standing, event.head.log
    sale = log[step - 1].fact if 1 <= step <= len(log) else None
    if not isinstance(sale, _Sale) or standing.director.entries_closed:
        return False
    void = {line.number for line in log if line.undone} | standing.lapsed.keys()
    later = (line.fact for line in log[step:] if line.number not in void)
    is_last = not any(isinstance(fact, _Sale) and fact.member == sale.member for fact in later)
    return step in void or (is_last and standing.is_in(sale.member))


def check_not_their_own(by: Member, event: LiveEvent, command: VenueCommand) -> None:
    """Staff may play, with approval (MEM-10), but not take back their own loss, debt or penalty."""
    fact = event.fact_undone_by(command)
    about = [command.member] if isinstance(command, _FOR_A_PLAYER) else []
    if isinstance(fact, facts.Knockout):
        about = [loser.member for loser in fact.losers]
    elif isinstance(fact, facts.Disqualification | facts.Sanction | _Sale | _Settlement):
        about = [fact.member]
    if by.id in about and by.id != event.host:
        staff.check_not_about_themself(by.id, by)
