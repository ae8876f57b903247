"""The plain values of the API: ids, times, amounts and pages."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from floorman.games.terms import Terms
from floorman.money.amounts import decimal_text
from floorman.money.transfers import MONEY
from floorman.tournament.plan import Plan

T = TypeVar("T")
Row = TypeVar("Row")

NO_END = 10**15
MAX_PAGE = 200

Id = Annotated[int, Meta(ge=1, le=2**31 - 1)]
LongId = Annotated[int, Meta(ge=1, le=NO_END)]
Time = Annotated[datetime, Meta(tz=True)]
Money = Annotated[str, Meta(pattern=r"^-?[0-9]+(\.[0-9]+)?$", title="money")]
Amount = Money | int
Book = Annotated[
    Literal["money", "play"],
    Meta(description="Its amounts are decimal strings for money, and integers for play chips."),
]


def time_of(ms: int) -> datetime:
    return datetime.fromtimestamp(0, UTC) + timedelta(milliseconds=ms)


def book_of(terms: Terms | Plan) -> Literal["money", "play"]:
    return "money" if terms.book == MONEY else "play"


def amounts_in(terms: Terms | Plan) -> Callable[[int], Amount]:
    return (lambda units: decimal_text(units, terms.decimals)) if terms.book == MONEY else int


class Page(Struct, Generic[T]):
    """Part of a list. It may be short, or even empty, while more follows."""

    items: list[T]
    next_cursor: Annotated[str | None, Meta(description="For the next page. Null after the last.")]


class Paging(Struct, kw_only=True, forbid_unknown_fields=True):
    limit: Annotated[int, Meta(ge=1, le=MAX_PAGE, description="The most items on a page.")] = 50
    cursor: Annotated[
        str, Meta(pattern="^[0-9]{0,15}$", description="The `next_cursor` of the page before.")
    ] = ""

    @property
    def before(self) -> int:
        """In a list that runs from the newest."""
        return int(self.cursor or NO_END)

    @property
    def after(self) -> int:
        return int(self.cursor or 0)

    def cut(self, rows: Sequence[Row], key: Callable[[Row], int]) -> tuple[list[Row], str | None]:
        """`rows` start at the cursor, and hold more than the limit if another page follows."""
        kept = list(rows[: self.limit])
        return kept, str(key(kept[-1])) if len(rows) > self.limit else None

    def cut_ranking(self, rows: Sequence[Row]) -> tuple[list[Row], str | None]:
        """`rows` start at the top."""
        end = self.after + self.limit
        return list(rows[self.after : end]), str(end) if len(rows) > end else None
