"""The commonest WebSocket frames (RFC 6455, 5.2). The library takes several times as long."""

from functools import lru_cache

from websockets.frames import Frame, Opcode, apply_mask  # type: ignore[attr-defined]

PING = Frame(Opcode.PING, b"").serialize(mask=False)

_WHOLE_TEXT, _MASKED, _TWO_BYTES_OF_SIZE = 0x81, 0x80, 126


@lru_cache(maxsize=4096)
def text_header(size: int) -> bytes:
    if size < _TWO_BYTES_OF_SIZE:
        return bytes((_WHOLE_TEXT, size))
    if size < 1 << 16:
        return b"\x81\x7e" + size.to_bytes(2)
    return b"\x81\x7f" + size.to_bytes(8)


def lone_text(data: bytes) -> bytes | None:
    """The message, if these bytes are a client's one frame of text, whole, and nothing else."""
    if len(data) < 8 or data[0] != _WHOLE_TEXT:
        return None
    size, start = data[1] - _MASKED, 6
    if size == _TWO_BYTES_OF_SIZE:
        size, start = int.from_bytes(data[2:4]), 8
    elif size > _TWO_BYTES_OF_SIZE:
        return None
    if start + size != len(data):
        return None
    return apply_mask(data[start:], data[start - 4 : start])


def is_lone_pong(data: bytes) -> bool:
    """Whether these bytes are a client's answer to `PING`, and nothing else."""
    return len(data) == 6 and data.startswith(b"\x8a\x80")


def size_on_wire(frame: Frame) -> int:
    """The least that a client can have sent it in."""
    size = len(frame.data)
    return len(text_header(size)) + 4 + size
