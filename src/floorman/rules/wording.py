"""Turning settings into English."""


def either(condition: bool, if_so: str, otherwise: str = "") -> str:
    return if_so if condition else otherwise


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def duration(minutes: int) -> str:
    hours, odd_minutes = divmod(minutes, 60)
    return counted(minutes, "minute") if odd_minutes else counted(hours, "hour")
