from datetime import date

import pytest
from sqlalchemy import select, update

from floorman.office import members
from floorman.office.register import consents, documents, house_ties, search, sponsors
from floorman.office.register.details import Details, save_details
from floorman.office.register.documents import Contents
from floorman.office.register.entry import bars_to_entry
from floorman.office.register.walk_ins import add_walk_in
from floorman.refusal import Refusal
from floorman.rules.settings import MemberRules
from floorman.store.register_schema import identity_documents
from floorman.store.seal import Seal

TODAY, NOW = date(2026, 5, 28), 1_780_000_000_000
RULES, ADULTS = MemberRules(), MemberRules(minimum_age=18)
SEAL = Seal(bytes(range(64)))
PASSPORT = Contents("SERIES", "99887766", b"the scan", b"the photo")


def walk_in(connection, name, born=None, rules=RULES, another_person=False, **more):
    details = Details(name, born, **more)
    return add_walk_in(
        connection, details, rules, today=TODAY, now=NOW, another_person=another_person
    )


def staff(connection, role):
    member = members.add_member(connection, "member", role, NOW, role=role)
    return members.full_member(connection, member)


def bars(connection, member, rules=RULES, needs_identity=False):
    return " ".join(
        bars_to_entry(connection, member, rules, needs_identity=needs_identity, today=TODAY)
    )


def test_a_search_takes_words_in_any_order_a_number_or_a_phone(connection):
    janet = walk_in(connection, "Janet Barnes")
    jan = walk_in(connection, "Zdeněk Jan Novák", phone="+420 603 111 222")
    pole = walk_in(connection, "Łukasz O’Neil-Weiß", phone="0170 5550101")
    online = members.add_member(connection, "member", "Barney_77", NOW)
    members.add_member(connection, "guest", "Jan", NOW)
    wanted = {
        "jan": [jan, janet],
        "NOV zden": [jan],
        "weiss lukasz oneil": [pole],
        "bar": [online, janet],
        f"#{janet}": [janet],
        "0603111222": [jan],
        "1222": [jan],
        "+49 170 555 0101": [pole],
        "ovak": [],
        "%_": [],
        "9" * 40: [],
    }
    assert {q: [one.id for one in search.find(connection, q, 9)] for q in wanted} == wanted
    save_details(connection, janet, Details("Janet Smith"))
    assert [one.id for one in search.find(connection, "smith", 9)] == [janet]


def test_a_walk_in_who_may_be_a_member_already_takes_a_second_word(connection):
    first = walk_in(connection, "Jan Novak", date(1975, 3, 4))
    second = walk_in(connection, "Jan Novak", date(1988, 1, 1))
    with pytest.raises(Refusal, match=f"member already, number {first}"):
        walk_in(connection, "jan novák")
    third = walk_in(connection, "Jan Novak", another_person=True)
    listed = search.listings(connection, [first, second, third]).values()
    assert [one.name for one in listed] == ["Jan Novak", "Jan Novak 2", "Jan Novak 3"]
    assert members.password_hash_of(connection, third) is None


def test_mem_1_nobody_under_age_registers_or_enters(connection):
    with pytest.raises(Refusal, match="minimum age of 18"):
        walk_in(connection, "Young", date(2008, 5, 29), ADULTS)
    assert not bars(connection, walk_in(connection, "Just", date(2008, 5, 28), ADULTS), ADULTS)
    assert "minimum age" in bars(connection, walk_in(connection, "Al", date(2010, 1, 1)), ADULTS)
    unknown = walk_in(connection, "Unknown")
    assert "No date of birth" in bars(connection, unknown, ADULTS)
    assert not bars(connection, unknown)


def test_mem_6_a_cashier_does_not_clear_their_own_false_document(connection):
    clerk, owner = staff(connection, "cashier"), staff(connection, "owner")
    signed = {"by": owner, "now": NOW}
    number = documents.record_document(connection, SEAL, clerk.id, "passport", PASSPORT, **signed)
    documents.mark_false(connection, number, True, **signed)
    with pytest.raises(Refusal, match="about you"):
        documents.mark_false(connection, number, False, by=clerk, now=NOW)


def test_mem_6_a_document_is_needed_kept_five_years_and_bars_entry_if_false(connection):
    clerk, ann = staff(connection, "cashier"), walk_in(connection, "Ann", date(1990, 1, 1))
    signed = {"by": clerk, "now": NOW}
    assert "No identity document" in bars(connection, ann, needs_identity=True)
    number = documents.record_document(connection, SEAL, ann, "passport", PASSPORT, **signed)
    assert not bars(connection, ann, needs_identity=True)
    documents.mark_false(connection, number, True, **signed)
    assert "marked false" in bars(connection, ann)
    documents.mark_false(connection, number, False, **signed)
    assert not bars(connection, ann)
    with pytest.raises(Refusal, match="kept until 2031-05-28"):
        documents.erase_document(connection, number, RULES, today=date(2031, 5, 28), **signed)
    documents.erase_document(connection, number, RULES, today=date(2031, 5, 29), **signed)
    assert not documents.documents_of(connection, ann)
    deeds = [line.deed for line in documents.log_lines(connection, 9, member=ann)]
    assert deeds == ["erased", "cleared", "marked false", "recorded"]


