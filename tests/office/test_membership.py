"""Sanctions, deposit limits and retention, where time has to pass."""

from datetime import date

import pytest
from sqlalchemy import MetaData

from floorman.office import cashier, cashier_requests, members, sanctions
from floorman.office.membership import deposit_limits, erasure, joining, own_data
from floorman.office.register import documents
from floorman.office.register.details import Details, details_of, save_details
from floorman.office.register.entry import bars_to_entry
from floorman.office.sessions import DAY_MS
from floorman.office.settings import RoomSettings, load_settings, save_settings
from floorman.refusal import Refusal
from floorman.rules.loading import amended
from floorman.rules.settings import MemberRules
from floorman.store.seal import Seal

NOW = 1_800_000_000_000  # 15 January 2027


def add(connection, name, role="player"):
    number = members.add_member(connection, "member", name, NOW, role=role)
    return members.full_member(connection, number)


@pytest.fixture
def owner(connection):
    return add(connection, "Olive", "owner")


@pytest.fixture
def ann(connection):
    return add(connection, "Ann").id


def pay(connection, member, amount, days=0, kind="deposit", corrects=None):
    slip = cashier.Slip(cashier.new_slip_id(), member, kind, amount, "", member, corrects)
    return cashier.record(connection, slip, NOW + round(days * DAY_MS))


def test_mem_9_a_ban_ends_at_its_time_or_when_lifted_and_stays_on_the_record(
    connection, owner, ann
):
    sanctions.impose(connection, ann, "ban", owner, "Abuse", NOW, until=NOW + DAY_MS)
    with pytest.raises(Refusal, match=r"until 2027-01-16 08:00 UTC.*Abuse"):
        sanctions.check_may_sign_in(connection, ann, NOW + DAY_MS - 1)
    sanctions.check_may_sign_in(connection, ann, NOW + DAY_MS)
    for_good = sanctions.impose(connection, ann, "closure", owner, "Again", NOW)
    assert sanctions.standing(connection, ann, NOW + 9999 * DAY_MS)
    sanctions.lift(connection, for_good, owner, "A mistake", NOW)
    assert not sanctions.standing(connection, ann, NOW + DAY_MS)
    assert [one.lifted_by for one in sanctions.record_of(connection, ann)] == [owner.id, None]


def test_fpl_5_a_sanction_takes_a_reason_and_a_person_with_the_power(connection, owner, ann):
    moderator, manager = add(connection, "Mo", "moderator"), add(connection, "Max", "manager")
    ban = sanctions.impose(connection, ann, "ban", manager, "Abuse", NOW)
    for member, kind, by, reason, why in [
        (ann, "freeze", moderator, "x", "role"),
        (ann, "warning", owner, " ", "reason"),
        (ann, "bar", owner, "x", "names its game"),
        (ann, "self_exclusion", owner, "x", "member's own"),
        (owner.id, "ban", manager, "x", "Only an owner"),
        (owner.id, "warning", owner, "x", "own case"),
    ]:
        with pytest.raises(Refusal, match=why):
            sanctions.impose(connection, member, kind, by, reason, NOW)
    with pytest.raises(Refusal, match="role"):
        sanctions.lift(connection, ban, moderator, "x", NOW)


def test_nobody_shortens_a_self_exclusion_and_the_balance_can_still_be_had(connection, owner, ann):
    pay(connection, ann, 100)
    sanctions.exclude_self(connection, ann, NOW, NOW + 30 * DAY_MS)
    sanctions.exclude_self(connection, ann, NOW, NOW + DAY_MS)
    for one in sanctions.record_of(connection, ann):
        with pytest.raises(Refusal, match="nobody shortens"):
            sanctions.lift(connection, one.id, owner, "They asked", NOW)
    with pytest.raises(Refusal, match="Self-exclusion"):
        pay(connection, ann, 1, days=29)
    pay(connection, ann, 100, kind="withdrawal")
    pay(connection, ann, 1, days=30)


def test_deposit_limits_roll_and_count_neither_mistakes_nor_an_opening_balance(connection, ann):
    cashier.record_opening_balances(connection, {ann: 9000}, ann, NOW)
    deposit_limits.set_limit(connection, ann, "day", 1000, NOW)
    deposit_limits.set_limit(connection, ann, "week", 1500, NOW)
    pay(connection, ann, 300, kind="correction", corrects=pay(connection, ann, 1000))
    pay(connection, ann, 500, kind="withdrawal")
    with pytest.raises(Refusal, match="a day leaves €3 "):
        pay(connection, ann, 301, days=0.9)
    with pytest.raises(Refusal, match="a week leaves €8 "):
        pay(connection, ann, 801, days=1)
    pay(connection, ann, 800, days=1)
    pay(connection, ann, 700, days=7)


