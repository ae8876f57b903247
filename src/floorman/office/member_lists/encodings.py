"""The text of a file that does not say how it is encoded."""

import codecs
import re
from typing import Literal

from floorman.refusal import Refusal

CodePage = Literal["cp1252", "cp1250", "cp1251"]
CODE_PAGES: dict[CodePage, str] = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
}

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_SAMPLE_WORDS = 5000
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
_VOWEL = "aeiouyáéíóúýěůäöüąę"
# What a word in one code page turns into when it is read in another, and real names seldom do.
_UNLIKELY = re.compile(
    "|".join(
        [
            r"\ufffd|[¹³¾¼¯¿]|^[£¥].|[a-z][^a-zà-ɏß’´\xa0–—“”€£]+[a-z]|[ªº].",
            r"[a-z][\u0400-\u04ff]|[\u0400-\u04ff][a-z]",
            r"[à-öø-ɏ](?=[à-öø-ɏ]{2})",
            rf"[øåæè][{_VOWEL}]|[aeoáéíóý][øæèåê]|[ìòù].|^è|[èæ]$|iæ|œ(?!u)",
            rf"ñ(?![{_VOWEL}])|õ(?!e)|ã(?![oe]|$)|(?<![aeou])ï|[ûþ]",
            rf"(?<![{_VOWEL}])[řčć](?![{_VOWEL}])|ń[{_VOWEL}]|[ŕĺ]|ăo|ďs|ď[cfln]|ęs$",
        ]
    )
)


def text_of(data: bytes, code_page: CodePage | None) -> tuple[str, CodePage | None]:
    """With the code page, if one had to be guessed. Unicode is always recognised as such."""
    if unicode := _unicode_form(data):
        try:
            return data.decode(unicode), None
        except UnicodeDecodeError:
            raise Refusal("malformed", "The file is damaged, or is not a list at all.") from None
    try:
        return data.decode(), None
    except UnicodeDecodeError as error:
        _check_not_damaged_utf8(data, error.start)
    if code_page:
        return data.decode(code_page, "replace"), None
    words = [word for word in dict.fromkeys(_WORD.findall(data)) if not word.isascii()]
    guess = min(CODE_PAGES, key=lambda page: _oddities(words[:_SAMPLE_WORDS], page))
    return data.decode(guess, "replace"), guess


def _unicode_form(data: bytes) -> str | None:
    for mark, form in _MARKS:
        if data.startswith(mark):
            return form
    even, odd = data[:4000:2].count(0), data[1:4000:2].count(0)
    if max(even, odd) < 4:
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _check_not_damaged_utf8(data: bytes, at: int) -> None:
    """Reading it in a code page would garble every accented name for the sake of one."""
    text = data.decode(errors="replace")
    bad = text.count("\ufffd")
    if len(text) - len(text.encode("ascii", "ignore")) - bad > bad:
        line = data.count(b"\n", 0, at) + 1
        raise Refusal("malformed", f"Line {line} is not in UTF-8, as the rest of the file is.")


def _oddities(words: list[bytes], page: CodePage) -> int:
    return sum(len(_UNLIKELY.findall(word.decode(page, "replace").lower())) for word in words)
