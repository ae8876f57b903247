"""A room with a past for the integrity desk: hands played in simulated time, then served."""

from html import unescape
from pathlib import Path

import httpx
from sqlalchemy import select

from floorman.integrity.findings import Finding
from floorman.money.transfers import MONEY, member_account
from floorman.office import downtime, findings, members, sessions
from floorman.runtime.live import now_ms
from floorman.store import ledger
from floorman.store.folder import existing_database
from floorman.store.schema import records
from floorman.web.visit import COOKIE
from tests.cardroom import MINUTE, STAFF, CardRoom
from tests.games.tournament.directing import Tourney
from tests.serving import Client, Server, _Fields

DESK = "/office/integrity"
NAMES = ["Ann", "Bob", "Cy", "Dee", "Max", "Olive", "Mia", "Mo"]
ANN, BOB, CY, DEE, MAX, OLIVE, MIA, MO = range(1, 9)
ROLES = {MAX: "manager", OLIVE: "owner", MIA: "manager", MO: "moderator"}


class Past:
    """`hands` gives each story's addresses, and `cards` each hand's cards by member."""

    def __init__(self, path: Path) -> None:
        self.club = club = CardRoom(path)
        club.now = now_ms() - 24 * 60 * MINUTE
        self.hands: dict[str, list[str]] = {}
        self.cards: dict[str, dict[int, list[str]]] = {}
        with club.folder.database.write() as connection:
            for member, name in enumerate(NAMES, 1):
                role = ROLES.get(member, "player")
                members.add_member(connection, "member", name, club.now, role=role)
            self.tokens = {m: sessions.open_session(connection, m, now_ms()) for m in range(1, 9)}
        self._collusion()
        self._faults()
        self._tournament()
        club.close()

    def _open(self, *players: int, **terms: object) -> None:
        club = self.club
        if club.game_id:
            club.do(STAFF, "close_game", at=0)
        club.game_id = 0
        club.open(small_blind=50, big_blind=100, decimals=2, symbol="€", **terms)
        club.start(*players, stacks=dict.fromkeys(players, 10_000))

    def _file(self, story: str) -> None:
        club = self.club
        cards = {m: club.you(m)["cards"] for m in club.dealt_in() if (m, self._key) in club.screens}
        club.finish()
        address = self._addresses()[-1][1]
        self.hands.setdefault(story, []).append(address)
        self.cards[address] = cards

    @property
    def _key(self) -> tuple[int, int]:
        return self.club.game_id, 1

    def _addresses(self) -> list[tuple[int, str]]:
        played = select(records).filter_by(game=self.club.game_id).where(records.c.hand > 0)
        with self.club.folder.database.read() as connection:
            return [(r.id, f"{r.game}-{r.table_no}/{r.seq}") for r in connection.execute(played)]

    def _limp(self) -> None:
        club = self.club
        while not club.hand.street:
            club.act("call" if club.hand.bet > club.hand.bets[club.hand.to_act] else "check")

    def _push_out(self, story: str, winner: int, loser: int, extra: int) -> None:
        """Everyone loses the big blind to `winner`, and `loser` loses `extra` besides."""
        club = self.club
        self._limp()
        while member := club.to_act():
            if member == winner:
                club.act(extra)
            elif not club.hand.bet:
                club.act("check")
            else:
                club.act("call" if member == loser and club.hand.street == 1 else "fold")
        self._file(story)

    def _collusion(self) -> None:
        """Net, Ann loses 7.00 to Cy and Dee, and Bob 4.00."""
        club, unraked = self.club, {"rake.percent": 0}
        self._open(ANN, BOB, CY, DEE, settings=unraked)
        for number, hand in enumerate([(CY, ANN, 900), (DEE, BOB, 200), (ANN, CY, 200)]):
            if number:
                club.deal()
            self._push_out("collusion", *hand)
        found = Finding(
            "squeezing",
            (CY, DEE),
            88.0,
            tuple(record for record, _ in self._addresses()),
            3,
            "{0} and {1} raised each other with a third player between them.",
            "The room's other pairs did not.",
            "Chance gives as much once in a thousand rooms.",
        )
        innocent = Finding("shared_address", (ANN, BOB), 20.0, (), 3, "{0}, {1}.", "Same.", "Rare.")
        of_staff = Finding("machine_hours", (MAX,), 10.0, (), 0, "{0} never slept.", "No.", "Odd.")
        with club.folder.database.write() as connection:
            scan = findings.PastScan(now_ms(), now_ms(), 3, 6, failed=False)
            findings.record_scan(connection, scan, [found, innocent, of_staff])
        self._open(ANN, CY, MAX, settings={"rake.percent": 5})
        self._push_out("raked", CY, ANN, 900)
        self._open(BOB, DEE, settings=unraked)
        self._push_out("house", DEE, BOB, 400)

    def _faults(self) -> None:
        """Each time Ann has 1.00 in the pot, and is folded by the clock."""
        club = self.club
        self._open(ANN, BOB, settings={"rake.percent": 0})
        self.boards: dict[str, list[int]] = {}
        for number, story in enumerate(["maintenance", "connection", *["stop"] * 4]):
            if number:
                club.screen(ANN)
                club.do(ANN, "sit_in")
                club.deal()
            if story == "maintenance":
                with club.folder.database.write() as connection:
                    downtime.note_maintenance(connection, club.now, club.now + MINUTE, club.now)
            self._limp()
            cards, board = club.you(ANN)["cards"], club.hand.deck[4:9]
            club.hang_up(ANN)
            if story != "connection":
                club.hang_up(BOB)
                club.now += 2 * MINUTE
                with club.folder.database.write() as connection:
                    downtime.note_start(connection, club.now)
                club.restart()
            while member := club.to_act():
                club.act(100) if member == BOB else club.run_clock()
            club.screen(BOB)
            self._file(story)
            self.cards[self.hands[story][-1]][ANN] = cards
            self.boards[self.hands[story][-1]] = board
        club.do(STAFF, "close_game", at=0)

    def _tournament(self) -> None:
        club, tourney = self.club, Tourney(self.club)
        tourney.start(4, buy_in=1000, decimals=2, symbol="€")
        tourney.floor("set_prizes", bands=[[1, 2000], [1, 1200], [1, 800]])
        director = tourney.director
        while director.stage == "running":
            while member := club.to_act():
                legal = club.you(member)["options"]
                shove = legal.get("max_raise_to") or ("call" if legal["call"] else "check")
                club.act("fold" if len(club.hand.live) > 2 and legal["call"] else shove)
            tourney.next_hands()
        self.placed = sorted(director.players, key=lambda member: director.players[member].place)
        self.prizes = {member: player.prize for member, player in director.players.items()}
        self.hands["tournament"] = [address for _, address in self._addresses()]
        tourney.start(3, buy_in=1000, decimals=2, symbol="€")
        tourney.floor("pause", paused=True)
        self._file("running")


