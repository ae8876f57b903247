"""People's words in PokerStars text, which has no quoting: trackers search it for phrases."""

import re

# Names are stored under NFKC, which leaves no full-width sign. So two names never become one.
_SIGNS = {ord(sign): ord(sign) + 0xFEE0 for sign in ':()[]#*|,"'}
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ufeff]")
_TELLING_WORD = re.compile(
    r"(?<![^ ])(pokerstars|hand|game|tournament|table|seat|dealt|uncalled|returned|collected|cashed"
    r"|total|pot|rake|board|showed|mucked|folded|wins|won|split|finished|sits|sitting|leaves|joins"
    r"|is|has|was|will|said|limit|chips|\d+-max)(?![^ ])",
    re.IGNORECASE,
)


def player_name(name: str) -> str:
    """One that holds a word of the format is joined up, as in "Ann_collected_5_"."""
    name = _one_line(name)
    return f"{name.replace(' ', '_')}_" if _TELLING_WORD.search(name) else name


def table_name(name: str) -> str:
    """Tables are often called such things as "No Limit", so every space is replaced."""
    return _one_line(name).replace("'", "’").replace(" ", "_")


def _one_line(text: str) -> str:
    return _CONTROLS.sub("\ufffd", " ".join(text.split())).translate(_SIGNS)
