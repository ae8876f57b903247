"""The integrity desk, from evidence to refunds."""

import io
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest
from PIL import Image
from sqlalchemy.exc import IntegrityError

from floorman.cards.deck import parse_cards
from floorman.cards.ranking import strength
from floorman.office import cashier
from floorman.store.audit import audit
from tests.serving import Server
from tests.web.casework import (
    ANN,
    BOB,
    CY,
    DEE,
    DESK,
    MAX,
    MIA,
    MO,
    NAMES,
    OLIVE,
    Casework,
    Past,
    amounts_in,
    shows,
)
from tests.web.club import field_at_fault, links, open_stake, words
from tests.web.test_profile import heard, say, upload

OWN = "/account/reports"


@pytest.fixture(scope="module")
def room(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Casework]:
    path = tmp_path_factory.mktemp("cases") / "room"
    past = Past(path)
    with Server(path) as server, closing((room := Casework(past, server)).database):
        yield room


@pytest.fixture(autouse=True)
def the_books_stay_right(room: Casework) -> Iterator[None]:
    yield
    assert not audit(room.database).faults
    with room.database.read() as connection:
        t = cashier.totals(connection)
    held = t.in_accounts + t.in_play + t.in_pools + t.rake + t.fees + t.forfeits
    assert t.paid_in + t.overlay + t.redress == held


def newest_case(room: Casework, reader: int = MIA) -> str:
    return links(room[reader].get(DESK), f"{DESK}/cases/")[-1]


def report(room: Casework, by: int, member: int, **sent: str) -> httpx.Response:
    headers = {"X-CSRF-Token": room[by].csrf_token()}
    return room[by].http.post(f"/api/reports/{member}", json=sent, headers=headers)


def test_fpl_5_fpl_6_a_finding_becomes_a_case_and_its_victims_are_refunded_once(room) -> None:
    mia, before = room[MIA], room.balances()
    assert "Cy and Dee raised each other" in words(mia.get(f"{DESK}/findings"))
    case = mia.post(f"{DESK}/findings/1/open").headers["location"]
    assert mia.post(f"{DESK}/findings/1/open").headers["location"] == case
    assert "Cy and Dee" not in words(mia.get(f"{DESK}/findings"))
    page = words(mia.get(case))
    assert "Cy +€8 Against Lost Won Net Ann +€7 Bob +€1 Dee Suspect €0" in page
    mia.post(f"{case}/suspects/{CY}/tell")
    assert "news of a case" in words(room[CY].get("/account"))
    assert "is investigating" in words(room[CY].get(OWN))
    assert "news of a case" not in words(room[CY].get("/account"))

    assert "at least one suspect" in words(room.preview(case))
    preview = room.preview(case, confiscation_3="on", confiscation_4="on", warning_3="on")
    proposed = {"take_money_3": "8", "take_money_4": "3", "pay_money_1": "7", "pay_money_2": "4"}
    assert amounts_in(preview) == proposed
    assert field_at_fault(room.send(preview, take_money_4="5000")) == "take_money_4"
    assert field_at_fault(room.send(preview, pay_money_1="-1")) == "pay_money_1"
    assert "more than is taken" in words(room.send(preview, take_money_4="2"))
    preview = room.send(preview, "share", take_money_4="2")
    assert room.moved_since(before) == {}

    with ThreadPoolExecutor(3) as pool:
        answers = list(pool.map(lambda _: room.send(preview).status_code, range(3)))
    assert [*answers, room.send(preview).status_code] == [303] * 4
    assert room.send(preview, slip="another").status_code == 409
    assert room.moved_since(before) == {ANN: 636, BOB: 364, CY: -800, DEE: -200}
    assert "Refund of what unfair play cost you" in words(room[ANN].get("/account"))
    assert "Confiscated for unfair play" in words(room[DEE].get("/account"))
    assert "€6.36 was refunded to you" in words(room[ANN].get(OWN))
    assert "you broke FPL-3: warning, confiscation" in words(room[CY].get(OWN))
    assert words(room[CY].get("/account/sanctions")).count("plain from the hands. (FPL-3)") == 1
    assert "Confiscations" in words(mia.get("/office/reports/trial-balance"))

    again = room.open(CY, *room.hands["collusion"])
    preview = room.preview(again, confiscation_3="on")
    assert amounts_in(preview) == {"take_money_3": "0"}
    assert "paid for are left out" in words(preview)
    assert room.send(room.preview(again, decision="no_fault")).status_code == 303


