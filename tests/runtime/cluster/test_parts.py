import shutil
from contextlib import closing

import pytest
from msgspec import msgpack

from floorman.refusal import Refusal
from floorman.runtime.cluster import parcels, shares
from floorman.runtime.cluster.bulletins import Bulletin, Tiding, command_kinds
from floorman.runtime.cluster.parcels import Parcels
from floorman.store.batch import Batch, EntryRow
from floorman.store.folder import Folder
from floorman.store.leases import LEASE_MS, Badge, LeasedStore, Ousted
from floorman.store.seal import Seal
from tests.runtime.cluster.network import Network

KEY = Seal(bytes(64))


def test_every_command_can_be_read_on_another_node():
    for kind in command_kinds().values():
        if kind.__name__ != "Open":
            assert msgpack.Decoder(kind).type is kind


def test_a_large_bulletin_travels_in_pieces_and_is_lost_whole(monkeypatch):
    monkeypatch.setattr(parcels, "PARCEL_BYTES", 100)
    sent = Bulletin(1, 1, [Tiding(b"ace of spades" * 20)])
    first, second, third = Parcels(KEY).wrap(sent)
    heard = Parcels(KEY)
    assert [heard.unwrap(each) for each in (first, third)] == [None, None]
    assert [heard.unwrap(each) for each in (first, second, third)] == [None, None, sent]
    assert b"spades" not in first + second + third


def test_a_bulletin_without_the_rooms_key_is_not_heard():
    [forged] = Parcels(Seal(bytes(range(64)))).wrap(Bulletin(1, 1, []))
    assert [Parcels(KEY).unwrap(each) for each in (forged, b"", b"junk")] == [None] * 3


def test_games_are_shared_by_their_tables_and_a_small_difference_is_left():
    weights = {1: 10, 2: 6, 3: 3, 4: 1}
    assert shares.heirs(weights, weights, {7: 0, 8: 0}) == {1: 7, 2: 8, 3: 8, 4: 8}
    assert shares.surplus(7, weights, weights, {7: 20, 8: 0}) == {1: 8}
    assert shares.surplus(7, weights, weights, {7: 20, 8: 17}) == {}


class Pair:
    """Two nodes, of which the first has a game."""

    def __init__(self, folder):
        self.now = 0
        self.one, self.other = (
            LeasedStore(folder.database, folder.seal, lambda: self.now) for _ in "12"
        )
        for node, store in (1, self.one), (2, self.other):
            store.join(node, Badge(f"at {node}", "", "1", False), after_restart=True)
            store.set_stage(node, "serving")
        self.game = self.one.new_game("cash", 0)

    def write(self, store, seq):
        store.commit(Batch(entries=[EntryRow(self.game, 0, seq, b"", b"")]))


@pytest.fixture
def pair(tmp_path, empty_room):
    with closing(Folder(shutil.copytree(empty_room, tmp_path / "room"))) as folder:
        yield Pair(folder)


def test_a_node_that_wakes_after_its_lease_can_write_nothing(pair):
    pair.now = LEASE_MS - 1
    assert pair.other.renew(2)
    pair.other.reassign(2, {pair.game: 2})
    pair.write(pair.one, 1)
    pair.now += 1
    assert not pair.one.renew(1)
    pair.other.reassign(2, {pair.game: 2})
    assert pair.other.roll().leases[pair.game] == (2, 2, True)
    for write in (
        lambda: pair.write(pair.one, 2),
        lambda: pair.one.commit(Batch(letters_read=["any"])),
        lambda: pair.one.new_game("cash", 0),
        lambda: pair.one.reassign(1, {pair.game: 1}),
    ):
        with pytest.raises(Ousted):
            write()


def test_a_game_that_has_been_away_and_back_takes_no_write_of_its_old_epoch(pair):
    pair.one.hand_over(1, {pair.game: 2}, [])
    with pytest.raises(Ousted):
        pair.write(pair.one, 1)
    pair.other.hand_over(2, {pair.game: 1}, [])
    with pytest.raises(Ousted):
        pair.write(pair.one, 1)
    pair.one.epochs[pair.game] = 3
    pair.write(pair.one, 1)


def test_a_game_is_not_handed_to_a_node_that_is_leaving(pair):
    pair.other.set_stage(2, "draining")
    pair.one.hand_over(1, {pair.game: 2}, [])
    assert pair.one.roll().leases[pair.game] == (1, 2, False)


@pytest.mark.parametrize(
    ("badge", "reason"),
    [
        (Badge("at 3", "", "1", True), "Give every node --nats"),
        (Badge("at 3", "", "2", False), "Stop every node"),
    ],
)
def test_a_node_that_could_not_keep_in_step_may_not_join(pair, badge, reason):
    with pytest.raises(Refusal, match=reason):
        LeasedStore(pair.one.database, KEY, lambda: 0).join(3, badge, after_restart=True)


def test_a_node_knows_when_all_the_others_have_heard_it(tmp_path, empty_room):
    network = Network(shutil.copytree(empty_room, tmp_path / "room"), seed=1)
    with closing(network.folder):
        network.run(3000)
        speaker, _, slow = network.nodes
        slow.frozen_until = network.now + 1000
        number = speaker.link.knock()
        network.run(500)
        assert not speaker.link.all_have_heard(number)
        network.run(1000)
        assert speaker.link.all_have_heard(number)
