"""A live event as its cashier works it."""

import secrets

from tests.serving import Client
from tests.web.club import value_of, words


def walk_in(cashier: Client, name: str, **details: str) -> int:
    answer = cashier.post("/office/members/new", full_name=name, **details)
    return int(answer.headers["location"].rpartition("/")[2])


class Desk:
    """By default 100 + 10, with euro notes in the till."""

    def __init__(self, client: Client, name: str, **fields: str) -> None:
        usual = {"name": name, "buy_in": "100", "fee": "10", "banknotes": "5 10 20 50 100"}
        plan = "/live/new?players=8&hours=3&set=plain_300"
        answer = client.submit(plan, then="save", **usual | fields)
        assert answer.status_code == 303, words(answer)
        self.client, self.path = client, answer.headers["location"].removesuffix("/desk")
        self.id = int(self.path.rpartition("/")[2])

    def step(self, kind: str, by: Client | None = None, **fields: object) -> int:
        command = {"type": kind, "slip": secrets.token_hex(8)} | fields
        return (by or self.client).api(f"live/{self.id}/steps", "POST", command)["step"]

    def enter(self, member: int, amount: int = 11_000, **fields: object) -> int:
        return self.step("enter", member=member, amount=amount, **fields)

    def out(self, member: int) -> int:
        return self.step("knock_out", losers=[{"member": member}])

    def read(self, tail: str) -> str:
        return words(self.client.get(f"{self.path}/{tail}"))

    def settle(self, member: int, do: str, **fields: str):
        return self.client.submit(f"{self.path}/payouts/{member}", do=do, **fields)

    def post(self, tail: str, **fields: str):
        """One of the forms on the payouts page."""
        page = self.client.get(f"{self.path}/payouts")
        hidden = "steps" if tail == "close" else "slip"
        usual = {hidden: value_of(page, hidden)}
        return self.client.post(f"{self.path}/payouts/{tail}", **usual | fields)
