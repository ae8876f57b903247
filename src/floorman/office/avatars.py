"""Members' pictures. What was uploaded is never kept or served: only a small copy of its pixels."""

import secrets
from typing import BinaryIO

from sqlalchemy import Connection, delete, insert, select, update

from floorman.office.pictures import redrawn
from floorman.refusal import Refusal
from floorman.store.home_schema import avatars
from floorman.store.members_schema import members

SIDE = 192


def portrait_from(upload: BinaryIO) -> bytes:
    """An upright square from the middle. It takes a while: keep it off the event loop."""
    from PIL import Image, ImageOps  # Slow, and seldom needed.

    return redrawn(
        upload, 2 * SIDE, lambda whole: ImageOps.fit(whole, (SIDE, SIDE), Image.Resampling.LANCZOS)
    )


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
