"""The floor's rulings for real cards: asking for one, and the record of those made."""

import secrets
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Query
from starlette.responses import Response

from floorman.games.venue.event.game import LiveEvent
from floorman.hand.variants import VARIANTS
from floorman.office import members, rulings
from floorman.office.members import Member
from floorman.office.names import name_key
from floorman.office.open_games import every_game, published
from floorman.refusal import Refusal
from floorman.rules.clauses import clauses
from floorman.rulings.showdown import cards_needed
from floorman.runtime.live import now_ms
from floorman.web.forms import Form, Posted
from floorman.web.rule_choices import chosen_rules, current_choice, rule_menu
from floorman.web.rulings.calculators import SEATS, cards_for_race
from floorman.web.rulings.questions import Answer, Situation
from floorman.web.rulings.situations import HEADINGS, SITUATIONS
from floorman.web.visit import Id, Visit, Visiting, redirect

router = APIRouter(prefix="/rulings")

PAGE_LENGTH = 50
MAX_ID = 2**31 - 1
MAX_QUERY_LENGTH = 4000
_CARRIED = ("game", "table", "member", "level_minutes", "blinds", "preset")
"""From the link that opened the rulings, through every page of them."""

OptionalId = Annotated[int | None, Query(ge=0, le=MAX_ID)]


@router.get("")
async def situations(visit: Visiting) -> Response:
    return _page(visit, "index", _facts(visit), headings=HEADINGS)


@router.get("/record")
async def record_page(
    visit: Visiting, game: OptionalId = None, before: OptionalId = None
) -> Response:
    return await _record_page(visit, game, before, Form())


@router.post("/record/{ruling}/strike")
async def strike_out(
    visit: Visiting, ruling: Id, form: Posted, game: OptionalId = None
) -> Response:
    rulings.check_may_record(visit.me, game, _hosted(visit))
    visit.as_staff = game not in _hosted(visit)
    with form.attempt():
        reason = form.line("reason", "A reason", rulings.MAX_REASON_LENGTH)
        hosted = _hosted(visit)
        await visit.office.write(rulings.strike_out, ruling, visit.me, hosted, reason, now_ms())
        return redirect(f"/rulings/record?{_carried(_facts(visit))}")
    return await _record_page(visit, game, None, form, striking=ruling)


@router.get("/{slug}")
async def situation_page(visit: Visiting, slug: str) -> Response:
    facts = _facts(visit)
    if slug == "chip-race" and facts["deal"]:
        with facts.attempt():
            dealt = dict(visit.request.query_params) | cards_for_race(facts)
            del dealt["deal"]
            return redirect(f"/rulings/chip-race?{urlencode(dealt)}#working")
    form = Form({"game": facts["game"], "table": facts["table"]})
    if _may_record(visit, facts) and (player := _linked_player(visit, facts)):
        form["player"] = player.name
    return _situation_page(visit, slug, facts, form)


@router.post("/{slug}")
async def record(visit: Visiting, slug: str, form: Posted) -> Response:
    """The facts come in the address, and the ruling is worked out again from them."""
    facts, situation = _facts(visit), _situation(slug)
    game = _number(form["game"])
    rulings.check_may_record(visit.me, game, _hosted(visit))
    visit.as_staff = game not in _hosted(visit)
    with form.attempt():
        form.require("game", game is not None or not form["game"], "Choose an event.")
        rules = chosen_rules(facts, visit.office.settings.rules)
        answer = situation.answer(facts, rules)
        decision, reason = _decision(form, answer)
        made = rulings.Made(
            slip=form.slip(40),
            at=now_ms(),
            made_by=visit.me.id,
            game=game,
            table_no=form.whole("table", 1, 100_000, if_empty=0) or None,
            member=await _player(visit, facts, form),
            situation=situation.title,
            facts=answer.facts,
            rules=rules.name,
            verdict=answer.ruling.verdict,
            clauses=" ".join(dict.fromkeys(answer.ruling.clauses + ("FPL-11",) * bool(decision))),
            decision=decision,
            reason=reason,
        )
        await visit.office.write(rulings.record, made)
        facts["game"], facts["table"] = form["game"], form["table"]
        return redirect(f"/rulings/record?{_carried(facts)}")
    return _situation_page(visit, slug, facts, form)


def _decision(form: Form, answer: Answer) -> tuple[str, str]:
    decision = form.line("decision", "A decision", 200, required=answer.ruling.floors_call)
    reason = form.line("reason", "A reason", rulings.MAX_REASON_LENGTH, required=bool(decision))
    return decision, reason


async def _player(visit: Visit, facts: Form, form: Form) -> int | None:
    name = form.line("player", "A name", 100, required=False)
    if not name:
        return None
    linked = _linked_player(visit, facts)
    if linked and linked.name == name:
        return linked.id
    with form.blaming("player"):
        member = await visit.office.read(members.holder_of, name)
        if member and _is_known_to(visit, member.id):
            return member.id
        namesakes = await visit.office.read(members.namesakes, name_key(name))
    guests = [guest for guest in namesakes if _is_known_to(visit, guest)]
    form.require("player", bool(guests), "Nobody has that name.")
    form.require("player", len(guests) == 1, "Several have that name. Start from their seat.")
    return guests[0]