def test_all_cards_show_only_through_an_open_case_to_one_who_did_not_play(room) -> None:
    [raked], other = room.hands["raked"], room.hands["collusion"][0]
    cards, mia = room.past.cards, room[MIA]
    case = room.open(CY, raked, other)
    replayer = mia.get(f"{case}/hands/{raked}")
    assert all(shows(replayer, [card]) for held in cards[raked].values() for card in held)
    assert mia.get(f"{case}/hands/{raked}/chances").status_code == 200
    assert words(mia.get(case)).count("Mia saw all the cards of hand 1") == 1
    assert "see all cards" in words(mia.get("/office/log")).lower()
    assert not shows(mia.get(f"/hands/{raked}/replay"), cards[raked][ANN])
    assert mia.get(f"{case}/hands/{room.hands['house'][0]}").status_code == 404
    assert room[MO].get(case).status_code == 403

    own = room[MAX].get(f"{case}/hands/{raked}")
    assert shows(own, cards[raked][MAX])
    assert not shows(own, cards[raked][ANN])
    for evidence in f"hands/{raked}/remove", f"suspects/{CY}/clear":
        assert "a stake in this case" in words(room[MAX].post(f"{case}/{evidence}"))
    mia.post(f"{case}/hands/{raked}/remove")
    assert mia.get(f"{case}/hands/{raked}").status_code == 404
    assert not shows(room[MAX].get(f"{case}/hands/{other}"), cards[other][ANN])
    assert room.preview(case, by=MAX, decision="no_fault").status_code == 403

    mia.post(f"{case}/suspects", suspect="max")
    assert room[MAX].get(case).status_code == 404
    assert case not in links(room[MAX].get(DESK), DESK)
    assert "Only an owner" in words(room.preview(case, confiscation_5="on"))
    room.send(room.preview(case, decision="no_fault"))
    assert not shows(mia.get(f"{case}/hands/{other}"), cards[other][ANN])
    assert mia.post(f"{case}/hands", hand=raked).status_code == 409


def test_a_hand_in_play_cannot_be_put_in_a_case(room) -> None:
    table = open_stake(room[OLIVE], "In play", book="play")
    for seat, member in enumerate((ANN, BOB)):
        socket = room[member].socket()
        socket.watch(table)
        socket.do(table, "sit", amount=200, seat=seat)
    socket.update(table, lambda update: update["you"].get("cards"))
    for seq in range(1, 9):
        refused = room[MIA].post(f"{DESK}/open", kind="fault", hand=f"/hands/{table}/{seq}")
        assert (refused.status_code, field_at_fault(refused)) == (404, "hand")
    assert "not finished a hand" in report(room, ANN, BOB, kind="cheating", table=table).text


