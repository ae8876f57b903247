import socket
from pathlib import Path

import pytest

from floorman.cli import run
from floorman.refusal import Refusal
from floorman.web.addresses import likeliest_address
from tests.serving import PASSWORD, ColdServer, Server
from tests.web.club import field_at_fault, open_stake, words


def test_the_owners_link_works_once_and_a_restart_forgets_nothing(tmp_path: Path) -> None:
    with Server(tmp_path / "room", "--demo") as server:
        first_link = server.setup_path
        server.restart()
        link, stranger = server.setup_path, server.client()
        assert stranger.get(first_link).status_code == 404

        fields = {"name": "Mal", "password": PASSWORD, "room_name": "Mine", "preset": "home"}
        assert field_at_fault(stranger.post(link, currency="XYZ", **fields)) == "currency"
        owner = server.owner(room_name="Riverside", currency="usd", preset="casino")
        assert stranger.post(link, currency="EUR", **fields).status_code == 404
        before = owner.games()
        stakes = [row for row in before.values() if row["book"] == "money"]
        assert [row["big_blind"] for row in stakes] == [50, 100, 200, 400, 600, 1000, 2000, 5000]
        assert (stakes[0]["symbol"], before["Practice"]["book"]) == ("$", "play")

        assert server.stop() == 0
        server.start()
        assert server.setup_path is None
        assert len(owner.api("lobby")["games"]) == len(before) == 14
        assert "Riverside" in words(owner.get("/"))


def test_links_and_cookies_follow_the_public_url(tmp_path: Path) -> None:
    public = "https://poker.invalid"
    with Server(tmp_path / "room", "--public-url", f"{public}:443/", "--rules", "home") as server:
        assert f"{public}/setup/" in server.printed
        assert 'value="home" checked' in server.client().get(server.setup_path).text
        owner = server.owner()
        table = open_stake(owner, "Back room", private="on")
        assert f'data-invite="{public}/private/' in owner.get(f"/table/{table}").text

        visitor = server.client()
        sent = {"csrf_token": visitor.csrf_token(), "name": "Ann", "password": PASSWORD}
        proxied = visitor.http.post("/sign-up", data=sent, headers={"Origin": public})
        assert "Secure" in proxied.headers["set-cookie"]


def test_lan_prints_a_qr_code(tmp_path: Path) -> None:
    with ColdServer(tmp_path / "room", "--lan", "--host", "127.0.0.1") as server:
        assert f"open at {server.url}" in server.printed
        assert server.printed.count("█") > 50


def test_lan_prefers_the_home_network_to_containers_and_tunnels() -> None:
    others = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("virbr0", "192.168.122.1")]
    assert likeliest_address([*others, ("wlan0", "10.0.0.7"), ("wg0", "10.0.0.1")]) == "10.0.0.7"
    with pytest.raises(Refusal, match="found no network"):
        likeliest_address(others[:1])


def test_a_port_in_use_is_bad_input(tmp_path: Path, capsys: pytest.CaptureFixture[str]) -> None:
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert run(["serve", "--data", str(tmp_path / "room"), "--port", str(port)]) == 2
    assert f"Port {port} is in use" in capsys.readouterr().err
    assert not (tmp_path / "room").exists()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--database", "mysql:///room"], "not of the form postgresql://"),
        (["--nats", "nats://queue.invalid"], "--nats needs --database"),
        (["--nats", "queue.invalid"], "--nats takes an address such as"),
        (["--nats", "nats://queue.invalid", "--demo"], "--demo is for a single node"),
        (["--public-url", "poker.invalid"], "a scheme and a host"),
        (["--public-url", "https://club.invalid/poker"], "with no path"),
        (["--rules", "casnio"], "Did you mean casino?"),
    ],
)
def test_bad_flags_name_their_cause(
    tmp_path: Path, capsys: pytest.CaptureFixture[str], flags: list[str], cause: str
) -> None:
    assert run(["serve", "--data", str(tmp_path), "--port", "0", *flags]) == 2
    assert cause in capsys.readouterr().err
