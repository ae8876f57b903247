import json
import re
import resource
import signal
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import ConnectionClosed

from floorman.cli import run
from tests.serving import PASSWORD, ColdServer
from tests.web.club import open_stake, play_to_a_fold_on_the_flop, private_link


class FaultyServer(ColdServer):
    launcher = ColdServer.launcher.with_name("faulty_floorman.py")

    def __exit__(self, *_):
        self._clients.close()
        self.stop()

    def metrics(self):
        url = re.search(r"http://[\d.:]+/metrics", self.log)[0]
        return httpx.get(url, trust_env=False, verify=False).text


def samples(text):
    return {
        (sample.name.removeprefix("floorman_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


def lock_out(client, **headers):
    client.http.headers.update(headers)
    answers = [client.post("/sign-in", name="Ann", password="wrong horse") for _ in range(9)]
    assert answers[-1].status_code == 429


def test_the_log_and_the_metrics_tell_of_faults_and_hold_no_secret(tmp_path, monkeypatch):
    monkeypatch.setenv("FLOORMAN_LOG_LEVEL", "debug")
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", "*")
    with FaultyServer(tmp_path / "room", "--log-format", "json", "--metrics-port", "0") as server:
        owner = server.owner()
        table = open_stake(owner, "Back room", book="play", private="on")
        link = private_link(owner, table)
        players = [server.member(name) for name in ("Ann", "Bob")]
        for player in players:
            assert player.get(link).status_code == 303
        sockets = [player.socket() for player in players]
        for each in sockets:
            each.watch(table)
            each.do(table, "sit", amount=100)
        play_to_a_fold_on_the_flop(table, sockets)

        def second_hand(update):
            hand = update["table"].get("hand", {})
            return hand.get("number") == 2 and "to_act" in hand

        updates = [each.update(table, second_hand) for each in sockets]
        first = next(n for n, update in enumerate(updates) if "options" in update["you"])
        turn = updates[first]["table"]["hand"]["turn"]
        answer = sockets[first].command(table, "act", hand=2, turn=turn, action="raise", to=10)
        assert answer["code"] == "unavailable"
        token = "T0ken" * 8
        broken = server.client().get(f"/claim/{token}")
        assert broken.status_code == 500
        assert "default-src 'none'" in broken.headers["content-security-policy"]
        assert owner.get(f"/no-such/{token}").status_code == 404
        assert owner.get("/metrics").status_code == 404
        assert owner.get("/api/v1/members/2").status_code == 401
        assert owner.get("/readyz").status_code == 200
        lock_out(server.client(), **{"X-Forwarded-For": "192.0.2.7"})
        metrics = server.metrics()
        (server.data / "broken").touch()
        assert (
            owner.socket().command(table, "void_hand", hand=2, why="Fault")["code"] == "unavailable"
        )
        assert [owner.get(path).status_code for path in ("/healthz", "/readyz")] == [200, 503]
        failing = samples(server.metrics())
        assert (failing["ready",], failing["failed_commits_total",]) == (0, 1)
        cookies = [value for c in (owner, *players) for value in c.http.cookies.values()]

        assert server.stop() == 0
        with pytest.raises(ConnectionClosed) as closed:
            sockets[0].until(lambda _: False)
        assert closed.value.rcvd.code == 1012

    key = (server.data / "room.key").read_bytes()
    tokens = [token, *(path.rpartition("/")[2] for path in (link, server.setup_path))]
    for secret in PASSWORD, "wrong horse", "hunter2", "Ann", "Bob", key.hex(), *tokens, *cookies:
        assert secret not in server.log + metrics
    assert not re.findall(r"(?<![\w/])[2-9TJQKA][cdhs](?![\w/])", server.log)

    lines = {line["message"]: line for line in map(json.loads, server.log.splitlines())}
    assert "in act_unless_raising" in lines[f"Act froze table {table}"]["traceback"]
    assert lines["Exception in ASGI application"]["traceback"].endswith("KeyError: [withheld]")
    assert lines["GET /private/{token} 303"]["level"] == "debug"
    assert any(said.startswith("A commit failed") for said in lines)
    assert "A sign-in from 127.0.0.1 is locked out after too many tries" in lines
    assert any(said.startswith("X-Forwarded-For from 127.0.0.1 is ignored") for said in lines)
    assert [*lines][-1] == "Stopped"

    seen = samples(metrics)
    wanted = {
        ("ready",): 1,
        ("sockets", "table"): 2,
        ("seated_players",): 2,
        ("frozen_tables",): 1,
        ("hands_total",): 1,
        ("commands_total", "unavailable"): 1,
        ("http_requests_total", "/claim/{token}", "500"): 1,
        ("http_requests_total", "/readyz", "200"): 1,
        ("http_requests_total", "other", "404"): 2,
        ("http_requests_total", "/api/v1/members/{member}", "401"): 1,
    }
    assert {name: seen.get(name) for name in wanted} == wanted
    assert seen["commands_total", "done"] >= 5
    assert seen["commit_entries_sum",] >= seen["commands_total", "done"]
    assert seen["commit_seconds_sum",] > 0
    assert seen["loop_lag_seconds_count",] > 0


def test_behind_a_trusted_proxy_each_visitor_has_their_own_limit(tmp_path, monkeypatch):
    monkeypatch.setenv("FLOORMAN_TRUSTED_PROXY", "127.0.0.1 10.0.0.0/24")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(soft, hard - 1), hard))
    with ColdServer(tmp_path / "room", "--public-url", "https://poker.invalid") as server:
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
        if sys.platform == "linux":
            assert resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE) == (hard, hard)
        lock_out(server.client(), **{"X-Forwarded-For": "198.51.100.1, 192.0.2.7, 10.0.0.3"})
        assert "A sign-in from 192.0.2.7 is locked out" in server.log
        other = server.client()
        other.http.headers["X-Forwarded-For"] = "192.0.2.8"
        answer = other.post("/sign-in", name="Ann", password="wrong horse")
        assert answer.status_code == 403
        assert answer.headers["strict-transport-security"] == "max-age=31536000"


@pytest.mark.parametrize(
    ("wind_down", "status", "said"),
    [("None", 0, "before the room had opened"), ("lambda: None", 1, "Gave up a clean stop")],
)
def test_sigterm_ends_a_start_at_once_and_a_stuck_stop_at_the_limit(wind_down, status, said):
    stuck = f"""
import logging, signal, time
from floorman.web import stopping
logging.basicConfig(level="INFO")
stopping.STOP_SECONDS = 0
stop = stopping.Stop()
with stop.on_signals():
    stop.wind_down = {wind_down}
    signal.raise_signal({signal.SIGTERM:d})
    time.sleep(600)
"""
    ended = subprocess.run(
        [sys.executable, "-c", stuck], capture_output=True, text=True, timeout=60, check=False
    )
    assert (ended.returncode, said in ended.stderr) == (status, True)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--trusted-proxy", "proxy.invalid"], "an address or a network"),
        (["--trusted-proxy", "10.0.0.3/24"], "an address or a network"),
        (["--trusted-proxy", "::/0"], "every visitor"),
        (["--log-format", "xml"], "--log-format"),
        (["--metrics-port", "{taken}"], "Choose another with --metrics-port"),
    ],
)
def test_bad_flags_name_their_cause(tmp_path: Path, capsys, flags, cause):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        flags = [flag.format(taken=taken.getsockname()[1]) for flag in flags]
        assert run(["serve", "--data", str(tmp_path), "--port", "0", *flags]) == 2
    assert cause in capsys.readouterr().err
