from contextlib import closing

from msgspec.structs import replace

from floorman.office import tournament_records
from floorman.office.members import add_member
from floorman.office.office import Office
from floorman.store.folder import Folder
from floorman.store.schema import finishes, tournaments


def test_all_who_share_first_place_are_its_winners(tmp_path):
    with closing(Folder(tmp_path / "room")) as folder:
        office = Office(folder)
        with office.database.write() as connection:
            reader = add_member(connection, "member", "Olive", 0)
            for game, places in (1, [1, 1, 3]), (2, [2, 1, 3]), (3, [0, 0, 0]):
                facts = {"name": "Daily", "book": "money", "stage": "finished", "private": False}
                figures = {"series": 0, "buy_in": 1, "entries": 3, "pool": 3, "ended_at": game}
                connection.execute(tournaments.insert().values(game=game, **facts, **figures))
                nothing = {"prize": 0, "bounties": 0, "knockouts": 0, "disqualified": False}
                for member, place in enumerate(places, 11):
                    row = {"game": game, "member": member, "place": place}
                    connection.execute(finishes.insert().values(**row, **nothing))
        with office.database.read() as connection:
            olive = office.directory.get(reader)
            rows = tournament_records.past(connection, olive, "", False, 1)
            applicant = replace(olive, awaits_approval=True)
            assert tournament_records.past(connection, applicant, "", False, 1) == []
    assert [row.winners for row in rows] == [[], [12], [11, 12]]
