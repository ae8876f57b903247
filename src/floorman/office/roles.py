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
