"""A CSV or xlsx file as rows of text, within limits."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from itertools import islice
from typing import IO
from xml.parsers import expat

from msgspec import Struct

from floorman.office.member_lists.columns import HEADER_WITHIN_ROWS, Header, find_header
from floorman.office.member_lists.encodings import CodePage, text_of
from floorman.refusal import Refusal

MAX_FILE_MB = 30
MAX_UNPACKED_MB = 200
MAX_ROWS = 200_000
MAX_COLUMNS = 100
MAX_PARTS = 5000
MAX_CELL_LENGTH = 32_767
"""Excel's own. Every cell of a workbook may point to one long text."""

_SPREADSHEET_ROWS = 1_048_576
_LONGEST_PROLOGUE = 64 * 1024
_DELIMITERS = "\t;,|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_END = "\ue000end"
_SAVE_AGAIN = "Save it as xlsx or CSV, without a password."
_NO_HEADER = (
    "No column of names was found. Head one “Name”, or two “First name” and “Last name”, "
    f"within the first {HEADER_WITHIN_ROWS} rows."
)


class Grid(Struct, frozen=True):
    header: Header
    rows: list[tuple[int, list[str]]]
    """Those below the header that are not empty, numbered as a spreadsheet shows them."""
    guessed: CodePage | None = None
    sheet: str = ""
    """Its name, if the workbook has others."""


def read_grid(data: bytes, code_page: CodePage | None) -> Grid:
    if len(data) > MAX_FILE_MB << 20:
        raise Refusal("too_large", f"A member list is at most {MAX_FILE_MB} MB.")
    if not data.strip():
        raise Refusal("malformed", "The file is empty.")
    if data.startswith(_OLD_EXCEL):
        raise Refusal("malformed", f"That is an old or a locked Excel file. {_SAVE_AGAIN}")
    return _from_xlsx(data) if data.startswith(b"PK\x03\x04") else _from_csv(data, code_page)


def _from_csv(data: bytes, code_page: CodePage | None) -> Grid:
    text, guessed = text_of(data, code_page)
    text = text.replace("\ufeff", "").rstrip("\x1a\0")
    if "\0" in text:
        raise Refusal("malformed", f"That file holds more than text. {_SAVE_AGAIN}")
    declared = _DECLARED.match(text)
    headers = {
        delimiter: header
        for delimiter in (declared[1] if declared else _DELIMITERS)
        if (header := find_header(_top_rows(text, delimiter)))
    }
    if not headers:
        raise Refusal("malformed", _NO_HEADER)
    # A lone column is read as tab-separated, so that a comma stays in its name.
    delimiter = max(headers, key=lambda one: (len(headers[one].columns), len(headers[one].cells)))
    header = headers[delimiter]
    return Grid(header, _body(_csv_rows(text, delimiter), header), guessed)


def _top_rows(text: str, delimiter: str) -> list[list[str]]:
    rows = _reader(text[:100_000], delimiter)
    return [[_tidy(cell) for cell in row] for row in islice(rows, HEADER_WITHIN_ROWS)]


def _reader(text: str, delimiter: str) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != " ")


def _csv_rows(text: str, delimiter: str) -> Iterator[list[str]]:
    """A quotation mark left open would swallow the rows below it, and then the end mark too."""
    whole = 0
    try:
        for row in _reader(f"{text}\n{_END}", delimiter):
            if row == [_END]:
                return
            if row and row[-1].endswith(_END):
                break
            whole += 1
            yield [_tidy(cell) for cell in row[:MAX_COLUMNS]]
    except csv.Error:
        pass
    raise Refusal(
        "malformed", f"Row {whole + 1} has a quotation mark that is never closed, or a huge cell."
    )


def _tidy(cell: str) -> str:
    """Without what keeps a spreadsheet from reading text as a number: '0123 or ="0123"."""
    cell = cell.strip()
    if cell.startswith("'") and not cell[1:2].isalpha():
        return cell[1:]
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def _body(rows: Iterable[list[str]], header: Header) -> list[tuple[int, list[str]]]:
    body = []
    for number, cells in islice(enumerate(rows, 1), header.index + 1, None):
        if any(cells) and cells != header.cells:
            body.append((number, cells))
        if len(body) > MAX_ROWS or number > _SPREADSHEET_ROWS:
            raise Refusal("too_large", f"A member list has at most {MAX_ROWS:,} rows.")
    return body


def _from_xlsx(data: bytes) -> Grid:
    from openpyxl import load_workbook  # Slow to load, and seldom needed.

    # It warns of styles and extensions that it drops, and only values are read here.
    warnings.filterwarnings("ignore", module="openpyxl")
    try:
        _check_archive(data)
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in sheets:
            # Some programs write a wrong size, which would cut the list short.
            sheet.reset_dimensions()  # type: ignore[union-attr,attr-defined,unused-ignore]
            top = sheet.iter_rows(max_row=HEADER_WITHIN_ROWS, max_col=MAX_COLUMNS, values_only=True)
            if header := find_header([_texts(row) for row in top]):
                rows = sheet.iter_rows(max_col=len(header.cells), values_only=True)
                title = sheet.title if len(sheets) > 1 else ""
                return Grid(header, _body(map(_texts, rows), header), sheet=title)
    except (Refusal, MemoryError):
        raise
    except Exception:  # A zip file, XML and openpyxl raise many kinds.
        raise Refusal("malformed", f"That file is damaged, or not xlsx. {_SAVE_AGAIN}") from None
    raise Refusal("malformed", _NO_HEADER)


def _check_archive(data: bytes) -> None:
    """`zipfile` never unpacks more than a part's stated size."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED_MB << 20:
            raise Refusal("too_large", f"An xlsx file may unpack to at most {MAX_UNPACKED_MB} MB.")
        if len(parts) > MAX_PARTS:
            raise Refusal("too_large", f"An xlsx file has at most {MAX_PARTS:,} parts.")
        for part in parts:
            with archive.open(part) as opened:
                _check_prologue(opened)


def _check_prologue(part: IO[bytes]) -> None:
    """An entity can multiply a part's size. It is defined before the first element, if at all."""

    def refuse(*_: object) -> None:
        raise Refusal("malformed", f"That file defines XML entities. {_SAVE_AGAIN}")

    def finish(*_: object) -> None:
        raise EOFError

    parser = expat.ParserCreate()
    parser.EntityDeclHandler, parser.StartElementHandler = refuse, finish
    # In one piece, because expat reads an unfinished comment again with each.
    start = part.read(_LONGEST_PROLOGUE)
    with suppress(EOFError, expat.ExpatError):  # The second: it is not XML, such as a picture.
        parser.Parse(start)
        if part.read(1):
            raise Refusal("malformed", f"That file is damaged, or not xlsx. {_SAVE_AGAIN}")


def _texts(values: tuple[object, ...]) -> list[str]:
    cells = ["" if value is None else _text(value) for value in values]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, float):
        # Six places drop a float's noise, and cannot be taken for a group of thousands.
        return f"{value:.0f}" if value.is_integer() else f"{value:.6f}"
    if len(text := str(value)) > MAX_CELL_LENGTH:
        raise Refusal("too_large", f"A cell has at most {MAX_CELL_LENGTH:,} characters.")
    return _tidy(text)
