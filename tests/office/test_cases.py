"""What a hand's record says of a fault, and what erasure does to a case."""

from datetime import date

import pytest
from sqlalchemy import func, select

from floorman.office import downtime, members
from floorman.office.cases import faults, files, reporting
from floorman.office.membership import erasure, mentions
from floorman.refusal import Refusal
from floorman.rules.settings import MemberRules
from floorman.store.cases_schema import cases
from floorman.store.schema import records


def inquest(club, member):
    club.finish()
    with club.folder.database.read() as connection:
        seq = connection.scalar(select(func.max(records.c.seq)).where(records.c.hand > 0))
        return faults.inquest(connection, (club.game_id, 1, seq), member)


def test_flt_10_nothing_is_due_to_one_who_came_back_and_folded_the_best_hand(club):
    club.open()
    club.start(1, 2)
    would_have_won = []
    for _ in range(6):
        folder = club.to_act()
        club.restart()
        found = inquest(club, folder)
        assert (found.cut.cause, found.played_on, found.lost, found.refund) == ("stop", True, 5, 0)
        would_have_won.append(found.would_win)
        club.deal()
    assert any(would_have_won)


def test_flt_10_a_void_hand_has_cost_nothing_and_an_uncut_one_shows_no_fault(club):
    club.open("casino")
    club.start(1, 2)
    assert inquest(club, 1).cut is None
    club.deal()
    club.act("call")
    club.restart()
    found = inquest(club, 1)
    assert (found.is_the_rooms_fault, found.void) == (True, True)
    assert (found.staked, found.refund) == (10, 0)


def test_flt_11_only_the_maintenance_that_took_place_is_remembered(connection):
    downtime.note_maintenance(connection, 100, 200, now=0)
    downtime.note_maintenance(connection, 300, 400, now=50)
    downtime.note_maintenance(connection, 0, 0, now=350)
    assert [at for at in (150, 320, 370) if downtime.was_maintenance(connection, at)] == [320]


def test_mem_7_erasure_waits_for_the_case_and_then_reaches_its_text(connection):
    ann, bob = (members.add_member(connection, "member", name, 0) for name in ("Annika", "Bob"))
    members.add_member(connection, "member", "Olive", 0, role="owner")
    owner = members.holder_of(connection, "Olive")
    reporting.report_cheating(connection, ann, [bob], [], "I saw it myself.", 1)
    files.note(connection, 1, owner.id, "note", 2, text="Annika rang.")

    def erase(member, name):
        blots = mentions.blottings(connection, [name])
        erasure.erase_rows(connection, member, owner, blots, MemberRules(), date(2027, 1, 1), 3)

    with pytest.raises(Refusal, match="case against them"):
        erase(bob, "Bob")
    erase(ann, "Annika")
    assert len(reporting.reports_in(connection, 1)) == 1
    assert files.history(connection, 1)[-1].text == "[erased] rang."
    connection.execute(cases.update().values(closed_at=3))
    erasure.finish_due(connection, MemberRules(), date(2027, 1, 1), 4)
    assert reporting.reports_in(connection, 1) == []
    erase(bob, "Bob")
