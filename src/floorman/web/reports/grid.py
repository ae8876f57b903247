"""One table of figures, which a page and a sheet both show."""

import asyncio
from collections.abc import Sequence
from datetime import date
from typing import Literal, NamedTuple

from starlette.responses import Response

from floorman.office.apart import apart
from floorman.office.settings import RoomSettings
from floorman.web import sheets

PAGE_LENGTH = 50
_MOST_ROWS_IN_A_THREAD = 1000

Value = str | int | date | None


class Column(NamedTuple):
    label: str
    kind: Literal["text", "day", "count", "money", "rate"] = "money"
    roomy: bool = False
    """A phone leaves it out."""


class Row(NamedTuple):
    values: Sequence[Value]
    link: str = ""


class Grid(NamedTuple):
    columns: list[Column]
    rows: list[Row]
    """For a page, one more than it shows if another page follows."""


class Window(NamedTuple):
    """Which rows are wanted. By default, all."""

    most: int | None = None
    skip: int = 0

    @classmethod
    def of_page(cls, number: int) -> "Window":
        return cls(PAGE_LENGTH + 1, (number - 1) * PAGE_LENGTH)

    def cut(self, rows: list[Row]) -> list[Row]:
        return rows[self.skip :][: self.most]


async def download(grid: Grid, room: RoomSettings, name: str, form: sheets.Format) -> Response:
    run = apart if len(grid.rows) > _MOST_ROWS_IN_A_THREAD else asyncio.to_thread
    sheet = await run(_sheet, grid, room.currency, room.decimals, form)
    return sheets.download(sheet, name, form)


def _sheet(grid: Grid, currency: str, decimals: int, form: sheets.Format) -> bytes:
    units, places = {"money": f" ({currency})", "rate": " (%)"}, {"money": decimals, "rate": 2}

    def cell(value: Value, column: Column) -> sheets.Cell:
        is_figure = column.kind in places
        return (
            sheets.figure(value, places[column.kind]) if is_figure and type(value) is int else value
        )

    header: list[sheets.Cell] = [each.label + units.get(each.kind, "") for each in grid.columns]
    rows = [list(map(cell, row.values, grid.columns)) for row in grid.rows]
    return sheets.sheet_bytes([header, *rows], form)
