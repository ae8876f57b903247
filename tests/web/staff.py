"""Taking on staff, and signing in with an authenticator, as a person would."""

import base64
import hmac
import re
import time

import httpx

from tests.serving import PASSWORD, Client, Server
from tests.web.club import links

AUTHENTICATOR = "/account/security/authenticator"


def claim_path(page: httpx.Response) -> str:
    return re.findall(r"/claim/[\w-]+", page.text)[0]


def hire(server: Server, owner: Client, name: str, role: str) -> Client:
    link = claim_path(owner.post("/office/staff/new", name=name, role=role))
    client = server.client()
    assert client.post(link, password=PASSWORD).status_code == 303
    return client


def page_of(manager: Client, name: str) -> str:
    found = manager.http.get("/office/staff", params={"q": name})
    return [path for path in links(found, "/office/staff/") if path[-1].isdigit()][-1]


def id_of(manager: Client, name: str) -> int:
    return int(page_of(manager, name).rpartition("/")[2])


def code_at(secret: bytes, seconds: float) -> str:
    """RFC 6238, written out so that the room is checked against something other than itself."""
    digest = hmac.digest(secret, int(seconds // 30).to_bytes(8), "sha1")
    start = digest[-1] & 15
    return f"{(int.from_bytes(digest[start : start + 4]) & 0x7FFFFFFF) % 10**6:06}"


def set_up_authenticator(client: Client) -> tuple[bytes, str, list[str]]:
    """Gives its secret, the code that confirmed it, and the recovery codes."""
    assert client.post(AUTHENTICATOR, do="set_up", password=PASSWORD).status_code == 303
    secret = base64.b32decode(re.findall(r"secret=(\w+)", client.get(AUTHENTICATOR).text)[0])
    code = code_at(secret, time.time())
    page = client.post(f"{AUTHENTICATOR}/confirm", code=code)
    return secret, code, re.findall(r"(?:[A-Z2-7]{4}-){3}[A-Z2-7]{4}", page.text)
