"""A new club's owner, from the setup link to an audit."""

import re

from tests.serving import PASSWORD, Server
from tests.web.club import deposit, field_at_fault, words
from tests.web.test_backups import wait_for

AUDIT, TODAY = "/office/audit", "/office/today"


def test_the_owner_is_led_through_the_first_steps_and_audits_the_books(tmp_path):
    with Server(tmp_path / "room") as server:
        owner = server.client()

        def set_up(zone):
            typed = {"name": "Olive", "password": PASSWORD, "room_name": "Club", "time_zone": zone}
            return owner.submit(server.setup_path, **typed)

        assert field_at_fault(set_up("Madrid")) == "time_zone"
        assert set_up("Europe/Madrid").headers["location"] == TODAY
        today = words(owner.get(TODAY))
        assert (today.count("To do"), "keeps its hour in Europe/Madrid" in today) == (5, True)
        deposit(owner, "Olive", "10")
        assert "Record a deposit Done" in words(owner.get(TODAY))
        owner.post(f"{TODAY}/first-steps")
        assert "First steps" not in words(owner.get(TODAY))

        def audited(since):
            assert owner.post(AUDIT, since=since).status_code == 303
            assert "Wait for it to end" in owner.post(AUDIT).text
            wait_for(lambda: "under way" not in owner.get(AUDIT).text)
            return words(owner.get(AUDIT))

        assert field_at_fault(owner.post(AUDIT, since="--help")) == "since"
        assert "The books balance" in audited("")
        fingerprint = re.search(r'id="fingerprint">([^<]+)', owner.get(AUDIT).text)[1]
        forged = fingerprint[:-24] + "0" * 24
        assert "are not those of the fingerprint" in audited(forged)
        assert "The last audit found faults" in words(owner.get(TODAY))
