"""An update on its way to many viewers."""

from msgspec import Struct, json

from floorman.views.wire import Update, You

_encode = json.Encoder().encode


def ending_for(you: You | None) -> bytes:
    """What follows a frame's public part, for one viewer."""
    return b"}" if you is None else b',"you":%b}' % _encode(you)


class Frame(Struct, gc=False):
    update: Update
    _public: bytes = b""

    def public(self) -> bytes:
        """Its JSON as far as the `ending_for` a viewer: encoded once, and only if it is wanted."""
        if not self._public:
            self._public = _encode(self.update)[:-1]
        return self._public

    def text(self, you: You | None) -> str:
        return (self.public() + ending_for(you)).decode()
