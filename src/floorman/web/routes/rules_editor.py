"""Editing the house rules, previewing what would change, and publishing them."""

from fastapi import APIRouter
from starlette.datastructures import UploadFile
from starlette.responses import Response

from floorman.office import announcements, publishing, rulebook
from floorman.refusal import Refusal
from floorman.rules.editions import differences
from floorman.rules.loading import MAX_RULES_BYTES, PRESETS, parse_rules, preset
from floorman.web import rules_form
from floorman.web.forms import Form, Posted
from floorman.web.visit import Visit, Visiting, needs, redirect

router = APIRouter(prefix="/office/rules", dependencies=[needs("manage")])

MAX_NOTE_LENGTH = 200


@router.get("")
async def editor(visit: Visiting, start: int = 0) -> Response:
    in_force = visit.office.settings.rules_version
    version = await visit.office.read(rulebook.version, start if 0 < start < in_force else in_force)
    return await _editor(visit, rules_form.edition_form(version.edition, in_force))


@router.post("")
async def edit_rules(visit: Visiting, form: Posted) -> Response:
    """Nothing is stored before `publish`: each page carries the whole draft."""
    loaded = ""
    with form.attempt():
        match form.choice("do", ("edit", "preset", "upload", "preview", "publish")):
            case "preset":
                rules_form.fill(form, preset(form.choice("preset", PRESETS)))
                loaded = f"the {form['preset']} preset"
            case "upload":
                with form.blaming("file"):
                    rules_form.fill(form, parse_rules(await _uploaded(visit), "That file"))
                loaded = "your file"
            case "preview":
                return await _preview(visit, form)
            case "publish":
                number = await publishing.publish(
                    visit.office,
                    rules_form.read_edition(form),
                    based_on=form.whole("based_on", 1, 2**31),
                    by=visit.me.id,
                    note=_note(form),
                )
                return redirect(f"/office/rules?published={number}")
    return await _editor(visit, form, loaded)


async def _uploaded(visit: Visit) -> bytes:
    file = visit.posted.get("file")
    if not (isinstance(file, UploadFile) and file.filename):
        raise Refusal("malformed", "Choose a TOML file first.")
    return await file.read(MAX_RULES_BYTES + 1)


def _note(form: Form) -> str:
    return form.line("note", "The summary", MAX_NOTE_LENGTH, required=False)


async def _preview(visit: Visit, form: Form) -> Response:
    office = visit.office
    new, note = rules_form.read_edition(form), _note(form)
    old = await office.read(rulebook.version, office.settings.rules_version)
    if new == old.edition:
        raise Refusal("malformed", f"That is the same as version {old.number}, which is in force.")
    form["based_on"] = str(old.number)
    return visit.page(
        "office/rules/preview.html",
        form=form,
        note=note,
        changes=differences(old.edition, new),
        labels={setting.key: setting.label for setting in rules_form.settings()},
        stakes=publishing.stake_changes(office, old.edition.rules, new.rules),
        events=len(office.live.room.tournaments) + len(office.live.room.venue),
        days=announcements.NEW_RULES_DAYS,
    )


async def _editor(visit: Visit, form: Form, loaded: str = "") -> Response:
    return visit.page(
        "office/rules/edit.html",
        form=form,
        loaded=loaded,
        settings=rules_form.settings(),
        languages=rules_form.term_languages(form),
        presets=[(name, name.capitalize()) for name in PRESETS],
        versions=await visit.office.read(rulebook.headings),
        person=visit.office.directory.person,
        most=rules_form.MAX_TERMS_LENGTH,
    )
