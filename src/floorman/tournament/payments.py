"""Paying prizes and refunds out of the tournament's account."""

from floorman.tournament.events import OverlayPaid, PaidOut
from floorman.tournament.state import Director, Player


def pay_prize(director: Director, member: int, amount: int) -> None:
    """The house makes up a guarantee only as it is needed, so a refund never includes it."""
    if (short := director.prizes_paid + amount - director.pool) > 0:
        director.record(OverlayPaid(short))
    ticket = director.plan.ticket
    if 0 < ticket <= amount:
        director.record(PaidOut(member, ticket, "ticket", "prize"))
        amount -= ticket
    if amount:
        director.record(PaidOut(member, amount, "balance", "prize"))


def pay_bounty(director: Director, member: int, amount: int) -> None:
    if amount:
        director.record(PaidOut(member, amount, "balance", "bounty"))


def refund_payments(director: Director, player: Player) -> None:
    """A ticket goes back as a ticket, and cash to the member's account."""
    for payment in player.payments:
        refund(director, player.member, payment.amount, as_ticket=payment.form == "ticket")


def refund(director: Director, member: int, amount: int, *, as_ticket: bool = False) -> None:
    if (short := amount - director.held) > 0:
        director.record(OverlayPaid(short))
    if amount:
        director.record(PaidOut(member, amount, "ticket" if as_ticket else "balance", "refund"))
