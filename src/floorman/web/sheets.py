"""Rows as a CSV or xlsx download. A `str` stays text, and is never run or made a number."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from typing import Literal

from starlette.responses import Response

from floorman.money.amounts import decimal_text
from floorman.web.downloads import saved_as

Cell = str | int | Decimal | date | None
Rows = Iterable[Sequence[Cell]]
Format = Literal["csv", "xlsx"]

_MEDIA_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FORMULA_IN_A_CELL = re.compile(r"([;\t\r\n])(?=[\s\"]*[-=+@])")


def figure(amount: int, decimals: int) -> Decimal:
    """Minor units as a number in the major unit."""
    return Decimal(decimal_text(amount, decimals))


def sheet_bytes(rows: Rows, form: Format) -> bytes:
    """The first row is the header. Many rows take a while: keep them off the event loop."""
    return csv_bytes(rows) if form == "csv" else _xlsx_bytes(rows)


def download(sheet: bytes, name: str, form: Format) -> Response:
    return Response(sheet, 200, saved_as(name, f".{form}"), _MEDIA_TYPES[form])


def csv_bytes(rows: Rows) -> bytes:
    """With a byte order mark, without which Excel misreads accented names."""
    sheet = io.StringIO()
    csv.writer(sheet).writerows(
        [_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return sheet.getvalue().encode("utf-8-sig", "replace")


def _as_text(text: str) -> str:
    """Never a formula or a number, even where a semicolon or a tab is taken to start a new cell."""
    text = _FORMULA_IN_A_CELL.sub(r"\1'", text)
    return text if not text or text[0].isalpha() else f"'{text}"


def _xlsx_bytes(rows: Rows) -> bytes:
    from openpyxl import Workbook  # Slow to load, and seldom needed.
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"
    listed = list(rows)
    widths: dict[int, int] = {}
    for row in listed[:200]:
        for column, value in enumerate(row, 1):
            widths[column] = max(widths.get(column, 8), len(str(value)))
    for column, width in widths.items():
        sheet.column_dimensions[get_column_letter(column)].width = min(width + 2, 50)

    def written(value: Cell, *, header: bool) -> object:
        if isinstance(value, str):
            cell = WriteOnlyCell(sheet, _NOT_IN_XML.sub("", value))
            cell.data_type = "s"
            if header:
                cell.font = Font(bold=True)
            return cell if value else None
        if isinstance(value, Decimal):
            cell = WriteOnlyCell(sheet, float(value))
            cell.number_format = f"#,##0.{'0' * len(str(value).partition('.')[2])}".rstrip(".")
            return cell
        return value

    for number, row in enumerate(listed):
        sheet.append([written(value, header=not number) for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
