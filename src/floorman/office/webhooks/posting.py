"""One POST to an address that has been checked. It uses no proxy and follows no redirect."""

import asyncio
import re
import socket
import ssl
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial

from floorman.office.webhooks.addresses import Destination, check_address, destination
from floorman.refusal import Refusal

PATIENCE_SECONDS = 15

Resolver = Callable[[str], Awaitable[list[str]]]

_STATUS_LINE = re.compile(rb"HTTP/1\.[01] ([1-5][0-9]{2})\b")
_CONNECT_SECONDS = 5
# A look-up cannot be cut short, so it must not hold a thread that the room's pages wait for.
_LOOK_UPS = ThreadPoolExecutor(2, "look-up")


async def resolve(host: str) -> list[str]:
    look_up = partial(socket.getaddrinfo, host, None, type=socket.SOCK_STREAM)
    found = await asyncio.get_running_loop().run_in_executor(_LOOK_UPS, look_up)
    return [str(address[0]) for *_, address in found]


async def post(
    url: str, headers: Mapping[str, str], body: bytes, *, own_network: bool, resolver: Resolver
) -> int:
    """Gives the answer's status. If there is none, the refusal says why."""
    to = destination(url, own_network=own_network)
    usual = {
        "Host": to.host_header,
        "User-Agent": "Floorman",
        "Content-Type": "application/json",
        "Content-Length": str(len(body)),
        "Connection": "close",
    }
    lines = "".join(f"{name}: {value}\r\n" for name, value in {**usual, **headers}.items())
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            addresses = await resolver(to.host)
            for address in addresses:
                check_address(address, own_network=own_network)
            reader, writer = await _connect(to, addresses)
            try:
                writer.write(f"POST {to.target} HTTP/1.1\r\n{lines}\r\n".encode() + body)
                return await _status(reader)
            finally:
                writer.transport.abort()
    except TimeoutError:
        fault = "No answer in time."
    except socket.gaierror:
        fault = "Its name was not found."
    except ssl.SSLCertVerificationError:
        fault = "Its certificate is not trusted."
    except ssl.SSLError:
        fault = "No secure connection could be made."
    except (OSError, EOFError):
        fault = "The connection was refused, or broke."
    except (ValueError, asyncio.LimitOverrunError):
        fault = "Its answer was not HTTP."
    raise Refusal("unavailable", fault)


async def _connect(
    to: Destination, addresses: list[str]
) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    """By number, so that a second look-up cannot lead elsewhere. TLS still checks the name."""
    tls = await asyncio.to_thread(_trusted) if to.secure else None
    name = to.host.rstrip(".") if tls else None
    fault: OSError = socket.gaierror()
    for address in addresses:
        try:
            async with asyncio.timeout(_CONNECT_SECONDS):
                return await asyncio.open_connection(
                    address, to.port, ssl=tls, server_hostname=name
                )
        except OSError as error:
            fault = error
    raise fault


@cache
def _trusted() -> ssl.SSLContext:
    return ssl.create_default_context()


async def _status(reader: asyncio.StreamReader) -> int:
    """An interim answer may come first. The body is never read."""
    for _ in range(5):
        line = _STATUS_LINE.match(await reader.readuntil(b"\r\n\r\n"))
        if line and int(line[1]) >= 200:
            return int(line[1])
        if line is None:
            break
    raise ValueError("no final status")
