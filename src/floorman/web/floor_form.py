"""The floor's panel on a tournament's page, read into commands (TRN-28)."""

import re

from floorman.games import commands
from floorman.games.commands import Command
from floorman.money.amounts import parse_amount
from floorman.office import members
from floorman.office.names import name_key
from floorman.office.office import Office
from floorman.office.recurrence import wall_text
from floorman.refusal import Refusal
from floorman.tournament.plan import MAX_PLAYERS
from floorman.tournament.prizes import check_prizes
from floorman.tournament.state import Director
from floorman.web.forms import Form, typed_text

MAX_WHY_LENGTH = 200
MAX_BANDS = 200
MAX_TABLES_NAMED = 500

# Each ruling's form has a field of its own name, if it needs one, and "<name>_why".
RULINGS = (
    *("start", "resume", "witness", "end_talk", "pause", "add_break", "drop_break", "starts_at"),
    *("level", "force_majeure", "prizes", "break_order", "seat", "cash", "disqualify"),
)
_NEED_NO_REASON = RULINGS[:4]
_BAND = re.compile(r"([0-9]{1,6})(?:\s*[-–]\s*([0-9]{1,6}))?[\s:]+(\S.*)")


def fill_in(form: Form, director: Director, bands: list[tuple[int, int, int]], zone: str) -> None:
    """With things as they stand, apart from what has been typed."""
    plan = director.plan
    usual = {
        "prizes": bands_text(bands, plan.decimals),
        "starts_at": wall_text(plan.starts_at, zone) if plan.starts_at else "",
        "add_break": "5",
    }
    for name, value in usual.items():
        form[name] = form[name] or value


async def read_ruling(form: Form, office: Office, director: Director) -> Command:
    do = form.choice("do", RULINGS)
    why = form.line(f"{do}_why", "A reason", MAX_WHY_LENGTH, required=do not in _NEED_NO_REASON)
    match do:
        case "start":
            return commands.Start(why=why)
        case "pause" | "resume":
            return commands.Pause(do == "pause", why=why)
        case "witness" | "end_talk":
            return commands.AnswerDeal(form.whole("deal", 0, 2**53), agree=do == "witness")
        case "add_break" | "drop_break":
            return commands.TakeBreak(form.whole(do, 1, 120) if do == "add_break" else 0, why=why)
        case "starts_at":
            return commands.Amend(starts_at=form.moment(do, office.settings.time_zone), why=why)
        case "level":
            return commands.Amend(level=form.whole(do, 1, 500), why=why)
        case "force_majeure":
            return commands.Amend(force_majeure=True, why=why)
        case "prizes":
            return commands.SetPrizes(form.read(do, lambda text: _bands(text, director)), why=why)
        case "break_order":
            return commands.SetBreakOrder(form.read(do, _tables), why=why)
        case "cash":
            payer = await office.read(members.holder_of, form[do][:100])
            form.require(do, bool(payer and payer.kind == "member"), "No member has that name.")
            assert payer
            return commands.EnterForCash(payer.id, why=why)
    named = await office.read(members.namesakes, name_key(form[do][:100]))
    entered = [member for member in named if member in director.players]
    form.require(do, bool(entered), "Nobody of that name has entered.")
    if do == "disqualify":
        return commands.Disqualify(entered[0], why=why)
    seat = form.whole("seat_number", 1, director.plan.seats, 0)
    return commands.NeedsSeat(entered[0], seat - 1 if seat else None, why=why)


def bands_text(bands: list[tuple[int, int, int]], decimals: int) -> str:
    return "\n".join(
        f"{first}{f'-{last}' * (last > first)} {typed_text(prize, decimals)}"
        for first, last, prize in bands
    )


def read_bands(typed: str, decimals: int) -> tuple[tuple[int, int], ...]:
    lines = [line.strip() for line in typed.splitlines() if line.strip()]
    if len(lines) > MAX_BANDS:
        raise Refusal("too_large", f"A prize table has at most {MAX_BANDS} lines.")
    bands, paid = [], 0
    for line in lines:
        band = _BAND.fullmatch(line)
        last = int(band[2] or band[1]) if band else 0
        if not band or int(band[1]) != paid + 1 or not paid < last <= MAX_PLAYERS:
            raise Refusal(
                "malformed",
                f"“{line[:30]}” should start at place {paid + 1} and end with its prize, "
                f"as in “{paid + 1} 50” or “{paid + 1}-{paid + 3} 50”.",
            )
        bands.append((last - paid, parse_amount(band[3], decimals)))
        paid = last
    return tuple(bands)


def _bands(typed: str, director: Director) -> tuple[tuple[int, int], ...]:
    bands = read_bands(typed, director.plan.decimals)
    if director.prizes is not None:
        prizes = [prize for count, prize in bands for _ in range(count)]
        check_prizes(prizes, director.prize_pool, director.left, director.plan.decimals)
    return bands


def _tables(typed: str) -> tuple[int, ...]:
    words = typed.replace(",", " ").split()
    if (
        not all(re.fullmatch(r"[0-9]{1,6}", word) for word in words)
        or len(words) > MAX_TABLES_NAMED
    ):
        raise Refusal("malformed", f"Give up to {MAX_TABLES_NAMED} tables' numbers, as in 4 2 3.")
    return tuple(map(int, words))
