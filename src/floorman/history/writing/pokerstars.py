"""A hand in the text that PokerStars writes, and that trackers therefore read."""

from collections.abc import Iterable, Iterator

from floorman.cards.deck import UNKNOWN, Card, card_text
from floorman.hand.halves import Half
from floorman.hand.setup import PostKind
from floorman.history.writing.heading import Currency, Heading, Moment, Tournament
from floorman.history.writing.pokerstars_names import player_name, table_name
from floorman.history.writing.transcript import Bet, Deal, Draw, Muck, Show, Transcript, Uncalled

_GAMES = {
    "holdem": "Hold'em",
    "short_deck": "6+ Hold'em",
    "omaha": "Omaha",
    "omaha5": "5 Card Omaha",
    "omaha_hi_lo": "Omaha Hi/Lo",
    "stud": "7 Card Stud",
    "stud_hi_lo": "7 Card Stud Hi/Lo",
    "razz": "Razz",
    "single_draw": "Single Draw 2-7 Lowball",
    "triple_draw": "Triple Draw 2-7 Lowball",
    "badugi": "Badugi",
}
_LIMITS = {"no_limit": "No Limit", "pot_limit": "Pot Limit", "fixed_limit": "Limit"}
_STREETS = {
    "preflop": ("HOLE CARDS", "before Flop"),
    "flop": ("FLOP", "on the Flop"),
    "turn": ("TURN", "on the Turn"),
    "river": ("RIVER", "on the River"),
    "third street": ("3rd STREET", "on the 3rd Street"),
    "fourth street": ("4th STREET", "on the 4th Street"),
    "fifth street": ("5th STREET", "on the 5th Street"),
    "sixth street": ("6th STREET", "on the 6th Street"),
    "seventh street": ("RIVER", "on the River"),
    "predraw": ("DEALING HANDS", "before the Draw"),
    "draw": ("", "after the Draw"),
    "first draw": ("FIRST DRAW", "after the 1st Draw"),
    "second draw": ("SECOND DRAW", "after the 2nd Draw"),
    "third draw": ("THIRD DRAW", "after the 3rd Draw"),
}
"""Each one's heading, and when a fold there is said to be."""
_POSTS: dict[PostKind, str] = {
    "small_blind": "small blind",
    "big_blind": "big blind",
    "post": "big blind",
    "straddle": "straddle",
}
_BOARDS = ("FIRST ", "SECOND ", "THIRD ", "FOURTH ")
_SYMBOLS = {"USD": "$", "CAD": "$", "EUR": "€", "GBP": "£", "INR": "₹", "CNY": "¥"}
"""The currencies that trackers know."""
_ROMAN = (
    *((100, "C"), (90, "XC"), (50, "L"), (40, "XL")),
    *((10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I")),
)


def pokerstars_text(heading: Heading, hand: Transcript) -> str:
    return "\n".join(_Writer(heading, hand).lines()) + "\n\n\n\n"


def _money(currency: Currency, amount: int) -> str:
    whole, fraction = divmod(amount, 10**currency.decimals)
    return f"{_SYMBOLS.get(currency.code, '')}{currency.number(amount) if fraction else whole}"


def _code(currency: Currency) -> str:
    return f" {currency.code}" if currency.code in _SYMBOLS else ""


def _cards(cards: Iterable[Card]) -> str:
    return f"[{' '.join([card_text(card) for card in cards if card != UNKNOWN])}]"


def _any_known(cards: list[Card]) -> bool:
    return cards.count(UNKNOWN) < len(cards)


def _in_words(half: Half, rank: int) -> str:
    """For the middle of a line. The ranks in "K-9-6-4-A low" keep their capitals."""
    name = half.describe(rank)
    return name[0].lower() + name[1:] if name[1].islower() else name


def _when(at: Moment) -> str:
    return f"{at.date('/')} {at.time().removeprefix('0')}"


def _roman(number: int) -> str:
    written = ""
    for value, letters in _ROMAN:
        times, number = divmod(number, value)
        written += letters * times
    return written


def _price(tournament: Tournament) -> str:
    parts = [tournament.buy_in, *filter(None, [tournament.bounty]), tournament.fee]
    if not any(parts):
        return "Freeroll "
    currency = tournament.currency
    return "+".join(_money(currency, part) for part in parts) + _code(currency)


class _Writer:
    def __init__(self, heading: Heading, hand: Transcript) -> None:
        self.heading, self.hand = heading, hand
        self.names = [player_name(name) for name in heading.names]
        self.by_seat = sorted(range(len(self.names)), key=heading.seats.__getitem__)
        self.shown = {s.player: s for s in hand.steps if isinstance(s, Show)}
        self.at_showdown = [
            s for s in hand.steps if type(s) is Muck or (type(s) is Show and s.when == "showdown")
        ]
        self.up: list[list[Card]] = [[] for _ in self.names]
        self.folded: dict[int, str] = {}

    def money(self, amount: int) -> str:
        return _money(self.heading.currency, amount)

    def lines(self) -> Iterator[str]:
        yield from self._header()
        for player in self.by_seat:
            stack = self.money(self.hand.setup.stacks[player])
            yield f"Seat {self.heading.seats[player]}: {self.names[player]} ({stack} in chips)"
        yield from self._forced_bets()
        yield from self._play()
        if self.hand.called_off:
            yield "Hand cancelled"
        else:
            yield from self._showdown()
        for player, show in self.shown.items():
            if show.when != "showdown" and not (show.when == "in_play" and self._tabled(player)):
                yield f"{self.names[player]}: shows {_cards(show.cards)}"
        yield "*** SUMMARY ***"
        yield from self._summary()

    def _header(self) -> Iterator[str]:
        heading, setup = self.heading, self.hand.setup
        game = f"{_GAMES[setup.variant]} {_LIMITS[setup.limit]}"
        sizes = (heading.small_blind, setup.min_bet)
        if setup.limit == "fixed_limit":
            sizes = (setup.min_bet, setup.fixed_big_bet)
        stakes = "/".join(map(self.money, sizes))
        if event := heading.tournament:
            level = f"Level {_roman(heading.level)} ({stakes})"
            about = f"Tournament #{event.number}, {_price(event)} {game} - {level}"
            table = f"{event.number} {heading.table}"
        else:
            about = f" {game} ({stakes}{_code(heading.currency)})"
            table = table_name(heading.table_name)
        when = f"{_when(heading.utc)} UTC [{_when(heading.new_york)} ET]"
        yield f"PokerStars Hand #{heading.number}: {about} - {when}"
        line = f"Table '{table}' {heading.seat_count}-max"
        if not (heading.tournament or heading.currency.code):
            line += " (Play Money)"
        is_stud = self.hand.variant.forced == "bring_in"
        yield f"{line} " if is_stud else f"{line} Seat #{heading.button} is the button"

    def _forced_bets(self) -> Iterator[str]:
        """Dead money is an ante, unless it is the small blind of one who posts both."""
        forced = self.hand.forced
        posters = {post.player for post in forced if post.kind == "post"}
        dead_blinds = {}
        for post in forced:
            is_small = post.kind == "dead" and post.paid == self.heading.small_blind
            if is_small and post.player in posters and post.player not in dead_blinds:
                dead_blinds[post.player] = post
            elif post.kind not in _POSTS:
                yield self._pays(post.player, "posts the ante", post.paid, post.all_in)
        for post in forced:
            if post.kind == "post" and (dead := dead_blinds.get(post.player)):
                both = post.paid + dead.paid
                yield self._pays(post.player, "posts small & big blinds", both, dead.all_in)
            elif post.kind == "big_blind" and self.hand.variant.forced == "button_blind":
                yield self._pays(post.player, "posts button blind", post.paid, post.all_in)
            elif post.kind in _POSTS:
                yield self._pays(post.player, f"posts {_POSTS[post.kind]}", post.paid, post.all_in)

    def _pays(self, player: int, does: str, amount: int, all_in: bool) -> str:
        return f"{self.names[player]}: {does} {self.money(amount)}{' and is all-in' * all_in}"

    def _play(self) -> Iterator[str]:
        street = ""
        other_boards: list[tuple[int, int, str]] = []
        for step in self.hand.steps:
            if isinstance(step, Deal):
                title, street = _STREETS[self.hand.variant.streets[step.street].name]
                boards = [self._board_line(title, n, step) for n in range(len(step.boards))]
                other_boards += [(n, step.street, line) for n, line in enumerate(boards) if n]
                if title:
                    yield boards[0] if boards else f"*** {title} ***"
                yield from self._deal(step)
            elif isinstance(step, Bet):
                yield self._bet(step)
                if step.kind == "fold":
                    self.folded[step.player] = f"folded {street}"
            elif isinstance(step, Draw):
                yield from self._draw(step)
            elif isinstance(step, Uncalled):
                amount = self.money(step.amount)
                yield f"Uncalled bet ({amount}) returned to {self.names[step.player]}"
        yield from (line for _, _, line in sorted(other_boards))

    def _board_line(self, title: str, number: int, deal: Deal) -> str:
        board, new = self.hand.boards[number], deal.boards[number]
        earlier = board[: board.index(new[0])]
        which = _BOARDS[number] if len(deal.boards) > 1 else ""
        return f"*** {which}{title} *** {f'{_cards(earlier)} ' if earlier else ''}{_cards(new)}"

    def _deal(self, deal: Deal) -> Iterator[str]:
        """Of others only the up cards, even at an all-in: more would make them the hero."""
        down = self.hand.variant.streets[deal.street].down
        for player, (held, new) in deal.holes.items():
            if player == self.hand.viewer:
                yield from self._dealt_to(player, held, new)
            else:
                yield from self._dealt_to(player, self.up[player], new[down:])
                self.up[player] += new[down:]

    def _dealt_to(self, player: int, held: list[Card], new: list[Card]) -> Iterator[str]:
        if _any_known(new):
            earlier = f"{_cards(held)} " if _any_known(held) else ""
            yield f"Dealt to {self.names[player]} {earlier}{_cards(new)}"

    def _bet(self, bet: Bet) -> str:
        if bet.kind in ("fold", "check"):
            return f"{self.names[bet.player]}: {bet.kind}s"
        if bet.kind == "raise":
            return self._pays(bet.player, f"raises {self.money(bet.by)} to", bet.to, bet.all_in)
        does = "brings in for" if bet.kind == "bring_in" else f"{bet.kind}s"
        return self._pays(bet.player, does, bet.paid, bet.all_in)

    def _draw(self, draw: Draw) -> Iterator[str]:
        name, count = self.names[draw.player], len(draw.thrown)
        if not count:
            yield f"{name}: stands pat"
            return
        which = "" if UNKNOWN in draw.thrown else f" {_cards(draw.thrown)}"
        yield f"{name}: discards {count} card{'s' * (count > 1)}{which}"
        yield from self._dealt_to(draw.player, draw.kept, draw.drawn)

    def _tabled(self, player: int) -> bool:
        """In time to contest the pot."""
        hand = self.hand
        mucked = Muck(player) in self.at_showdown
        return len(hand.live) > 1 and player in hand.live and not (mucked or hand.called_off)

    def _holding(self, player: int, board: int) -> str:
        hole, cards = self.hand.holes[player], self.hand.boards[board]
        halves = self.hand.variant.halves
        held = [_in_words(half, rank) for half in halves if (rank := half.rank(hole, cards))]
        if len(halves) == 1:
            return held[0]
        return "; ".join(f"{half}: {name}" for half, name in zip(("HI", "LO"), held, strict=False))

    def _showdown(self) -> Iterator[str]:
        hand = self.hand
        contested = len(hand.live) > 1
        order = dict.fromkeys([*(step.player for step in self.at_showdown), *hand.live])
        boards = len(hand.boards) if contested else 1
        for board in range(boards):
            if contested:
                yield f"*** {_BOARDS[board] if boards > 1 else ''}SHOW DOWN ***"
            for player in order if contested else ():
                if self._tabled(player):
                    cards, holding = _cards(hand.holes[player]), self._holding(player, board)
                    yield f"{self.names[player]}: shows {cards} ({holding})"
                elif not board:
                    yield f"{self.names[player]}: mucks hand"
            for award in sorted(hand.awards, key=lambda award: -award.pot):
                if award.board == board:
                    amount, pot = self.money(award.amount), self._pot_name(award.pot)
                    yield f"{self.names[award.player]} collected {amount} from {pot}"

    def _pot_name(self, number: int) -> str:
        pots = len(self.hand.pots)
        if not number:
            return "main pot" if pots > 1 else "pot"
        return f"side pot-{number}" if pots > 2 else "side pot"

    def _summary(self) -> Iterator[str]:
        hand = self.hand
        parts = ""
        for number in range(len(hand.pots)) if len(hand.pots) > 1 else ():
            paid = sum(award.amount for award in hand.awards if award.pot == number)
            parts += f" {self._pot_name(number).capitalize()} {self.money(paid)}."
        yield f"Total pot {self.money(sum(hand.pots))}{parts} | Rake {self.money(sum(hand.rake))}"
        if len(hand.boards) > 1 and hand.boards[0]:
            yield "Hand was run twice"
            yield from (f"{_BOARDS[n]}Board {_cards(cards)}" for n, cards in enumerate(hand.boards))
        elif hand.boards[0]:
            yield f"Board {_cards(hand.boards[0])}"
        for player in () if hand.called_off else self.by_seat:
            who = f"{self.names[player]}{self._position(player)}"
            yield f"Seat {self.heading.seats[player]}: {who} {self._outcome(player)}"

    def _position(self, player: int) -> str:
        hand, heading = self.hand, self.heading
        has_button = heading.seats[player] == heading.button and hand.variant.forced != "bring_in"
        position = " (button)" * has_button
        for post in hand.forced if hand.variant.forced == "blinds" else ():
            if post.player == player and post.kind in ("small_blind", "big_blind"):
                position += f" ({_POSTS[post.kind]})"
        return position

    def _outcome(self, player: int) -> str:
        hand = self.hand
        won = self.money(hand.won[player])
        if player in self.folded:
            return self.folded[player]
        if self._tabled(player):
            result = f"won ({won})" if hand.won[player] else "lost"
            board = next((award.board for award in hand.awards if award.player == player), 0)
            cards, holding = _cards(hand.holes[player]), self._holding(player, board)
            return f"showed {cards} and {result} with {holding}"
        if hand.won[player] or len(hand.live) == 1:
            return f"collected ({won})"
        return "mucked" if UNKNOWN in hand.holes[player] else f"mucked {_cards(hand.holes[player])}"