class Casework:
    """That room on a server, with everyone signed in."""

    def __init__(self, past: Past, server: Server) -> None:
        self.past, self.hands, self.server = past, past.hands, server
        self.database = existing_database(server.data)
        self._clients = {member: server.client() for member in past.tokens}
        for member, token in past.tokens.items():
            self._clients[member].http.cookies.set(COOKIE, token)

    def __getitem__(self, member: int) -> Client:
        return self._clients[member]

    def balances(self) -> dict[int | str, int]:
        accounts = {m: member_account(m) for m in self._clients} | {
            name: name for name in ("forfeits", "redress")
        }
        with self.database.read() as connection:
            return {key: ledger.balance(connection, MONEY, name) for key, name in accounts.items()}

    def moved_since(self, before: dict[int | str, int]) -> dict[int | str, int]:
        return {
            key: now - before[key] for key, now in self.balances().items() if now != before[key]
        }

    def open(self, suspect: int, *hands: str) -> str:
        case = self[MIA].post(f"{DESK}/open", kind="cheating", suspect=suspect).headers["location"]
        for hand in hands:
            assert self[MIA].post(f"{case}/hands", hand=hand).status_code == 303
        return case

    def preview(self, case: str, by: int = MIA, **fields: object) -> httpx.Response:
        usual = {"do": "preview", "decision": "uphold", "reason": "It is plain from the hands."}
        return self[by].submit(f"{case}/decision", **usual | fields)

    def send(
        self, preview: httpx.Response, do: str = "decide", by: int = MIA, **edits: object
    ) -> httpx.Response:
        return self[by].post(preview.url.path, **_Fields(preview.text).typed | edits, do=do)


def amounts_in(preview: httpx.Response) -> dict[str, str]:
    typed = _Fields(preview.text).typed
    return {name: str(typed[name]) for name in typed if name.startswith(("take_", "pay_"))}


def shows(replayer: httpx.Response, cards: list[str]) -> bool:
    return any(f'"{card}"' in unescape(replayer.text) for card in cards)
