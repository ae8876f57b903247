"""Turning settings into words: English, or another language by way of a translator."""

from gettext import NullTranslations


class Translator:
    """Pass it as `_`, the name under which messages are extracted. Values go in braces."""

    def __init__(self, catalogue: NullTranslations) -> None:
        self.catalogue = catalogue

    def __call__(self, message: str, /, **values: object) -> str:
        return self.catalogue.gettext(message).format(**values)

    def plural(self, one: str, many: str, number: int, /, **values: object) -> str:
        """The number is `{n}`."""
        return self.catalogue.ngettext(one, many, number).format(n=f"{number:,}", **values)


ENGLISH = Translator(NullTranslations())


def marked(message: str) -> str:
    """For a constant: it is extracted here, and translated where it is used."""
    return message


def either(condition: bool, if_so: str, otherwise: str = "") -> str:
    return if_so if condition else otherwise


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def ordinal(place: int) -> str:
    ending = (
        "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    )
    return f"{place:,}{ending}"


def duration(minutes: int, _: Translator) -> str:
    hours, odd_minutes = divmod(minutes, 60)
    if odd_minutes:
        return _.plural("{n} minute", "{n} minutes", minutes)
    return _.plural("{n} hour", "{n} hours", hours)