def test_lowering_a_limit_is_at_once_and_raising_or_dropping_it_waits(connection, ann):
    def set_and_read(amount, day, *later):
        deposit_limits.set_limit(connection, ann, "month", amount, NOW + day * DAY_MS)
        times = (NOW + each * DAY_MS for each in (day, *later))
        return [deposit_limits.limits_of(connection, ann, at)["month"].amount for at in times]

    assert set_and_read(500, 0) == [500]
    assert set_and_read(900, 1, 7, 8) == [500, 500, 900]
    assert set_and_read(900, 2, 8) == [500, 900]
    assert set_and_read(800, 3, 8, 10) == [500, 500, 800]
    assert set_and_read(100, 4, 20) == [100, 100]
    assert set_and_read(None, 5, 12) == [100, None]


def test_an_invitation_runs_out_at_its_time(connection, owner):
    joining.invite(connection, "Friends", 5, NOW + DAY_MS, owner, NOW)
    [invitation] = joining.open_invitations(connection, NOW)
    joining.check_way_in(connection, RoomSettings(), invitation.token, NOW + DAY_MS - 1)
    with pytest.raises(Refusal, match="too old"):
        joining.check_way_in(connection, RoomSettings(), invitation.token, NOW + DAY_MS)


def test_mem_6_mem_7_an_erased_members_document_stays_its_time_and_then_goes(
    connection, owner, ann
):
    born, rules = date(1990, 2, 28), MemberRules()
    save_details(connection, ann, Details("Ann Smith", born, "Brno", "Cork", "a@b.org", "5551234"))
    contents = documents.Contents("", "123")
    documents.record_document(
        connection, Seal(bytes(64)), ann, "passport", contents, by=owner, now=NOW
    )
    erasure.erase_rows(connection, ann, owner, [], rules, date(2027, 1, 15), NOW)
    erasure.finish_due(connection, rules, date(2032, 1, 15), NOW)
    assert details_of(connection, ann) == Details("Ann Smith", born, "Brno")
    assert documents.documents_of(connection, ann)
    erasure.finish_due(connection, rules, date(2032, 1, 16), NOW)
    assert details_of(connection, ann) == Details(f"Former member {ann}")
    assert not documents.documents_of(connection, ann)
    assert documents.log_lines(connection, 1)[0].deed == "erased"


def test_mem_7_erasure_takes_the_words_of_a_cashier_request(connection, owner, ann):
    asked = cashier_requests.ask(connection, "a", ann, "deposit", 500, "From IBAN IE29 1234", NOW)
    cashier_requests.decline(connection, asked, owner.id, "Nothing came from IE29 1234", NOW)
    erasure.erase_rows(connection, ann, owner, [], MemberRules(), date(2027, 1, 15), NOW)
    assert "IE29" not in repr(cashier_requests.request(connection, asked))


def test_a_managers_own_erasure_page_tells_of_nothing_but_their_role(connection, owner):
    manager = add(connection, "Max", "manager").id
    sanctions.impose(connection, manager, "freeze", owner, "A case", NOW)
    with pytest.raises(Refusal, match=r"^They have a role on the staff\.$"):
        erasure.erase_rows(connection, manager, owner, [], MemberRules(), date(2027, 1, 15), NOW)


def test_mem_1_the_rooms_age_holds_at_a_live_event_that_opened_without_one(connection, ann):
    save_details(connection, ann, Details("Ann", date(2010, 1, 1)))
    asked = {"needs_identity": False, "today": date(2027, 1, 15)}
    assert not bars_to_entry(connection, ann, MemberRules(), **asked)
    stricter = amended(load_settings(connection).rules, {"members.minimum_age": 18})
    save_settings(connection, rules=stricter)
    assert "minimum age" in bars_to_entry(connection, ann, MemberRules(), **asked)[0]


def test_mem_7_every_table_about_a_member_is_downloaded_or_left_out_on_purpose(connection):
    schema = MetaData()
    schema.reflect(connection)
    about_members = {table.name for table in schema.tables.values() if "member" in table.c}
    secrets = {"claims", "authenticators", "recovery_codes"}
    evidence = {"case_suspects", "case_history", "case_evidence"}
    made_from_others = {"member_words", "api_answers", "day_shares", "new_shares", "receipts"}
    staff_work = {"staff_log", "remarks", "erasures"}
    downloaded = {"avatars", *(table for table, _, _ in own_data._FILES.values())}
    assert about_members - downloaded == secrets | evidence | made_from_others | staff_work
