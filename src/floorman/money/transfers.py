"""Double entry: every movement leaves one account and reaches another in the same book."""

from typing import Literal

from msgspec import Struct

Book = str
"""Accounts in different books never meet: "money", "play", or a home group's "tab:7"."""

MONEY: Book = "money"
PLAY: Book = "play"

OUTSIDE = "outside"
"""The far side of deposits, withdrawals and play-chip grants."""
RAKE = "rake"
FEES = "fees"
OVERLAY = "overlay"
"""What the house has added to prize pools."""
GIFTS = "gifts"
"""What the house has given away in tickets."""
FORFEITS = "forfeits"
"""What the integrity desk has taken from members, and not refunded to others."""
REDRESS = "redress"
"""What the house has added to the desk's refunds."""
CHIPS_OUT = "pool:chips"
"""Between live sessions: the money that stands behind the chips that have not come back."""

Reason = Literal[
    "deposit", "withdrawal", "grant", "correction", "hold", "buy_in", "cash_out", "rake", "move",
    "entry", "rebuy", "add_on", "prize", "bounty", "refund", "fee", "overlay",
    "set_aside", "taken_back", "declined", "released", "ticket_given", "ticket_taken", "rakeback",
    "confiscated", "victim_refund", "win_voided", "fault_refund", "made_up",
]  # fmt: skip


class Transfer(Struct, frozen=True, gc=False):
    book: Book
    source: str
    target: str
    amount: int
    reason: Reason

    def __post_init__(self) -> None:
        if self.amount <= 0 or self.source == self.target:
            raise ValueError(f"not a movement of money: {self}")


def tab_of(group: int) -> Book:
    return f"tab:{group}"


def is_tab(book: Book) -> bool:
    return book.startswith("tab:")


def member_account(member: int) -> str:
    return f"member:{member}"


def table_account(game: int, table: int) -> str:
    return f"table:{game}-{table}"


def ticket_account(member: int, value: int) -> str:
    """A member's tickets of one value. Each enters a tournament of that price."""
    return f"ticket:{value}:{member}"


def till_account(cashier: int) -> str:
    """A cashier's drawer. Like `OUTSIDE`, it goes below nothing as cash comes in."""
    return f"till:{cashier}"


def withdrawal_account(member: int) -> str:
    """What a member has asked to withdraw. Unlike a hold, it outlasts a restart."""
    return f"withdrawal:{member}"


def pool_account(game: int) -> str:
    return f"pool:{game}"


def hold_account(game: int, purse: str) -> str:
    """What is reserved from a member's or a ticket account, until the game accepts it."""
    return f"hold:{game}:{purse}"


def purse_for(member: int, amount: int, form: str) -> str:
    """The member's own account that a payment in this form leaves or reaches."""
    return ticket_account(member, amount) if form == "ticket" else member_account(member)


def reserved_in(book: Book, game: int, purse: str) -> str:
    """Where a game takes that payment from. A tab needs no hold."""
    return purse if is_tab(book) else hold_account(game, purse)


def game_of_hold(hold: str) -> int:
    return int(hold.split(":")[1])


def purse_of(hold: str) -> str:
    return hold.split(":", 2)[2]


def transit_account(game: int) -> str:
    """Stacks on their way to this game from another."""
    return f"transit:{game}"


def may_go_negative(book: Book, account: str) -> bool:
    is_far_side = account in (OUTSIDE, OVERLAY, GIFTS, REDRESS) or account.startswith("till:")
    return is_far_side or (is_tab(book) and account.startswith("member:"))
