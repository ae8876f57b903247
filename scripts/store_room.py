"""Play a small room, and keep it in tests/store/rooms for every later release to open.

Run `python -m scripts.store_room` once after raising a format. Never replace a room that is there.
"""

import io
import json
import sys
import tarfile
import tempfile
from pathlib import Path

import msgspec
from PIL import Image

from floorman.games.machine import Actor
from floorman.games.venue.event.commands import EventCommand
from floorman.office import avatars, cashier, logo, members, publishing
from floorman.office.passwords import _HASHER
from floorman.office.register import documents
from floorman.office.settings import save_settings
from floorman.rules.loading import preset
from floorman.store import codec
from floorman.store.audit import audit
from floorman.store.backups import archive
from floorman.store.backups.making import make_backup
from floorman.store.folder import DATABASE_FILE, KEY_FILE
from tests.cardroom import MINUTE, STAFF, CardRoom
from tests.games.tournament.directing import Tourney
from tests.serving import PASSWORD
from tests.venue.running import programme

ROOMS = Path(__file__).parent.parent / "tests" / "store" / "rooms"
PLAYERS = {1: "Ann", 2: "Ben", 3: "Cara"}
OWNER = 4
OPENED_AT = 1_790_000_000_000


def found(club: CardRoom) -> None:
    """Members, the cashier's entries, and one upload of each kind."""
    picture = io.BytesIO()
    Image.new("RGB", (64, 64), "teal").save(picture, "PNG")
    password = _HASHER.hash(PASSWORD)
    with club.folder.database.write() as connection:
        for name in PLAYERS.values():
            members.add_member(connection, "member", name, club.now, password_hash=password)
        members.add_member(
            connection, "member", "Olive", club.now, password_hash=password, role="owner"
        )
        save_settings(connection, name="The Stored Room")
        publishing.adopt(connection, preset("standard"), by=OWNER)
        entries = [*((member, "deposit", 10_000) for member in PLAYERS), (1, "withdrawal", 2500)]
        for member, kind, amount in entries:
            slip = cashier.Slip(cashier.new_slip_id(), member, kind, amount, "", OWNER)
            cashier.record(connection, slip, club.now)
        avatars.set_avatar(connection, 1, avatars.portrait_from(io.BytesIO(picture.getvalue())))
        logo.set_logo(connection, logo.logo_from(io.BytesIO(picture.getvalue())))
        passport = documents.Contents("X", "1234567", picture.getvalue())
        owner = members.full_member(connection, OWNER)
        documents.record_document(
            connection, club.folder.seal, 1, "passport", passport, by=owner, now=club.now
        )
    club.funded.update(PLAYERS)


def run_live_event(club: CardRoom) -> None:
    """It is left with two players in."""
    game = club.store.new_game("live_event", club.now)
    answers: list[object] = []
    club.room.open_game(game, programme(), OWNER, 0, answers.append)
    steps = [{"type": "enter", "member": member, "amount": 110} for member in PLAYERS]
    steps += [{"type": "start"}, {"type": "knock_out", "losers": [{"member": 3, "by": [1]}]}]
    for step in steps:
        command = msgspec.convert(step, EventCommand)
        club.room.submit((game, 0), Actor(OWNER, floor=True), command, "", answers.append)
        club.commit()
    assert not any(answers), answers


def start_tournament(club: CardRoom) -> Tourney:
    tourney = Tourney(club)
    tourney.open()
    tourney.enter(*PLAYERS)
    club.wait(MINUTE)
    tourney.deal()
    return tourney


def play_all_in_to_the_end(tourney: Tourney) -> None:
    club = tourney.club
    while club.game:
        if club.table.in_play and (member := club.to_act()):
            club.act(club.you(member)["options"].get("max_raise_to") or "call")
        else:
            club.wait(1000)


def play(path: Path) -> dict[str, object]:
    """Gives what a later release must find. Two hands are left in play."""
    club = CardRoom(path)
    club.now = OPENED_AT
    found(club)
    run_live_event(club)
    play_all_in_to_the_end(start_tournament(club))
    cash = club.game_id = club.open()
    club.start(*PLAYERS)
    for _ in range(3):
        club.check_down()
        club.deal()
    # So that no turn runs out here while the tournament gets under way.
    club.do(STAFF, "pause", paused=True)
    club.finish()
    tourney = start_tournament(club)
    club.act(40)
    club.game_id = cash
    club.do(STAFF, "pause", paused=False)
    club.deal()
    club.act(30, "call")
    facts = {
        "now": club.now,
        "hands": audit(club.folder.database).hands,
        "balances": [club.balance(member) for member in PLAYERS],
        "cash": cash,
        "stacks": [club.seat(member).stack for member in PLAYERS],
        "cards": [club.you(member)["cards"] for member in PLAYERS],
        "tournament": tourney.game.id,
    }
    club.close()
    return facts


def main() -> None:
    name = f"log-{codec.FORMAT}-snapshot-{codec.SNAPSHOT_FORMAT}-backup-{archive.FORMAT}"
    if (ROOMS / f"{name}.tar.xz").exists():
        sys.exit(f"{name} is stored already.")
    with tempfile.TemporaryDirectory() as work:
        room = Path(work)
        (room / "facts.json").write_text(json.dumps(play(room)))
        make_backup(room, room / "backup.zip", None, lambda *_: None)
        with tarfile.open(ROOMS / f"{name}.tar.xz", "w:xz") as stored:
            for file in DATABASE_FILE, KEY_FILE, "backup.zip", "facts.json":
                member = tarfile.TarInfo(file)
                member.size = (room / file).stat().st_size
                stored.addfile(member, io.BytesIO((room / file).read_bytes()))


if __name__ == "__main__":
    main()
