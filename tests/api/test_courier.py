"""Deliveries on a clock that the test moves, with a stubbed resolver and a receiver on loopback."""

import asyncio
import json
import shutil
import ssl
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from floorman.office import cashier, members
from floorman.office.office import Office
from floorman.office.sessions import DAY_MS
from floorman.office.webhooks import deliveries, hooks, posting
from floorman.office.webhooks.courier import Courier
from floorman.refusal import Refusal
from floorman.store.folder import Folder
from tests import on_postgres
from tests.api.programs import Receiver


class Post:
    """Every name leads to `addresses`."""

    def __init__(self, office: Office, receiver: Receiver) -> None:
        self.office, self.receiver, self.now = office, receiver, 1_800_000_000_000
        self.addresses, self.looked_up = ["127.0.0.1"], []
        self.courier = Courier(office, self.resolve, lambda: self.now)

    async def resolve(self, host: str) -> list[str]:
        self.looked_up.append(host)
        return self.addresses

    def write(self, job, *args, **kwargs):
        with self.office.database.write() as connection:
            return job(connection, *args, **kwargs)

    def hook(self, topic="member.joined", own_network=True) -> int:
        wishes = hooks.Wishes(f"http://club.test:{self.receiver.port}/in?a=1", own_network, [topic])
        return self.write(hooks.add, wishes, self.office.seal)

    def join(self, name: str = "Ann") -> int:
        return self.write(members.add_member, "member", name, self.now)

    def deliver(self, hook: int) -> list[deliveries.Delivery]:
        asyncio.run(self.courier.deliver(hook))
        return self.write(deliveries.latest, hook, 100, 2**53)


@pytest.fixture
def post(tmp_path, empty_room) -> Iterator[Post]:
    on_postgres.put_if_wanted(shutil.copytree(empty_room, tmp_path / "room"))
    folder = Folder(tmp_path / "room")
    with closing(folder), Receiver() as receiver:
        yield Post(Office(folder), receiver)


def test_it_goes_to_the_address_that_was_checked_after_one_look_up(post: Post) -> None:
    hook, ann = post.hook(), post.join()
    [delivery] = post.deliver(hook)
    got = post.receiver.next()
    assert (got.path, got.headers["Host"]) == ("/in?a=1", f"club.test:{post.receiver.port}")
    assert json.loads(got.body) == {
        "type": "member.joined",
        "timestamp": "2027-01-15T08:00:00Z",
        "data": {"member": ann},
    }
    assert post.looked_up == ["club.test"]
    assert (delivery.outcome, delivery.due_at, delivery.failures) == ("It answered 204.", None, 0)


@pytest.mark.parametrize(
    ("own_network", "addresses", "cause"),
    [(False, ["127.0.0.1"], "is private"), (True, ["127.0.0.1", "169.254.7.7"], "link-local")],
)
def test_a_name_that_leads_to_a_barred_address_gets_no_connection(
    post: Post, monkeypatch, own_network: bool, addresses: list[str], cause: str
) -> None:
    monkeypatch.setattr(asyncio, "open_connection", lambda *_, **__: pytest.fail("It connected."))
    hook, post.addresses = post.hook(own_network=own_network), addresses
    post.join()
    assert cause in post.deliver(hook)[0].outcome


def test_it_retries_for_a_day_under_one_id_and_can_then_be_resent(post: Post) -> None:
    hook, post.receiver.status, began, waits = post.hook(), 500, post.now, []
    post.join()
    while due_at := post.deliver(hook)[0].due_at:
        waits.append(due_at - post.now)
        post.now = due_at - 1
        post.deliver(hook)
        post.now = due_at
    assert waits == sorted(set(waits))
    assert DAY_MS < post.now - began < 1.1 * DAY_MS
    assert post.receiver.received.qsize() == len(waits) + 1
    assert post.write(deliveries.waiting_and_failed, hook) == (0, 1)

    post.receiver.status = 200
    post.write(deliveries.resend_failed, hook, post.now)
    post.deliver(hook)
    assert post.write(deliveries.waiting_and_failed, hook) == (0, 0)
    tries = list(post.receiver.received.queue)
    assert len({(each.headers["webhook-id"], each.body) for each in tries}) == 1
    assert tries[-1].headers["webhook-timestamp"] == str(post.now // 1000)


def test_a_redirect_is_a_failure_and_is_not_followed(post: Post) -> None:
    hook, post.receiver.status = post.hook(), 307
    post.join()
    [delivery] = post.deliver(hook)
    assert (delivery.failures, post.receiver.received.qsize()) == (1, 1)
    assert "not followed" in delivery.outcome


def test_gone_pauses_a_webhook_and_its_deliveries_wait_however_long(post: Post) -> None:
    hook, post.receiver.status = post.hook(), 410
    post.join(), post.join("Bob")
    assert [each.failures for each in post.deliver(hook)] == [0, 1]
    post.receiver.status, post.now = 200, post.now + 40 * DAY_MS
    asyncio.run(post.courier.prune())
    post.write(hooks.pause, hook, paused=False)
    assert [each.outcome for each in post.deliver(hook)] == ["It answered 200."] * 2
    post.now += 31 * DAY_MS
    asyncio.run(post.courier.prune())
    assert post.deliver(hook) == []


def test_a_receiver_that_never_answers_is_given_up_on(post: Post, monkeypatch) -> None:
    monkeypatch.setattr(posting, "PATIENCE_SECONDS", 0.05)
    hook = post.hook()
    post.receiver.answering.clear()
    post.join()
    assert post.deliver(hook)[0].outcome == "No answer in time."


def test_what_is_rolled_back_or_not_asked_for_is_never_told(post: Post) -> None:
    hook, ann = post.hook("balance.changed"), post.join()

    def pay_in_and_overdraw(connection) -> None:
        cashier.record(connection, cashier.Slip("a", ann, "deposit", 100, "", ann), post.now)
        cashier.record(connection, cashier.Slip("b", ann, "withdrawal", 101, "", ann), post.now)

    with pytest.raises(Refusal):
        post.write(pay_in_and_overdraw)
    assert post.deliver(hook) == []
    post.write(cashier.record_opening_balances, {ann: 250}, ann, post.now)
    assert len(post.deliver(hook)) == 1
    assert json.loads(post.receiver.next().body)["data"]["balance"] == "2.50"


def test_a_guest_joins_only_when_they_sign_up(post: Post) -> None:
    hook, guest = post.hook(), post.write(members.add_numbered_guest, post.now)
    assert post.deliver(hook) == []
    post.write(members.enrol_guest, guest, "Gus", "hash", post.now)
    assert [each.subject for each in post.deliver(hook)] == [guest]


def test_https_checks_the_certificate_against_the_name(post: Post, tmp_path, monkeypatch) -> None:
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=club.test")
    span = now - timedelta(days=1), now + timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, *span)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("club.test")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, file = serialization.Encoding.PEM, tmp_path / "club.pem"
    plain = serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    file.write_bytes(certificate.public_bytes(pem) + key.private_bytes(pem, *plain))
    serving = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    serving.load_cert_chain(file)

    with Receiver(serving) as receiver:

        def send(host: str) -> int:
            url = f"https://{host}:{receiver.port}/"
            return asyncio.run(
                posting.post(url, {}, b"{}", own_network=True, resolver=post.resolve)
            )

        with pytest.raises(Refusal, match="not trusted"):
            send("club.test")
        monkeypatch.setattr(posting, "_trusted", lambda: ssl.create_default_context(cafile=file))
        assert send("club.test") == 204
        with pytest.raises(Refusal, match="not trusted"):
            send("other.test")
