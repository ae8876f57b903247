"""The office's tabs. Each role sees its own, and `/office` leads to the first of them."""

from floorman.office.members import Member
from floorman.office.roles import Power

# To add a tab, add a line: its label, its path, and the powers of which any one shows it.
# This only shows the link. The page's router needs the same `needs(...)`.
TABS: list[tuple[str, str, tuple[Power, ...]]] = [
    ("Stakes", "/office/stakes", ("manage",)),
    ("Tournaments", "/office/tournaments", ("manage",)),
    ("Requests", "/office/requests", ("floor",)),
    ("Members", "/office/members", ("manage", "cash", "floor", "moderate")),
    ("Live", "/live", ("floor", "cash")),
    ("Cash floor", "/cash-floor", ("floor", "cash")),
    ("Rulings", "/rulings", ("floor",)),
    ("Cashier", "/office/cashier", ("cash",)),
    ("Tills", "/office/tills", ("cash", "manage")),
    ("Rake", "/office/rake", ("cash", "manage")),
    ("Staff", "/office/staff", ("manage",)),
    ("Log", "/office/log", ("manage",)),
    ("Settings", "/office/settings", ("manage",)),
]


def office_tabs(member: Member) -> list[tuple[str, str]]:
    return [(label, path) for label, path, powers in TABS if member.may(*powers)]
