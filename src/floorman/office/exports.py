"""Hand histories from the log, as one person saw them."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, select

from floorman.games.terms import Terms
from floorman.hand.variants import VARIANTS
from floorman.history.writing.formats import Format
from floorman.history.writing.heading import Currency, Heading, Moment, Tournament
from floorman.history.writing.transcript import transcribe
from floorman.money.transfers import MONEY, PLAY
from floorman.office import screen_names
from floorman.office.periods import read_day
from floorman.office.recurrence import start_of
from floorman.office.settings import RoomSettings, load_settings
from floorman.refusal import Refusal
from floorman.store.database import Database
from floorman.store.hand_selection import StoredHand, stored_hands, terms_by_version
from floorman.store.hands import game_head
from floorman.store.schema import games
from floorman.table.events import HandStarted
from floorman.tournament.plan import Plan
from floorman.tournament.state import Director

BATCH = 50
"""Hands that are read at once. No transaction stays open between two batches."""

_NEW_YORK = ZoneInfo("America/New_York")
_TAB_CURRENCIES = {"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR"}


def days(first: str, last: str, zone_name: str) -> tuple[int | None, int | None]:
    """When the first day begins and the last one ends. Either may be left empty."""
    since, before = _midnight(first, zone_name), _midnight(last, zone_name, ending=True)
    if since and before and before <= since:
        raise Refusal("malformed", "The last day comes before the first.")
    return since, before


def _midnight(typed: str, zone_name: str, *, ending: bool = False) -> int | None:
    if not typed.strip():
        return None
    return start_of(read_day(typed) + timedelta(days=ending), zone_name)


def _room_number(connection: Connection) -> int:
    """Keeps one room's numbers apart from most others' in a tracker, and above PokerStars' own."""
    opened_at: int = connection.scalar(select(games.c.opened_at).order_by(games.c.id).limit(1)) or 0
    return 500 + opened_at % 499


def histories(
    database: Database, records: Sequence[int], form: Format, viewer: int | None
) -> Iterator[list[tuple[int, str]]]:
    """Batches of each hand's game and text. With no `viewer`, the hands are a spectator's."""
    with database.read() as connection:
        room, room_number = load_settings(connection), _room_number(connection)
    game = None
    for start in range(0, len(records), BATCH):
        with database.read() as connection:
            hands = list(stored_hands(connection, records[start : start + BATCH]))
        people = {member for hand in hands for member in hand.filed.start.members}
        names = screen_names.names_of(database, people)
        texts = []
        for hand in hands:
            if game is None or game.id != hand.game:
                game = _Game(database, hand.game, room, room_number)
            filed, members = hand.filed, hand.filed.start.members
            player = members.index(viewer) if viewer in members else None
            transcript = transcribe(filed.start.setup, filed.deck(), filed.events, player)
            texts.append((hand.game, form.write(game.heading(hand, names), transcript)))
        yield texts


def _moment(at_ms: int, zone: tzinfo) -> Moment:
    return Moment(*datetime.fromtimestamp(at_ms // 1000, zone).timetuple()[:6])


class _Game:
    def __init__(self, database: Database, game: int, room: RoomSettings, room_number: int) -> None:
        self.id = game
        self._database, self._room, self._room_number = database, room, room_number
        with database.read() as connection:
            head = game_head(connection, game)
        self._versions: dict[int, Terms] = {}
        self._tournament = None
        self._terms: Terms | Plan
        if isinstance(head, Director):
            self._terms, self._tournament = head.plan, self._about(head)
        else:
            assert head.terms is not None
            self._terms = self._versions[head.terms_version] = head.terms

    def heading(self, hand: StoredHand, names: dict[int, str]) -> Heading:
        start, terms = hand.filed.start, self._terms
        return Heading(
            number=self._room_number * 10**9 + hand.record,
            utc=_moment(hand.dealt_at, UTC),
            new_york=_moment(hand.dealt_at, _NEW_YORK),
            room=self._room.name,
            game=terms.name,
            table=hand.table_no,
            seat_count=max(terms.seats, max(start.seats) + 1, start.button + 1),
            button=start.button + 1,
            seats=tuple([seat + 1 for seat in start.seats]),
            names=tuple([names[member] for member in start.members]),
            small_blind=self._small_blind(start),
            currency=Currency() if self._tournament else self._currency(terms),
            tournament=self._tournament,
            level=start.terms_version if self._tournament else 0,
        )

    def _currency(self, terms: Terms | Plan) -> Currency:
        if terms.book == PLAY:
            return Currency(terms.decimals)
        is_the_rooms = terms.book == MONEY or terms.symbol == self._room.symbol
        code = self._room.currency if is_the_rooms else _TAB_CURRENCIES.get(terms.symbol, "")
        return Currency(terms.decimals, code, terms.symbol)

    def _small_blind(self, start: HandStarted) -> int:
        setup, version = start.setup, start.terms_version
        for post in setup.posts:
            if post.kind == "small_blind":
                return post.amount
        if VARIANTS[setup.variant].forced != "blinds":
            return setup.bring_in
        if isinstance(self._terms, Terms) and version not in self._versions:
            with self._database.read() as connection:
                self._versions = terms_by_version(connection, self.id)
        terms = self._terms
        stated = terms.level(version) if isinstance(terms, Plan) else self._versions[version]
        # A mix plays some of its games for a part of the stated blinds.
        return stated.small_blind * setup.min_bet // stated.big_blind

    def _about(self, director: Director) -> Tournament:
        plan = director.plan
        formats = {
            "SNG": plan.starts_at is None,
            "Bounty": plan.bounty,
            "Progressive-Bounty": plan.bounty and plan.bounties == "progressive",
            "Shootout": plan.shootout,
            "Rebuy": plan.rebuy,
            "Satellite": plan.ticket,
            "Re-Entry": plan.re_entries,
        }
        return Tournament(
            number=self._room_number * 10**7 + self.id,
            started=_moment(director.started_at, UTC),
            currency=self._currency(plan),
            buy_in=plan.buy_in,
            bounty=plan.bounty,
            fee=plan.fee,
            starting_stack=plan.starting_stack,
            level_minutes=plan.levels[0].minutes,
            single_table=plan.max_players <= plan.seats,
            formats=tuple(name for name, applies in formats.items() if applies),
        )
