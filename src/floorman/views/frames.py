"""An update on its way to many viewers."""

from msgspec import Struct, json

from floorman.views.wire import Update, You

_encode = json.Encoder().encode


class Frame(Struct, gc=False):
    """The public part is encoded once, and only if some viewer wants text."""

    update: Update
    _public: str = ""

    def text(self, you: You | None) -> str:
        if not self._public:
            self._public = _encode(self.update).decode()
        if you is None:
            return self._public
        return f'{self._public[:-1]},"you":{_encode(you).decode()}}}'
