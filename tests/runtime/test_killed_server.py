import json
import subprocess
import sys

from tests.serving import Server


def audit(data):
    command = [sys.executable, "-m", "floorman", "audit", "--data", str(data), "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return json.loads(done.stdout)


def test_after_sigkill_the_hand_goes_on_from_the_same_action(tmp_path):
    with Server(tmp_path / "room") as server:
        people = [server.owner(), server.member("Pat")]
        [game] = [row for row in people[0].games().values() if row["book"] == "play"]
        table = game["tables"][0]["id"]
        sockets = [person.socket() for person in people]
        for seat, socket in enumerate(sockets):
            socket.watch(table)
            socket.do(table, "sit", seat=seat, amount=game["max_buy_in"])

        def hand_at(turn):
            def reached(update):
                return update["table"].get("hand", {}).get("turn") == turn

            return [socket.update(table, reached) for socket in sockets]

        def act(turn, action, **fields):
            seat = hand_at(turn)[0]["table"]["hand"]["to_act"]
            sockets[seat].do(table, "act", hand=1, turn=turn, action=action, **fields)
            return seat

        act(1, "call")
        act(2, "check")
        bettor = act(3, "raise", to=game["big_blind"] * 3, id="the-bet")
        before = hand_at(4)

        server.kill()
        assert audit(server.data) == {"ok": True, "hands": 0, "faults": []}
        server.start()
        sockets[:] = [person.socket() for person in people]
        for socket, old in zip(sockets, before, strict=True):
            new = socket.watch(table)
            old_clock, clock = (seen["table"]["hand"].pop("clock") for seen in (old, new))
            assert (new["you"], new["table"]["hand"]) == (old["you"], old["table"]["hand"])
            assert "??" not in new["you"]["cards"]
            assert clock["ends_at"] - clock["length_ms"] > old["now"]
            assert clock["length_ms"] == old_clock["length_ms"]

        again = sockets[bettor].command(table, "act", id="the-bet", hand=1, turn=3, action="fold")
        assert again["code"] == "repeated"
        act(4, "call")
        for turn in range(5, 9):
            act(turn, "check")
        end = sockets[0].update(table, lambda update: update["table"]["hand"].get("over"))
        assert end["table"]["hand"]["boards"][0][:3] == before[0]["table"]["hand"]["boards"][0]
        assert (
            sum(seat["stack"] for seat in end["table"]["seats"] if seat) == 2 * game["max_buy_in"]
        )
        assert audit(server.data) == {"ok": True, "hands": 1, "faults": []}
