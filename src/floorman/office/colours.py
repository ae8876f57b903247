"""The room's two colours, and the stylesheet that applies them. Contrast is as in WCAG 2."""

import re

from floorman.refusal import Refusal

LEAST_CONTRAST = 4.5
USUAL = "#e9b949", "#14684a"

# From base.css: the lightest background that the accent is read on, and the text on the felt.
_PANEL, _TEXT = "#1f2c28", "#eef3ef"
_DARKEST_LIGHT_PAGE = "#d3dbd4"


def accent_from(typed: str) -> str:
    return _readable(typed, _PANEL, "Links in it would be too dark to read on the page", "lighter")


def felt_from(typed: str) -> str:
    return _readable(typed, _TEXT, "The table's words would be hard to read on it", "darker")


def _readable(typed: str, against: str, fault: str, better: str) -> str:
    colour = "#" + typed.strip().lower().removeprefix("#")
    if not re.fullmatch("#[0-9a-f]{6}", colour):
        raise Refusal("malformed", "Give a colour as six hexadecimal digits, like #e9b949.")
    if (found := contrast(colour, against)) < LEAST_CONTRAST:
        raise Refusal(
            "malformed",
            f"{fault}: the contrast is {int(found * 10) / 10} to 1, and must be "
            f"{LEAST_CONTRAST} or more. Choose a {better} colour.",
        )
    return colour


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    shares = (byte / 255 for byte in bytes.fromhex(colour[1:]))
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def stylesheet(accent: str, felt: str) -> str:
    """Text on the accent is darker than the panels, so it is readable if the accent is."""
    shades = {"light": _scaled(felt, 1.3), "dark": _scaled(felt, 0.7)}
    return (
        f":root {{ --brand: {accent}; --brand-deep: {_deepened(accent)}; --on-brand: #111111; "
        f"--felt: {felt}; "
        f"--felt-light: {shades['light']}; --felt-dark: {shades['dark']}; }}\n"
    )


def _deepened(accent: str) -> str:
    """Dark enough to read on a light page."""
    while contrast(accent, _DARKEST_LIGHT_PAGE) < LEAST_CONTRAST:
        accent = _scaled(accent, 0.95)
    return accent


def _scaled(colour: str, by: float) -> str:
    return "#" + bytes(min(255, round(byte * by)) for byte in bytes.fromhex(colour[1:])).hex()
