"""TOML as people's editors save it. Both house rules and hand histories are written in it."""

import codecs
import io
import re
import tomllib
from collections.abc import Iterable, Iterator
from decimal import Decimal, InvalidOperation
from itertools import chain
from typing import Any

from floorman.refusal import Refusal

MAX_NESTING = 8

# Quoted text and comments, in which brackets and dots mean nothing.
_INERT = re.compile(
    r'''"""(?:[^\\]|\\.)*?(?:"{3,5}|\Z)|\'\'\'.*?(?:'{3,5}|\Z)'''
    r"""|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
_BRACKET = re.compile(r"[\[\]{}]")
_DEEP_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{MAX_NESTING}}}")


def decoded(chunks: Iterable[bytes]) -> Iterator[str]:
    """UTF-8 or UTF-16 with any line ends, as text with \\n. A stray byte becomes U+FFFD."""
    rest = iter(chunks)
    start = b""
    while len(start) < 4 and (chunk := next(rest, None)) is not None:
        start += chunk
    decoder = io.IncrementalNewlineDecoder(
        codecs.getincrementaldecoder(_encoding(start))("replace"), translate=True
    )
    # Files joined end to end carry a byte order mark at each seam.
    for chunk in chain([start], rest):
        yield decoder.decode(chunk).replace("\ufeff", "")
    yield decoder.decode(b"", final=True)


def parse_toml(text: str, first_line: int = 1) -> dict[str, Any]:
    """Decimals stay exact. `first_line` is where `text` starts in its file, for the refusal."""
    if _nests_too_deep(text):
        raise Refusal("too_large", f"Keys and lists nest at most {MAX_NESTING} deep.")
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        problem = re.sub(
            r"(?<=at line )\d+", lambda at: str(int(at[0]) + first_line - 1), f"{error}"
        )
        raise Refusal("malformed", f"This is not valid TOML: {problem[-200:]}.") from None
    except (ValueError, InvalidOperation):
        raise Refusal("malformed", "A number has too many digits.") from None


def _encoding(start: bytes) -> str:
    if start.startswith(codecs.BOM_UTF16_LE) or start[1:4:2] == b"\0\0":
        return "utf-16-le"
    if start.startswith(codecs.BOM_UTF16_BE) or start[0:4:2] == b"\0\0":
        return "utf-16-be"
    return "utf-8"


def _nests_too_deep(text: str) -> bool:
    bare = _INERT.sub("", text)
    depth = 0
    for bracket in _BRACKET.findall(bare):
        depth += 1 if bracket in "[{" else -1
        if depth > MAX_NESTING:
            return True
    return _DEEP_KEY.search(bare) is not None
