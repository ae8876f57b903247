"""A case's decision as it is typed: the verdict, and then each person's amount."""

from floorman.money.transfers import Book
from floorman.office.cases.decisions import Sums, check_sums
from floorman.office.cases.files import Case
from floorman.office.cases.refunds import Sheet
from floorman.office.cases.verdicts import Plan, Verdict, penalties_open_to
from floorman.office.members import Member
from floorman.office.settings import RoomSettings
from floorman.web.forms import Form, typed_text

MAX_REASON_LENGTH = 400
MAX_DAYS = 3650


def verdict_in(form: Form, case: Case, by: Member) -> Verdict:
    upheld = form.choice("decision", ("uphold", "no_fault")) == "uphold"
    offered = penalties_open_to(by, case)
    ticked = {m: tuple(p for p in offered if form[f"{p}_{m}"]) for m in case.suspects}
    penalties = {member: given for member, given in ticked.items() if given}
    form.require("decision", upheld or not penalties, "With no fault there can be no penalty.")
    form.require(
        "decision",
        bool(penalties) or not (upheld and case.kind == "cheating"),
        "Give at least one suspect a penalty.",
    )
    return Verdict(
        upheld,
        form.choice("clause", case.matter.clauses),
        form.line("reason", "A reason", MAX_REASON_LENGTH),
        penalties,
        form.whole("days", 1, MAX_DAYS, if_empty=0),
        house_makes_up=case.kind != "cheating" or bool(form["house_makes_up"]),
    )


def propose_takings(form: Form, plan: Plan, room: RoomSettings) -> None:
    for sheet in plan.sheets:
        _fill(form, "take", sheet, sheet.to_take, room)


def propose_refunds(form: Form, verdict: Verdict, plan: Plan, room: RoomSettings) -> None:
    """From what the form says is taken."""
    for sheet in plan.sheets:
        taken = sum(_taken(form, sheet, room).values())
        shares = sheet.shared_out(taken, house_makes_up=verdict.house_makes_up)
        _fill(form, "pay", sheet, shares, room)


def sums_in(form: Form, verdict: Verdict, plan: Plan, room: RoomSettings) -> dict[Book, Sums]:
    found = {}
    for sheet in plan.sheets:
        decimals, _ = room.unit_of(sheet.book)
        paid = {m: form.amount(f"pay_{sheet.book}_{m}", decimals, if_empty=0) for m in sheet.lost}
        sums = found[sheet.book] = Sums(_taken(form, sheet, room), paid)
        check_sums(sheet, sums, house_makes_up=verdict.house_makes_up)
    return found


def _taken(form: Form, sheet: Sheet, room: RoomSettings) -> dict[int, int]:
    decimals, taken = room.unit_of(sheet.book)[0], {}
    for member, most in sheet.most.items():
        name = f"take_{sheet.book}_{member}"
        taken[member] = form.amount(name, decimals, if_empty=0)
        at_most = f"At most {typed_text(most, decimals)} can be taken."
        form.require(name, taken[member] <= most, at_most)
    return taken


def _fill(form: Form, side: str, sheet: Sheet, amounts: dict[int, int], room: RoomSettings) -> None:
    for member, amount in amounts.items():
        form[f"{side}_{sheet.book}_{member}"] = typed_text(amount, room.unit_of(sheet.book)[0])
