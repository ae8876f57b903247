import pytest
from msgspec.structs import replace

from floorman.office.settings import RoomSettings
from floorman.tournament.plan import Extra, Flight, Night
from floorman.venue.chip_sets import CHIP_SETS
from floorman.venue.planner import Wishes, propose
from floorman.web.programme_form import offered_form, read_programmes
from tests.web.club import field_at_fault, value_of, words

KITCHEN = "/live/new?players=8&hours=3&set=plain_300"
HALL = "/live/new?players=200&hours=10&set=club&antes=on&more_stacks=30"


def opened(client, path, **fields):
    answer = client.submit(path, then="save", **fields)
    assert answer.status_code == 303, words(answer)
    return answer.headers["location"].removesuffix("/desk")


def test_the_form_gives_back_the_programme_that_filled_it():
    programme = propose(Wishes(players=90, minutes=600, chips=CHIP_SETS["club"].chips, antes=True))
    plan = replace(
        programme.plan,
        description="Day one",
        variant="omaha",
        limit="pot_limit",
        seats=10,
        book="money",
        decimals=2,
        symbol="€",
        starts_at=1_800_000_000_000,
        max_players=120,
        buy_in=10_050,
        fee=950,
        bounty=2500,
        bounties="progressive",
        guarantee=500_000,
        prize_unit=500,
        prize_shares=(5050, 2950, 2000),
        rebuy=Extra(price=0, chips=5000, last_level=2, stack_limit=0),
        add_on=Extra(price=2050, chips=9000, first_level=3, last_level=3, most=1),
        nights=(Night(8, 1_800_086_400_000),),
        flight=Flight(7, 12),
    )
    programme = replace(
        programme, plan=plan, tables=12, first_table=31, banknotes=(50, 2000), needs_identity=True
    )
    form = offered_form(programme, "Europe/Paris")
    assert read_programmes(form, plan, RoomSettings(time_zone="Europe/Paris")) == (programme, [])


def test_a_stranger_opens_a_kitchen_game_from_three_answers(server, owner):
    host = server.client()
    assert "Expected length 2 h 55 min" in words(host.get(KITCHEN))
    assert field_at_fault(host.submit(KITCHEN, then="save")) == "player"
    event = opened(host, KITCHEN, player="Kit", buy_in="500", symbol="¥")
    sheet = words(host.get(f"{event}/plan/print"))
    assert "Buy-in ¥500" in sheet
    assert "Break of 10 min, colour up 5" in sheet
    assert server.member("Nosy").get(f"{event}/plan").status_code == 403
    assert host.submit(KITCHEN, then="save", fee="1").status_code == 400
    assert host.post(f"{KITCHEN}&book=money", then="save").status_code == 400


def test_a_director_opens_flights_and_amends_one(owner):
    final = opened(
        owner,
        HALL,
        name="<b>Main</b>",
        buy_in="100",
        fee="10",
        guarantee="5000",
        seats="10",
        starts_at="2040-01-03T12:00",
        flight_last_level="10",
        flight_at_A="2040-01-01T12:00",
        flight_at_B="2040-01-02T12:00",
    )
    path = f"/live/{int(final.rpartition('/')[2]) + 2}/plan"
    page = owner.get(path)
    assert value_of(page, "name") == "<b>Main</b>, flight B"
    assert "<b>Main" not in page.text + owner.get(f"{path}/print").text
    assert value_of(page, "prize_unit") == "5", "the smallest banknote"
    opened(owner, path)
    opened(owner, path, tables="40")
    assert value_of(owner.get(path), "tables") == "40"
    stale = owner.submit(path, then="save", tables="41", edition=value_of(page, "edition"))
    assert "changed the plan meanwhile" in words(stale)
    assert "price cannot change" in words(owner.submit(path, then="save", buy_in="5"))
    assert "TRN-23" in words(owner.submit(f"{final}/plan", then="save", guarantee="10"))
    opened(owner, f"{final}/plan", guarantee="10", guarantee_why="The hall is flooded")
    assert "The hall is flooded" in owner.get(f"{final}/log").text
    assert "Level Blinds BB ante Min. Begins 11 " in words(owner.get(f"{final}/plan/print"))


def test_an_edit_is_forecast_and_printed_without_opening_anything(owner):
    edit = {"levels": "5/10 0 30\nBreak 5 min, colour up 5\n10/20", "late_levels": ""}
    page = words(owner.submit(KITCHEN, then="forecast", expected_stacks="30", **edit))
    assert "30 stacks need 300 of the 5 chip, and you have 100" in page
    assert "Level 2 cannot be paid" in page
    assert "not open yet" in words(owner.submit(KITCHEN, then="print", **edit))


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("levels", "50/100\n25/50"),
        ("seats", "11"),
        ("tables_at_start", "9"),
        ("banknotes", "5 ten"),
        ("chip_value_1", "5"),
        ("chip_owned_0", "-1"),
        ("starting_stack", "0"),
        ("expected_stacks", "1"),
    ],
)
def test_a_fault_is_shown_at_its_field(owner, field, typed):
    page = owner.submit(KITCHEN, then="save", name="Kept", **{field: typed})
    assert (page.status_code, field_at_fault(page), value_of(page, "name")) == (400, field, "Kept")


def test_the_questions_take_own_chips_and_refuse_too_few(owner):
    own = "set=own&chip_value_0=1&chip_owned_0=100&chip_value_1=5&chip_owned_1=100"
    own += "&chip_colour_0=%23ffffff&chip_colour_1=%23ff0000"
    assert "Your plan" in words(owner.get(f"/live/new?players=4&hours=2:30&{own}"))
    refused = owner.get(f"/live/new?players=40&hours=2,5&{own}")
    assert "These 200 chips cannot make 40 stacks" in words(refused)
    assert value_of(refused, "hours") == "2,5"
    assert field_at_fault(owner.get("/live/new?players=4&hours=all+night&set=club")) == "hours"
