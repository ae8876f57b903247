"""A form's choice of house rules: a preset, or the room's own if they came from a file."""

from floorman.rules.loading import PRESETS, preset
from floorman.rules.settings import HouseRules
from floorman.web.forms import Form

_OWN = "own"
_ABOUT = {
    "standard": "Common card-room practice.",
    "casino": "An online casino. It brings eight real-money stakes.",
    "online": "An online room, made for tournaments.",
    "festival": "A live festival: deep buy-ins, straddles, running it twice.",
    "home": "A game among friends.",
}


def current_choice(rules: HouseRules) -> str:
    return rules.name if rules.name in PRESETS and preset(rules.name) == rules else _OWN


def rule_choices(rules: HouseRules) -> list[tuple[str, str, str]]:
    """Each one's value, label and hint."""
    own = [(_OWN, rules.name, "This room's own rules.")] if current_choice(rules) == _OWN else []
    return own + [(name, name.capitalize(), _ABOUT[name]) for name in PRESETS]


def rule_menu(rules: HouseRules) -> list[tuple[str, str]]:
    return [(value, label) for value, label, _ in rule_choices(rules)]


def chosen_rules(form: Form, rules: HouseRules) -> HouseRules:
    choice = form.choice("preset", dict(rule_menu(rules)))
    return rules if choice == _OWN else preset(choice)
