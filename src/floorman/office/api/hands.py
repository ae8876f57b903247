"""Finished hands as the API shows them. Every card comes from a spectator's transcript."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, Struct
from sqlalchemy import Connection

from floorman.cards.deck import card_text
from floorman.games.terms import Terms
from floorman.history.writing import transcript
from floorman.office.api import people
from floorman.office.api.tables import Limit, TableId
from floorman.office.api.values import (
    Amount,
    Id,
    LongId,
    Page,
    Paging,
    Time,
    amounts_in,
    book_of,
    time_of,
)
from floorman.refusal import Refusal
from floorman.store.hand_selection import Selection, StoredHand, latest_records, stored_hands
from floorman.store.hands import game_head
from floorman.tournament.state import Director
from floorman.views.table import table_id

Card = Annotated[str, Meta(pattern=r"^([2-9TJQKA][cdhs]|\?\?)$", title="card")]


class HandPlayer(Struct):
    """Someone who was dealt in."""

    seat: Annotated[int, Meta(description="From 1.")]
    member: Annotated[Id, Meta(description="It may be a guest's number.")]
    name: str
    stack: Annotated[Amount, Meta(description="At the deal.")]
    cards: Annotated[list[Card], Meta(description="At the end: `As`, or `??` if never shown.")]
    won: Annotated[Amount, Meta(description="From the pots.")]
    net: Amount
    rake: Annotated[Amount, Meta(description="Their share.")]


class Action(Struct, omit_defaults=True):
    """One thing that happened in a hand. It has only the fields that apply."""

    type: Annotated[
        str,
        Meta(
            description="A forced bet such as `ante`, `big_blind` or `bring_in`; or `deal`, "
            "`board`, `fold`, `check`, `call`, `bet`, `raise`, `draw`, `uncalled`, `show`, `muck`."
        ),
    ]
    seat: int | None = None
    amount: Annotated[Amount | None, Meta(description="Put in, or for `uncalled` taken back.")] = (
        None
    )
    to: Annotated[Amount | None, Meta(description="The size of a bet or a raise.")] = None
    all_in: bool = False
    board: Annotated[int | None, Meta(description="Which one, from 1.")] = None
    cards: Annotated[list[Card] | None, Meta(description="Dealt, drawn or shown.")] = None


class Hand(Struct):
    """A hand that has left its table, as a spectator saw it."""

    id: LongId
    game: Annotated[Id, Meta(description="The stake or the tournament.")]
    table: TableId
    number: Annotated[int, Meta(description="At its table.")]
    dealt_at: Time
    variant: Annotated[str, Meta(description="Such as `holdem` or `omaha`.")]
    limit: Limit
    book: Annotated[
        Literal["money", "play", "tournament"],
        Meta(description="Its amounts are decimal strings for money, and integers for chips."),
    ]
    button: Annotated[int, Meta(description="A seat. In stud, the last one dealt to.")]
    players: list[HandPlayer]
    actions: list[Action]
    boards: list[list[Card]]
    pots: Annotated[list[Amount], Meta(description="Before the rake, the main pot first.")]
    called_off: Annotated[
        Literal["chop", "void"] | None, Meta(description="If so, every stake went back.")
    ]


class HandSearch(Paging, kw_only=True):
    game: Annotated[Id, Meta(description="Only this stake's or tournament's.")] = 0
    member: Annotated[Id, Meta(description="Only those that this member was dealt into.")] = 0


def page(connection: Connection, asked: HandSearch) -> Page[Hand]:
    wanted = Selection(game=asked.game or None, member=asked.member or None)
    ids, cursor = asked.cut(latest_records(connection, wanted, asked.limit + 1, asked.before), int)
    return Page(_read(connection, ids), cursor)


def one(connection: Connection, hand: int) -> Hand:
    is_a_hand = latest_records(connection, Selection(), 1, hand + 1) == [hand]
    for found in _read(connection, [hand] * is_a_hand):
        return found
    raise Refusal("not_found", "There is no such finished hand.")


def _read(connection: Connection, ids: Sequence[int]) -> list[Hand]:
    head_of = cache(lambda game: game_head(connection, game))
    hands = [hand for hand in stored_hands(connection, ids) if not head_of(hand.game).host]
    names = people.names(connection, {m for hand in hands for m in hand.filed.start.members})
    shown = []
    for hand in sorted(hands, key=lambda hand: -hand.record):
        head = head_of(hand.game)
        shown.append(_hand(hand, None if isinstance(head, Director) else head.terms, names))
    return shown


def _hand(hand: StoredHand, cash_terms: Terms | None, names: dict[int, str]) -> Hand:
    filed, start = hand.filed, hand.filed.start
    seen = transcript.transcribe(start.setup, filed.deck(), filed.events, viewer=None)
    amount: Callable[[int], Amount] = amounts_in(cash_terms) if cash_terms else int
    seats = [seat + 1 for seat in start.seats]
    players = [
        HandPlayer(
            seats[player],
            member,
            names[member],
            amount(start.setup.stacks[player]),
            _cards(seen.holes[player]),
            amount(seen.won[player]),
            amount(net),
            amount(rake),
        )
        for player, (member, net, rake) in enumerate(filed.results())
    ]
    forced = [Action(f.kind, seats[f.player], amount(f.paid), all_in=f.all_in) for f in seen.forced]
    return Hand(
        id=hand.record,
        game=hand.game,
        table=table_id((hand.game, hand.table_no)),
        number=filed.number,
        dealt_at=time_of(hand.dealt_at),
        variant=start.setup.variant,
        limit=start.setup.limit,
        book=book_of(cash_terms) if cash_terms else "tournament",
        button=start.button + 1,
        players=players,
        actions=forced + [each for step in seen.steps for each in _actions(step, seats, amount)],
        boards=[_cards(board) for board in seen.boards if board],
        pots=[amount(pot) for pot in seen.pots],
        called_off=seen.called_off or None,
    )


def _actions(
    step: transcript.Step, seats: list[int], amount: Callable[[int], Amount]
) -> list[Action]:
    match step:
        case transcript.Deal(_, holes, boards):
            dealt = [Action("deal", seats[p], cards=_cards(new)) for p, (_, new) in holes.items()]
            spread = enumerate(boards, 1)
            return dealt + [Action("board", board=n, cards=_cards(new)) for n, new in spread if new]
        case transcript.Bet(player, kind, paid, all_in, to):
            sizes = (amount(paid) if paid else None, amount(to) if to else None)
            return [Action(kind, seats[player], *sizes, all_in)]
        case transcript.Draw(player, _, _, drawn):
            return [Action("draw", seats[player], cards=_cards(drawn))]
        case transcript.Uncalled(player, returned):
            return [Action("uncalled", seats[player], amount(returned))]
        case transcript.Show(player, cards):
            return [Action("show", seats[player], cards=_cards(cards))]
        case transcript.Muck(player):
            return [Action("muck", seats[player])]


def _cards(cards: Iterable[int]) -> list[str]:
    return [card_text(card) for card in cards]
