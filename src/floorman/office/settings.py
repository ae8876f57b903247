"""What the room remembers about itself."""

from typing import Literal

import msgspec
from sqlalchemy import Connection, delete, insert, select

from floorman.money.transfers import MONEY, Book
from floorman.office import play_chips
from floorman.rules.settings import HouseRules
from floorman.store.members_schema import room_settings

Hosting = Literal["anyone", "members", "staff"]
Joining = Literal["open", "approval", "invitation"]
MailSecurity = Literal["starttls", "tls", "none"]

MAX_ROOM_NAME_LENGTH = 40


class MailServer(msgspec.Struct, frozen=True):
    host: str
    port: int
    security: MailSecurity
    sender: str
    user: str = ""
    password: bytes = b""
    """Sealed under the room's key."""


class Announcement(msgspec.Struct, frozen=True):
    id: int
    starts_at: int
    ends_at: int
    texts: dict[str, str]
    """By language."""
    version: int = 0
    """Instead of texts: the version of the house rules that it announces."""


class BackupPlan(msgspec.Struct, frozen=True):
    every_hours: int = 0
    """0 for never. It divides a day."""
    hour: int = 5
    keep: int = 14
    since: int = 0


class BackupTry(msgspec.Struct, frozen=True):
    at: int = 0
    failure: str = ""
    good_at: int = 0
    """When the last one that worked was begun."""


class AuditAsked(msgspec.Struct, frozen=True):
    at: int
    since: str
    """An earlier fingerprint to check, or empty."""


class PastAudit(msgspec.Struct, frozen=True):
    at: int
    since: str
    hands: int = 0
    faults: tuple[str, ...] = ()
    fingerprint: str = ""
    """Only books that pass get one."""
    failure: str = ""
    """Why it did not run to its end."""


class Restoration(msgspec.Struct, frozen=True):
    taken_at: int
    """Of the backup."""
    at: int
    with_key: bool
    checked: bool = False
    """Until an owner says so, staff see a notice."""


class RoomSettings(msgspec.Struct, frozen=True):
    name: str = "Floorman"
    currency: str = "EUR"
    """With its symbol and decimals, fixed once the room has an owner: the ledger is kept in it."""
    symbol: str = "€"
    decimals: int = 2
    rules: HouseRules = HouseRules()
    rules_version: int = 0
    """The version in force. Both change only by `office/publishing.py`."""
    rules_at_start: HouseRules | None = None
    """What `--rules` last gave."""
    announcements: tuple[Announcement, ...] = ()
    colours: tuple[str, str] | None = None
    """The accent and the felt, unless they are the usual ones."""
    hosting: Hosting = "anyone"
    joining: Joining = "open"
    mail: MailServer | None = None
    staff_need_authenticators: bool = False
    time_zone: str = "UTC"
    """The clock by which tournaments and maintenance are scheduled."""
    maintenance: tuple[int, int] = (0, 0)
    """Its start and its end."""
    copy_to: str = ""
    """The folder that holds the room's continuous copy, if it has one."""
    backups: BackupPlan = BackupPlan()
    backup_asked_at: int = 0
    last_backup: BackupTry = BackupTry()
    audit_asked: AuditAsked | None = None
    last_audit: PastAudit | None = None
    first_steps_shown: bool = False
    """From the room's founding until an owner puts the list away."""
    restored: Restoration | None = None
    logo: str = "/static/logo.svg"
    """Its address."""
    demo_games: tuple[int, ...] = ()
    demo_series: int = 0

    def unit_of(self, book: Book) -> tuple[int, str]:
        """The decimals and the symbol of real money, or of play chips."""
        return (self.decimals, self.symbol) if book == MONEY else (play_chips.DECIMALS, "")

    @property
    def era(self) -> str:
        """It changes when the room is restored, and so begins to use numbers again."""
        return str(self.restored.at if self.restored else 0)


def load_settings(connection: Connection) -> RoomSettings:
    stored = {
        row.name: msgspec.json.decode(row.value)
        for row in connection.execute(select(room_settings))
    }
    return msgspec.convert(stored, RoomSettings)


def save_settings(connection: Connection, /, **changes: object) -> None:
    connection.execute(delete(room_settings).where(room_settings.c.name.in_(changes)))
    connection.execute(
        insert(room_settings),
        [{"name": name, "value": msgspec.json.encode(value)} for name, value in changes.items()],
    )
