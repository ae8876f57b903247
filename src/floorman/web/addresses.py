"""Where the room listens, and the address that others use to reach it."""

import errno
import os
import re
import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, ip_network
from urllib.parse import urlsplit

from floorman.refusal import Refusal

BACKLOG = 4096
"""Connections that wait to be accepted, as after a restart. Any more must knock again."""
EVERY_ADDRESS = ("0.0.0.0", "::")
_VIRTUAL = re.compile(r"^(docker|br-|bridge|veth|virbr|vmnet|vbox|u?tun|tap|wg|tailscale)|Virtual")


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except (OSError, TypeError, UnicodeError) as error:
        raise cannot_listen(host, port, error, "--port") from None


def cannot_listen(host: str, port: int, error: Exception, flag: str) -> Refusal:
    number = getattr(error, "errno", None) or 0
    if number == errno.EADDRINUSE:
        reason = f"Port {port} is in use on {host}. Choose another with {flag}."
    else:
        cause = os.strerror(number) if number > 0 else "no such host"
        reason = f"Cannot listen on {host}, port {port}: {cause}."
    return Refusal("unavailable", reason)


def proxy_network(typed: str) -> str:
    """Uvicorn would take a mistyped one for a name, and silently trust nobody."""
    try:
        network = ip_network(typed.strip())
    except ValueError:
        raise Refusal(
            "malformed",
            f"--trusted-proxy cannot be “{typed}”. It must be an address or a network, "
            "as in 127.0.0.1 or 10.0.0.0/24.",
        ) from None
    if network.prefixlen == 0:
        raise Refusal(
            "malformed", f"--trusted-proxy {typed} would let every visitor choose their address."
        )
    return str(network)


def http_url(host: str, port: int) -> str:
    host = f"[{host}]" if ":" in host else host
    return f"http://{host}" if port == 80 else f"http://{host}:{port}"


def public_origin(typed: str) -> str:
    """As a browser would write it in an Origin header."""
    try:
        url = urlsplit(typed.strip())
        host, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        url, host, port = urlsplit(""), "", None
    extras = url.path.strip("/") or url.query or url.fragment or url.username
    if url.scheme not in ("http", "https") or not host or " " in host or extras:
        raise Refusal(
            "malformed",
            f"--public-url cannot be “{typed}”. It must be a scheme and a host with no path, "
            "as in https://poker.example.org.",
        )
    host = f"[{host}]" if ":" in host else host
    usual = port in (None, 443 if url.scheme == "https" else 80)
    return f"{url.scheme}://{host}" if usual else f"{url.scheme}://{host}:{port}"


def lan_address() -> str:
    import ifaddr

    return likeliest_address(
        (adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )


def likeliest_address(adapters: Iterable[tuple[str, str]]) -> str:
    """Of each adapter's name and IPv4 address, the one that a phone nearby could reach."""
    ranked = [
        (bool(_VIRTUAL.search(name)), not text.startswith("192.168."), not address.is_private, text)
        for name, text in adapters
        if not ((address := IPv4Address(text)).is_loopback or address.is_link_local)
    ]
    if not ranked:
        raise Refusal(
            "unavailable",
            "--lan found no network. Join one, or give this computer's address with --host.",
        )
    return min(ranked)[-1]


def nats_servers(urls: str) -> list[str]:
    """`--nats` may name several servers of one NATS cluster, with commas between."""
    servers = [url.strip() for url in urls.split(",")]
    for url in servers:
        with suppress(ValueError):
            parts = urlsplit(url)
            if parts.scheme in ("nats", "tls") and parts.hostname and parts.port != 0:
                continue
        raise Refusal("malformed", "--nats takes an address such as nats://10.0.0.5:4222.")
    return servers
