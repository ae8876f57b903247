"""The manual's Python, and its calls to the API, against one room."""

import argparse
import doctest
import json
import shutil
from datetime import UTC, datetime

import pytest
import standardwebhooks

from tests.api.programs import Program
from tests.docs.manual import PAGES, blocks, sessions
from tests.serving import PASSWORD, Server
from tests.web.club import open_stake

EXAMPLES = [(page, code) for page in PAGES for code in blocks(page, "python") if ">>>" not in code]
CURLS = [
    words for page in PAGES for typed, _ in sessions(page) for words in typed if words[0] == "curl"
]


@pytest.fixture(scope="module")
def room(tmp_path_factory, empty_room):
    """The variables that the examples read."""
    with Server(shutil.copytree(empty_room, tmp_path_factory.mktemp("manual") / "room")) as server:
        owner = server.owner()
        program = Program(server, owner)
        assert program.member("Cowboys") == 2
        variables = {"ROOM": server.url, "TOKEN": program.secret, "no_proxy": "127.0.0.1"}
        variables |= {"NAME": "Olive", "PASSWORD": PASSWORD, "TABLE": open_stake(owner, "Main")}
        yield server, variables


@pytest.mark.parametrize("page", [page for page in PAGES if ">>>" in PAGES[page]])
def test_a_session_at_the_prompt_goes_as_printed(page):
    session = doctest.DocTestParser().get_doctest(PAGES[page], {}, page, page, 0)
    assert doctest.DocTestRunner().run(session).failed == 0


def delivery():
    """What the receiver of a webhook holds."""
    secret, body, now = "whsec_c2VjcmV0", json.dumps({"type": "webhook.tested"}), datetime.now(UTC)
    headers = {"webhook-id": "1", "webhook-timestamp": str(int(now.timestamp()))}
    headers["webhook-signature"] = standardwebhooks.Webhook(secret).sign("1", now, body)
    return {
        "standardwebhooks": standardwebhooks,
        "secret": secret,
        "body": body,
        "headers": headers,
    }


@pytest.mark.parametrize(("page", "code"), EXAMPLES, ids=[page for page, _ in EXAMPLES])
def test_a_program_runs(room, monkeypatch, page, code):
    for name, value in room[1].items():
        monkeypatch.setenv(name, value)
    exec(compile(code, page, "exec"), delivery())


@pytest.mark.parametrize("words", CURLS)
def test_the_request_that_curl_would_send_is_taken(room, words):
    server, variables = room
    curl = argparse.ArgumentParser("curl")
    curl.add_argument("url")
    curl.add_argument("-H", action="append", default=[])
    curl.add_argument("-d")
    given = curl.parse_args([word.replace("$TOKEN", variables["TOKEN"]) for word in words[1:]])
    answer = server.client().http.request(
        "POST" if given.d else "GET",
        given.url[given.url.index("/api/") :],
        headers=dict(header.split(": ") for header in given.H),
        content=given.d,
    )
    assert answer.is_success, answer.text