def test_a_document_opens_only_for_the_role_under_the_key_and_in_its_own_row(connection):
    clerk, ann = staff(connection, "cashier"), walk_in(connection, "Ann")
    signed = {"by": clerk, "now": NOW}
    one, other = (
        documents.record_document(connection, SEAL, ann, "passport", PASSPORT, **signed)
        for _ in range(2)
    )
    assert documents.view_document(connection, SEAL, one, **signed)[1] == PASSPORT
    with pytest.raises(Refusal, match="Your role"):
        documents.view_document(connection, SEAL, one, by=staff(connection, "manager"), now=NOW)
    with pytest.raises(Refusal, match="sealed under another"):
        documents.view_document(connection, Seal(bytes(64)), one, **signed)
    rows = connection.execute(select(identity_documents)).all()
    assert not any(text in repr(rows) for text in ("SERIES", "99887766", "the scan", "the photo"))
    assert SEAL.open(rows[0].scan) is None
    connection.execute(update(identity_documents).values(scan=rows[0].scan))
    with pytest.raises(Refusal, match="damaged"):
        documents.view_document(connection, SEAL, other, **signed)
    viewings = [line for line in documents.log_lines(connection, 9) if line.deed == "viewed"]
    assert [(line.document, line.by) for line in viewings] == [(one, clerk.id)]


def test_mem_8_results_name_only_those_whose_consent_stands(connection):
    ann, bo, cy = (walk_in(connection, name, city="Brno") for name in ("Ann", "Bo", "Cy"))
    for at, (member, given) in enumerate([(ann, True), (ann, True), (bo, True), (bo, False)]):
        consents.record_consent(connection, member, "publication", given, by=7, now=at)
    consents.record_consent(connection, cy, "filming", True, by=7, now=9)
    assert consents.consents_of(connection, ann) == {"publication": consents.Consent(True, 0, 7)}
    assert consents.public_name_and_city(connection, [ann, bo, cy]) == {
        ann: ("Ann", "Brno"),
        bo: (f"Player {bo}", ""),
        cy: (f"Player {cy}", ""),
    }


def test_mem_10_a_tie_to_the_house_needs_a_managers_approval(connection):
    owner, manager, floor = (staff(connection, role) for role in ("owner", "manager", "floor"))
    ann = walk_in(connection, "Ann")

    def record(member, tie, approved, by):
        house_ties.record_tie(connection, member, tie, approved=approved, by=by, now=NOW)
        return "MEM-10" in bars(connection, member)

    assert [bool(bars(connection, one)) for one in (owner.id, floor.id, ann)] == [0, 1, 0]
    assert record(ann, "relative", False, floor)
    assert not bars(connection, ann, MemberRules(staff_need_approval=False))
    for attempt in [
        (ann, "relative", True, floor),
        (ann, "none", False, floor),
        (manager.id, "staff", True, manager),
    ]:
        with pytest.raises(Refusal, match="manager"):
            record(*attempt)
    assert not record(ann, "relative", True, manager)
    assert record(floor.id, "none", True, manager)
    assert record(owner.id, "staff", False, owner)
    assert not record(owner.id, "staff", True, owner)


def test_mem_11_one_sponsor_is_declared_before_the_start(connection):
    ann = walk_in(connection, "Ann")
    for brand in "Acme", "Zenith":
        sponsors.declare_sponsor(connection, 5, ann, brand, started=False, by=1, now=NOW)
    with pytest.raises(Refusal, match="before the event starts"):
        sponsors.declare_sponsor(connection, 5, ann, "Late", started=True, by=1, now=NOW)
    assert sponsors.sponsors_in(connection, 5) == {ann: "Zenith"}
    sponsors.declare_sponsor(connection, 5, ann, "", started=True, by=1, now=NOW)
    assert sponsors.sponsors_of(connection, ann) == {}


def test_mem_11_a_draw_thins_a_brand_that_too_many_wear():
    brands = {1: "Big Ace", 2: "BIGACE", 3: "big-ace", 4: "Other", 99: "Other"}
    assert [sponsors.most_in_field(field, RULES) for field in (6, 29, 30)] == [1, 2, 3]
    assert sponsors.crowded_brands(brands, range(30), 3) == {}
    televised = RULES.brand_at_televised_table
    assert sponsors.crowded_brands(brands, range(9), televised) == {"Big Ace": [1, 2, 3]}
    draws = {tuple(sponsors.draw_wearers([1, 2, 3], 2, bytes(seed))) for seed in range(30)}
    assert draws == {(1, 2), (1, 3), (2, 3)}
    [winner] = sponsors.draw_wearers(range(9), 1, b"lot")
    for leaver in set(range(9)) - {winner}:
        assert sponsors.draw_wearers(set(range(9)) - {leaver}, 1, b"lot") == [winner]
