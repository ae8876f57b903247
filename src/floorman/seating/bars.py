"""Who may not sit where, and who may not sit together (FPL-7)."""

from collections.abc import Collection, Iterable

from msgspec import Struct

from floorman.refusal import Refusal

KEPT_APART = "The house keeps two players apart, and the other is there already (FPL-7)."


class Bar(Struct, frozen=True):
    told: str
    until: int | None = None
    game: int = 0
    """0 for every game."""
    table: int = 0
    """0 for all of its tables."""
    plays_on: bool = False
    """In a tournament that has started."""


class Bars:
    """The office keeps it up to date. It is in no game's log: only what follows from it is."""

    def __init__(self) -> None:
        self._against: dict[int, Collection[Bar]] = {}
        self._rivals: dict[int, frozenset[int]] = {}

    def set(self, member: int, bars: Collection[Bar] = (), rivals: Iterable[int] = ()) -> None:
        self._against[member] = bars
        self._rivals[member] = frozenset(rivals)

    def concern(self, member: int) -> bool:
        return bool(self._against.get(member) or self._rivals.get(member))

    def rivals(self, member: int) -> frozenset[int]:
        return self._rivals.get(member, frozenset())

    def against(self, member: int, game: int, now: int, table: int = 0) -> list[Bar]:
        """Without a `table`, only those that cover the whole game."""
        return [
            bar
            for bar in self._against.get(member, ())
            if bar.game in (0, game)
            and bar.table in (0, table)
            and (bar.until is None or now < bar.until)
        ]

    def objection(
        self, member: int, game: int, now: int, table: int = 0, company: Iterable[int] = ()
    ) -> str:
        """Why the member may not join `company` there. Empty if they may."""
        if bars := self.against(member, game, now, table):
            return bars[0].told
        rivals = self.rivals(member)
        return KEPT_APART if rivals and not rivals.isdisjoint(company) else ""

    def check(
        self, member: int, game: int, now: int, table: int = 0, company: Iterable[int] = ()
    ) -> None:
        if objection := self.objection(member, game, now, table, company):
            raise Refusal("forbidden", objection)
