"""A situation is a few questions, and the function that rules on their answers."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from floorman.refusal import naming
from floorman.rules.settings import HouseRules
from floorman.rulings.ruling import Ruling
from floorman.rulings.typed import parse_blinds, parse_chips
from floorman.rulings.words import MAX_WORDS_LENGTH
from floorman.web.forms import Form


class Question(Struct, frozen=True):
    name: str
    """Also the name of the ruling function's argument."""
    label: str
    kind: Literal["choice", "count", "flag", "whole", "amount", "chips", "blinds", "words", "text"]
    options: dict[str, str] = {}
    hint: str = ""
    rare: bool = False
    """Folded away until it is wanted."""


class Answer(Struct, frozen=True):
    ruling: Ruling
    facts: str
    """In words, for the record."""
    detail: object = None
    """For the situation's own template."""


class Situation(Struct, frozen=True):
    title: str
    about: str
    answer: Callable[[Form, HouseRules], Answer]
    questions: tuple[Question, ...] = ()
    template: str = "situation"


def asking(title: str, about: str, rule: Callable[..., Ruling], *questions: Question) -> Situation:
    def answer(form: Form, rules: HouseRules) -> Answer:
        ruling = rule(rules, **{each.name: read(form, each) for each in questions})
        return Answer(ruling, facts_told(form, questions))

    return Situation(title, about, answer, questions)


def read(form: Form, question: Question) -> object:
    name, typed = question.name, form[question.name]
    if question.kind == "choice":
        form.require(name, typed in question.options, f"Tap an answer under “{question.label}”.")
        return typed
    with naming(question.label):
        match question.kind:
            case "count":
                return form.whole(name, 0, 10, if_empty=0)
            case "whole":
                return form.whole(name, 0, 10_080, if_empty=0)
            case "flag":
                return bool(typed)
            case "amount":
                return form.amount(name, 0, if_empty=0)
            case "chips":
                return parse_chips(typed)
            case "blinds":
                return parse_blinds(typed)[1]
            case "words" | "text":
                return form.line(name, "It", MAX_WORDS_LENGTH, required=False)


def facts_told(form: Form, questions: tuple[Question, ...]) -> str:
    return "; ".join(
        each.label if each.kind == "flag" else f"{each.label}: {each.options.get(typed, typed)}"
        for each in questions
        if (typed := " ".join(form[each.name].split()))
    )
