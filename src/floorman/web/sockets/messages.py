"""Reading what a client sends, however broken."""

import re

import msgspec

from floorman.refusal import Refusal
from floorman.views import wire
from floorman.web.json_body import decoded_json

MAX_MESSAGE_BYTES = 4096
CUT_OFF_BYTES = 2 * 1024 * 1024
"""A message above this is not read at all: its socket is closed with code 1009."""

_DECODER: msgspec.json.Decoder[wire.ClientMessage] = msgspec.json.Decoder(wire.ClientMessage)
_ID = re.compile(rb'"id"\s*:\s*"([A-Za-z0-9_-]{1,40})"')


def read_message(text: bytes) -> wire.ClientMessage:
    if len(text) > MAX_MESSAGE_BYTES:
        raise Refusal("too_large", f"A message is at most {MAX_MESSAGE_BYTES:,} bytes.")
    return decoded_json(text, _DECODER, "That message")


def id_in(text: bytes) -> str:
    """The id of a message that is refused unread, if one stands near either end."""
    found = _ID.search(text[:MAX_MESSAGE_BYTES]) or _ID.search(text[-MAX_MESSAGE_BYTES:])
    return found[1].decode() if found else ""
