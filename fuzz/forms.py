"""Whole forms, whose fields are checked against one another. An input has one field to a line."""

from collections.abc import Callable, Iterable, Iterator
from random import Random

from floorman.cards.deck import DECK, card_text
from floorman.office.settings import RoomSettings
from floorman.rules.loading import PRESETS, preset
from floorman.tournament.templates import TEMPLATES
from floorman.venue.planner import propose
from floorman.web import plan_form, programme_form, stake_form, wishes_form
from floorman.web.forms import Form
from floorman.web.rulings.situations import SITUATIONS
from fuzz.target import Target, with_awkward_word

_NOW = 1_800_000_000_000
_ROOM = RoomSettings()
_ANSWERS = {
    "count": "1",
    "whole": "20",
    "flag": "on",
    "amount": "400",
    "chips": "1000 2x100",
    "blinds": "100/200",
    "words": "raise twelve hundred",
    "text": "Deuces wild",
}


def _of_form(read: Callable[[Form], object], seeds: Callable[[], Iterable[Form]]) -> Target:
    def form_in(data: bytes) -> Form:
        fields = (line.partition("=") for line in data.decode(errors="replace").split("\n"))
        return Form({name: value.replace("|", "\n") for name, _, value in fields})

    def written(form: Form) -> bytes:
        fields = (f"{name}={form[name]}".replace("\n", "|") for name in form.filled())
        return "\n".join(fields).encode()

    def vary(data: bytes, random: Random) -> bytes:
        lines = data.split(b"\n")
        at = random.randrange(len(lines))
        name, _, value = lines[at].partition(b"=")
        lines[at] = name + b"=" + with_awkward_word(value, random)
        return b"\n".join(lines)

    return Target(lambda data: read(form_in(data)), lambda: map(written, seeds()), vary, 16_384)


def _rule(form: Form) -> None:
    situation = SITUATIONS[form.choice("situation", SITUATIONS)]
    situation.answer(form, preset(form["preset"]))


def _situations() -> Iterator[Form]:
    cards = map(card_text, DECK)
    seats: dict[str, object] = {"board": " ".join(next(cards) for _ in range(5))}
    for seat in 1, 2, 3:
        seats |= {f"put_in{seat}": 100 * seat, f"cards{seat}": f"{next(cards)} {next(cards)}"}
        seats |= {f"chips{seat}": seat + 4}
    seats |= {"variant": "holdem", "button": 1, "dead": 5, "unit": 5, "old": 25, "new": 100}
    for number, (slug, situation) in enumerate(SITUATIONS.items()):
        answers = {q.name: _ANSWERS.get(q.kind) or min(q.options) for q in situation.questions}
        yield Form(
            {"situation": slug, "preset": PRESETS[number % len(PRESETS)]} | (answers or seats)
        )


def _wishes() -> Iterator[Form]:
    for chips in "own", "":
        form = wishes_form.blank_form()
        form["set"] = wishes_form.OWN_CHIPS if chips else form["set"]
        form["players"], form["hours"], form["more_stacks"], form["antes"] = "8", "3:30", "2", "on"
        yield form
    form["stack"], form["level_minutes"] = "5000", "15"
    yield form


def _read_any_game(form: Form) -> None:
    if form["small_blind"] or form["big_blind"]:
        stake_form.read_terms(form, _ROOM)
    elif form["tables"]:
        programme_form.read_programmes(form, next(iter(TEMPLATES.values())), _ROOM)
    else:
        plan_form.read_plans(form, _ROOM, _NOW + 60_000, _NOW)


def _games() -> Iterator[Form]:
    stake = stake_form.blank_form(_ROOM)
    stake["name"], stake["small_blind"], stake["big_blind"], stake["ante"] = "A", "1", "2", "1"
    yield stake
    for wishes in _wishes():
        yield programme_form.offered_form(propose(wishes_form.read_wishes(wishes)), "UTC")
    for template in TEMPLATES.values():
        yield plan_form.template_form(template, _ROOM, _NOW)


TARGETS = {
    "ruling": _of_form(_rule, _situations),
    "planner": _of_form(lambda form: propose(wishes_form.read_wishes(form)), _wishes),
    "game_form": _of_form(_read_any_game, _games),
}
