import csv
import io
from datetime import date, datetime

from openpyxl import load_workbook

from floorman.web.sheets import download, figure, sheet_bytes

TEXTS = ["=1+1", "+420 603", "007", "@me", "Ann;=2", "Zoë\x07"]
ROWS = [TEXTS, [figure(-12_50, 2), 3, date(1990, 2, 28), None, ""]]


def test_text_stays_text_in_csv_and_figures_stay_numbers():
    assert list(csv.reader(io.StringIO(sheet_bytes(ROWS, "csv").decode("utf-8-sig")))) == [
        ["'=1+1", "'+420 603", "'007", "'@me", "Ann;'=2", "Zoë\x07"],
        ["-12.50", "3", "1990-02-28", "", ""],
    ]


def test_text_stays_text_in_xlsx_and_figures_stay_numbers():
    texts, figures = load_workbook(io.BytesIO(sheet_bytes(ROWS, "xlsx"))).active.rows
    assert [(cell.value, cell.data_type) for cell in texts] == [
        (text.strip("\x07"), "s") for text in TEXTS
    ]
    assert [cell.value for cell in figures[:3]] == [-12.5, 3, datetime(1990, 2, 28)]


def test_a_files_name_cannot_break_its_header():
    assert download(b"", 'Zoë "x"\r\n/..', "csv").headers["content-disposition"] == (
        "attachment; filename=\"Zo_-x.csv\"; filename*=UTF-8''Zo%C3%AB-x.csv"
    )
