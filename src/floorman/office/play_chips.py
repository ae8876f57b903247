"""Play chips: free, whole, and in a book of their own, so they never turn into money (MEM-3)."""

from sqlalchemy import Connection

from floorman.money.transfers import OUTSIDE, PLAY, Transfer, member_account
from floorman.store import ledger

DECIMALS = 0
FULL = 10_000
LOW = 5_000


def refill(connection: Connection, member: int, now: int) -> int:
    """Bring a low balance back to full, and leave any other alone. Gives the balance."""
    account = member_account(member)
    balance = ledger.balance(connection, PLAY, account)
    if balance >= LOW:
        return balance
    grant = Transfer(PLAY, OUTSIDE, account, FULL - balance, "grant")
    ledger.post(connection, [ledger.Posting(grant, now)])
    return FULL
