"""What people type as names and short notes, and when two names look the same."""

import re
import unicodedata

from floorman.refusal import Refusal

MAX_NAME_LENGTH = 24

# Letters and marks that draw nothing, though Unicode does not class them as controls.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\uffa0\ufffc\U0001d159]"
)
# Phones add these to emoji. They choose only how the one before is drawn.
_SELECTORS = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_ACCENTS = re.compile("[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f]")
# Visible Latin and Cyrillic, with no separate marks: most lines need no closer look.
_PLAIN = re.compile("[ -~\u00c0-\u024f\u0400-\u045f]*")
_MOST_MARKS_ON_A_LETTER = 3

# Lower case only, each under the Latin letter that it or its capital resembles. Keys are stored,
# so a change here needs a migration that recomputes `members.name_key`.
_LOOK_ALIKES = {
    "a": "аαɑᴀ",
    "b": "вβьʙ",
    "c": "сϲᴄ",
    "d": "ԁđðᴅ",
    "e": "еεєᴇ",
    "f": "ϝƒꜰ",
    "g": "ɡԍɢց",
    "h": "нηһħʜհ",
    "j": "јϳȷᴊ",
    "k": "кκĸᴋ",
    "l": "i1|ıіӏιłɩɪʟǀ",
    "m": "мμᴍ",
    "n": "νɴո",
    "o": "0оοøօᴏ",
    "p": "рρᴘ",
    "q": "ԛ",
    "r": "гʀ",
    "s": "ѕꜱ",
    "t": "тτᴛ",
    "u": "սᴜ",
    "v": "ѵᴠ",
    "w": "ԝѡωᴡ",
    "x": "хχ×",
    "y": "уүυʏ",
    "z": "ζᴢ",
    "3": "з",
}
_TO_LATIN = {ord(other): latin for latin, others in _LOOK_ALIKES.items() for other in others}
# Among Latin letters, these read as another letter than their capitals do.
_SMALL_GREEK = str.maketrans("νυηγμσ", "vunyuo")


def clean_line(typed: str, what: str, most: int) -> str:
    """One line of visible text, perhaps empty. `what` names it in a refusal: "A note"."""
    line = typed
    if len(typed) <= most * 8:
        line = " ".join(unicodedata.normalize("NFC", _SELECTORS.sub("", typed)).split())
    if len(line) > most:
        raise Refusal("too_large", f"{what} has at most {most} characters.")
    if _PLAIN.fullmatch(line):
        return line
    marks = 0
    for character in line:
        category = unicodedata.category(character)
        if category in ("Cc", "Cf", "Cs", "Co") or _BLANK.match(character):
            raise Refusal("malformed", f"{what} cannot hold control or invisible characters.")
        marks = marks + 1 if category.startswith("M") else 0
        if marks > _MOST_MARKS_ON_A_LETTER:
            raise Refusal("malformed", f"{what} cannot pile that many accents on one letter.")
    return line


def clean_name(typed: str) -> str:
    name = clean_line(typed, "A name", MAX_NAME_LENGTH)
    name = clean_line(unicodedata.normalize("NFKC", name), "A name", MAX_NAME_LENGTH)
    if not any(character.isalnum() for character in name):
        raise Refusal("malformed", "A name needs at least one letter or digit.")
    return name


def name_key(name: str) -> str:
    """Equal for names that differ only by case, accents, spacing, punctuation or look-alikes."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", name.replace("ϲ", "c").replace("Ϲ", "C")))
    if re.search("[A-Za-z]", bare):
        bare = bare.translate(_SMALL_GREEK)
    latin = bare.casefold().translate(_TO_LATIN)
    key = latin.replace(" ", "")
    if not key.isalnum():
        key = "".join(letter for letter in key if unicodedata.category(letter)[0] not in "PZ")
    return key.replace("rn", "m")
