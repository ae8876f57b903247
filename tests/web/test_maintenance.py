from pathlib import Path

from tests.serving import Server
from tests.web.club import field_at_fault, words
from tests.web.entrants import attend, eventually, from_now, heard, page_words, register

FORM = "/office/settings/maintenance"


def test_flt_11_it_is_announced_holds_play_across_a_restart_and_ends(tmp_path: Path) -> None:
    with Server(tmp_path / "room") as server:
        owner, ann = server.owner(), server.member("Ann")
        number = owner.open_tournament("heads_up", book="play")
        socket = attend(ann, number)
        for player in owner, ann:
            register(player, number)
        backwards = owner.post(FORM, starts_at=from_now(hours=2), ends_at=from_now(hours=1))
        assert field_at_fault(backwards) == "ends_at"
        assert ann.post(FORM, call_off="yes").status_code == 403

        owner.post(FORM, starts_at=from_now(seconds=2), ends_at=from_now(hours=1))
        announced = heard(socket, "maintenance")
        assert "Maintenance" in words(ann.get("/account"))
        eventually(lambda: "Play waits for maintenance" in page_words(ann, number))

        server.restart()
        assert "Maintenance is under way" in words(ann.get("/lobby"))
        socket = ann.socket()
        assert heard(socket, "maintenance") == announced
        assert "maintenance" in socket.watch(f"{number}-1")["table"]["tournament"]["holds"]

        owner.post(FORM, starts_at=from_now(hours=-1), ends_at=from_now(seconds=3))
        socket.update(
            f"{number}-1", lambda m: "maintenance" not in m["table"]["tournament"].get("holds", [])
        )
        assert "Maintenance" not in words(ann.get("/lobby"))
