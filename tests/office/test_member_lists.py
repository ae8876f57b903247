"""Lists as people save them give the same members."""

import io
import re
import zipfile
from datetime import date, datetime

import pytest
from openpyxl import Workbook

from floorman.office.member_lists import grids
from floorman.office.member_lists.applicants import Applicant, applicants_in
from floorman.office.member_lists.grids import read_grid
from floorman.office.register.details import Details
from floorman.office.settings import RoomSettings
from floorman.refusal import Refusal

TODAY = date(2026, 6, 1)
PLAIN = (
    "Name,Birth date,City,Balance\nAnn Müller,1990-02-28,Köln,1250.50\nBo O'Neil,2001-12-01,Cork,\n"
)
PEOPLE = [
    (Details("Ann Müller", date(1990, 2, 28), city="Köln"), 1250_50),
    (Details("Bo O'Neil", date(2001, 12, 1), city="Cork"), 0),
]


def read(data, order=None, code_page=None):
    """Each row's details and balance, or its number and why it is refused."""
    grid = read_grid(data.encode() if isinstance(data, str) else data, code_page)
    return [
        (one.details, one.balance) if isinstance(one, Applicant) else (one.row, one.reason)
        for one in applicants_in(grid, order, RoomSettings(), TODAY)
    ]


def workbook(*sheets):
    book, file = Workbook(), io.BytesIO()
    for index, rows in enumerate(sheets):
        sheet = book.create_sheet() if index else book.active
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def repacked(change):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook([["Name"], ["Ann"], ["Bo"]]))) as sound,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as changed,
    ):
        for name in sound.namelist():
            changed.writestr(
                name, change(sound.read(name)) if "sheet1" in name else sound.read(name)
            )
    return file.getvalue()


ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
SAVED = {
    **{encoding: PLAIN.encode(encoding) for encoding in ENCODINGS},
    "semicolons": PLAIN.replace(",", ";").replace("1250.50", "1.250,50 €"),
    "tabs": PLAIN.replace(",", "\t").replace("\n", "\r\n"),
    "old mac": PLAIN.replace("\n", "\r"),
    "sep": "sep=:\n" + PLAIN.replace(",", ":"),
    "title": "Members\nName: all, by date\n,,,\n" + PLAIN.replace("\n", "\n\n , ,,\n"),
    "header again": PLAIN.replace("\nBo", "\nName,Birth date,City,Balance\nBo"),
    "synonyms": PLAIN.replace("Name,Birth date,City,Balance", "PLAYER, d.o.b. ,Town,Saldo (EUR)"),
    "apart": "Surname,Name,DOB,City,Balance\nMüller,Ann,28.2.1990,Köln,EUR 1250.5\n"
    "O'Neil,Bo,1.12.01,Cork,-",
    "french": "Nom;Prénom;Date de naissance;Ville;Solde\nMüller;Ann;28 février 1990;Köln;1 250,50\n"
    "O'Neil;Bo;1er déc. 2001;Cork",
    "name and parts": "Name,Last name,Born,City,Balance\nAnn Müller,Müller,32932,Köln,1250.50\n"
    "Bo O'Neil,O'Neil,20011201,Cork,0",
    "american": PLAIN.replace("1990-02-28", "2/28/1990 12:00 AM").replace("2001-12-01", "12/1/01"),
    "words": PLAIN.replace("1990-02-28", '"Feb 28th, 1990"').replace("2001-12-01", "01-Dec-01"),
    "xlsx": workbook(
        [["Read me"]],
        [
            ["Our members"],
            [],
            [None, "First name", "Last name", "Born", "City", "Balance"],
            [None, "Ann", "Müller", datetime(1990, 2, 28), "Köln", 1250.5000000001],
            [None, "Bo", "O'Neil", 37226, "Cork"],
        ],
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_list_gives_the_same_people_however_it_is_saved(way):
    assert read(SAVED[way]) == PEOPLE


@pytest.mark.parametrize(
    ("code_page", "names"),
    [
        ("cp1252", "Søren Kjær|Hélène Lefèvre|Iñaki Muñoz|João Simões|Åsa Öberg|Niccolò Foà"),
        ("cp1252", "Loïc Benoît|Inês Sá|Geneviève Bœuf|Jürgen Weiß|Zoë O’Neil|Bjørn Håland"),
        ("cp1250", "Jiří Dvořák|Věra Kučerová|Łukasz Wałęsa|Anna Kamińska|Petőfi Ernő|Ana Jurić"),
        ("cp1250", "Tomáš Černý|Michał Dąbrowski|Zdeněk Růžička|Mircea Cărtărescu|Józef Śliwa"),
        ("cp1251", "Иван Петров|Олександр Їжак|Ян Ли|Пётр Ёлкин"),
    ],
)
def test_a_windows_code_page_is_told_from_a_single_name(code_page, names):
    for name in names.split("|"):
        assert read(f"name\n{name}".encode(code_page)) == [(Details(name), 0)]


def test_a_code_page_that_is_given_wins_over_the_guess():
    data = "name\nJan Dębski".encode("cp1250")
    assert read_grid(data, None).guessed == "cp1252"
    assert read(data, code_page="cp1250") == [(Details("Jan Dębski"), 0)]


def test_a_lone_column_keeps_its_commas():
    assert read("Players\n\nName\nNovak, Jan\n") == [(Details("Novak, Jan"), 0)]


def test_an_ambiguous_date_is_named_by_row_unless_something_settles_it():
    def born(*dates, order=None):
        rows = read("name,born\n" + "".join(f"Ann,{typed}\n" for typed in dates), order)
        return [one.born if isinstance(one, Details) else one for one, _ in rows]

    [(row, reason)] = read("name,born\n\nAnn,03/04/1990")
    assert (row, "“03/04/1990” is ambiguous" in reason) == (3, True)
    assert born("03/04/1990", "13/04/1990")[0] == date(1990, 4, 3)
    assert born("03/04/1990", "04/13/1990")[0] == date(1990, 3, 4)
    assert born("03/04/1990", "04/13/1990", "13/04/1990") == [2, *[date(1990, 4, 13)] * 2]
    assert born("03/04/1990", "04/04/1990") == [2, date(1990, 4, 4)]
    assert born("03/04/1990", order="month-first") == [date(1990, 3, 4)]
    assert born("03.04.1990") == [date(1990, 4, 3)]


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("Ann,31/02/1990", "not a date"),
        ("Ann,1990", "not a date"),
        ("Ann,May 1990", "not a date"),
        ("Ann,2031-01-01", "from 1900 to today"),
        (",1990-01-01", "name is missing"),
        ("Ann,,ann at home", "not an email"),
        ("Ann,,,4.20603E+11", "rounded by a spreadsheet"),
        ("Ann,,,,-5", "negative"),
        ("Ann,,,,$5", "not in EUR"),
        ("Ann,,,,1.250", "ambiguous"),
        ("Ann,,,,1,250.00", "more cells"),
        ("Total,,,,900", "not a person"),
        ("A" * 121, "at most 120"),
    ],
)
def test_a_bad_row_is_named_and_the_next_is_read(row, words):
    (number, reason), after = read(f"name,born,email,phone,balance\n{row}\nBo")
    assert (number, words in reason, after) == (2, True, (Details("Bo"), 0))


