"""Side pots and the showdown for a hand played with real cards (HND-6 to HND-8, HND-11)."""

from collections.abc import Sequence

from msgspec import Struct

from floorman.cards.deck import Card, card_text
from floorman.hand.pots import pots_of
from floorman.hand.showdown import best_hands, shares
from floorman.hand.variants import Variant
from floorman.refusal import Refusal
from floorman.rules.wording import counted
from floorman.rulings.chip_race import check_once_each


class Contender(Struct, frozen=True):
    seat: int
    put_in: int
    """In the whole hand."""
    folded: bool = False
    cards: tuple[Card, ...] = ()


class Share(Struct, frozen=True):
    seat: int
    amount: int
    hand: str
    """Empty in a pot that nobody contests."""
    cards: tuple[Card, ...]


class SharedPot(Struct, frozen=True):
    amount: int
    seats: list[int]
    shares: list[Share]
    """Empty until the cards are given."""


class Showdown(Struct, frozen=True):
    returned: dict[int, int]
    """Uncalled chips, by seat."""
    pots: list[SharedPot]

    @property
    def takings(self) -> dict[int, int]:
        taken = dict(self.returned)
        for share in (share for pot in self.pots for share in pot.shares):
            taken[share.seat] = taken.get(share.seat, 0) + share.amount
        return taken


def cards_needed(variant: Variant) -> tuple[int, int]:
    """In each hand, and on the board."""
    streets = variant.streets
    return sum(each.down + each.up for each in streets), sum(each.board for each in streets)


def settle(
    variant: Variant,
    players: Sequence[Contender],
    board: Sequence[Card] = (),
    *,
    dead: int = 0,
    smallest_chip: int = 1,
) -> Showdown:
    """`players` are in order from the button's left. With no cards, only the pots are made."""
    live = [number for number, player in enumerate(players) if not player.folded]
    if len(players) < 2 or not live:
        raise Refusal("malformed", "It takes two players, and one who has not folded.")
    if smallest_chip < 1:
        raise Refusal("malformed", "The smallest chip is worth at least 1.")
    put_in = [player.put_in for player in players]
    # Nobody can win what no live hand matched, nor what nobody at all called.
    matched = min(max(put_in[player] for player in live), sorted(put_in)[-2])
    returned = {each.seat: each.put_in - matched for each in players if each.put_in > matched}
    holes, common = [list(player.cards) for player in players], list(board)
    shown = len(live) > 1 and any(holes[player] for player in live)
    if shown:
        _check_cards(variant, players, common)
    settled = []
    for pot in pots_of([min(amount, matched) for amount in put_in], live, dead):
        seats = [players[player].seat for player in pot.players]
        won = [Share(seats[0], pot.amount, "", ())] if len(seats) == 1 else []
        if shown and not won:
            winners = best_hands(variant, holes, pot.players, common)
            for number, player, amount in shares(winners, pot.amount, smallest_chip):
                half, hole = variant.halves[number], holes[player]
                hand = half.describe(half.rank(hole, common))
                won.append(Share(players[player].seat, amount, hand, half.five(hole, common)))
        settled.append(SharedPot(pot.amount, seats, won))
    return Showdown(returned, settled)


def _check_cards(variant: Variant, players: Sequence[Contender], board: list[Card]) -> None:
    in_hand, on_board = cards_needed(variant)
    if variant.up_cards and len(board) == 1:
        # The deck ran short in stud, and the last card was dealt once for all.
        in_hand, on_board = in_hand - 1, 1
    cards = [*board, *(card for player in players for card in player.cards)]
    check_once_each(cards)
    for card in cards:
        if card not in variant.deck:
            raise Refusal("malformed", f"{variant.name} is played without {card_text(card)}.")
    for player in players:
        if not player.folded and len(player.cards) != in_hand:
            raise Refusal(
                "malformed",
                f"Seat {player.seat} needs {in_hand} cards, and has {len(player.cards)}.",
            )
    if len(board) != on_board:
        raise Refusal(
            "malformed", f"The board needs {counted(on_board, 'card')}, and has {len(board)}."
        )
