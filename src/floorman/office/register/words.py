"""People's names and numbers in the form in which they are compared and searched."""

import re
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f'’ʼ`]")
_BETWEEN_WORDS = re.compile(r"[\s!-/:-@\[-`{-~\u2010-\u2027]+")
_UNDECOMPOSED = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
_NOT_DIGITS = re.compile("[^0-9]")
_LOCAL_DIGITS = 9


def words_of(name: str) -> list[str]:
    """Without case, accents or punctuation. Keys are stored, in `member_words`."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", name)).casefold()
    return _BETWEEN_WORDS.sub(" ", bare.translate(_UNDECOMPOSED)).split()


def person_key(name: str) -> str:
    return " ".join(words_of(name))


def digits_of(phone: str) -> str:
    return _NOT_DIGITS.sub("", phone)


def phone_key(phone: str) -> str:
    """The same with a country code as with a leading zero."""
    return digits_of(phone)[-_LOCAL_DIGITS:].lstrip("0")
