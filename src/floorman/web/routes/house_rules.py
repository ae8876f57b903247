"""The room's published rules, which anyone may read: the version in force, and each before it."""

from itertools import groupby

from fastapi import APIRouter
from starlette.responses import Response

from floorman.office import rulebook
from floorman.rules.clauses import Clause, Kind, clauses
from floorman.rules.editions import differences, rules_toml
from floorman.rules.settings import HouseRules
from floorman.web.downloads import saved_as
from floorman.web.languages import LANGUAGES, translator
from floorman.web.visit import Id, Visit, Visiting

router = APIRouter(prefix="/rules")


def topics(visit: Visit, rules: HouseRules, kind: Kind | None) -> list[tuple[str, list[Clause]]]:
    worded = clauses(rules, kind, translator(visit.language))
    return [(topic, list(its)) for topic, its in groupby(worded, lambda clause: clause.topic)]


@router.get("")
async def rules_in_force(visit: Visiting, language: str = "") -> Response:
    return await rules_version(visit, visit.office.settings.rules_version, language)


@router.get("/{number}")
async def rules_version(visit: Visiting, number: Id, language: str = "") -> Response:
    version = await visit.office.read(rulebook.version, number)
    edition = version.edition
    if language in LANGUAGES:
        visit.language = language
    changes = None
    if number > 1:
        earlier = await visit.office.read(rulebook.version, number - 1)
        changes = differences(earlier.edition, edition, translator(visit.language))
    supplied = (code for code in (language, visit.language) if code in edition.terms)
    return visit.page(
        "house_rules/version.html",
        version=version,
        versions=await visit.office.read(rulebook.headings),
        changes=changes,
        terms_language=next(supplied, edition.binding),
        offered=list(dict.fromkeys([*LANGUAGES, *edition.terms])),
        chosen=language if language in edition.terms else visit.language,
        topics=topics(visit, edition.rules, None),
    )


@router.get("/{number}/rules.toml")
async def rules_file(visit: Visiting, number: Id) -> Response:
    version = await visit.office.read(rulebook.version, number)
    headers = saved_as(f"rules-{number}", ".toml")
    return Response(rules_toml(version.edition.rules), 200, headers, "application/toml")
