"""The address guard alone. Nothing here is looked up or connected to."""

import pytest

from floorman.office.webhooks.addresses import Destination, check_address, destination
from floorman.refusal import Refusal

PUBLIC = ["93.184.215.14", "172.32.0.1", "2606:2800::1", "::ffff:93.184.215.14", "64:ff9b::5db8:1"]
OWN = [
    *("127.0.0.1", "127.8.9.10", "10.1.2.3", "172.31.0.1", "192.168.1.5", "100.64.0.9", "::1"),
    *("fd12::1", "::ffff:127.0.0.1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:c0a8:101::1"),
]
NEVER = [
    *("169.254.7.7", "fe80::1", "fe80::1%eth0", "::ffff:169.254.7.7", "64:ff9b::a9fe:707"),
    *("2002:a9fe:707::1", "fd00:ec2::7", "0.0.0.0", "0.1.2.3", "::", "224.0.0.1", "ff02::1"),
    *("255.255.255.255", "240.0.0.1", "192.0.2.1", "::7f00:1", "fec0::1", "2001::1"),
]


def allows(address: str, own_network: bool) -> bool:
    try:
        check_address(address, own_network=own_network)
    except Refusal:
        return False
    return True


def test_only_public_addresses_pass_and_with_the_tick_private_ones_too() -> None:
    every = PUBLIC + OWN + NEVER
    assert [address for address in every if allows(address, False)] == PUBLIC
    assert [address for address in every if allows(address, True)] == PUBLIC + OWN


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("", "Write the address"),
        ("ftp://club.test/", "Write the address"),
        ("club.test/hook", "Write the address"),
        ("https:///hook", "Write the address"),
        ("https://club.test:0/", "Write the address"),
        ("https://club.test:99999/", "Write the address"),
        ("https://[::1/", "Write the address"),
        ("https://club..test/", "Write the address"),
        ("https://[fe80::1%25eth0]/", "Write the address"),
        ("https://ann:secret@club.test/", "name and password"),
        ("https://@club.test/", "name and password"),
        ("https://club.test\\@other.test/", "plain ASCII"),
        ("https://club.test/a\r\nX-Header: b", "plain ASCII"),
        ("https://clüb.test/", "plain ASCII"),
        ("https://club.test/" + "a" * 500, "at most 500"),
        ("http://127.0.0.1:9/", "my own network"),
        ("http://[::ffff:7f00:1]/", "my own network"),
        ("http://169.254.7.7/", "link-local"),
    ],
)
def test_an_address_is_refused_with_its_cause(url: str, cause: str) -> None:
    with pytest.raises(Refusal, match=cause):
        destination(url, own_network=False)


def test_an_address_is_taken_apart_for_the_request() -> None:
    assert destination("HTTPS://Club.test?a=1#b", own_network=False) == Destination(
        True, "club.test", 443, "Club.test", "/?a=1"
    )
    assert destination("http://[::1]:81/x", own_network=True) == Destination(
        False, "::1", 81, "[::1]:81", "/x"
    )
