from tests.nodes import Nodes, eventually, through
from tests.runtime.test_killed_server import audit


class HeadsUp:
    def __init__(self, people):
        self.people = people
        [self.stake] = [row for row in people[0].games().values() if row["book"] == "play"]
        self.table = self.stake["tables"][0]["id"]
        self.game = int(self.table.partition("-")[0])
        self.sockets = [None, None]

    def connect(self, seat, server):
        self.sockets[seat] = through(server, self.people[seat]).socket()
        return self.sockets[seat].watch(self.table)

    def at(self, turn):
        def reached(update):
            return update["table"].get("hand", {}).get("turn") == turn

        return [socket.update(self.table, reached) for socket in self.sockets]

    def act(self, turn, action):
        seat = self.at(turn)[0]["table"]["hand"]["to_act"]
        self.sockets[seat].do(self.table, "act", hand=1, turn=turn, action=action)


def test_a_hand_goes_on_across_nodes_through_a_drain_and_a_death(tmp_path, postgres, nats):
    with Nodes(tmp_path, postgres.new_database(), nats.url) as nodes:
        first = nodes.add()
        owner = first.owner()
        play = HeadsUp([owner, first.member("Pat")])
        second, third = nodes.add(), nodes.add()
        assert all(str(node.data) in owner.get("/office/today").text for node in (second, third))
        for seat, server in enumerate([second, third]):
            play.connect(seat, server)
            play.sockets[seat].do(play.table, "sit", seat=seat, amount=play.stake["max_buy_in"])
        play.act(1, "call")
        before = play.at(2)
        assert all("??" not in seen["you"]["cards"] for seen in before)
        assert not any(seat.get("disconnected") for seat in before[0]["table"]["seats"] if seat)

        # Whichever has the game is drained. Its clock runs on, and nobody has to watch afresh.
        drained = nodes.owner_of(play.game)
        assert drained.stop() == 0
        rest = [server for server in nodes.servers if server is not drained]
        heir = nodes.owner_of(play.game)
        assert heir in rest
        assert nodes.owner_of(0) in rest
        [survivor] = [server for server in rest if server is not heir]
        for seat in 0, 1:
            fresh = play.connect(seat, survivor)
            assert fresh["table"]["hand"] == before[seat]["table"]["hand"]
        play.act(2, "check")

        heir.kill()
        play.act(3, "check")
        assert eventually(lambda: nodes.owner_of(play.game)) is survivor
        for seat in 0, 1:
            assert play.connect(seat, survivor)["you"]["cards"] == before[seat]["you"]["cards"]
        for turn in range(4, 9):
            play.act(turn, "check")
        play.sockets[0].update(play.table, lambda update: update["table"]["hand"].get("over"))
        assert audit(survivor.data)["faults"] == []
