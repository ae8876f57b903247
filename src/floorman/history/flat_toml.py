"""A quick way through the TOML that programs write, where a general parser takes half a replay.

With one field to a line and no escapes, it differs from JSON only in its punctuation.
"""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import msgspec

_NUMBER = r"(?:-?+[1-9][0-9]{0,17}+|0|-0(?=\.))(?:\.[0-9]{1,18}+)?+"


def _value(quote: str) -> str:
    scalar = rf"(?:{quote}[^{quote}\"\\\x00-\x1f\x7f]*+{quote}|{_NUMBER}|true|false)"
    return rf"{scalar}|\[(?:{scalar}(?:, ?+{scalar})*+)?+\]"


_FIELD = re.compile(r"([A-Za-z0-9_]++) = (?:(" + _value('"') + ")|(" + _value("'") + "))")
_TIME = re.compile(r"time = ([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]")
_HEADER = re.compile(r"\[[A-Za-z0-9_-]++\]")
_JSON = msgspec.json.Decoder(dict[str, Any], float_hook=Decimal)


def flat_fields(lines: Sequence[str], *, headed: bool) -> dict[str, Any] | None:
    """None for anything less plain, right or wrong. The time of day is left as None."""
    if headed and not _HEADER.fullmatch(lines[0]):
        return None
    members = []
    for line in lines[headed:]:
        if field := _FIELD.fullmatch(line):
            name, double_quoted, single_quoted = field.groups()
            members.append(f'"{name}":' + (double_quoted or single_quoted.replace("'", '"')))
        elif _TIME.fullmatch(line):
            members.append('"time":null')
        elif line:
            return None
    fields = _JSON.decode(f"{{{','.join(members)}}}")
    return fields if len(fields) == len(members) else None