BAD_FILES = {
    "is empty": b"\r\n",
    "No column of names": b"Ann\nBo",
    "Row 3 has a quotation mark": b'name,notes\nAnn,\nBo,"tall\nCy,\n',
    "Line 3 is not in UTF-8": "name\nJiří Dvořák\n".encode() + b"J\xfcrgen",
    "holds more than text": b"name\nAnn\0\nBo",
    "old or a locked Excel": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "damaged, or not xlsx": workbook([["Name"]])[:-200],
    "XML entities": repacked(lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml),
    "defines XML": repacked(lambda xml: b" " * 5000 + b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml),
    "file is damaged": repacked(
        lambda xml: b" " * 70_000 + b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml
    ),
    "A cell has at most": repacked(
        lambda xml: re.sub(rb"<t>(?!Name)", b"<t>" + b"a" * 32_767, xml)
    ),
    "unpack to at most 1 MB": repacked(lambda xml: xml + b" " * 2**20),
    "at most 3 rows": b"name\nA\nB\nC\nD",
}


@pytest.mark.parametrize("words", BAD_FILES)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(words, monkeypatch):
    monkeypatch.setattr(grids, "MAX_UNPACKED_MB", 1)
    monkeypatch.setattr(grids, "MAX_ROWS", 3)
    with pytest.raises(Refusal, match=words):
        read(BAD_FILES[words])


def test_a_workbook_that_understates_its_size_is_read_whole():
    assert len(read(repacked(lambda xml: xml.replace(b'ref="A1:A3"', b'ref="A1:A2"')))) == 2
