"""Deciding a case. Its sanctions, transfers and notices are one transaction, made once."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import Connection, insert, select, update

from floorman.games.commands import Disqualify
from floorman.money.amounts import format_amount
from floorman.money.transfers import (
    FORFEITS,
    MONEY,
    REDRESS,
    Book,
    Reason,
    Transfer,
    member_account,
)
from floorman.office import sanctions
from floorman.office.cases import conduct, files, notices, verdicts
from floorman.office.cases.conduct import Unsaid
from floorman.office.cases.files import Case
from floorman.office.cases.refunds import Sheet
from floorman.office.cases.verdicts import WORDS, Plan, Removal, Verdict
from floorman.office.members import Member
from floorman.office.office import Office
from floorman.office.sessions import DAY_MS
from floorman.office.settings import load_settings
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.store import ledger
from floorman.store.cases_schema import case_transfers, cases
from floorman.store.schema import transfers


class Sums(NamedTuple):
    """In one book, by member."""

    taken: dict[int, int]
    paid: dict[int, int]

    @property
    def from_the_house(self) -> int:
        """Below nothing if the house is left with some."""
        return sum(self.paid.values()) - sum(self.taken.values())


class Decision(NamedTuple):
    slip: str
    """Made with the preview, so that its form posts once however often it is sent."""
    verdict: Verdict
    plan: Plan
    sums: dict[Book, Sums]


def check_sums(sheet: Sheet, sums: Sums, *, house_makes_up: bool) -> None:
    if sums.from_the_house <= 0:
        return
    if not house_makes_up:
        raise Refusal(
            "funds",
            "The refunds come to more than is taken. Lower them, or let the house add the rest.",
        )
    if sum(sums.paid.values()) > sum(sheet.lost.values()):
        raise Refusal("illegal", "The house makes up no more than was lost.")


def decide(
    connection: Connection, by: Member, id: int, decision: Decision, now: int
) -> list[Unsaid]:
    """Afterwards, enforce each member's sanctions and `disqualify` from running tournaments."""
    if files.case_for(connection, by, id).slip == decision.slip:
        return []
    case, verdict = files.undecided(connection, by, id), decision.verdict
    if verdicts.plan(connection, case, by, verdict).basis != decision.plan.basis:
        raise Refusal("stale", "The case has changed since this preview. Check it again.")
    outcome = {"upheld": verdict.upheld, "clause": verdict.clause, "reason": verdict.reason}
    closed = update(cases).filter_by(id=id).values(closed_at=now, slip=decision.slip, **outcome)
    connection.execute(closed)
    files.note(connection, id, by.id, "decided", now, text=verdict.clause)
    _penalise(connection, case, by, verdict, now)
    for game, name, member, running in decision.plan.removals:
        if not running:
            files.note(
                connection, id, by.id, "prize_lost", now, member=member, game=game, text=name
            )
    for sheet in decision.plan.sheets:
        check_sums(sheet, decision.sums[sheet.book], house_makes_up=verdict.house_makes_up)
        _post(connection, case, sheet.book, decision.sums[sheet.book], now)
    _tell_everyone(connection, case, decision, now)
    return conduct.take_down(connection, id, by.id, now) if verdict.upheld else []


def _penalise(connection: Connection, case: Case, by: Member, verdict: Verdict, now: int) -> None:
    reason = f"{verdict.reason} ({verdict.clause})"
    for member, penalties in verdict.penalties.items():
        for penalty in penalties:
            if penalty != "confiscation" and penalty != "disqualification":
                lasts = verdict.days and penalty in verdicts.LASTING
                until = now + verdict.days * DAY_MS if lasts else None
                sanctions.impose(connection, member, penalty, by, reason, now, until=until)
            label = WORDS[penalty][0]
            files.note(connection, case.id, by.id, "penalty", now, member=member, text=label)


def _post(connection: Connection, case: Case, book: Book, sums: Sums, now: int) -> None:
    postings = [ledger.Posting(each, now) for each in _transfers(case, book, sums)]
    if postings:
        rows = [{"case_id": case.id, "transfer": id} for id in ledger.post(connection, postings)]
        connection.execute(insert(case_transfers), rows)


def _transfers(case: Case, book: Book, sums: Sums) -> Iterator[Transfer]:
    taking: Reason = "confiscated" if case.kind == "cheating" else "win_voided"
    paying: Reason = "victim_refund" if case.kind == "cheating" else "fault_refund"
    for member, amount in sums.taken.items():
        if amount:
            yield Transfer(book, member_account(member), FORFEITS, amount, taking)
    if sums.from_the_house > 0:
        yield Transfer(book, REDRESS, FORFEITS, sums.from_the_house, "made_up")
    for member, amount in sums.paid.items():
        if amount:
            yield Transfer(book, FORFEITS, member_account(member), amount, paying)


def _tell_everyone(connection: Connection, case: Case, decision: Decision, now: int) -> None:
    """Only those at fault, and a claimant, read the reason. Nobody learns another's penalty."""
    verdict, room = decision.verdict, load_settings(connection)
    told: defaultdict[int, list[str]] = defaultdict(list)
    outcome = f"{'upheld' if verdict.upheld else 'not upheld'} ({verdict.clause})"
    for member in case.reporters:
        told[member].append(
            f"Your claim was {outcome}. The reason: {verdict.reason}"
            if case.kind == "claim"
            else f"Your report was looked into, and {outcome}."
        )
    for member in files.those_told(connection, case.id) & {*case.suspects} - {*verdict.penalties}:
        told[member].append("The investigation is over, and no fault of yours was found.")
    for member, penalties in verdict.penalties.items():
        given = ", ".join(WORDS[penalty][0].lower() for penalty in penalties)
        told[member].append(f"The room found that you broke {verdict.clause}: {given}.")
    cause = "unfair play" if case.kind == "cheating" else "a fault"
    for book, sums in decision.sums.items():
        chips = "" if book == MONEY else " in play chips"
        for amounts, what in (sums.taken, "taken from"), (sums.paid, "refunded to"):
            for member in filter(amounts.__getitem__, amounts):
                amount = format_amount(amounts[member], *room.unit_of(book))
                told[member].append(f"Because of {cause}, {amount}{chips} was {what} you.")
    for member, sentences in told.items():
        if member in verdict.penalties or case.kind == "fault":
            sentences.append(f"The reason: {verdict.reason}")
        notices.send(connection, case.id, member, " ".join(sentences), now)


async def disqualify(office: Office, by: Member, case: int, removal: Removal) -> None:
    """A running tournament has its own commit, so the history says whether this one took."""
    game, name, member, _ = removal
    deed: files.Deed = "disqualified"
    try:
        command = Disqualify(member, why="By a decision of the integrity desk")
        await office.submit(by, (game, 0), command, f"case-{case}-{member}")
    except Refusal as refusal:
        if refusal.code == "repeated":
            return
        deed, name = "not_disqualified", f"{name}: {refusal.reason}"
    await office.write(files.note, case, by.id, deed, now_ms(), member=member, game=game, text=name)


def posted_by(connection: Connection, case: int) -> list[tuple[Transfer, int | None]]:
    """Each transfer, and the member on whose statement it is."""
    own = transfers.c.id.in_(select(case_transfers.c.transfer).filter_by(case_id=case))
    rows = connection.execute(select(transfers).where(own).order_by(transfers.c.id))
    return [(Transfer(r.book, r.source, r.target, r.amount, r.reason), r.member) for r in rows]
