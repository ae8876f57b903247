"""The API and its webhooks, against a real server."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from floorman.office import sanctions
from floorman.office.members import full_member
from floorman.runtime.live import now_ms
from floorman.store.folder import existing_database
from floorman.web.api.operations import api as operations
from tests.api.programs import Program, Receiver
from tests.serving import PASSWORD, Client, Server
from tests.web.club import field_at_fault, open_stake, play_to_a_fold_on_the_flop, value_of, words
from tests.web.desk import Desk
from tests.web.staff import hire, id_of


@pytest.fixture(scope="module")
def api(server: Server, owner: Client) -> Program:
    return Program(server, owner)


def refusal(answer) -> tuple[int, str]:
    assert set(answer.json()) == {"code", "reason"}
    return answer.status_code, answer.json()["code"]


def test_each_operation_needs_its_own_scope(server: Server, owner: Client) -> None:
    for scope in {operation.scope for operation in operations}:
        program = Program(server, owner, scope)
        for operation in operations:
            path = "/api/v1" + re.sub(r"\{\w+\}", "999999", operation.path)
            status = program.http.request(operation.method, path).status_code
            assert (status == 403) == (operation.scope != scope), (scope, operation.name)


def test_a_token_is_shown_once_and_stops_when_revoked(server: Server, owner: Client) -> None:
    program = Program(server, owner, name="<b>Kiosk</b>")
    assert (
        re.search("<b>Kiosk</b>[^<]*?(Never|Last) used", words(owner.get("/office/api")))[1]
        == "Never"
    )
    answer = program.ask("/members")
    assert (answer.status_code, "set-cookie" in answer.headers) == (200, False)
    page = owner.get("/office/api")
    assert re.search("<b>Kiosk</b>[^<]*?(Never|Last) used", words(page))[1] == "Last"
    stored = b"".join(file.read_bytes() for file in server.data.iterdir() if file.is_file())
    assert program.secret not in page.text
    assert program.secret.encode() not in stored
    link = program.post("/members", name="Late")["claim_url"]
    assert server.client().get(link).status_code == 200
    owner.post(re.findall(r"/office/api/tokens/\d+/revoke", page.text)[0])
    assert server.client().get(link).status_code == 404
    assert refusal(program.ask("/members")) == (401, "unauthorized")


def test_a_token_stops_when_its_maker_is_no_longer_an_owner(server: Server, owner: Client) -> None:
    program = Program(server, hire(server, owner, "Partner", "owner"))
    link = program.post("/members", name="Later")["claim_url"]
    owner.post(f"/office/staff/{id_of(owner, 'Partner')}/role", role="manager")
    assert refusal(program.ask("/stakes")) == (401, "unauthorized")
    assert server.client().get(link).status_code == 404


def test_a_token_has_its_own_rate(server: Server, owner: Client, api: Program) -> None:
    slow = Program(server, owner, per_minute=1)
    slow.get("/stakes")
    answer = slow.ask("/stakes")
    assert (*refusal(answer), answer.headers["retry-after"]) == (429, "too_fast", "60")
    api.get("/stakes")


def test_the_forms_keep_what_was_typed_and_name_the_fault(owner: Client) -> None:
    page = owner.post("/office/api/tokens", name="Kiosk", per_minute="0", **{"hands:read": "on"})
    assert (field_at_fault(page), value_of(page, "name")) == ("per_minute", "Kiosk")
    assert "Tick at least one" in owner.post("/office/api/tokens", name="Kiosk").text
    with Receiver() as receiver:
        page = owner.post("/office/api/webhooks", url=receiver.url, **{"member.joined": "on"})
    assert (field_at_fault(page), value_of(page, "url")) == ("url", receiver.url)


def test_a_member_is_added_found_and_claims_the_account(server: Server, api: Program) -> None:
    added = api.post("/members", name="Zoe", full_name="Zoë Quist", email="zoe@club.test")
    member = added["member"]
    assert api.get(f"/members/{member['id']}") == member
    assert api.every("/members", q="quist zoe") == [member]
    assert refusal(api.send("/members", name="ZOE")) == (409, "illegal")
    assert refusal(api.send("/members", name="Kid", born="2020-01-01")) == (403, "forbidden")
    zoe = server.client()
    claimed = zoe.post(added["claim_url"].removeprefix(server.url), password=PASSWORD)
    assert claimed.status_code == 303
    assert zoe.get("/account").status_code == 200


def test_pages_hold_each_item_once(api: Program) -> None:
    twins = [api.member(f"Twin {letter}") for letter in "abcde"]
    assert api.every("/members", limit=2) == api.get("/members", limit=200)["items"]
    assert sorted(each["id"] for each in api.every("/members", q="twin", limit=2)) == twins


def test_credits_and_debits_are_in_the_ledger_and_the_staff_log(
    api: Program, owner: Client
) -> None:
    member = api.member("Cal")
    credit = api.post(f"/members/{member}/credits", amount="1.250", note="By bank")
    debit = api.post(f"/members/{member}/debits", amount="0.05")
    assert (credit["amount"], credit["note"], credit["reason"]) == ("1.25", "By bank", "deposit")
    assert (debit["amount"], debit["balance"], api.money(member)) == ("-0.05", "1.20", "1.20")
    assert api.every(f"/members/{member}/entries", limit=1) == [debit, credit]
    log = words(owner.get("/office/log?area=api&q=member"))
    assert f"member: {member}; amount: 1.25; entry: {credit['id']}" in log
    assert all(f"API: {deed} member" in log for deed in ("add", "credit", "debit"))
    assert "By bank" not in log


def test_the_cashiers_sanctions_apply(server: Server, api: Program) -> None:
    member = api.member("Frost", "5")
    with closing(existing_database(server.data)) as database, database.write() as connection:
        sanctions.impose(connection, member, "freeze", full_member(connection, 1), "Why", now_ms())
    assert refusal(api.send(f"/members/{member}/debits", amount="1")) == (403, "forbidden")


def test_bad_input_is_refused_by_name_and_changes_nothing(api: Program) -> None:
    member = api.member("Bad")
    credits = f"/members/{member}/credits"
    amounts = (12.5, 12, "0", "-1", "1.005", "1,000", "1e3", "1\n", "٣", "9" * 15)
    keyed = {"Idempotency-Key": "bad"}
    for answer, name in [
        *((api.send(credits, amount=amount), "amount") for amount in amounts),
        (api.send(credits, amount="1", note="a\x00"), "note"),
        (api.send(credits, amount="1", currency="USD"), "currency"),
        (api.send("/members", name="Eve", email="eve"), "email"),
        (api.send("/members", name="Eve", born="2999-01-01"), "born"),
        (api.http.post(f"/api/v1{credits}", json={"amount": "1"}), "Idempotency-Key"),
        (api.http.post(f"/api/v1{credits}", content=b'{"amount":"\xff"}', headers=keyed), "body"),
        (api.ask("/hands", membre=1), "membre"),
        (api.ask("/members", limit=201), "limit"),
        (api.ask("/members", cursor="x"), "cursor"),
    ]:
        assert refusal(answer) == (400, "malformed")
        assert name in answer.json()["reason"]
    assert refusal(api.send(credits, amount="1", note="x" * 40_000)) == (413, "too_large")
    assert refusal(api.send("/members/999999/credits", amount="1")) == (404, "not_found")
    assert refusal(api.ask("/nowhere")) == (404, "not_found")
    assert api.money(member) == "0.00"


def test_a_key_is_for_one_request_and_a_refusal_does_not_use_it(api: Program) -> None:
    member = api.member("Kay")
    debits, credits = f"/members/{member}/debits", f"/members/{member}/credits"
    assert refusal(api.send(debits, "k", amount="5")) == (409, "funds")
    api.post(credits, amount="20")
    first = api.send(debits, "k", amount="5", note="n")
    again = api.send(debits, "k", note="n", amount="5")
    assert (again.status_code, again.content) == (201, first.content)
    assert [each.headers.get("idempotent-replayed") for each in (first, again)] == [None, "true"]
    assert refusal(api.send(debits, "k", amount="6", note="n")) == (422, "key_reused")
    assert refusal(api.send(credits, "k", amount="5", note="n")) == (422, "key_reused")
    assert api.money(member) == "15.00"


def test_each_write_is_done_once_at_once_and_across_a_kill(
    server: Server, owner: Client, api: Program
) -> None:
    member, cut_short = api.member("Ida", "100"), api.member("Cut", "100")
    online = f"/tournaments/{owner.open_tournament(buy_in='10', fee='1')}/players"
    live = f"/tournaments/{Desk(owner, 'Once', buy_in='20', fee='2').id}/players"
    writes = [
        ("/members", {"name": "Only one"}),
        (f"/members/{member}/credits", {"amount": "7"}),
        (online, {"member": member}),
        (live, {"member": member}),
        (online, {"member": cut_short}),
        (live, {"member": cut_short}),
    ]

    def send(number: int) -> tuple[int, str]:
        answer = api.send(writes[number][0], f"once-{number}", **writes[number][1])
        return answer.status_code, answer.text

    with ThreadPoolExecutor(4) as threads:
        answers = [set(threads.map(send, [number] * 4)) for number in range(len(writes))]
    assert [[status for status, _ in each] for each in answers] == [[201]] * len(writes), answers
    server.kill()
    # As if it had died between the game's commit and the answer's, and stayed down for long.
    with closing(existing_database(server.data)) as database, database.write() as connection:
        connection.exec_driver_sql("DELETE FROM receipts")
        row = "ctid" if database.is_postgres else "rowid"
        connection.exec_driver_sql(
            f"UPDATE api_answers SET answer = NULL, entries_before = 0 WHERE {row} IN "
            f"(SELECT {row} FROM api_answers ORDER BY {row} DESC LIMIT 2)"
        )
    server.start()
    assert [{send(number)} for number in range(len(writes))] == answers
    assert (api.money(member), api.money(cut_short)) == ("74.00", "67.00")
    assert [each["member"] for each in api.every(online, limit=1)] == [member, cut_short]
    assert refusal(api.send(online, member=member))[0] == 409
    assert refusal(api.send(live, member=api.member("Broke"))) == (409, "funds")


def test_a_table_and_its_finished_hand(server: Server, owner: Client, api: Program) -> None:
    table = open_stake(owner, "Main game", book="play")
    browsers = {name: server.client() for name in ("Pia", "Quin")}
    for name, browser in browsers.items():
        browser.post("/sign-up", name=name, password=PASSWORD, born="1980-05-17")
    players = [browser.socket() for browser in browsers.values()]
    for player in players:
        player.watch(table)
        player.do(table, "sit", amount=200)
    stake = api.every("/stakes", limit=1)[-1]
    assert (stake["big_blind"], stake["tables"]) == (2, [table])
    seated = api.get(f"/tables/{table}")
    assert {(s["name"], s["stack"]) for s in seated["players"]} == {("Pia", 200), ("Quin", 200)}
    assert api.every("/tables", game=stake["id"]) == [seated]
    assert api.every("/hands") == []
    play_to_a_fold_on_the_flop(table, players)
    players[0].update(table, lambda update: update["table"].get("hand", {}).get("number") != 1)
    [hand] = api.every("/hands", member=seated["players"][0]["member"])
    assert api.get(f"/hands/{hand['id']}") == hand
    assert [action["type"] for action in hand["actions"]] == [
        *("small_blind", "big_blind", "deal", "deal", "call", "check", "board", "fold")
    ]
    assert sorted((p["net"], p["cards"]) for p in hand["players"]) == [
        (-2, ["??", "??"]),
        (2, ["??", "??"]),
    ]
    assert (hand["pots"], len(hand["boards"][0])) == ([4], 3)
    assert api.every("/hands", member=1) == []


def add_webhook(owner: Client, receiver: Receiver, *topics: str) -> tuple[str, Webhook]:
    ticked = dict.fromkeys((*topics, "own_network"), "on")
    path = owner.post("/office/api/webhooks", url=receiver.url, **ticked).headers["location"]
    return path, Webhook(re.findall(r'"(whsec_[^"]+)"', owner.get(path).text)[0])


def test_a_live_tournament_to_its_results_and_its_webhook(owner: Client, api: Program) -> None:
    desk = Desk(owner, "Heads up")
    path = f"/tournaments/{desk.id}"
    winner, loser = api.member("Win", "110"), api.member("Lose", "110")
    with Receiver() as receiver:
        hook, checker = add_webhook(owner, receiver, "tournament.finished")
        for member in winner, loser:
            assert api.post(f"{path}/players", member=member)["price"] == "110.00"
        assert refusal(api.ask(f"{path}/results")) == (409, "stale")
        desk.step("start")
        desk.step("close_registration")
        desk.out(loser)
        results = api.every(f"{path}/results", limit=1)
        assert [(r["name"], r["place"], r["prize"]) for r in results] == [
            ("Win", 1, "200.00"),
            ("Lose", 2, "0.00"),
        ]
        assert "Nothing has been sent" in owner.get(hook).text
        desk.step("pay", member=winner, amount=20_000, form="balance")
        desk.step("close_books")
        got = receiver.next()
        event = checker.verify(got.body, got.headers)
        owner.post(f"{hook}/control", do="remove")
    assert (event["type"], event["data"]) == ("tournament.finished", api.get(path))
    assert (event["data"]["kind"], event["data"]["closed"]) == ("live", True)
    assert event["data"] in api.every("/tournaments", books="closed", limit=1)
    assert event["data"] not in api.every("/tournaments", books="open")


def test_a_delivery_outlasts_a_kill_and_a_stuck_one_holds_nothing_up(
    server: Server, owner: Client, api: Program
) -> None:
    with Receiver() as stuck, Receiver() as quick:
        stuck.answering.clear()
        hook, checker = add_webhook(owner, stuck, "balance.changed")
        other, _ = add_webhook(owner, quick, "balance.changed")
        credits = f"/members/{api.member('Hook')}/credits"
        entry = api.post(credits, amount="3")
        unanswered = stuck.next()
        api.post(credits, amount="4")
        assert quick.next().body != quick.next().body
        assert stuck.received.empty()
        owner.post(f"{other}/control", do="remove")
        server.kill()
        stuck.answering.set()
        server.start()
        again, _ = stuck.next(), stuck.next()
        assert again.headers["webhook-id"] == unanswered.headers["webhook-id"]
        assert checker.verify(again.body, again.headers)["data"] == entry
        with pytest.raises(WebhookVerificationError):
            checker.verify(again.body.replace(b'"3.00"', b'"9.00"'), again.headers)
        page = owner.get(hook)
        assert "Delivered" in page.text
        owner.post(re.findall(rf"{hook}/deliveries/\d+", page.text)[-1])
        assert stuck.next().body == again.body
        owner.post(f"{hook}/control", do="remove")


def test_the_reference_is_made_from_the_document_and_loads_nothing_from_elsewhere(
    server: Server,
) -> None:
    visitor = server.client()
    document, page = visitor.get("/api/v1/openapi.json").json(), visitor.get("/api-reference").text
    assert set(document["paths"]) == {operation.path for operation in operations}
    for name in (*(each.name for each in operations), *document["components"]["schemas"]):
        assert f'id="{name}"' in page
    assert all(link[0] in "/#" for link in re.findall(r'(?:href|src)="([^"]*)"', page))


SCHEMATHESIS = """
# A schema cannot say that a name is free of invisible letters, or an amount fits the currency.
[[operations]]
include-method = "POST"
parameters = { "path.member" = 2 }
checks.positive_data_acceptance.expected-statuses = ["201", "400", "403", "404", "409", "422"]
"""


def test_schemathesis_finds_no_fault(server: Server, api: Program, tmp_path) -> None:
    """Last, so that the room has members, hands and results for it to find."""
    (tmp_path / "schemathesis.toml").write_text(SCHEMATHESIS)
    run = subprocess.run(
        [
            *(sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/api/v1/openapi.json"),
            *("--header", f"Authorization: Bearer {api.secret}", "--checks", "all"),
            *("--phases", "fuzzing", "--seed", "7", "--max-examples", "8", "--max-redirects", "0"),
        ],
        cwd=tmp_path,
        env={"NO_PROXY": "*"},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert f"Tested: {len(operations)}" in run.stdout