def _situation_page(visit: Visit, slug: str, facts: Form, form: Form) -> Response:
    situation = _situation(slug)
    rules = visit.office.settings.rules
    answer = None
    if not facts.reason:
        with facts.attempt():
            rules = chosen_rules(facts, rules)
            answer = situation.answer(facts, rules)
    # A fact that has not been given yet is asked for, and is no fault.
    if not facts[facts.at_fault]:
        facts.at_fault = ""
    cited = answer.ruling.clauses if answer else ()
    events = _event_names(visit)
    if (game := _number(form["game"])) is not None:
        events.setdefault(game, f"Event {game}")
    return _page(
        visit,
        situation.template,
        facts,
        slug=slug,
        situation=situation,
        answer=answer,
        cited=[clause for clause in clauses(rules) if clause.id in cited],
        form=form,
        slip=secrets.token_urlsafe(16),
        asked=urlencode(dict(visit.request.query_params)),
        events=[("", "None"), *events.items()],
        presets=rule_menu(visit.office.settings.rules),
        variants={key: (each.name, *cards_needed(each)) for key, each in VARIANTS.items()},
        seats=SEATS,
        chips=[] if slug == "found-chips" else _chips_in_play(_live_event(visit, facts)),
    )


async def _record_page(
    visit: Visit, game: int | None, before: int | None, form: Form, striking: int | None = None
) -> Response:
    rulings.check_may_record(visit.me, game, _hosted(visit))
    directory = visit.office.directory
    rows = await visit.office.read(rulings.recorded, game, before=before, most=PAGE_LENGTH + 1)
    return _page(
        visit,
        "record",
        _facts(visit),
        rows=rows[:PAGE_LENGTH],
        has_earlier=len(rows) > PAGE_LENGTH,
        game=game,
        room_wide=rulings.may_record(visit.me, None, ()),
        events=_event_names(visit),
        person=directory.in_person if visit.me.may("floor") else directory.person,
        form=form,
        striking=striking,
    )


def _page(visit: Visit, template: str, facts: Form, **context: object) -> Response:
    return visit.page(
        f"rulings/{template}.html",
        facts=facts,
        carried=_carried(facts),
        may_record=_may_record(visit, facts),
        live_event=_live_event(visit, facts),
        **context,
    )


def _facts(visit: Visit) -> Form:
    if len(visit.request.url.query) > MAX_QUERY_LENGTH:
        raise Refusal("too_large", f"The facts have at most {MAX_QUERY_LENGTH:,} characters.")
    usual = {"preset": current_choice(visit.office.settings.rules)}
    return Form(usual | dict(visit.request.query_params))


def _carried(facts: Form) -> str:
    kept = {name: facts[name] for name in _CARRIED if facts[name]}
    return urlencode({k: v for k, v in kept.items() if k != "game" or _number(v) is not None})


def _situation(slug: str) -> Situation:
    if slug not in SITUATIONS:
        raise Refusal("not_found", "There is no such situation.")
    return SITUATIONS[slug]


def _may_record(visit: Visit, facts: Form) -> bool:
    return rulings.may_record(visit.me, _number(facts["game"]), _hosted(visit))


def _live_event(visit: Visit, facts: Form) -> LiveEvent | None:
    """The one whose floor page linked here."""
    game = visit.office.live.room.venue.get(_number(facts["game"]) or 0)
    return game if isinstance(game, LiveEvent) and _may_record(visit, facts) else None


def _chips_in_play(event: LiveEvent | None) -> list[tuple[int, str]]:
    if event is None:
        return []
    gone = event.standing.withdrawn_chips
    return [(c.value, c.colour) for c in event.standing.programme.chips if c.value not in gone]


def _hosted(visit: Visit) -> dict[int, LiveEvent]:
    return {
        event.id: event for event in visit.site.live_events.running() if event.host == visit.me.id
    }


def _is_known_to(visit: Visit, member: int) -> bool:
    """A host can name only their own players."""
    own = (member in event.director.players for event in _hosted(visit).values())
    return visit.me.may("floor") or any(own)


def _linked_player(visit: Visit, facts: Form) -> Member | None:
    member = _number(facts["member"])
    return visit.office.directory.get(member) if member and _is_known_to(visit, member) else None


def _event_names(visit: Visit) -> dict[int, str]:
    names = {game.id: published(game).name for game in every_game(visit.office.live.room)}
    names |= {event.id: event.plan.name for event in visit.site.live_events.running()}
    if floor := visit.site.cash_sessions.running():
        names[floor.id] = floor.head.session.name
    hosted = _hosted(visit)
    return {
        game: name for game, name in names.items() if rulings.may_record(visit.me, game, hosted)
    }


def _number(typed: str) -> int | None:
    return int(typed) if typed.isdecimal() and len(typed) < 10 else None
