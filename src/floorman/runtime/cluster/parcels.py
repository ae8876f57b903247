"""Bulletins on the wire: sealed under the room's key, and cut to a size that the bus takes.

So whoever reads the bus learns no discard, and whoever writes to it can give no command.
"""

from msgspec import Struct, msgpack

from floorman.runtime.cluster.bulletins import Bulletin
from floorman.store.seal import Seal

PARCEL_BYTES = 256 * 1024
"""NATS takes 1 MB unless it is told otherwise."""


class _Parcel(Struct, array_like=True, gc=False):
    node: int
    number: int
    place: int
    last: bool
    piece: bytes


_PARCELS = msgpack.Decoder(_Parcel)
_BULLETINS = msgpack.Decoder(Bulletin)


class Parcels:
    def __init__(self, seal: Seal) -> None:
        self._seal = seal.derived("bulletins")
        self.subject = f"floorman.{self._seal.close(b'subject')[:8].hex()}"
        """Rooms may share a NATS server."""
        self._begun: dict[int, list[_Parcel]] = {}

    def wrap(self, bulletin: Bulletin) -> list[bytes]:
        whole, node, number = msgpack.encode(bulletin), bulletin.node, bulletin.number
        pieces = [whole[at : at + PARCEL_BYTES] for at in range(0, len(whole), PARCEL_BYTES)]
        return [
            self._seal.close(
                msgpack.encode(_Parcel(node, number, place, place == len(pieces) - 1, piece))
            )
            for place, piece in enumerate(pieces)
        ]

    def unwrap(self, sealed: bytes) -> Bulletin | None:
        """None unless this completes one. A bulletin that lacks a piece is lost."""
        clear = self._seal.open(sealed) if sealed else None
        if clear is None:
            return None
        parcel = _PARCELS.decode(clear)
        before = self._begun.pop(parcel.node, [])
        if not parcel.place:
            before = []
        elif len(before) != parcel.place or before[0].number != parcel.number:
            return None
        if not parcel.last:
            self._begun[parcel.node] = [*before, parcel]
            return None
        return _BULLETINS.decode(b"".join(each.piece for each in (*before, parcel)))
