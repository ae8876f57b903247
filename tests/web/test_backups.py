import json
import re
import shutil
import subprocess
import sys
import time

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from floorman.cli import run
from tests.serving import PASSWORD, Server
from tests.store.stored_rooms import unpack
from tests.web.club import words

PAGE = "/office/backups"


def wait_for(condition):
    """A backup gives way to every other process, and so to the other tests."""
    deadline = time.monotonic() + 240
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.5)


def signed_in(server, name):
    client = server.client()
    assert client.post("/sign-in", name=name, password=PASSWORD).status_code == 303
    return client


def test_the_owner_schedules_downloads_and_restores_a_backup(tmp_path):
    room, drive, file = tmp_path / "room", tmp_path / "drive", tmp_path / "download.zip"
    unpack(room)
    drive.mkdir()
    others = ["floorman-20200101-000000.zip", "floorman-20200102-000000.zip", "photos.zip"]
    for name in others:
        (drive / name).write_text("")
    with Server(room, "--backup-to", str(drive)) as server:
        serve = [sys.executable, "-m", "floorman", "serve", "--data", room, "--port", "0"]
        second = subprocess.run(serve, capture_output=True, text=True, timeout=120)
        assert (second.returncode, "Another Floorman is running" in second.stderr) == (2, True)

        owner, ann = signed_in(server, "Olive"), signed_in(server, "Ann")
        assert "from 1 to 500" in owner.submit(PAGE, keep=0).text
        assert owner.submit(PAGE, every_hours=24, keep=2).status_code == 303
        wait_for(lambda: "Last made and checked" in owner.get(PAGE).text)
        kept, made, photos = sorted(path.name for path in drive.iterdir())
        assert [kept, photos] == others[1:]
        file.write_bytes(owner.post(f"{PAGE}/download", name=made).content)
        assert "download backup" in words(owner.get("/office/log")).lower()
        for name in photos, "../room/room.key", room / "room.key":
            assert owner.post(f"{PAGE}/download", name=name).status_code == 404

        shutil.rmtree(drive)
        owner.post(f"{PAGE}/now")
        wait_for(lambda: "backup failed. There is no folder" in owner.get("/office/today").text)

        def era():
            return re.search(r'name="era" content="(\d+)"', ann.get("/table/3-1").text)[1]

        def ping(era):
            cookies = "; ".join(map("=".join, ann.http.cookies.items()))
            headers = {"Cookie": cookies, "Origin": server.url}
            address = f"ws://127.0.0.1:{server.port}/ws?era={era}"
            with connect(address, additional_headers=headers, proxy=None) as socket:
                socket.send(json.dumps({"type": "ping"}))
                return json.loads(socket.recv(20))["type"]

        old_era = era()
        assert ping(old_era) == "pong"
        server.stop()
        assert run(["restore", str(file), "--data", str(room), "--replace"]) == 0
        server.flags = ()
        server.start()

        with pytest.raises(ConnectionClosed, match="4409"):
            ping(old_era)
        assert ping(era()) == "pong"
        assert owner.get(PAGE).status_code == 303
        owner = signed_in(server, "Olive")
        assert "was restored from a backup of" in owner.get("/office/today").text
        owner.post(f"{PAGE}/checked")
        assert "was restored" not in owner.get("/office/today").text
        wait_for(lambda: list(room.glob("backups/*.zip")))
