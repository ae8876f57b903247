from playwright.sync_api import expect

from floorman.cli import run
from tests.browser.at_table import Club, Room, choice
from tests.serving import Server


def test_a_page_left_open_reloads_after_a_restore_and_drops_its_click(tmp_path, new_page):
    file = str(tmp_path / "backup.zip")
    with Server(tmp_path / "room") as server:
        room = Room(Club(server), new_page)
        sockets = [room.sit(name) for name in ("Ann", "Ben")]
        assert run(["backup", "--data", str(server.data), "--out", file]) == 0
        first = room.start()[0]
        seats = [socket.watch(room.table)["you"]["seat"] for socket in sockets]
        page = room.look(("Ann", "Ben")[seats.index(first)])
        expect(choice(page, "Fold")).to_be_enabled()
        server.stop()
        choice(page, "Fold").click()

        assert run(["restore", file, "--data", str(server.data), "--replace"]) == 0
        with page.expect_event("load", timeout=60_000):
            server.start()
        expect(page.locator(".seat.mine")).to_contain_text("Sitting out")
        expect(page.locator(".playing-card")).to_have_count(0)
