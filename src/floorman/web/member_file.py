"""One member as the panels in `templates/office/members/` show them, on any staff page."""

from datetime import date

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Connection
from starlette.responses import Response

from floorman.games.tournament.state import TournamentGame
from floorman.games.venue.event.game import LiveEvent
from floorman.office import members, rulebook, sanctions
from floorman.office.members import Member
from floorman.office.register import consents, details, documents, house_ties, sponsors
from floorman.office.register.details import Details
from floorman.office.register.documents import Document, LogLine
from floorman.office.register.entry import bars_to_entry
from floorman.office.roles import Power
from floorman.refusal import Refusal
from floorman.runtime.live import now_ms
from floorman.web.forms import Form
from floorman.web.visit import Visit, own_path, redirect

READERS: tuple[Power, ...] = ("manage", "cash", "floor", "identity", "moderate", "investigate")
DESK: tuple[Power, ...] = ("manage", "cash", "floor", "identity")
"""These see birth dates and contact details, and fill in the panels."""

_LOG_LINES = 10


class MemberFile(Struct, frozen=True):
    member: Member
    details: Details
    age: int | None
    bars: list[str]
    consents: dict[consents.Purpose, consents.Consent]
    tie: house_ties.HouseTie
    sponsors: dict[int, str]
    documents: list[Document]
    log: list[LogLine]
    accepted: list[tuple[int, int]]
    sanctions: list[sanctions.Sanction]
    """Those that stand."""


class OpenEvent(Struct, frozen=True):
    name: str
    started: bool


def open_events(visit: Visit) -> dict[int, OpenEvent]:
    """Those of the house, for which a sponsor can be declared."""
    room = visit.office.live.room
    games: list[LiveEvent | TournamentGame] = [
        *(game for game in room.venue.values() if isinstance(game, LiveEvent)),
        *room.tournaments.values(),
    ]
    return {
        game.id: OpenEvent(game.plan.name, game.director.stage != "registering")
        for game in games
        if not game.head.host
    }


async def panels(
    visit: Visit, member: int, *, back: str = "", needs_identity: bool = False, **refused: Form
) -> dict[str, object]:
    """The context for the panels. Their forms lead `back`. A `refused` form is shown as typed."""
    office, day = visit.office, visit.office.today()
    rules = office.settings.rules.members

    def read(connection: Connection) -> MemberFile:
        holder = members.full_member(connection, member)
        given = details.details_of(connection, member)
        return MemberFile(
            holder,
            given,
            details.age_on(day, given.born) if given.born else None,
            bars_to_entry(connection, member, rules, needs_identity=needs_identity, today=day),
            consents.consents_of(connection, member),
            house_ties.tie_of(connection, member),
            sponsors.sponsors_of(connection, member),
            documents.documents_of(connection, member),
            documents.log_lines(connection, _LOG_LINES, member=member),
            rulebook.accepted_by(connection, member),
            sanctions.standing(connection, member, now_ms()),
        )

    file = await office.read(read)
    answers = {name: "yes" if said.given else "no" for name, said in file.consents.items()}
    forms = {
        "details": Form({name: value or "" for name, value in asdict(file.details).items()}),
        "consents": Form({name: answers.get(name, "") for name in consents.PURPOSES}),
        "tie": Form({"tie": file.tie.tie, "approved": file.tie.approved or ""}),
        "sponsor": Form(),
        "document": Form({"kind": "passport"}),
    }
    return {
        "file": file,
        "forms": forms | refused,
        "back": back,
        "today": day,
        "at_desk": visit.me.may(*DESK),
        "events": open_events(visit),
        "person": office.directory.person,
        "TIES": house_ties.TIES,
        "DOCUMENT_KINDS": documents.KINDS,
    }


async def member_page(visit: Visit, member: int, back: str = "", **refused: Form) -> Response:
    form = next(iter(refused.values()), None)
    back = own_path(form["next"] if form else back, "")
    context = await panels(visit, member, back=back, needs_identity=False, **refused)
    return visit.page("office/members/page.html", form=form, **context)


def saved(form: Form, member: int) -> Response:
    return redirect(own_path(form["next"], f"/office/members/{member}?saved=1"))


def read_born(form: Form, today: date) -> date | None:
    def born(typed: str) -> date | None:
        try:
            return details.check_born(date.fromisoformat(typed), today) if typed else None
        except ValueError:
            raise Refusal("malformed", "Give the date of birth like 1990-02-28.") from None

    return form.read("born", born)


def read_details(form: Form, today: date) -> Details:
    """From the fields of the `details_fields` macro."""
    return Details(
        form.read("full_name", details.clean_full_name),
        read_born(form, today),
        form.read("birthplace", details.clean_place),
        form.read("city", details.clean_place),
        form.read("email", details.clean_email),
        form.read("phone", details.clean_phone),
    )