def test_fpl_6_a_report_is_followed_to_its_outcome_and_the_house_may_pay(room) -> None:
    bob, mia, before = room[BOB], room[MIA], room.balances()
    [form] = [
        path
        for path in links(bob.get(f"/hands/{room.hands['house'][0]}"), "/hands/")
        if path.endswith("/report")
    ]
    assert room[ANN].get(form).status_code == 403
    refused = bob.post(form, kind="cheating", text="<b>A bot</b> {member}")
    assert "Tick at least one" in words(refused)
    assert "&lt;b&gt;A bot" in refused.text
    for _ in range(2):
        bob.post(form, kind="cheating", text="<b>A bot</b> {member}", suspect_4="on")
    assert words(bob.get(OWN)).count("Received") == 1
    case = newest_case(room)
    mia.post(f"{case}/notes", note="<i>Timing</i> {text}")
    assert "&lt;i&gt;Timing&lt;/i&gt; {text}" in mia.get(case).text
    assert "Being looked into" in words(bob.get(OWN))
    for change in "DELETE FROM case_history", "UPDATE case_history SET text = 'x'":
        with pytest.raises(IntegrityError), room.database.write() as connection:
            connection.exec_driver_sql(change)

    verdict = {"freeze_4": "on", "days": "2", "house_makes_up": "on", "clause": "FPL-4"}
    preview = room.preview(case, **verdict)
    assert amounts_in(preview) == {"pay_money_2": "5"}
    assert "no more than was lost" in words(room.send(preview, pay_money_2="500"))
    mia.post(f"{case}/hands/{room.hands['house'][0]}/remove")
    assert "has changed" in words(room.send(preview))
    mia.post(f"{case}/hands", hand=room.hands["house"][0])
    assert room.send(preview).status_code == 303
    assert room.moved_since(before) == {BOB: 500, "redress": -500}
    told = words(bob.get(OWN))
    assert "looked into, and upheld (FPL-4)" in told
    assert "plain from the hands" not in told
    assert "Funds frozen" in words(room[DEE].get("/account/sanctions"))


def test_fpl_5_a_lost_prize_moves_those_below_up(room) -> None:
    first, second, third, fourth = room.past.placed
    before, hand = room.balances(), room.hands["tournament"][0]
    for struck, moved in (
        (first, {first: -2000, second: 800, third: 400, fourth: 800}),
        (third, {first: -2000, second: 800, third: -800, fourth: 1200, "forfeits": 800}),
    ):
        case = room.open(struck, hand)
        preview = room.preview(case, **{f"disqualification_{struck}": "on"})
        assert f"{NAMES[struck - 1]} loses their prize" in words(preview)
        assert room.send(preview).status_code == 303
        assert room.moved_since(before) == moved


def test_fpl_5_a_cheat_is_disqualified_from_a_running_tournament_and_banned(room) -> None:
    case = room.open(CY)
    assert "needs a hand from a tournament" in words(room.preview(case, disqualification_3="on"))
    room[MIA].post(f"{case}/hands", do="shared", count=1)
    assert room.send(room.preview(case, disqualification_3="on", ban_3="on")).status_code == 303
    assert "Mia disqualified Cy from Test" in words(room[MIA].get(case))
    table = room.hands["running"][0].partition("/")[0]
    seats = room[MIA].socket().watch(table)["table"]["seats"]
    assert {seat["person"]["name"] for seat in seats if seat} == {"Ann", "Bob"}
    assert room[CY].get("/account").headers["location"].startswith("/sign-in")


def test_flt_9_a_voided_win_returns_every_stake_with_the_rake(room) -> None:
    before = room.balances()
    address = f"{room.server.url}/hands/{room.hands['raked'][0]}/replay"
    case = room[MIA].post(f"{DESK}/open", kind="fault", hand=address).headers["location"]
    assert room.send(room.preview(case)).status_code == 303
    assert room.moved_since(before) == {ANN: 1000, MAX: 100, CY: -995, "redress": -105}
    assert "Stake returned because of a fault" in words(room[ANN].get("/account"))


def test_flt_10_a_claim_is_paid_only_for_the_rooms_fault_and_a_winning_hand(room) -> None:
    ann, outcomes = room[ANN], set()

    def claim(hand: str) -> httpx.Response:
        return ann.post(f"/hands/{hand}/report", kind="claim", text="I was cut off.")

    assert "gives no claim (FLT-11)" in words(claim(room.hands["maintenance"][0]))
    for hand in room.hands["connection"] + room.hands["stop"]:
        before, ours = room.balances(), hand in room.hands["stop"]
        hers, his = (
            strength(parse_cards(" ".join(room.past.cards[hand][member])) + room.past.boards[hand])
            for member in (ANN, BOB)
        )
        assert claim(hand).status_code == 303
        case = newest_case(room)
        page = words(room[MIA].get(case))
        assert ("The room was down" if ours else "own connection dropped") in page
        assert ("would have won" if hers >= his else "would have lost") in page
        assert room.send(room.preview(case)).status_code == 303
        due = {ANN: 100, "redress": -100} if ours and hers >= his else {}
        assert room.moved_since(before) == due
        outcomes.add((ours, hers >= his))
        if not ours:
            assert "has been decided" in words(claim(hand))
    assert claim(hand).status_code == 429
    assert outcomes == {(True, True), (True, False), (False, True)}


