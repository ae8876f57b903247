"""Files that people bring: hand histories, shuffle proofs, rules, member lists and pictures."""

import io
import zipfile
from collections.abc import Iterator
from datetime import date
from functools import cache
from random import Random

from openpyxl import Workbook
from PIL import Image

from floorman.hand.variants import VARIANTS
from floorman.history.replay import replay_file
from floorman.history.shuffle.check import faults_in
from floorman.history.shuffle.proof import proof_bytes, read_proof
from floorman.history.writing.phh import phh_text
from floorman.office.avatars import portrait_from
from floorman.office.member_lists.applicants import applicants_in
from floorman.office.member_lists.grids import read_grid
from floorman.office.settings import RoomSettings
from floorman.rules.loading import PRESETS, parse_rules, preset, preset_text
from fuzz.target import Target, with_awkward_word
from tests.history.proofs import proof_of
from tests.history.random_hands import random_hand

_MEMBERS = (
    ("Name", "Date of birth", "Email", "Phone", "City", "Balance"),
    ("Zoë Brontë", "31/01/1990", "zoe@example.org", "+44 20 7946 0000", "York", "€12.50"),
    ("O'Neil, Pat", "3 Feb 71", "", "'0123456", "n/a", "1,000.00"),
    ("Total", "", "", "", "", "1012.50"),
)


def _replay(data: bytes) -> None:
    for name in "day.phhs", "one.phh":
        list(replay_file([data[:99], data[99:]], name, preset("standard")))


def _histories() -> Iterator[bytes]:
    for variant in VARIANTS:
        for viewer in None, 0:
            played = random_hand(variant, Random(f"{variant} {viewer}"))
            yield phh_text(played.heading(), played.seen_by(viewer)).encode()


def _proofs() -> Iterator[bytes]:
    for variant in VARIANTS:
        yield proof_bytes(proof_of(random_hand(variant, Random(variant)), 0))


def _read_members(data: bytes) -> None:
    list(applicants_in(read_grid(data, None), None, RoomSettings(), date(2027, 1, 31)))


def _csv_files() -> Iterator[bytes]:
    for delimiter, encoding in (",", "utf-8"), (";", "cp1252"), ("\t", "utf-16"):
        rows = (delimiter.join(f'"{cell}"' for cell in row) for row in _MEMBERS)
        yield "\r\n".join(rows).encode(encoding)
    yield b"sep=|\nFirst name|Surname|Born\nAnn|Lee|1980-02-29\nBen|Li|29221\n"


@cache
def _workbook() -> dict[str, bytes]:
    book, file = Workbook(), io.BytesIO()
    for row in (*_MEMBERS, ("Cy Young", date(1967, 3, 29), None, 5550100, True, 2.5)):
        book.worksheets[0].append(row)
    book.save(file)
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist() if "theme" not in name}


def _read_workbook(data: bytes) -> None:
    """The first line names the part that the rest replaces, so that the checksums are right."""
    name, _, body = data.partition(b"\n")
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for part, usual in _workbook().items():
            archive.writestr(part, body if part.encode() == name else usual)
    _read_members(file.getvalue())


def _pictures() -> Iterator[bytes]:
    for kind in "JPEG", "PNG", "WEBP", "GIF":
        file, turned = io.BytesIO(), Image.Exif()
        turned[0x0112] = 6
        Image.linear_gradient("L").resize((9, 5)).save(file, kind, exif=turned)
        yield file.getvalue()


TARGETS = {
    "hand_history": Target(_replay, _histories, with_awkward_word),
    "shuffle_proof": Target(
        lambda data: faults_in(read_proof(data)), _proofs, with_awkward_word, longest=16_384
    ),
    "rules_file": Target(
        lambda data: parse_rules(data, "rules.toml"),
        lambda: (preset_text(name).encode() for name in PRESETS),
        with_awkward_word,
        longest=16_384,
    ),
    "members_csv": Target(_read_members, _csv_files, with_awkward_word),
    "members_xlsx": Target(
        _read_workbook,
        lambda: (f"{name}\n".encode() + body for name, body in _workbook().items() if "xl" in name),
        with_awkward_word,
    ),
    "picture": Target(lambda data: portrait_from(io.BytesIO(data)), _pictures),
}
