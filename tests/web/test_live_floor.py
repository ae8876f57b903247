"""The list of live events, and an event's floor, log, undo and cancellation."""

import pytest

from tests.web.club import links, value_of, words
from tests.web.live_floor import Floor, walk_ins
from tests.web.staff import hire, id_of

RACE = "old=25&new=100&chips1=3&chips2=3&cards1=As&cards2=Kd&table=1"


@pytest.fixture(scope="module")
def players(owner):
    return list(walk_ins(owner, "Ann Ash", "Bob Birch", "Cléo Cedar", "Dan Dogwood").values())


@pytest.fixture(scope="module")
def floor_staff(server, owner):
    return hire(server, owner, "Flo", "floor")


@pytest.fixture
def event(owner, players, request):
    event = Floor(owner, request.node.name[5:40])
    event.enter(*players)
    event.do("start")
    event.do("close_registration")
    return event


def turn_over(client, event, step, do="undo", **fields):
    return client.submit(f"{event.path}/log/{step}?do={do}", **fields)


def test_the_list_follows_an_event_to_its_close(server, owner, event, players):
    def heading():
        before = owner.get("/live").text.partition(f'href="{event.path}"')[0]
        return before.rpartition("<h2")[2]

    assert "Under way" in heading()
    assert event.path not in links(server.member("Stranger").get("/live"), "/live/")
    for member in players[1:]:
        event.out(member)
    assert "books still open" in heading()
    event.do("close_books")
    assert "Past" in heading()
    assert event.view()["closed"]
    assert "Undo" not in words(owner.get(f"{event.path}/log"))


def test_the_feed_and_the_names_are_for_staff(server, event, players, floor_staff):
    assert sorted(filter(None, event.view(floor_staff)["tables"]["1"])) == players
    assert "refused" in event.view(server.member("Onlooker"))
    assert len(event.ask("names").json()) == 4
    assert event.ask(f"names?member={players[0]}&member=1").json() == {str(players[0]): "Ann Ash"}


def test_the_second_of_two_knock_outs_is_told(event, players):
    step = event.out(players[0], players[1])
    assert event.ask(f"steps/{step}").json()["words"][1] == "Ann Ash: 4th place"
    again = event.send("knock_out", losers=[{"member": players[0]}])
    assert again.json()["reason"] == "That player is out already."
    assert event.ask("steps/99").status_code == 404


def test_seats_are_suggested_for_a_move_and_a_break(owner, players):
    """TRN-14, TRN-16."""
    event = Floor(owner, "Two tables", tables="3", tables_at_start="2")
    for member, place in zip(players, [(1, 0), (1, 4), (1, 6), (2, 0)], strict=True):
        event.do("enter", member=member, amount=10_000, place=place)
    assert event.ask("tables/1/worst-seat?big_blind=4").json() == [1, 5]
    [[member, origin, to]] = event.ask("tables/2/break").json()["moves"]
    event.do("move", moves=[{"member": member, "origin": origin, "to": to}], closes=2)
    assert event.ask("tables/2/break").json()["reason"] == "Table 2 is not open."
    assert "lack the seats" in event.ask("tables/1/break").json()["reason"]


def test_a_deal_is_made_as_it_was_previewed(event, players):
    """TRN-24."""
    stacks = dict(zip(players, (1000, 2000, 3000, 4000), strict=True))
    asked = "&".join(f"member={member}&amount={stack}" for member, stack in stacks.items())
    shares = event.ask(f"deal?kind=icm&left_to_play=1000&{asked}").json()
    assert sum(shares.values()) == 39_000
    assert "each player left" in event.ask("deal").json()["reason"]
    step = event.do("deal", kind="icm", amounts=stacks, agreed=players, left_to_play=1000)
    said = event.ask(f"steps/{step}").json()["words"]
    assert round(float(said[1].removeprefix("Ann Ash: €")) * 100) == shares[str(players[0])]
    assert said[-2:] == ["€10 to play for", "Witnessed by Olive"]


def test_the_log_has_reasons_and_rulings_and_is_searched_by_player(owner, event, players):
    """FPL-11."""
    event.do("penalise", member=players[2], kind="orbits", count=1, why="<b>Rude</b>")
    ruling = {"game": event.id, "player": "Cléo Cedar", "decision": "Dead hand", "reason": "Away"}
    assert owner.post("/rulings/decision", slip="r1", **ruling).status_code == 303
    page = owner.get(f"{event.path}/log?q=cleo")
    assert "sits out 1 orbit (4 hands) Why: <b>Rude</b>" in words(page)
    assert "<b>Rude" not in page.text
    assert words(page).index("Dead hand") < words(page).index("sits out")
    assert "Bob Birch" not in words(page)
    assert "Dead hand" not in words(owner.get(f"{event.path}/log?q=bob"))


