import asyncio

import pytest

from floorman.refusal import Refusal
from floorman.runtime.cluster.bus import Bus
from tests.services import Nats


class Configured(Nats):
    def __init__(self, config):
        super().__init__()
        (self.folder / "nats.conf").write_text(config)

    def _command(self):
        return [*super()._command(), "--config", "nats.conf"]


def only(permission):
    user = f'{{user: ann, password: secret, permissions: {{{permission}: "other.>"}}}}'
    return f"authorization {{users: [{user}]}}"


@pytest.mark.parametrize(
    ("config", "reason"),
    [
        ("max_payload: 64KB", "max_payload must be 512KB"),
        (only("publish"), "permissions violation for publish"),
        (only("subscribe"), "permissions violation for subscription"),
    ],
)
def test_a_server_that_would_drop_bulletins_is_refused(config, reason):
    with Configured(config) as nats, pytest.raises(Refusal, match=reason):
        asyncio.run(Bus([nats.url.replace("//", "//ann:secret@")], "floorman.a", print).open())
