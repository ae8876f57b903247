"""One page of a long list."""

from collections.abc import Sequence
from typing import Annotated, Generic, TypeVar

from fastapi import Query

T = TypeVar("T")

PageNumber = Annotated[int, Query(ge=1, le=1_000_000)]


class Page(Generic[T]):
    """A number past the end gives the last page, since a live list may shrink."""

    def __init__(self, items: Sequence[T], number: int, length: int) -> None:
        self.total = len(items)
        self.pages = max(1, -(-self.total // length))
        self.number = min(number, self.pages)
        self.skipped = (self.number - 1) * length
        self.rows = items[self.skipped : self.skipped + length]
