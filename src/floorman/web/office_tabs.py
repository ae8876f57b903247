"""The office's tabs. Each role sees its own, and `/office` leads to the first of them."""

from floorman.office.members import Member
from floorman.office.roles import Power

Link = tuple[str, str]

MOST_IN_A_ROW = 6
"""Someone with more tabs than this gets a menu for each section."""

# To add a tab, add a line: its label, its path, and the powers of which any one shows it.
# This only shows the link. The page's router needs the same `needs(...)`.
SECTIONS: dict[str, list[tuple[str, str, tuple[Power, ...]]]] = {
    "Today": [
        ("Today", "/office/today", ("manage",)),
    ],
    "Online": [
        ("Stakes", "/office/stakes", ("manage",)),
        ("Tournaments", "/office/tournaments", ("manage",)),
        ("Requests", "/office/requests", ("floor",)),
        ("Histories", "/office/histories", ("own",)),
    ],
    "Venue": [
        ("Live", "/live", ("floor", "cash")),
        ("Cash floor", "/cash-floor", ("floor", "cash")),
        ("Rulings", "/rulings", ("floor",)),
    ],
    "People": [
        ("Members", "/office/members", ("manage", "cash", "floor", "moderate")),
        ("Integrity", "/office/integrity", ("investigate", "moderate")),
    ],
    "Money": [
        ("Cashier", "/office/cashier", ("cash",)),
        ("Tills", "/office/tills", ("cash", "manage")),
        ("Reports", "/office/reports", ("cash", "manage")),
        ("Audit", "/office/audit", ("manage",)),
    ],
    "Room": [
        ("Staff", "/office/staff", ("manage",)),
        ("Log", "/office/log", ("manage",)),
        ("Rules", "/office/rules", ("manage",)),
        ("API", "/office/api", ("own",)),
        ("Backups", "/office/backups", ("own",)),
        ("Settings", "/office/settings", ("manage",)),
    ],
}
TABS = [tab for tabs in SECTIONS.values() for tab in tabs]


def office_tabs(member: Member) -> list[Link]:
    return [(label, path) for label, path, powers in TABS if member.may(*powers)]


def office_menus(member: Member) -> list[tuple[str, list[Link]]]:
    """A menu of one is shown as a plain tab."""
    own = office_tabs(member)
    if len(own) <= MOST_IN_A_ROW:
        return [(label, [(label, path)]) for label, path in own]
    menus = {name: [tab[:2] for tab in tabs if tab[:2] in own] for name, tabs in SECTIONS.items()}
    return [(name, links) for name, links in menus.items() if links]
