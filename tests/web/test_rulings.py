import re

import pytest

from floorman.web.rulings.situations import SITUATIONS
from tests.web.staff import id_of

TOKEN_CHIP = "/rulings/bet?blinds=2000/4000&bet=50000&chips=1000"


@pytest.fixture(scope="module")
def player(server, owner):
    return server.member("Paula")


def test_every_situation_opens_for_any_member_and_only_staff_may_record(server, player):
    listed = player.get("/rulings?table=3").text
    for slug, situation in SITUATIONS.items():
        assert f'href="/rulings/{slug}?table=3' in listed
        nonsense = "&".join(f"{question.name}=²<" for question in situation.questions)
        for query in ("", f"{nonsense}&game=²&member=x&deal=1&variant=x"):
            page = player.get(f"/rulings/{slug}?{query}")
            assert page.status_code == 200
            assert 'id="recording"' not in page.text
    assert player.get("/rulings/nothing").status_code == 404
    assert player.get("/rulings/record").status_code == 403
    assert player.post("/rulings/redeal", slip="p").status_code == 403
    assert player.post("/rulings/record/1/strike", reason="No").status_code == 403
    for path in ("/rulings", "/rulings/bet", "/rulings/record"):
        assert server.client().get(path).headers["location"].startswith("/sign-in")


def test_flr_7_another_preset_can_be_chosen(player):
    asked = "/rulings/out-of-turn?did=call&changed=on"
    assert "The player is free" in player.get(asked).text
    assert "The call stands" in player.get(f"{asked}&preset=home").text


def test_trn_26_the_rooms_deal_survives_a_reload(player):
    dealt = player.get("/rulings/chip-race?old=25&new=100&chips1=2&chips2=2&deal=1")
    assert re.search(r"cards1=\w\w\+\w\w&cards2=\w\w\+\w\w#", dealt.headers["location"])
    assert player.get(dealt.headers["location"]).text.count(">Wins<") == 1


def test_fpl_11_a_decision_is_recorded_once_and_struck_out_with_both_kept(owner, player):
    game = owner.open_tournament(book="play")
    fields = {"slip": "one", "game": game, "table": 4, "player": "paula"}
    decided = fields | {"decision": "Fold <b>allowed</b>", "reason": "Had not seen the raise"}
    for wrong, cause in (
        (fields, "A decision is needed"),
        (decided | {"reason": ""}, "A reason is needed"),
        (decided | {"player": "Nobody"}, "Nobody has that name"),
        (decided | {"game": 9999}, "no such event"),
    ):
        refused = owner.post(TOKEN_CHIP, **wrong)
        assert refused.status_code >= 400
        assert cause in refused.text
        assert 'value="4"' in refused.text
    for _ in range(2):
        listing = owner.post(TOKEN_CHIP, **decided).headers["location"]
    assert owner.post(TOKEN_CHIP, **decided | {"table": 5}).status_code == 409
    assert owner.post("/rulings/redeal", slip="elsewhere").status_code == 303

    page = owner.get(listing).text
    assert page.count("<article") == 1
    for words in ("Paula", "Table 4", "Fold &lt;b&gt;", "Bet faced: 50000", "FLR-5", "FPL-11"):
        assert words in page
    strike = re.search(r"/rulings/record/\d+/strike", page)[0]
    assert owner.post(strike, reason="").status_code == 400
    assert owner.post(strike, reason="Wrong table").status_code == 303
    assert owner.post(strike, reason="Again").status_code == 409
    page = owner.get(listing).text
    assert "Had not seen the raise" in page
    assert "Wrong table" in page
    assert "Again" not in page


def test_a_link_from_the_floor_fills_in_the_record(owner):
    game = owner.open_tournament(book="play", name="Day two")
    member = id_of(owner, "Olive")
    page = owner.get(f"/rulings/redeal?game={game}&table=12&member={member}").text
    assert f'value="{game}" selected' in page
    assert 'value="12"' in page
    assert 'value="Olive"' in page