def test_the_log_is_paged(owner, event):
    for number in range(50):
        event.do("announce", text=f"Call {number}")
    assert "Ann Ash entered" not in words(owner.get(f"{event.path}/log"))
    assert "Ann Ash entered" in words(owner.get(f"{event.path}/log?page=2"))


def test_a_step_is_undone_once_and_restored(owner, floor_staff, event, players):
    step = event.out(players[0])
    path = f"{event.path}/log/{step}"
    page = owner.get(path)
    assert "Ann Ash 4th place table 1" in words(page)
    assert turn_over(floor_staff, event, step, why="Wrong seat").status_code == 303
    late = owner.post(path, do="undo", seen=value_of(page, "seen"))
    assert (late.status_code, event.view()["left"]) == (409, 4)
    assert "has been undone already" in words(late)
    assert "Restore this step" not in words(owner.get(path))
    log = owner.get(f"{event.path}/log")
    assert f"Why: Wrong seat Step {step + 1} · Flo" in words(log)
    assert f"{path}?do=restore" in links(log, "/live/")
    assert turn_over(owner, event, step, "restore").status_code == 303
    assert event.view()["left"] == 3


def test_an_undo_is_shown_again_if_money_was_paid_meanwhile(owner, floor_staff, event, players):
    *_, last = [event.out(member) for member in players[1:]]
    path = f"{event.path}/log/{last}"
    seen = value_of(owner.get(path), "seen")
    paid = event.do("pay", member=players[0], amount=5000)
    again = owner.post(path, do="undo", seen=seen, why="Split pot")
    assert "overpaid €50" in words(again)
    assert (again.status_code, value_of(again, "why")) == (409, "Split pot")
    assert event.view()["stage"] == "finished"
    assert floor_staff.get(f"{event.path}/log/{paid}").status_code == 403
    assert f"Undo step {paid}" not in floor_staff.get(f"{event.path}/log").text


def test_a_race_and_found_chips_reach_the_chips_in_play(owner, event):
    """TRN-26."""
    chips = event.view()["chips"]
    action = f"{event.path}/chips/chip-race?game={event.id}&{RACE}"
    assert (
        action.replace("&", "&amp;") in owner.get(f"/rulings/chip-race?game={event.id}&{RACE}").text
    )
    assert owner.post(action, slip="a").headers["location"] == f"{event.path}#colour-up"
    assert [owner.post(action, slip=slip).status_code for slip in "ab"] == [303, 409]
    assert event.view()["chips"] == chips + 50
    owner.post(f"{event.path}/chips/found-chips?old=25&new=100&count=7", slip="c")
    assert event.view()["chips"] == chips + 50 - 75


def test_cancelling_compares_the_options_on_current_figures(owner, event, players):
    """FLT-4."""
    path = f"{event.path}/cancel"
    page = owner.get(path)
    assert "count every stack first" in words(page)
    event.do("count", stacks=dict(zip(players, (1000, 1000, 1000, 5000), strict=True)))
    stale = owner.post(path, option=2, why="Fire", steps=value_of(page, "steps"))
    assert stale.status_code == 409
    assert "Dan Dogwood 5,000 chips €100 €175" in words(stale)
    assert owner.submit(path, option=2, why="Fire").status_code == 303
    assert event.view()["stage"] == "cancelled"


def test_a_host_records_rulings_at_their_own_event_alone(server, event, players):
    """FPL-11."""
    host = server.member("Hattie")
    own = Floor(host, "Kitchen")
    assert own.path in links(host.get("/live"), "/live/")
    assert 'data-powers="floor cash manage' in host.get(own.path).text
    ruling = {"slip": "h1", "decision": "Redeal", "reason": "Spilled drink"}
    for game in (event.id, ""):
        assert host.post("/rulings/decision", game=game, **ruling).status_code == 403
    path = f"/rulings/decision?game={own.id}"
    stranger = host.post(path, game=own.id, player="Ann Ash", **ruling)
    assert "Nobody has that name" in words(stranger)
    assert "Ann Ash" not in host.get(f"{path}&member={players[0]}").text
    assert host.post("/rulings/decision", game=own.id, **ruling).status_code == 303
    assert "Redeal" in words(host.get(f"{own.path}/log"))


