"""`floorman export` and `floorman verify`, on rooms that were really played."""

import json
import shutil
import sys
import tomllib
from collections import Counter
from contextlib import closing

import pytest
from sqlalchemy import update

from floorman.cli import run
from floorman.history.shuffle.check import faults_in
from floorman.history.shuffle.proof import proof_bytes
from floorman.history.writing.formats import FORMATS, Format
from floorman.office import members
from floorman.office.exports import histories
from floorman.office.shuffle_proofs import proof_for
from floorman.store.folder import existing_database
from floorman.store.hand_selection import Selection, selected_records, stored_hands
from floorman.store.members_schema import members as member_rows
from floorman.store.schema import records as record_rows
from tests.cardroom import STAFF
from tests.history import readers
from tests.history.proofs import tampered


def export(room, out, *flags, form="phh"):
    assert run(["export", "--data", str(room), "--format", form, "--out", str(out), *flags]) == 0
    return "".join(file.read_text(encoding="utf-8") for file in sorted(out.iterdir()))


@pytest.fixture(scope="module")
def simulated(tmp_path_factory):
    room = tmp_path_factory.mktemp("simulated") / "room"
    flags = ["--seed", "3", "--hands", "120", "--kind", "mixed", "--players", "18"]
    assert run(["simulate", *flags, "--data", str(room), "--json"]) == 0
    return room


def test_a_simulated_rooms_export_replays_and_repeats(simulated, tmp_path, capsys):
    text = export(simulated, tmp_path / "first", "--json")
    written = json.loads(capsys.readouterr().out)["hands"]
    hands = tomllib.loads(text)
    assert len(hands) == written >= 100, "TOML would refuse a number that came twice"
    assert {"level" in hand for hand in hands.values()} == {True, False}
    assert run(["replay", str(tmp_path / "first"), "--json"]) == 0
    verdicts = [json.loads(line)["status"] for line in capsys.readouterr().out.splitlines()]
    assert verdicts == ["ok"] * written
    assert export(simulated, tmp_path / "second") == text


def test_a_terminal_shows_progress_and_the_output_stays_clean(
    simulated, tmp_path, capsys, monkeypatch
):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    out, listed = str(tmp_path / "out"), tmp_path / "members.csv"
    listed.write_text("name\nAda Lovelace\n")
    for doing, command in {
        "Exporting": ["export", "--data", str(simulated), "--format", "phh", "--out", out],
        "Replaying": ["replay", out],
        "Scanning": ["integrity", "scan", out],
        "Importing": ["members", "import", str(listed), "--data", str(simulated), "--preview"],
    }.items():
        capsys.readouterr()
        assert run([*command, "--json"]) == 0
        printed = capsys.readouterr()
        assert (doing in printed.err, "100%" in printed.err) == (True, True)
        assert [json.loads(line) for line in printed.out.splitlines()]


def test_pokerkit_follows_a_simulated_room(simulated):
    endings = Counter()
    readings = [
        ("phh", readers.pokerkit_phh, readers.phh_exceptions),
        ("pokerstars", readers.pokerkit_pokerstars, readers.pokerstars_exceptions),
    ]

    def read_back(heading, hand):
        for form, read, exceptions in readings:
            text = FORMATS[form].write(heading, hand)
            ending = readers.how_it_ends(read(text), heading, hand)
            assert ending.startswith("same") or exceptions(hand), text
            endings[ending] += 1
        return ""

    with closing(existing_database(simulated)) as database:
        with database.read() as connection:
            records = selected_records(connection, Selection())[::3]
        list(histories(database, records, Format("", read_back), 3))
    assert endings["same"] >= 10


def test_every_simulated_hand_has_a_proof_that_holds(simulated):
    with closing(existing_database(simulated)) as database, database.read() as connection:
        hands = list(stored_hands(connection, selected_records(connection, Selection())))
    assert hands
    for hand in hands:
        assert faults_in(proof_for(hand.filed, "1-1", hand.filed.start.members[0])) == []


@pytest.fixture
def friends(club):
    """Ann is a member, and both guests are called Bo. They have been dealt a hand."""
    with club.folder.database.write() as connection:
        for kind, name in ("member", "Ann"), ("guest", "Bo"), ("guest", "Bo"):
            members.add_member(connection, kind, name, club.now)
    club.open()
    club.start(1, 2, 3)
    return club


def only_hand(text):
    [hand] = tomllib.loads(text).values()
    return hand


def test_hnd_19_only_a_finished_hand_is_exported_and_with_its_viewers_cards(friends, tmp_path):
    room = friends.folder.path
    own = "".join(friends.you(1)["cards"])
    assert export(room, tmp_path / "in-play", "--player", "Ann") == ""
    friends.play_out()
    assert export(room, tmp_path / "on-the-table", "--player", "Ann") == ""
    friends.deal()
    for flags, third in (["--player", "ann"], own), ([], "????"):
        hand = only_hand(export(room, tmp_path / third, *flags))
        assert hand["actions"][:3] == ["d dh p1 ????", "d dh p2 ????", f"d dh p3 {third}"]


