"""Turning settings into English."""


def either(condition: bool, if_so: str, otherwise: str = "") -> str:
    return if_so if condition else otherwise


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def ordinal(place: int) -> str:
    ending = (
        "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    )
    return f"{place:,}{ending}"


def duration(minutes: int) -> str:
    hours, odd_minutes = divmod(minutes, 60)
    return counted(minutes, "minute") if odd_minutes else counted(hours, "hour")
