"""Where a webhook may go. Nothing here looks a name up or makes a connection."""

import re
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple
from urllib.parse import urlsplit

from floorman.refusal import Refusal

MAX_URL_LENGTH = 500

_PORTS = {"https": 443, "http": 80}
_NAME = re.compile(r"([a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}\.?")
_OWN_NETWORKS = [
    ip_network(network)
    for network in (
        *("127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10"),
        *("::1/128", "fc00::/7"),
    )
]
# Most hosting companies serve a machine's credentials at a link-local address. These do not.
_HOSTS_SERVICES = [
    ip_network(network)
    for network in ("100.100.100.200/32", "168.63.129.16/32", "fd00:ec2::/32", "fd20:ce::254/128")
]
_NAT64 = ip_network("64:ff9b::/96")
_PUBLIC_IPV6 = ip_network("2000::/3")


class Destination(NamedTuple):
    secure: bool
    host: str
    port: int
    host_header: str
    target: str
    """The path and the query."""


def destination(url: str, *, own_network: bool) -> Destination:
    """If its host is a name, every address that the name gives still needs `check_address`."""
    if len(url) > MAX_URL_LENGTH:
        raise Refusal("malformed", f"An address has at most {MAX_URL_LENGTH} characters.")
    if not re.fullmatch(r"[!-\[\]-~]*", url):
        raise Refusal("malformed", "An address is plain ASCII, with no spaces or backslashes.")
    unreadable = Refusal("malformed", "Write the address like https://example.org/floorman.")
    try:
        parts = urlsplit(url)
        host, port = parts.hostname or "", parts.port
    except ValueError:
        raise unreadable from None
    if "@" in parts.netloc:
        raise Refusal("malformed", "An address cannot hold a name and password.")
    literal = None
    with suppress(ValueError):
        literal = ip_address(host)
    if parts.scheme not in _PORTS or port == 0 or "%" in host:
        raise unreadable
    if literal:
        check_address(host, own_network=own_network)
    elif not _NAME.fullmatch(host):
        raise unreadable
    target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    secure = parts.scheme == "https"
    return Destination(secure, host, port or _PORTS[parts.scheme], parts.netloc, target)


def check_address(address: str, *, own_network: bool) -> None:
    ip = _reached_by(ip_address(address))
    if ip.is_link_local or any(ip in network for network in _HOSTS_SERVICES):
        raise Refusal("forbidden", f"{address} is link-local, or the host's own service.")
    if any(ip in network for network in _OWN_NETWORKS):
        if not own_network:
            raise Refusal(
                "forbidden", f"{address} is private, and “This is on my own network” is not ticked."
            )
    elif not ip.is_global or ip.is_multicast or (ip.version == 6 and ip not in _PUBLIC_IPV6):
        raise Refusal("forbidden", f"{address} is a reserved address.")


def _reached_by(ip: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """An IPv6 address may only be a wrapping."""
    if isinstance(ip, IPv4Address):
        return ip
    return IPv4Address(ip.packed[-4:]) if ip in _NAT64 else ip.ipv4_mapped or ip.sixtofour or ip
