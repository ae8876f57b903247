"""Running the cash floor over HTTP."""

from tests.serving import Client


def open_session(staff: Client, **fields: object) -> str:
    """Gives its path."""
    assert staff.post("/cash-floor", **fields).status_code == 303
    return staff.get("/cash-floor").headers["location"].removesuffix("/cashier")


def add_stake(manager: Client, session: str, **fields: object) -> None:
    answer = manager.submit(f"{session}/stakes", **{"small_blind": 1, "big_blind": 2} | fields)
    assert answer.status_code == 303, answer.text


def walk_in(staff: Client, name: str) -> int:
    assert staff.post("/office/members/new", full_name=name).status_code == 303
    return staff.http.get("/api/members", params={"q": name}).json()[0]["id"]


def try_step(staff: Client, session: str, type: str, **fields: object):
    headers = {"X-CSRF-Token": staff.csrf_token()}
    return staff.http.post(f"/api{session}/steps", json={"type": type} | fields, headers=headers)


def step(staff: Client, session: str, type: str, **fields: object) -> dict:
    answer = try_step(staff, session, type, **fields)
    assert answer.status_code == 200, answer.text
    return answer.json()
