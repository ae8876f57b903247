"""Real people share names and have long ones, while a name in the room is short and unique."""

import unicodedata

from floorman.office.names import MAX_NAME_LENGTH
from floorman.office.register.details import Details
from floorman.office.register.words import phone_key

MAX_NAMESAKES = 1000


def told_apart(one: Details, other: Details) -> bool:
    """Two people of one name: by their dates of birth, or failing those, by email or phone."""
    if one.born and other.born:
        return one.born != other.born
    if one.email and other.email:
        return one.email.casefold() != other.email.casefold()
    return bool(one.phone and other.phone) and phone_key(one.phone) != phone_key(other.phone)


def room_name(full_name: str, number: int = 1) -> str:
    """The second Jan Novak is "Jan Novak 2": everyone sees this name, so it holds no birth year."""
    suffix = f" {number}" if number > 1 else ""
    most = MAX_NAME_LENGTH - len(suffix)
    words = unicodedata.normalize("NFKC", full_name).split()
    for name in " ".join(words), f"{words[0]} {words[-1]}", f"{words[0][0]}. {words[-1]}":
        if len(name) <= most:
            return name + suffix
    return " ".join(words)[:most].rstrip() + suffix


def name_in_person(name: str, full_name: str) -> str:
    """For staff in the hall. Like the name in the room, it tells any two members apart."""
    if name.startswith(full_name):
        return name
    return full_name if name == room_name(full_name) else f"{full_name} ({name})"
