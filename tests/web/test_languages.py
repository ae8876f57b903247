"""The players' pages in another language."""

import json
import re
from gettext import NullTranslations
from html import unescape
from string import Formatter

import pytest

from floorman.rules.clauses import clauses
from floorman.rules.loading import PRESETS, preset
from floorman.rules.wording import Translator
from floorman.web import common_words, languages
from floorman.web.rendering import TEMPLATES
from scripts.messages import PACKAGE, extracted
from tests.web.club import words
from tests.web.home import USUAL, Home

OTHERS = languages.LANGUAGES[1:]


def forms(text: str | tuple[str, ...]) -> list[str]:
    return [text] if isinstance(text, str) else list(text)


def placeholders(text: str) -> set[tuple]:
    return {tuple(part[1:]) for part in Formatter().parse(text) if part[1] is not None}


@pytest.fixture(scope="module")
def marked():
    return [message for message in extracted() if message.id]


@pytest.mark.parametrize("language", OTHERS)
def test_every_marked_message_is_translated_with_the_same_placeholders(marked, language):
    faults = []
    for message in marked:
        english, found = forms(message.id), languages.catalogue(language).get(message.id)
        in_script = any(file.endswith(".js") for file, _ in message.locations)
        if found is None or found.fuzzy or not all(forms(found.string or "")):
            faults.append(f"not translated: {english[0]}")
        elif any(placeholders(form) != placeholders(english[-1]) for form in forms(found.string)):
            faults.append(f"other placeholders: {english[0]}")
        elif in_script and message.id not in languages.script_words(language):
            faults.append(f"not listed for scripts: {english[0]}")
    assert not faults, "Run `make messages`, and fill in the catalogue."


class Blanking(NullTranslations):
    def gettext(self, message):
        return ""

    def ngettext(self, one, many, number):
        return ""


@pytest.mark.parametrize("name", PRESETS)
def test_mem_5_every_word_of_every_clause_goes_through_the_translator(name):
    blanked = clauses(preset(name), None, Translator(Blanking()))
    assert {clause.id: clause.text for clause in blanked if clause.text.strip()} == {}
    english = {clause.id: clause.text for clause in clauses(preset(name))}
    spanish = clauses(preset(name), None, languages.translator("es"))
    assert [clause.id for clause in spanish if clause.text == english[clause.id]] == []
    assert [clause.id for clause in spanish] == list(english)


def test_each_common_refusal_is_still_one_that_the_room_gives():
    sources = [file.read_text() for file in PACKAGE.rglob("*.py") if file.stem != "common_words"]
    joined = re.sub(r'"\s*\n\s*"', "", "".join(sources))
    assert [reason for reason in common_words.REFUSALS if reason not in joined] == []


def test_a_translation_and_its_values_stay_text(monkeypatch):
    class Careless(NullTranslations):
        def gettext(self, message):
            return '<b title="x">{name}'

        def ngettext(self, one, many, number):
            return "<b>{n}"

    monkeypatch.setattr(languages, "spoken", lambda: Translator(Careless()))
    source = '{{ _("{name}", name="<i>") }} {{ plural("a", "b", 2) }} {{ "c" | translated }}'
    written = TEMPLATES.from_string(source).render()
    assert not set(written) & set('<>"')
    assert unescape(written) == '<b title="x"><i> <b>2 <b title="x">{name}'


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("es-MX,es;q=0.9,en;q=0.8", "es"),
        ("en;q=0.4, de, ES;q=0.5", "es"),
        ("en-GB,es;q=0.9", "en"),
        ("es;q=0", "en"),
        ("fr, *;q=0.1", "en"),
        (";;q=,es;q=many", "en"),
    ],
)
def test_the_browser_chooses_the_language(server, asked, given):
    page = server.client().http.get("/", headers={"Accept-Language": asked})
    assert f'<html lang="{given}">' in page.text


def test_the_switch_is_remembered_and_the_footer_says_who_translated(server):
    visitor = server.client()
    assert "language model" not in visitor.get("/").text
    assert visitor.post("/language", language="xx").status_code == 400
    answer = visitor.post("/language", language="es", next="//elsewhere.invalid")
    assert answer.headers["location"] == "/"
    page = visitor.http.get("/", headers={"Accept-Language": "en"})
    assert "Acerca una silla." in page.text
    assert "por un modelo de lenguaje" in page.text
    assert "no coinciden" in visitor.post("/sign-in", name="Nobody", password="wrong").text
    assert "No hay ninguna página" in visitor.get("/nowhere").text


def test_players_pages_are_translated_and_staff_pages_are_not(owner):
    tournament = owner.open_tournament("rebuy", book="play")
    table = next(iter(owner.games().values()))["tables"][0]["id"]
    owner.post("/language", language="es")
    for path, expected in {
        "/lobby": "Asientos libres",
        "/lobby/tournaments": "Cualquier formato",
        "/account": "Extracto",
        "/rules": "Tienes 30 segundos para actuar",
        f"/table/{table}/rules": "La casa no cobra comisión",
        f"/tournament/{tournament}": "Fichas iniciales",
        f"/tournament/{tournament}/rules": "Un freeroll no cuesta nada",
        "/games/razz": "Manos, de mejor a peor",
        "/account/cashier": "Pedirlo a la caja",
        "/account/hands": "Rival",
        "/account/limits": "Seis meses",
        "/host": "Abrir la mesa",
        "/lobby/leaderboards": "Clasificaciones",
        "/office/settings": "Sign out",
    }.items():
        assert expected in words(owner.get(path)), path
    assert "You have 30 seconds" in words(owner.get("/rules?language=en"))
    served = re.findall("data-words='([^']*)'", owner.get(f"/table/{table}").text)[0]
    assert json.loads(served)["Fold"] == "Retirarse"


def test_a_home_game_in_spanish_with_refusals_that_quote_what_was_typed(server):
    home, late = Home(server, "Hana"), server.client()
    friend = home.join("Iván")
    host = home.sit(home.host)
    home.sit(friend)
    home.fine(host, friend)
    for each in late, friend:
        each.post("/language", language="es")
    for answer, expected in [
        (late.post(home.link, player="Iván"), "«Iván» ya está en la mesa"),
        (late.post("/sign-up", name="Eva", password="short"), "Una contraseña tiene de 8 a"),
        (friend.post("/host", **USUAL | {"big_blind": "{<b>}"}), "«{<b>}» no es una cantidad"),
        (friend.post("/host", **USUAL | {"seats": 99}), "número entero de 2 a 9"),
    ]:
        assert expected in words(answer)
    home.end()
    assert "«Iván» ya juega en este grupo" in words(late.post(home.link, player="Iván"))
    results = words(friend.get(home.results_link()))
    assert results.count("Iván paga a Hana €2") == 2, "On the page, and in the text to copy."