def test_flights_link_to_each_other_and_seat_a_player_in_one_at_a_time(owner, event, players):
    flights = {"flight_at_A": "2040-01-01T12:00", "flight_at_B": "2040-01-02T12:00"}
    final = Floor(owner, "Main", 200, starts_at="2040-01-03T12:00", flight_last_level=20, **flights)
    paths = {f"/live/{final.id + offset}" for offset in range(3)}
    for path in paths:
        assert set(links(owner.get(path), "/live/")) & (paths | {event.path}) == paths
    assert final.view()["flights_due"] == 2

    first, second = (Floor.at(owner, f"/live/{final.id + offset}") for offset in (1, 2))
    assert (len(first.view()["tables"]), first.view()["all_seats"]) == (12, 23 * 9)
    ann = players[0]
    first.enter(*players)
    first.do("start")
    assert "still in “Main, flight A”" in second.send("enter", member=ann, amount=10_000).text
    out = first.out(ann)
    entry = second.do("enter", member=ann, amount=10_000)
    assert "still in “Main, flight B”" in first.send("undo", step=out).text
    second.do("undo", step=entry)
    first.do("undo", step=out)
    assert "still in “Main, flight A”" in second.send("undo", step=entry, restore=True).text

    first.do("last_hands")
    stack = first.view()["chips"] // len(players)
    count = first.do("count", stacks=dict.fromkeys(players, stack))
    bagged = first.do("end_day")
    second.do("undo", step=entry, restore=True)
    for step in bagged, count:
        assert "Ann Ash would be back in. They are still in" in first.send("undo", step=step).text
    second.do("undo", step=entry)
    first.do("undo", step=bagged)


def test_a_new_plan_does_not_put_a_player_back_in_a_second_flight(owner, players):
    flights = {"flight_at_A": "2040-01-01T12:00", "flight_at_B": "2040-01-02T12:00"}
    final = Floor(owner, "Small", starts_at="2040-01-03T12:00", flight_last_level=8, **flights)
    first, second = (Floor.at(owner, f"/live/{final.id + offset}") for offset in (1, 2))
    ann, *others = players[:3]

    def allow(most):
        return owner.submit(f"{first.path}/plan", max_players=most, then="save")

    assert allow(2).status_code == 303
    mistake = first.do("enter", member=others[0], amount=10_000)
    first.do("undo", step=mistake)
    first.enter(others[1], ann)
    first.do("undo", step=mistake, restore=True)  # The flight was full, so Ann's entry lapses.
    assert first.view()["latest"][1]["words"][0].startswith("Lapsed: Ann Ash entered")
    entry = second.do("enter", member=ann, amount=10_000)

    assert "Ann Ash would be back in. They are still in “Small, flight B”" in words(allow(3))
    second.do("undo", step=entry)
    assert allow(3).status_code == 303
    assert "still in “Small, flight A”" in second.send("undo", step=entry, restore=True).text


def test_the_floor_tells_long_names_apart(owner):
    long = "Maria Fernanda Garcia Lopez", "Maria Isabel Rodriguez Lopez"
    first, second = walk_ins(owner, *long).values()
    event = Floor(owner, "Long names")
    event.enter(first, second)
    assert list(event.ask("names").json().values()) == [long[0], f"{long[1]} (Maria Lopez 2)"]
    owner.post(f"/office/members/{first}/details", full_name="Maria Fernanda Gomez Lopez")
    for page in "log?q=gomez", "sheet":
        assert "Maria Fernanda Gomez Lopez" in words(owner.get(f"{event.path}/{page}"))


def test_a_name_that_runs_right_to_left_is_set_apart_in_the_log(owner):
    event = Floor(owner, "Leftwards")
    event.enter(*walk_ins(owner, "דוד לוי").values())
    assert event.view()["latest"][0]["words"][0].startswith("\u2068דוד לוי\u2069 entered")


def test_a_ruling_offers_the_chips_in_play_and_blames_no_empty_field(owner, event):
    event.do("withdraw_chip", value=25)
    page = owner.get(f"/rulings/out-of-turn?game={event.id}").text
    assert "data-chips='[[100, " in page
    assert "Tap an answer" in page
    assert 'class="fault"' not in page


def test_a_host_is_not_shown_a_friends_full_name(server, owner):
    host = server.member("Shark")
    host.post("/account/data/details", full_name="Sam Secret")
    member = id_of(owner, "Shark")
    for staff, shown in (owner, "Sam Secret (Shark)"), (host, "Shark"):
        event = Floor(staff, f"Known as {shown}", buy_in="")
        event.enter(member, amount=0)
        assert event.ask("names").json() == {str(member): shown}
