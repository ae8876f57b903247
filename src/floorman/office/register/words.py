"""People's names and numbers in the form in which they are compared and searched."""

import re
import unicodedata

from sqlalchemy import Connection, delete, insert

from floorman.store.register_schema import member_words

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
    if not bare.isascii():
        bare = bare.translate(_UNDECOMPOSED)
    return _BETWEEN_WORDS.sub(" ", bare).split()


def person_key(name: str) -> str:
    return " ".join(words_of(name))


def digits_of(phone: str) -> str:
    return _NOT_DIGITS.sub("", phone)


def phone_key(phone: str) -> str:
    """The same with a country code as with a leading zero."""
    return digits_of(phone)[-_LOCAL_DIGITS:].lstrip("0")


def search_words(room_name: str, full_name: str, phone: str) -> str:
    """Each word has a space on both sides. A phone number follows a #."""
    words = words_of(full_name)
    if room_name != full_name:
        words += [word for word in words_of(room_name) if word not in words]
    return f" {' '.join(words)} #{digits_of(phone)}"


def index_member(
    connection: Connection, member: int, room_name: str, full_name: str = "", phone: str = ""
) -> None:
    """Whenever one of these changes, or a search would still go by the old."""
    words = search_words(room_name, full_name, phone)
    connection.execute(delete(member_words).filter_by(member=member))
    connection.execute(insert(member_words).values(member=member, words=words))
