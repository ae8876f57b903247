import re
import subprocess
import sys
import threading
import time

import httpx

from floorman.store.copying.copier import MOST_SECONDS_BEHIND
from tests.serving import PASSWORD, PATIENCE_SECONDS, Server
from tests.web.club import deposit, desk_of, words


def floorman(*arguments):
    command = [sys.executable, "-m", "floorman", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS)


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_the_copy_takes_over_from_a_killed_room(tmp_path):
    copy, acknowledged = tmp_path / "copy", []
    with Server(tmp_path / "room", "--demo", "--copy-to", str(copy)) as server:
        owner = server.owner()
        server.member("Ann")

        def pay_in():
            try:
                while deposit(owner, "Ann", "1").status_code == 303:
                    acknowledged.append(time.monotonic())
            except httpx.TransportError:
                pass

        paying = threading.Thread(target=pay_in)
        paying.start()
        wait_for(lambda: acknowledged and acknowledged[-1] - acknowledged[0] > 6)
        killed_at = time.monotonic()
        server.kill()
        paying.join()

    with Server(copy) as heir:
        assert "copies itself" not in heir.printed
        owner = heir.client()
        assert owner.post("/sign-in", name="Olive", password=PASSWORD).status_code == 303
        kept = int(
            re.findall(r"€([\d,]+)", words(owner.get(desk_of(owner, "Ann"))))[0].replace(",", "")
        )
        audit = floorman("audit", "--data", copy)
        assert audit.returncode == 0, audit.stdout
    lost = [killed_at - at for at in acknowledged[kept:]]
    print(f"Lost {len(lost)} of {len(acknowledged)}, the oldest {max(lost, default=0):.2f} s old")
    assert 0 < kept <= len(acknowledged) + 1
    assert max(lost, default=0) <= MOST_SECONDS_BEHIND

    again = floorman("serve", "--data", tmp_path / "room", "--port", 0, "--copy-to", copy)
    assert again.returncode == 2
    assert "since been run as a room" in again.stderr


def test_staff_are_warned_while_the_drive_is_out(tmp_path):
    drive, pocket = tmp_path / "drive", tmp_path / "pocket"
    with Server(tmp_path / "room", "--copy-to", str(drive / "copy")) as server:
        owner = server.owner()
        wait_for(lambda: "not been copied since it started" in words(owner.get("/notices")))
        drive.mkdir()
        wait_for(lambda: not words(owner.get("/notices")))
        drive.rename(pocket)
        ann = server.member("Ann")
        wait_for(lambda: re.search(r"is \d+ seconds? old.*missing", words(owner.get("/lobby"))))
        assert not words(ann.get("/notices"))
        pocket.rename(drive)
        wait_for(lambda: not words(owner.get("/notices")))

        server.flags = ()
        server.restart()
        server.member("Bob")
        assert server.stop() == 0
        server.flags = ("--no-copy",)
        server.start()
        assert "copies itself" not in server.printed
    with Server(drive / "copy") as heir:
        assert heir.client().post("/sign-in", name="Bob", password=PASSWORD).status_code == 303
