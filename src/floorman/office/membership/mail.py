"""Sending claim links through the mail server that the owner has named."""

import smtplib
import ssl
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from email.errors import MessageError
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from typing import NamedTuple

from floorman.office.claims import IMPORT_DAYS
from floorman.office.membership.moving_in import Handout
from floorman.office.settings import MailServer
from floorman.refusal import Refusal
from floorman.store.seal import Seal

PATIENCE_SECONDS = 15
_PURPOSE = "mail password"


class Delivery(NamedTuple):
    sent: list[Handout]
    refused: list[Handout]
    """The server would not take the address."""
    trouble: str
    """Why it stopped before the end, if it did."""


def sealed_password(room: Seal, password: str) -> bytes:
    return room.derived(_PURPOSE).close(password.encode()) if password else b""


def send_links(
    server: MailServer, seal: Seal, room_name: str, site: str, handouts: Sequence[Handout]
) -> Delivery:
    """It waits on the network: keep it off the event loop."""
    sent, refused, trouble = [], [], ""
    try:
        with _connected(server, seal) as smtp:
            for handout in handouts:
                try:
                    smtp.send_message(_letter(server.sender, room_name, site, handout))
                    sent.append(handout)
                except _OF_ONE_ADDRESS:
                    refused.append(handout)
    except (OSError, UnicodeError, Refusal) as error:
        trouble = f"The mail server {server.host} failed: {error}"
    return Delivery(sent, refused, trouble)


_OF_ONE_ADDRESS = (
    smtplib.SMTPRecipientsRefused,
    smtplib.SMTPNotSupportedError,
    MessageError,
    ValueError,
)


@contextmanager
def _connected(server: MailServer, seal: Seal) -> Iterator[smtplib.SMTP]:
    place, tls = (server.host, server.port), ssl.create_default_context()
    with (
        smtplib.SMTP_SSL(*place, timeout=PATIENCE_SECONDS, context=tls)
        if server.security == "tls"
        else smtplib.SMTP(*place, timeout=PATIENCE_SECONDS)
    ) as smtp:
        if server.security == "starttls":
            smtp.starttls(context=tls)
        if server.user:
            password = seal.derived(_PURPOSE).open(server.password) if server.password else None
            if password is None:
                raise Refusal("unavailable", "its password must be entered again.")
            smtp.login(server.user, password.decode())
        yield smtp


def _letter(sender: str, room_name: str, site: str, handout: Handout) -> EmailMessage:
    letter = EmailMessage()
    letter["From"] = Address(room_name, addr_spec=sender)
    letter["To"] = Address(addr_spec=handout.email)
    letter["Subject"] = f"Your account at {room_name}"
    letter["Date"] = formatdate(usegmt=True)
    letter["Message-ID"] = make_msgid(domain=sender.rpartition("@")[2])
    letter.set_content(
        f"Hello {handout.full_name},\n\n"
        f"{room_name} has an account for you. Open this link to choose a password:\n\n"
        f"{site}{handout.path}\n\n"
        f"It works once, for {IMPORT_DAYS} days. Afterwards, sign in as {handout.name}.\n"
    )
    return letter
