"""The room's logo. As with any picture, only a copy of its pixels is kept."""

import secrets
from typing import BinaryIO

from sqlalchemy import Connection, delete, insert, select

from floorman.office.pictures import shrunk_from
from floorman.office.settings import RoomSettings, save_settings
from floorman.refusal import Refusal
from floorman.store.screens_schema import logos

SIDE = 800


def logo_from(upload: BinaryIO) -> bytes:
    """It takes a while: keep it off the event loop."""
    return shrunk_from(upload, SIDE)


def set_logo(connection: Connection, image: bytes | None) -> None:
    """Each has an address of its own, so a browser may keep it for good."""
    connection.execute(delete(logos))
    address = RoomSettings().logo
    if image:
        token = secrets.token_urlsafe(12)
        connection.execute(insert(logos).values(token=token, image=image))
        address = f"/logos/{token}.webp"
    save_settings(connection, logo=address)


def logo_at(connection: Connection, token: str) -> bytes:
    image: bytes | None = connection.scalar(select(logos.c.image).filter_by(token=token))
    if image is None:
        raise Refusal("not_found", "There is no such picture.")
    return image
