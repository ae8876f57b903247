"""Turning settings into words: English, or another language by way of a translator."""

from gettext import NullTranslations


class Translator:
    """Pass it as `_`, the name under which messages are extracted. Values go in braces."""

    def __init__(self, catalogue: NullTranslations, thousands: str) -> None:
        self.catalogue = catalogue
        self._thousands = thousands

    def __call__(self, message: str, /, **values: object) -> str:
        return self.catalogue.gettext(message).format(**values)

    def plural(self, one: str, many: str, number: int, /, **values: object) -> str:
        """The number is `{n}`."""
        return self.catalogue.ngettext(one, many, number).format(n=self.number(number), **values)

    def number(self, number: int) -> str:
        return f"{number:,}".replace(",", self._thousands)


ENGLISH = Translator(NullTranslations(), ",")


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