def test_fpl_8_reported_chat_and_pictures_are_kept_taken_down_and_penalised(room) -> None:
    table, mo = open_stake(room[OLIVE], "Talk", book="play"), room[MO]
    talker, listener = room[BOB].socket(), room[DEE].socket()
    talker.watch(table)
    listener.watch(table)
    assert report(room, DEE, BOB, kind="chat", table=table).status_code == 404
    say(talker, table, "one", "good luck")
    say(talker, table, "two", "<u>you donkey</u>")
    assert report(room, DEE, BOB, kind="chat", table=table).status_code == 200
    case = newest_case(room, MO)
    mo.post(f"{case}/evidence/2/take-down")
    assert listener.until(lambda message: message["type"] == "chat_removed")["line"] == 2
    newcomer = room[MAX].socket()
    newcomer.watch(table)
    assert heard(newcomer) == ["good luck"]
    assert "&lt;u&gt;you donkey" in mo.get(case).text
    assert "Account closed" not in words(mo.get(f"{case}/decision"))
    assert room.send(room.preview(case, by=MO, chat_ban_2="on"), by=MO).status_code == 303
    assert "Chat ban" in say(talker, table, "three", "sorry")["reason"]

    picture = io.BytesIO()
    Image.new("RGB", (64, 64), "red").save(picture, "PNG")
    upload(room[BOB], picture.getvalue())
    assert report(room, DEE, BOB, kind="avatar", table=table).status_code == 200
    case = newest_case(room, MO)
    assert room.send(room.preview(case, by=MO, warning_2="on"), by=MO).status_code == 303
    assert "/avatars/" not in room[BOB].get("/account").text
    assert Image.open(io.BytesIO(mo.get(f"{case}/evidence/3").content)).getpixel((9, 9))[0] > 200
    assert words(room[DEE].get(OWN)).count("upheld (FPL-8)") == 2


def test_a_dismissal_outlasts_a_scan_and_nobody_sees_a_finding_about_themself(room) -> None:
    mia, findings = room[MIA], f"{DESK}/findings"
    assert "never slept" in words(mia.get(findings))
    assert "never slept" not in words(room[MAX].get(findings))
    assert room[MAX].post(f"{findings}/3/dismiss", reason_3="Nothing").status_code == 404
    assert field_at_fault(mia.post(f"{findings}/2/dismiss")) == "reason_2"
    mia.post(f"{findings}/2/dismiss", reason_2="They are married.")
    assert "Shared address" not in words(mia.get(findings))
    mia.post(f"{findings}/scan")
    assert "Scanning the finished hands" in words(mia.get(findings))
    for _ in range(600):
        if "Scanning the finished" not in (page := words(mia.get(f"{findings}?show=past"))):
            break
        time.sleep(0.1)
    assert "They are married." in page
    assert f"{sum(map(len, room.hands.values()))} hands" in page


def test_the_staff_log_keeps_a_case_from_the_manager_whom_it_suspects(room) -> None:
    case = room.open(MAX)
    assert room[MIA].post(f"{case}/suspects/{MAX}/tell").status_code == 303
    assert f"{case}/suspects/{MAX}/tell" in words(room[MIA].get(f"/office/log?q={case}/"))
    told = f"tell suspect case {case.rpartition('/')[2]} "
    assert told in words(room[MIA].get("/office/log"))
    for query in "", f"?q={case}/":
        assert told not in words(room[MAX].get(f"/office/log{query}"))
