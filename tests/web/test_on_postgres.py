"""A room on PostgreSQL, end to end. FLOORMAN_TEST_DATABASE=postgres takes every test there."""

import re

from floorman.cli import run
from floorman.web.reports.catalogue import REPORTS
from tests.nodes import eventually
from tests.serving import Server
from tests.web.club import deposit, open_stake, play_to_a_fold_on_the_flop, words
from tests.web.test_every_role import every_route


def test_every_office_page_opens_and_an_outage_is_waited_out(postgres, tmp_path):
    url = postgres.new_database().replace("floorman@", "floorman:hunter2@")
    with Server(tmp_path / "room", "--database", url) as server:
        owner = server.owner()
        table, players = open_stake(owner, "Elephant"), []
        for seat, name in enumerate(("Ann", "Bob")):
            players.append(server.member(name).socket())
            assert deposit(owner, name, "200").status_code == 303
            players[-1].watch(table)
            players[-1].do(table, "sit", seat=seat, amount=200_00)
        play_to_a_fold_on_the_flop(table, players)

        pages = [path for method, path in every_route() if method == "GET" and "/office" in path]
        pages += [f"/office/reports/{report}" for report in REPORTS]
        for page in pages:
            for id in ("2", str(2**53)) if "*" in page else ("",):
                answer = owner.http.get(page.replace("*", id), params={"q": "an"})
                assert answer.status_code in ((200, 303, 400, 404) if id else (200, 303)), page
        assert "Ann" in words(owner.get("/office/members?q=AN"))

        token = owner.csrf_token()
        postgres.stop()
        try:
            page, script = owner.get("/lobby"), owner.get("/api/lobby")
            form = owner.http.post("/sign-out", data={"csrf_token": token})
        finally:
            postgres.start()
        assert page.status_code == script.status_code == form.status_code == 503
        assert "cannot reach its database. Try again" in words(page)
        assert "went through" in words(form)
        assert ['href=""' in each.text for each in (page, form)] == [True, False], "Try again"
        assert script.json()["code"] == "unavailable"
        eventually(lambda: "Elephant" in owner.get("/api/lobby").text)
        assert re.search("turned away: postgresql://.* cannot be used", server.log)
        assert "hunter2" not in server.log
    assert run(["audit", "--data", str(server.data)]) == 0
