"""Adding a list's people in short transactions, between which running tables commit."""

import time
from collections.abc import Callable
from itertools import islice

from msgspec import Struct, field
from msgspec.structs import asdict
from sqlalchemy import Connection, insert, select, update
from sqlalchemy.exc import IntegrityError

from floorman.money.amounts import format_amount
from floorman.office import cashier
from floorman.office.member_lists.applicants import Applicant, Refused, applicants_in
from floorman.office.member_lists.dates import Order
from floorman.office.member_lists.encodings import CODE_PAGES
from floorman.office.member_lists.grids import Grid
from floorman.office.member_lists.roll import Known, Newcomer, Roll
from floorman.office.members import Member
from floorman.office.recurrence import today_in
from floorman.office.register.words import search_words
from floorman.office.settings import RoomSettings, load_settings
from floorman.refusal import Refusal
from floorman.rules.wording import counted
from floorman.store.database import Database
from floorman.store.happenings import announce
from floorman.store.members_schema import members
from floorman.store.register_schema import member_details, member_words

BATCH = 300
REST = 0.4
"""The least pause after a batch, as a share of the time for which it held the database."""


class Outcome(Struct):
    added: list[Newcomer] = field(default_factory=list)
    refused: list[Refused] = field(default_factory=list)
    paid_in: int = 0
    """The opening balances that were posted."""
    notes: list[str] = field(default_factory=list)

    @property
    def renamed(self) -> list[Newcomer]:
        return [one for one in self.added if one.name != one.applicant.details.full_name]


