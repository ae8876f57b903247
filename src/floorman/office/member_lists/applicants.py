"""The rows of a list as people, each with clean details or the reason why not."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import date

from msgspec import Struct

from floorman.money.amounts import parse_amount
from floorman.office.member_lists.columns import Field
from floorman.office.member_lists.dates import Order, order_shown_by, read_born
from floorman.office.member_lists.grids import Grid
from floorman.office.register import details as fields
from floorman.office.register.details import Details
from floorman.office.settings import RoomSettings
from floorman.refusal import Refusal

_NOTHING = {"-", "--", "–", "—", "?", "n/a", "#n/a", "null", "unknown", "0000-00-00"}
_NOTHING_BUT_FOR_NAMES = {"na", "none"}
_SUMS = re.compile(r"(grand |sub)?totals?\b[\W\d]*|(sum|count):.*", re.IGNORECASE)
# They come with text that is copied from a page or a phone's contacts.
_STRAY_MARKS = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_NAME_PARTS: tuple[Field, ...] = ("name", "first", "middle", "last", "nickname")


class Applicant(Struct, frozen=True, gc=False):
    row: int
    details: Details
    balance: int


class Refused(Struct, frozen=True, gc=False):
    row: int
    name: str
    reason: str


def applicants_in(
    grid: Grid, order: Order | None, room: RoomSettings, today: date
) -> Iterator[Applicant | Refused]:
    columns = grid.header.columns
    if order is None and (born := columns.get("born")) is not None:
        order = order_shown_by(cells[born] for _, cells in grid.rows if len(cells) > born)
    for row, cells in grid.rows:
        typed = {
            field: _value(field, cells[column])
            for field, column in columns.items()
            if column < len(cells)
        }
        name = _full_name(*(typed.get(part, "") for part in _NAME_PARTS))
        try:
            if any(cells[len(grid.header.cells) :]):
                raise Refusal("malformed", "The row has more cells than the header.")
            details = _details(name, typed, order, today)
            fields.check_age(details.born, room.rules.members.minimum_age, today)
            yield Applicant(row, details, _balance(typed.get("balance", ""), room))
        except Refusal as refusal:
            shown = "".join(filter(str.isprintable, name[: fields.MAX_LENGTH]))
            yield Refused(row, shown, refusal.reason)


def _value(field: Field, cell: str) -> str:
    word = cell.lower()
    if word in _NOTHING or (word in _NOTHING_BUT_FOR_NAMES and field not in _NAME_PARTS):
        return ""
    return cell if cell.isascii() else _STRAY_MARKS.sub("", cell).replace("\xa0", " ").strip()


def _full_name(name: str, first: str, middle: str, last: str, nickname: str) -> str:
    """Beside "Surname", a column "Name" holds the first name; beside "Prénom", "Nom" the last."""
    part = first or last
    if not name or (part and not (first and last) and f" {part} " not in f" {name} "):
        return " ".join(filter(None, (first or name, middle, last or name))) or nickname
    return name


def _details(name: str, typed: dict[Field, str], order: Order | None, today: date) -> Details:
    if _SUMS.fullmatch(name) or name.startswith("#"):
        raise Refusal("malformed", "This is a total or a remark, not a person.")
    if name.count("\n") > 1:
        raise Refusal("malformed", "The name runs over several lines. Check its quotation marks.")
    if "\ufffd" in name:
        raise Refusal("malformed", "A letter of the name was lost. Save the file as UTF-8.")
    born = typed.get("born")
    return Details(
        fields.clean_full_name(name),
        read_born(born, order, today) if born else None,
        fields.clean_place(typed.get("birthplace", "")),
        fields.clean_place(typed.get("city", "")),
        fields.clean_email(typed.get("email", "")),
        fields.clean_phone(typed.get("phone", "")),
    )


def _balance(typed: str, room: RoomSettings) -> int:
    if not typed:
        return 0
    signs = typed.strip("0123456789.,")
    if any(unicodedata.category(sign) == "Sc" and sign not in room.symbol for sign in signs):
        raise Refusal("malformed", f"The balance “{typed[:40]}” is not in {room.currency}.")
    return parse_amount(typed.replace(room.currency, ""), room.decimals)
