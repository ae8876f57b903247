"""What each role may do. Nothing else in the room looks at a role's name."""

from typing import Literal

Role = Literal["owner", "manager", "cashier", "floor", "moderator", "player"]
Power = Literal["own", "manage", "cash", "floor", "moderate", "identity", "investigate"]

POWERS: dict[Role, frozenset[Power]] = {
    "owner": frozenset({"own", "manage", "cash", "floor", "moderate", "identity", "investigate"}),
    "manager": frozenset({"manage", "floor", "moderate", "investigate"}),
    "cashier": frozenset({"cash", "identity"}),
    "floor": frozenset({"floor"}),
    "moderator": frozenset({"moderate"}),
    "player": frozenset(),
}

DUTIES: list[tuple[Role, str, str]] = [
    ("owner", "Owner", "Everything, and gives roles."),
    ("manager", "Manager", "Games, settings, the floor and the staff log. No cash."),
    ("cashier", "Cashier", "Deposits, withdrawals, cash entries and identity checks."),
    ("floor", "Floor", "Rulings at tables and in tournaments."),
    ("moderator", "Moderator", "Watches any table, and mutes."),
    ("player", "Player", "No staff role."),
]
