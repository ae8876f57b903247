import json
from datetime import date

from msgspec.structs import replace

from floorman.cli import run
from floorman.money.transfers import MONEY, member_account
from floorman.office import cashier, members
from floorman.office.member_lists import importing
from floorman.office.member_lists.grids import read_grid
from floorman.office.register import search
from floorman.office.register.details import Details, save_details
from floorman.office.settings import save_settings
from floorman.rules.loading import preset
from floorman.store import ledger
from floorman.store.audit import audit

NOW = 1_780_000_000_000  # 28 May 2026
BALANCES = "name,born,balance\nAnn,1990-01-01,12.50\nBo,,0\nCy,,7"


def bring_in(database, text, *, by=None, save=True):
    grid = read_grid(text.encode(), None)
    return importing.import_members(database, grid, None, by=by, now=NOW, save=save)


def join(database, name, role="player"):
    with database.write() as connection:
        member = members.add_member(connection, "member", name, 0, role=role)
        return members.full_member(connection, member)


def balances(database):
    with database.read() as connection:
        return {
            one.name: held
            for one in list(search.everyone(connection))
            if (held := ledger.balance(connection, MONEY, member_account(one.id)))
        }


def test_namesakes_get_in_and_duplicates_are_named_by_row(database, monkeypatch):
    monkeypatch.setattr(importing, "BATCH", 2)
    online = join(database, "Eva Online")
    join(database, "Jan Novak 2")
    rows = [
        "name,born,phone",
        "Jan Novak,1975-03-04",
        "Jan Novák,1988-11-15",
        "JAN  NOVAK,1975-03-04",
        "Jan Novak",
        "eva online",
        "Ali,,0603 111222",
        "All",
        "Ali,,+420 603 111 222",
        "Ali,,0603 999000",
        "José María de la Cruz Fernández-Peña",
    ]
    preview = bring_in(database, "\n".join(rows), save=False)
    outcome = bring_in(database, "\n".join(rows))
    assert outcome == preview
    assert [one.name for one in outcome.added] == [
        *("Jan Novak", "Jan Novák 3", "Ali", "All 2", "Ali 3", "José Fernández-Peña")
    ]
    assert [(one.row, one.reason.partition(".")[0]) for one in outcome.refused] == [
        (4, "A duplicate of row 2"),
        (5, "A duplicate of row 2"),
        (6, f"A duplicate: already a member, number {online.id}"),
        (9, "A duplicate of row 7"),
    ]
    assert not bring_in(database, "\n".join(rows)).added


def test_an_opening_balance_is_posted_once_even_after_the_name_is_corrected(database):
    owner = join(database, "Olive", "owner")
    assert bring_in(database, BALANCES).paid_in == 19_50
    with database.write() as connection:
        [ann] = search.find(connection, "Ann", 1)
        save_details(connection, ann.id, Details("Anna Other", date(1991, 1, 1)))
        entries = cashier.latest_entries(connection, 9)
    again = bring_in(database, BALANCES)
    assert (again.added, again.paid_in) == ([], 0)
    assert balances(database) == {"Ann": 12_50, "Cy": 7_00}
    assert [(e.slip.id, e.slip.amount, e.slip.cashier) for e in entries] == [
        (f"opening:{ann.id + 2}", 7_00, owner.id),
        (f"opening:{ann.id}", 12_50, owner.id),
    ]
    assert audit(database).ok


def test_balances_wait_for_a_currency_and_for_someone_who_handles_cash(database):
    assert "no currency" in bring_in(database, BALANCES).notes[-1]
    owner = join(database, "Olive", "owner")
    bring_in(database, BALANCES + "\nDi,,1", by=replace(owner, role="manager"))
    assert balances(database) == {}
    join(database, "Eve")
    for _ in range(2):
        bring_in(database, BALANCES + "\nDi,,1\nDi,,1\nEve,,99", by=owner)
        assert balances(database) == {"Ann": 12_50, "Cy": 7_00, "Di": 1_00}
    assert audit(database).ok


def test_someone_who_joins_between_batches_keeps_their_name(database, monkeypatch):
    monkeypatch.setattr(importing, "BATCH", 1)
    arrivals = ["", "All"]

    def between_batches(_seconds):
        if name := arrivals.pop(0):
            join(database, name)

    monkeypatch.setattr(importing.time, "sleep", between_batches)
    assert [one.name for one in bring_in(database, "name\nAnn\nAli").added] == ["Ann", "Ali 2"]


def test_mem_1_nobody_under_age_is_imported(database):
    with database.write() as connection:
        save_settings(connection, rules=preset("festival"))
    outcome = bring_in(database, "name,born\nAnn,2008-05-28\nBo,2008-05-29")
    assert [one.name for one in outcome.added] == ["Ann"]
    assert [(one.row, "MEM-1" in one.reason) for one in outcome.refused] == [(3, True)]


def test_the_command_makes_the_room_and_answers_in_json(tmp_path, capsys):
    file = tmp_path / "list.csv"
    command = ["members", "import", str(file), "--data", str(tmp_path / "room")]
    file.write_text("Ann\nBo")
    assert run(command) == 2
    assert "No column of names" in capsys.readouterr().err
    assert not (tmp_path / "room").exists()
    file.write_text("Name;Born\nAnn;01/02/1990\nBo;\nbo;")
    assert run([*command, "--preview"]) == 0
    assert "Would add 1 member and refuse 2 rows." in capsys.readouterr().out
    assert run([*command, "--json", "--dates", "day-first"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert answer["added"] == ["Ann", "Bo"]
    assert [(one["row"], one["name"]) for one in answer["refused"]] == [(4, "bo")]
