"""Uploaded pictures. The upload is never kept or served: only a smaller copy of its pixels."""

import io
import re
import warnings
from collections.abc import Callable
from itertools import islice
from typing import TYPE_CHECKING, BinaryIO

from floorman.refusal import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

MEDIA_TYPE = "image/webp"
PAGE_SIDE = 1800
"""Enough to read a passport's small print."""
MAX_FILE_MB = 20
MAX_PHOTO_MEGAPIXELS = 80
"""For JPEG, which can be decoded at an eighth of its size."""
MAX_OTHER_MEGAPIXELS = 25
MAX_SCANS = 100
"""Of a JPEG. A camera writes one to ten, and each may take a pass over every pixel."""

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_SCAN = re.compile(rb"\xff\xda\x00[\x08\x0a\x0c\x0e]")
_TOO_MANY_PIXELS = (
    f"That picture has too many pixels. A JPEG may have {MAX_PHOTO_MEGAPIXELS} megapixels, "
    f"and any other kind {MAX_OTHER_MEGAPIXELS}."
)


def page_from(upload: BinaryIO) -> bytes:
    return shrunk_from(upload, PAGE_SIDE)


def shrunk_from(upload: BinaryIO, side: int) -> bytes:
    """The whole picture, no larger than `side`."""

    def shrunk(picture: "Picture") -> "Picture":
        picture.thumbnail((side, side))
        return picture

    return redrawn(upload, side, shrunk)


def redrawn(upload: BinaryIO, side: int, shape: Callable[["Picture"], "Picture"]) -> bytes:
    """Upright, and shaped from about `side` pixels up. Slow: keep it off the event loop."""
    from PIL import Image, ImageOps, UnidentifiedImageError  # Slow, and seldom needed.

    # Pillow would otherwise only log a line about a picture that is refused below.
    warnings.simplefilter("error", Image.DecompressionBombWarning)
    size = upload.seek(0, io.SEEK_END)
    if not size:
        raise Refusal("malformed", "Choose a picture first: that file is empty.")
    if size > MAX_FILE_MB << 20:
        raise Refusal("too_large", f"A picture is at most {MAX_FILE_MB} MB.")
    upload.seek(0)
    scans = sum(1 for _ in islice(_SCAN.finditer(upload.read()), MAX_SCANS + 1))
    upload.seek(0)
    try:
        picture = Image.open(upload, formats=_FORMATS)
        is_photo = picture.format in ("JPEG", "MPO")
        most = MAX_PHOTO_MEGAPIXELS if is_photo else MAX_OTHER_MEGAPIXELS
        if picture.width * picture.height > most * 10**6:
            raise Refusal("too_large", _TOO_MANY_PIXELS)
        if is_photo and scans > MAX_SCANS:
            raise Refusal("too_large", f"A JPEG is drawn in at most {MAX_SCANS} passes.")
        picture.draft(None, (side, side))
        ImageOps.exif_transpose(picture, in_place=True)
        shaped = shape(picture.convert("RGBA"))
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refusal("too_large", _TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        raise Refusal("malformed", "That file is not a JPEG, PNG, WebP or GIF picture.") from None
    except Refusal:
        raise
    except Exception:  # Pillow's decoders raise many kinds.
        raise Refusal("malformed", "That picture is damaged, or was cut short.") from None
    encoded = io.BytesIO()
    Image.frombytes("RGBA", shaped.size, shaped.tobytes()).save(encoded, "WEBP", quality=85)
    return encoded.getvalue()


def icon_from(kept: bytes, side: int, background: str) -> bytes:
    """A kept picture as a square PNG, with the margin that a phone's round mask cuts away."""
    from PIL import Image, ImageOps

    inner = int(side * 0.8 / 2**0.5)
    picture = ImageOps.contain(Image.open(io.BytesIO(kept)).convert("RGBA"), (inner, inner))
    icon, written = Image.new("RGB", (side, side), background), io.BytesIO()
    icon.paste(picture, ((side - picture.width) // 2, (side - picture.height) // 2), picture)
    icon.save(written, "PNG")
    return written.getvalue()