def test_names_and_numbers_outlast_a_rename_and_tell_namesakes_apart(friends, tmp_path):
    room = friends.folder.path
    friends.finish()
    before = {form: export(room, tmp_path / form, form=form) for form in FORMATS}
    assert only_hand(before["phh"])["players"] == ["Bo", "Bo 2", "Ann"]
    with friends.folder.database.write() as connection:
        members.enrol_guest(connection, 2, "Boris", "hash", 0)
        connection.execute(update(member_rows).filter_by(id=1).values(name="Al", name_key="al"))
    friends.do(STAFF, "change", changes={"small_blind": 10, "big_blind": 20})
    friends.deal()
    friends.finish()
    for form in FORMATS:
        after = export(room, tmp_path / form, form=form)
        assert after.startswith(before[form])
        assert after != before[form]
    assert export(room, tmp_path / "a", "--player", "Boris") != ""
    assert export(room, tmp_path / "b", "--player", "Bo 2") != export(room, tmp_path / "a")


def test_a_bomb_pot_keeps_the_stakes_that_it_was_played_at(friends, tmp_path):
    friends.do(STAFF, "bomb_pot")
    friends.deal()
    assert friends.hand.setup.bomb_pot
    friends.finish()
    friends.do(STAFF, "change", changes={"small_blind": 10, "big_blind": 10})
    text = export(friends.folder.path, tmp_path / "out", form="pokerstars")
    assert text.count("No Limit (€5/€10 EUR)") == 2


def test_days_are_whole_and_inclusive(friends, tmp_path):
    friends.finish()
    hand = only_hand(export(friends.folder.path, tmp_path / "all"))
    assert (hand["year"], hand["month"], hand["day"]) == (2027, 1, 15)
    for number, (flags, found) in enumerate(
        [
            (["--from", "2027-01-15", "--to", "2027-01-15"], True),
            (["--from", "2027-01-16"], False),
            (["--to", "2027-01-14"], False),
            (["--game", "2"], False),
        ]
    ):
        assert bool(export(friends.folder.path, tmp_path / str(number), *flags)) == found


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--format", "csv"], "must be one of: phh, ohh, pokerstars"),
        (["--player", "Zed"], "Nobody in this room is called 'Zed'"),
        (["--player", "\udcff"], "cannot hold control or invisible characters"),
        (["--player", "Bo"], "they are Bo, Bo 2"),
        (["--from", "yesterday"], "'yesterday' is not a date"),
        (["--from", "2027-02-01", "--to", "2027-01-31"], "comes before the first"),
        (["--data", "nowhere"], "There is no room in nowhere"),
        (["--out", __file__], "--out takes a folder"),
    ],
)
def test_bad_input_to_export_names_its_cause(friends, tmp_path, capsys, flags, cause):
    usual = ["--data", str(friends.folder.path), "--format", "phh", "--out", str(tmp_path / "out")]
    assert run(["export", *usual, *flags]) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_damaged_log_is_named_and_leaves_no_half_file(simulated, tmp_path, capsys):
    room, out = shutil.copytree(simulated, tmp_path / "room"), tmp_path / "out"
    with closing(existing_database(room)) as database, database.write() as connection:
        spoilt = selected_records(connection, Selection())[60]
        connection.execute(update(record_rows).filter_by(id=spoilt).values(body=b"spoilt"))
    assert run(["export", "--data", str(room), "--format", "ohh", "--out", str(out)]) == 2
    assert "The log is damaged" in capsys.readouterr().err
    assert not list(out.glob("*.part"))


def test_the_first_update_with_a_card_holds_the_commitment_that_the_proof_meets(
    friends, tmp_path, capsys
):
    updates = map(json.loads, friends.screen(1).texts)
    first = next(update for update in updates if "cards" in update["you"])
    [kept] = [line["commitment"] for line in first["lines"] if "commitment" in line]
    assert kept in friends.screen(8).texts[0], "a latecomer gets it too"
    friends.finish()
    with friends.folder.database.read() as connection:
        [hand] = stored_hands(connection, selected_records(connection, Selection()))
    file = tmp_path / "proof.json"
    text = proof_bytes(proof_for(hand.filed, "1-1", 1)).decode()
    file.write_text(text.replace("\n", "\r\n"), encoding="utf-16")
    assert run(["verify", str(file), "--commitment", kept.upper()]) == 0
    printed = capsys.readouterr().out
    assert all(f"  {card}  place" in printed for card in first["you"]["cards"])
    assert run(["verify", str(file), "--commitment", "0" * 64]) == 1


def test_verify_fails_a_tampered_proof_and_refuses_what_is_not_one(tmp_path, capsys):
    file = tmp_path / "proof.json"
    _, spoilt, fault = tampered("holdem", "dealt from the bottom")
    file.write_bytes(proof_bytes(spoilt))
    assert run(["verify", str(file), "--json"]) == 1
    assert fault in json.loads(capsys.readouterr().out)["faults"][0]
    assert run(["verify", str(file), "--commitment", "abc"]) == 2
    unknown = proof_bytes(spoilt).replace(b"holdem", b"snap")
    for data in b"", b"[" * 50_000, b"{}", b" " * 70_000, b"\xff\x00", unknown:
        file.write_bytes(data)
        assert run(["verify", str(file)]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 7
