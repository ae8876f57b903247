"""QR codes."""

import base64
import io


def qr_svg(link: str) -> bytes:
    """Dark on white with its quiet border, which is what every phone's camera reads."""
    import segno  # Slow to load, and most starts do not need it.

    drawn = io.BytesIO()
    code = segno.make(link, micro=False, error="m")
    code.save(drawn, kind="svg", scale=8, dark="#000", light="#fff", xmldecl=False, omitsize=True)
    return drawn.getvalue()


def qr_data(link: str) -> str:
    """For an image's `src`, where the link is a secret that no other address should serve."""
    return f"data:image/svg+xml;base64,{base64.b64encode(qr_svg(link)).decode()}"
