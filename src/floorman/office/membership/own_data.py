"""All that the room holds about one member, as a zip of JSON files (MEM-7)."""

import io
import zipfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from sqlalchemy import Connection, MetaData, Table, func, select

from floorman.office.settings import load_settings
from floorman.store.folder import existing_database

# By file: its table, the column that names the member, and the columns that are withheld.
_FILES: dict[str, tuple[str, str, tuple[str, ...]]] = {
    "account": ("members", "id", ("password_hash", "name_key")),
    "details": ("member_details", "member", ("imported_as",)),
    "application": ("applications", "member", ()),
    "consents": ("consents", "member", ()),
    "ties-to-the-house": ("house_ties", "member", ()),
    "sponsors": ("sponsors", "member", ()),
    "identity-documents": ("identity_documents", "member", ("numbers", "scan", "photo")),
    "identity-log": ("identity_log", "member", ()),
    "sanctions": ("sanctions", "member", ()),
    "kept-apart": ("kept_apart", "member", ("other", "reason")),
    "staff-notes": ("staff_notes", "member", ()),
    "rulings": ("rulings", "member", ("slip",)),
    "deposit-limits": ("deposit_limits", "member", ()),
    "requests": ("data_requests", "member", ()),
    "sessions": ("sessions", "member", ("token_hash",)),
    "devices-and-addresses": ("traces", "member", ()),
    "chat": ("chat_lines", "member", ("said_id",)),
    "own-notes": ("notes", "writer", ()),
    "home-groups": ("group_members", "member", ()),
    "private-games": ("admissions", "member", ()),
    "name-in-histories": ("screen_names", "member", ("name_key",)),
    "shared-hands": ("shared_hands", "member", ("token",)),
    "statement": ("transfers", "member", ()),
    "cashier-requests": ("cashier_requests", "member", ("slip",)),
    "rakeback-rate": ("rakeback_rates", "member", ()),
    "rakeback": ("rakeback_payments", "member", ()),
    "rules-accepted": ("rule_acceptances", "member", ()),
    "reports-made": ("case_reports", "member", ("case_id",)),
    "fair-play-notices": ("case_notices", "member", ("case_id",)),
    "hands": ("hand_players", "member", ()),
    "tournaments": ("finishes", "member", ()),
}

_NOT_FOR_STAFF = ("notes", "case_reports", "case_notices")

_READ_ME = """Each file has one JSON record a line. People are named by their member numbers.
Real money is in minor units: {decimals} decimal places of {currency}.

Not in here:
- The cards and actions of your hands. Download them under Account, Hand histories.
- The numbers and pictures of identity documents. The cashier shows you those in person.
- Your password and other secrets, and other players' private notes.
- The evidence of fair-play checks, and whom you are kept apart from. They concern others too.
"""


def archive_from(folder: Path, member: int, *, staff_reads: bool) -> bytes:
    """For a process of its own: a regular's hands run to many thousands.

    Staff who fetch it for the member do not get their private notes or their reports, which may
    be about those staff.
    """
    with closing(existing_database(folder)) as database, database.read() as connection:
        return _archive(connection, member, staff_reads)


def _archive(connection: Connection, member: int, staff_reads: bool) -> bytes:
    room, schema, file = load_settings(connection), MetaData(), io.BytesIO()
    schema.reflect(connection)
    tables = schema.tables
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zipped:
        read_me = _READ_ME.format(decimals=room.decimals, currency=room.currency)
        zipped.writestr("README.txt", read_me)
        for name, (table, key, withheld) in _FILES.items():
            if staff_reads and table in _NOT_FOR_STAFF:
                continue
            shown = [column for column in tables[table].c if column.name not in withheld]
            query = select(*shown).where(tables[table].c[key] == member)
            query = query.order_by(*tables[table].primary_key).execution_options(yield_per=1000)
            if table == "transfers":
                cash, tickets = tables["cashier_entries"], tables["ticket_entries"]
                query = query.add_columns(func.coalesce(cash.c.note, tickets.c.note).label("note"))
                for noted in cash, tickets:
                    query = query.outerjoin(noted, noted.c.transfer == tables[table].c.id)
            with zipped.open(f"{name}.jsonl", "w") as lines:
                for row in connection.execute(query).mappings():
                    record = {str(field): _readable(field, value) for field, value in row.items()}
                    lines.write(msgspec.json.encode(record) + b"\n")
        if picture := _picture(connection, tables["avatars"], member):
            zipped.writestr("avatar.webp", picture)
    return file.getvalue()


def _picture(connection: Connection, avatars: Table, member: int) -> bytes | None:
    image: bytes | None = connection.scalar(select(avatars.c.image).filter_by(member=member))
    return image


def _readable(field: str, value: object) -> object:
    is_time = field in ("at", "until") or field.endswith("_at")
    if is_time and isinstance(value, int):
        return datetime.fromtimestamp(value // 1000, UTC)
    return value
