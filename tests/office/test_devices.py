import pytest

from floorman.office.devices import DeviceLinks
from floorman.refusal import Refusal


def test_a_link_lasts_ten_minutes() -> None:
    now = 0
    links = DeviceLinks(lambda: now)
    token = links.make(7, "session")
    now = 599_999
    assert links.look(token).guest == 7
    now = 600_000
    with pytest.raises(Refusal, match="too old"):
        links.spend(token)
