"""A hand in the Poker Hand History format. Its extensions are the fields that start with _."""

import re
from collections.abc import Iterable, Iterator

from floorman.cards.deck import Card, card_text
from floorman.hand.setup import LIVE_POSTS
from floorman.history.variant_codes import code_of
from floorman.history.writing.heading import Currency, Heading
from floorman.history.writing.transcript import Bet, Deal, Draw, Muck, Show, Transcript

_BETS = {"fold": "f", "check": "cc", "call": "cc", "bring_in": "pb"}
_CALLED_OFF = {"void": "The hand is void.", "chop": "The blinds are chopped."}
_NEEDS_ESCAPE = re.compile('["\\\\\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff]')


def phh_text(heading: Heading, hand: Transcript) -> str:
    """With the header that sets it apart in a .phhs file."""
    currency, setup = heading.currency, hand.setup
    fields = {
        "variant": _quoted(code_of(setup.variant, setup.limit)),
        **_stakes(hand, currency),
        "starting_stacks": _list(map(currency.number, setup.stacks)),
        "actions": _list(f'"{action}"' for action in _actions(hand, currency)),
        **_about(heading),
    }
    if not hand.called_off:
        fields["finishing_stacks"] = _list(map(currency.number, hand.stacks))
        fields["winnings"] = _list(map(currency.number, hand.won))
    fields |= _extensions(hand, currency)
    lines = "".join([f"{name} = {value}\n" for name, value in fields.items()])
    return f"[{heading.number}]\n{lines}\n"


def _quoted(text: str) -> str:
    return '"' + _NEEDS_ESCAPE.sub(lambda found: f"\\u{ord(found[0]):04x}", text) + '"'


def _list(values: Iterable[object]) -> str:
    return f"[{', '.join(map(str, values))}]"


def _cards(cards: Iterable[Card]) -> str:
    return "".join(map(card_text, cards))


def _stakes(hand: Transcript, currency: Currency) -> dict[str, str]:
    setup = hand.setup
    antes, blinds = [0] * len(setup.stacks), [0] * len(setup.stacks)
    equal_antes = all(post.kind == "ante" or post.kind in LIVE_POSTS for post in setup.posts)
    bigs = [post.player for post in setup.posts if post.kind == "big_blind"]
    for post in setup.posts:
        if post.kind in LIVE_POSTS:
            # Below zero it does not change who starts. A moving button may owe such a blind.
            is_late = (
                len(blinds) > 2 and post.kind != "straddle" and bigs and post.player > bigs[-1]
            )
            blinds[post.player] += -post.amount if post.kind == "post" or is_late else post.amount
        elif equal_antes:
            antes[post.player] += post.amount
    if not equal_antes:
        # PHH takes antes first, and a short stack pays dead money last: say what was paid.
        for forced in hand.forced:
            antes[forced.player] += 0 if forced.kind in LIVE_POSTS else forced.paid
    if len(antes) == 2:
        antes.reverse()
        blinds.reverse()

    fields = {
        "ante_trimming_status": "true" if equal_antes else "false",
        "antes": _list(map(currency.number, antes)),
    }
    if hand.variant.forced == "bring_in":
        fields["bring_in"] = currency.number(setup.bring_in)
    else:
        fields["blinds_or_straddles"] = _list(map(currency.number, blinds))
    if setup.limit == "fixed_limit":
        fields["small_bet"] = currency.number(setup.min_bet)
        fields["big_bet"] = currency.number(setup.fixed_big_bet)
    else:
        fields["min_bet"] = currency.number(setup.min_bet)
    return fields


def _actions(hand: Transcript, currency: Currency) -> Iterator[str]:
    draws: list[Draw] = []
    for step in hand.steps:
        if draws and not isinstance(step, Draw | Show):
            yield from _drawn(draws)
        match step:
            case Bet(player, "bet" | "raise"):
                yield f"p{player + 1} cbr {currency.number(step.to)}"
            case Bet(player, kind):
                yield f"p{player + 1} {_BETS[kind]}"
            case Deal(street, holes, boards):
                if street == 1 and hand.setup.bomb_pot:
                    yield from _checks_to_the_flop(hand)
                for player, (held, new) in holes.items():
                    if not hand.variant.has_draws:
                        # Readers want each card in its place, even if it was shown only later.
                        new = hand.holes[player][len(held) : len(held) + len(new)]
                    yield f"d dh p{player + 1} {_cards(new)}"
                if boards:
                    yield f"d db {_cards(boards[0])}"
            case Draw(player):
                draws.append(step)
                yield f"p{player + 1} sd {_cards(step.thrown)}".rstrip()
            case Show(player, cards, "showdown"):
                yield from _drawn(draws)
                yield f"p{player + 1} sm {_cards(cards)}"
            case Show(player, cards):
                yield f"# p{player + 1} shows {_cards(cards)}"
            case Muck(player):
                yield f"p{player + 1} sm"
    yield from _drawn(draws)
    if hand.called_off:
        yield f"# {_CALLED_OFF[hand.called_off]} Every stake goes back."


def _drawn(draws: list[Draw]) -> list[str]:
    """In PHH all discard before anyone is dealt to. It empties `draws`."""
    dealt = [f"d dh p{draw.player + 1} {_cards(draw.drawn)}" for draw in draws if draw.drawn]
    draws.clear()
    return dealt


def _checks_to_the_flop(hand: Transcript) -> list[str]:
    """PHH has no bomb pot, but one is the same as a hand of antes that is checked round."""
    all_in = {forced.player for forced in hand.forced if forced.all_in}
    with_chips = [player for player in range(len(hand.stacks)) if player not in all_in]
    return [f"p{player + 1} cc # bomb pot" for player in with_chips if len(with_chips) > 1]


def _about(heading: Heading) -> dict[str, str]:
    at, currency = heading.utc, heading.currency
    fields = {
        "venue": _quoted(heading.room),
        "event": _quoted(heading.game),
        "table": str(heading.table),
        "hand": str(heading.number),
        "year": str(at.year),
        "month": str(at.month),
        "day": str(at.day),
        "time": at.time(),
        "time_zone": '"UTC"',
        "seat_count": str(heading.seat_count),
        "seats": _list(heading.seats),
        "players": _list(map(_quoted, heading.names)),
    }
    if heading.tournament:
        fields["level"] = str(heading.level)
    if currency.code:
        fields["currency"] = _quoted(currency.code)
    if len(currency.symbol) == 1:
        fields["currency_symbol"] = _quoted(currency.symbol)
    return fields


def _extensions(hand: Transcript, currency: Currency) -> dict[str, str]:
    setup, fields = hand.setup, {}
    if len(hand.boards) > 1:
        fields["_other_boards"] = _list(f'"{_cards(board)}"' for board in hand.boards[1:])
    if hand.twice:
        fields["_run_twice"] = _list(player + 1 for player in hand.twice)
    if hand.killed:
        fields["_killed"] = _list(player + 1 for player in hand.killed)
    if hand.called_off:
        fields["_called_off"] = _quoted(hand.called_off)
    if setup.unit != 1 or currency.decimals not in (0, 2):
        fields["_smallest_chip"] = currency.number(setup.unit)
    return fields
