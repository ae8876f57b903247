"""Members' pictures. What was uploaded is never kept or served: only a small copy of its pixels."""

import io
import secrets
import warnings
from typing import BinaryIO

from sqlalchemy import Connection, delete, insert, select, update

from floorman.refusal import Refusal
from floorman.store.home_schema import avatars
from floorman.store.members_schema import members

SIDE = 192
MEDIA_TYPE = "image/webp"
MAX_FILE_MB = 20
MAX_PHOTO_MEGAPIXELS = 80
"""For JPEG, which can be decoded at an eighth of its size."""
MAX_OTHER_MEGAPIXELS = 25

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_TOO_MANY_PIXELS = (
    f"That picture has too many pixels. A JPEG may have {MAX_PHOTO_MEGAPIXELS} megapixels, "
    f"and any other kind {MAX_OTHER_MEGAPIXELS}."
)


def portrait_from(upload: BinaryIO) -> bytes:
    """An upright square from the middle. It takes a while: keep it off the event loop."""
    from PIL import Image, ImageOps, UnidentifiedImageError  # Slow, and seldom needed.

    # Pillow would otherwise only log a line about a picture that is refused below.
    warnings.simplefilter("error", Image.DecompressionBombWarning)
    size = upload.seek(0, io.SEEK_END)
    if not size:
        raise Refusal("malformed", "Choose a picture first: that file is empty.")
    if size > MAX_FILE_MB << 20:
        raise Refusal("too_large", f"A picture is at most {MAX_FILE_MB} MB.")
    upload.seek(0)
    try:
        picture = Image.open(upload, formats=_FORMATS)
        is_photo = picture.format in ("JPEG", "MPO")
        most = MAX_PHOTO_MEGAPIXELS if is_photo else MAX_OTHER_MEGAPIXELS
        if picture.width * picture.height > most * 10**6:
            raise Refusal("too_large", _TOO_MANY_PIXELS)
        picture.draft(None, (2 * SIDE, 2 * SIDE))
        ImageOps.exif_transpose(picture, in_place=True)
        square = ImageOps.fit(picture.convert("RGBA"), (SIDE, SIDE), Image.Resampling.LANCZOS)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refusal("too_large", _TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        raise Refusal("malformed", "That file is not a JPEG, PNG, WebP or GIF picture.") from None
    except Refusal:
        raise
    except Exception:  # Pillow's decoders raise many kinds.
        raise Refusal("malformed", "That picture is damaged, or was cut short.") from None
    encoded = io.BytesIO()
    Image.frombytes("RGBA", square.size, square.tobytes()).save(encoded, "WEBP", quality=85)
    return encoded.getvalue()


def set_avatar(connection: Connection, member: int, portrait: bytes | None) -> None:
    """Each picture has an address of its own, so a browser may keep it for good."""
    connection.execute(delete(avatars).where(avatars.c.member == member))
    url = ""
    if portrait:
        token = secrets.token_urlsafe(12)
        connection.execute(insert(avatars).values(member=member, token=token, image=portrait))
        url = f"/avatars/{token}.webp"
    connection.execute(update(members).where(members.c.id == member).values(avatar=url))


def avatar_at(connection: Connection, token: str) -> bytes:
    image: bytes | None = connection.scalar(select(avatars.c.image).where(avatars.c.token == token))
    if image is None:
        raise Refusal("not_found", "There is no such picture.")
    return image
