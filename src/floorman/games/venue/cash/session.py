"""What a session of the cash floor is opened with."""

from msgspec import Struct

from floorman.games.terms import Terms
from floorman.money.amounts import format_amount


class Session(Struct, frozen=True, kw_only=True):
    name: str
    decimals: int = 2
    symbol: str = ""
    needs_identity: bool = False
    stakes: tuple[Terms, ...] = ()
    carried_in: int = 0
    """All of `CHIPS_OUT`."""

    def text(self, amount: int) -> str:
        return format_amount(amount, self.decimals, self.symbol)
