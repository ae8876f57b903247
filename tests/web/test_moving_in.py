"""Claim links for imported members: in a sheet, on slips, and by email."""

import csv
import re
import socketserver
import threading
from base64 import b64decode
from collections.abc import Iterator
from email import message_from_bytes, policy

import pytest

from tests.serving import PASSWORD, Client, Server
from tests.web.club import field_at_fault, words
from tests.web.desk import walk_in
from tests.web.staff import claim_path

CLAIMS = "/office/members/claims"


class Postbox(socketserver.StreamRequestHandler):
    """Enough of SMTP to take a letter. It knows nobody at nowhere.example."""

    def handle(self) -> None:
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            verb, answer = line[:4].upper(), b"250 ok"
            if verb == b"EHLO":
                answer = b"250-hello\r\n250 AUTH PLAIN"
            elif verb == b"AUTH":
                right = b64decode(line.split()[-1]) == b"\0club\0letmein!"
                answer = b"235 welcome" if right else b"535 wrong password"
            elif verb == b"RCPT" and b"nowhere" in line:
                answer = b"550 no such user"
            elif verb == b"DATA":
                self.wfile.write(b"354 go on\r\n")
                letter = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.letters.append(message_from_bytes(letter, policy=policy.default))
            elif verb == b"QUIT":
                answer = b"221 bye"
            self.wfile.write(answer + b"\r\n")


@pytest.fixture
def postbox() -> Iterator[socketserver.TCPServer]:
    with socketserver.TCPServer(("127.0.0.1", 0), Postbox) as box:
        box.letters = []
        threading.Thread(target=box.serve_forever, args=(0.05,), daemon=True).start()
        yield box
        box.shutdown()


@pytest.fixture(scope="module")
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    with Server(tmp_path_factory.mktemp("moving") / "room") as server:
        yield server


def test_a_sheet_and_slips_give_each_member_one_link(server: Server, owner: Client) -> None:
    walk_in(owner, "=Ann Sheet")
    walk_in(owner, "Ben Sheet")
    owner.post("/office/staff/new", name="Clerk", role="cashier")
    sheet = owner.post(f"{CLAIMS}/sheet", kind="csv").content.decode("utf-8-sig")
    ann, ben = csv.DictReader(sheet.splitlines())
    assert ann["Name"] == "'=Ann Sheet"
    assert server.client().post(ann["Link"], password=PASSWORD).status_code == 303
    assert owner.post(f"{CLAIMS}/sheet", kind="csv").status_code == 409

    walk_in(owner, "Cat Slip")
    slips = owner.post(f"{CLAIMS}/slips")
    assert "1 slip" in words(slips)
    assert "Cat Slip" in words(server.client().get(claim_path(slips)))
    [code] = re.findall(r'src="([^"]+/qr.svg)"', slips.text)
    assert owner.get(code).text.startswith("<svg")
    assert server.client().get(ben["Link"]).status_code == 200
    owner.post(f"{CLAIMS}/cancel")
    assert server.client().get(ben["Link"]).status_code == 404
    assert "Need a link 2" in words(owner.get(CLAIMS))


def test_links_go_by_email_and_one_that_was_not_sent_can_be_made_again(
    server: Server, owner: Client, postbox
) -> None:
    walk_in(owner, "Dan Lost", email="dan@nowhere.example")
    walk_in(owner, "Éva Mail", email="eva@example.org")
    fields = {"host": "127.0.0.1", "port": postbox.server_address[1], "sender": "club@example.org"}
    fields |= {"user": "club", "password": "letmein!", "security": "none"}
    assert field_at_fault(owner.post(f"{CLAIMS}/server", **fields | {"port": "x"})) == "port"
    for wrong, told in (
        ({"password": "no"}, "wrong password"),
        ({"security": "starttls"}, "STARTTLS"),
    ):
        owner.post(f"{CLAIMS}/server", **fields | wrong)
        page = words(owner.post(f"{CLAIMS}/email"))
        assert all(text in page for text in ("0 emails sent", told, "Have a link 0"))
    owner.post(f"{CLAIMS}/server", **fields)
    page = words(owner.post(f"{CLAIMS}/email"))
    assert "1 email sent. These addresses were refused: dan@nowhere.example" in page
    assert "Have a link 1" in page
    [letter] = postbox.letters
    assert (letter["To"], letter["From"]) == ("eva@example.org", "The Test Room <club@example.org>")
    link = re.findall(r"http\S+", letter.get_content())[0]
    assert "Éva Mail" in words(server.client().get(link))
    assert b"letmein" not in server.stored()