def import_members(
    database: Database,
    grid: Grid,
    dates: Order | None,
    *,
    by: Member | None,
    now: int,
    save: bool,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> Outcome:
    """Without `by`, balances are posted in the owner's name. Without `save`, it is a preview."""
    with database.read() as connection:
        room = load_settings(connection)
        owner = connection.scalar(select(members.c.id).filter_by(role="owner").order_by("id"))
        run = _Import(owner if by is None else by.id if by.may("cash") else None, now)
        run.roll.catch_up(connection)
    rows = applicants_in(grid, dates, room, today_in(room.time_zone, now))
    rested_at, done = 0.0, 0
    while batch := list(islice(rows, BATCH)):
        done += len(batch)
        on_progress(done, len(grid.rows))
        if not save:
            run.take(batch)
            continue
        time.sleep(max(0, rested_at - time.monotonic()))
        try:
            with database.write() as connection:
                began = time.monotonic()
                run.roll.catch_up(connection)
                run.store(connection, *run.take(batch))
        except IntegrityError:
            raise Refusal(
                "stale",
                f"Someone took a name in the list meanwhile, so it stopped at row {batch[0].row}. "
                "Import it again for the rest: nobody is added twice.",
            ) from None
        ended = time.monotonic()
        rested_at = ended + REST * (ended - began)
    run.outcome.notes = _notes(grid, run, room, has_owner=owner is not None)
    return run.outcome


class _Import:
    def __init__(self, teller: int | None, now: int) -> None:
        self.teller = teller
        """Who records the opening balances. Without one they stay due, for a later import."""
        self.now = now
        self.roll = Roll()
        self.outcome = Outcome()
        self.held_back = 0

    def take(self, batch: list[Applicant | Refused]) -> tuple[list[Newcomer], dict[int, int]]:
        """The new members, and the balances now to be posted for earlier ones."""
        newcomers, overdue = [], {}
        for row in batch:
            match self._judge(row):
                case Newcomer() as newcomer:
                    newcomers.append(newcomer)
                    self._count(newcomer.applicant.balance)
                case Refused() as refused:
                    self.outcome.refused.append(refused)
                case member, balance:
                    overdue[member] = balance
                    self._count(balance)
        self.outcome.added += newcomers
        return newcomers, overdue

    def _judge(self, row: Applicant | Refused) -> Newcomer | Refused | tuple[int, int]:
        if isinstance(row, Refused):
            return row
        name = row.details.full_name
        try:
            found = self.roll.admit(row)
        except Refusal as refusal:
            return Refused(row.row, name, refusal.reason)
        if isinstance(found, Newcomer):
            return found
        if found.balance_due and row.balance and self.teller:
            found.balance_due = False
            return found.member, row.balance
        return Refused(row.row, name, _duplicate(row, found))

    def _count(self, balance: int) -> None:
        if self.teller:
            self.outcome.paid_in += balance
        else:
            self.held_back += balance > 0

    def store(
        self, connection: Connection, newcomers: list[Newcomer], overdue: dict[int, int]
    ) -> None:
        balances = dict(overdue)
        if overdue:
            # Asked of the database, in case another import has posted them meanwhile.
            due = member_details.c.member.in_(overdue), member_details.c.opening_balance_due
            settle = update(member_details).where(*due).values(opening_balance_due=False)
            settled = connection.scalars(settle.returning(member_details.c.member))
            balances = {member: overdue[member] for member in sorted(settled)}
        if newcomers:
            added = self._insert(connection, newcomers)
            balances |= {member: one.applicant.balance for member, one in added.items()}
        if self.teller:
            cashier.record_opening_balances(connection, balances, self.teller, self.now)

    def _insert(self, connection: Connection, newcomers: list[Newcomer]) -> dict[int, Newcomer]:
        usual = {"kind": "member", "role": "player", "avatar": "", "joined_at": self.now}
        connection.execute(
            insert(members),
            [usual | {"name": one.name, "name_key": one.name_key} for one in newcomers],
        )
        latest = select(members.c.name_key, members.c.id).where(
            members.c.id > self.roll.read_up_to, members.c.kind == "member"
        )
        numbers = dict(connection.execute(latest).all())
        added = {numbers[one.name_key]: one for one in newcomers}
        details, words = [], []
        for member, one in added.items():
            given, due = one.applicant.details, one.applicant.balance > 0 and not self.teller
            marks = {"member": member, "imported_as": one.digest, "opening_balance_due": due}
            details.append(asdict(given) | marks)
            indexed = search_words(one.name, given.full_name, given.phone)
            words.append({"member": member, "words": indexed})
        connection.execute(insert(member_details), details)
        connection.execute(insert(member_words), words)
        announce(connection, "member.joined", added, self.now)
        self.roll.read_up_to = max(added)
        return added


def _duplicate(row: Applicant, known: Known) -> str:
    reason = f"A duplicate of row {known.row}." if known.row else ""
    reason = reason or f"A duplicate: already a member, number {known.member}."
    if row.details != known.details and not (row.details.born and known.details.born):
        reason += " If they are two people, give both a date of birth."
    return reason


def _notes(grid: Grid, run: _Import, room: RoomSettings, *, has_owner: bool) -> list[str]:
    notes = []
    if grid.sheet:
        notes.append(f"Only the sheet “{grid.sheet}” is read.")
    if grid.guessed:
        notes.append(
            f"The file is not Unicode, and is read as {CODE_PAGES[grid.guessed]} "
            f"({grid.guessed}). Check the accented names."
        )
    if unused := grid.header.unused:
        notes.append(f"Columns left out: {', '.join(repr(cell[:40]) for cell in unused)}.")
    if run.outcome.renamed:
        notes.append(
            "A name at the tables is short and unique, so a long one is shortened there and a "
            "namesake gets a number. The register keeps each full name."
        )
    if run.outcome.paid_in:
        total = format_amount(run.outcome.paid_in, room.decimals, room.symbol)
        notes.append(f"Opening balances come to {total}, each as a deposit at the cashier.")
    if run.held_back:
        notes.append(
            f"Left unposted: {counted(run.held_back, 'opening balance')}. "
            + (
                "A cashier or the owner can post them by importing this list again."
                if has_owner
                else "The room has no currency until it is set up. Then import this list again."
            )
        )
    return notes
