import asyncio

import pytest

from floorman.office import members, passwords, rate_limit, sessions
from floorman.office.apart import apart, confine
from floorman.office.rate_limit import RateLimit, network_of
from floorman.refusal import Refusal


def test_a_rate_forgets_its_stalest_key_and_a_check_adds_none(monkeypatch):
    monkeypatch.setattr(rate_limit, "MOST_KEYS", 2)
    rate = RateLimit("tries", burst=1, every_seconds=60, clock=lambda: 0)
    for key in "abc":
        rate.spend(key)
    for key in "adef":
        rate.check(key)
    with pytest.raises(Refusal, match="60 seconds"):
        rate.check("b")


def test_ipv4_addresses_count_one_by_one_however_they_are_written():
    assert network_of("::ffff:192.0.2.1") == network_of("192.0.2.1") != network_of("192.0.2.2")


def test_only_so_many_passwords_wait_to_be_hashed(monkeypatch):
    monkeypatch.setattr(passwords, "MAX_WAITING", 2)
    monkeypatch.setattr(passwords, "_HASHER", type("Quick", (), {"hash": bytes.hex}))

    async def crowd():
        hashes = (passwords.hash_password("a") for _ in range(3))
        return await asyncio.gather(*hashes, return_exceptions=True)

    for _ in range(2):
        *served, refused = asyncio.run(crowd())
        assert (served, refused.code) == (["61", "61"], "unavailable")


def test_a_members_stalest_session_makes_way(club, monkeypatch):
    monkeypatch.setattr(sessions, "MAX_SESSIONS_EACH", 2)
    with club.folder.database.write() as connection:
        ann, ben = (members.add_member(connection, "member", name, 0) for name in ("Ann", "Ben"))
        tokens = [
            sessions.open_session(connection, m, at) for at, m in enumerate([ben, *[ann] * 3])
        ]
        assert [bool(sessions.find_session(connection, t, 9)) for t in tokens] == [1, 0, 1, 1]


@pytest.mark.parametrize(
    ("job", "reason"),
    [("a = []\nwhile True: a = [a, bytes(400)]", "more memory"), ("while True: pass", "cut short")],
)
def test_a_confined_job_that_runs_away_is_refused(job, reason):
    start = f"from {confine.__module__} import confine; confine(megabytes=100, cpu_seconds=1)"
    with pytest.raises(Refusal, match=reason):
        asyncio.run(apart(exec, f"{start}\n{job}"))
