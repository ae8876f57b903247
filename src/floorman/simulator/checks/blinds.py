"""Nobody dodges a blind or pays one twice.

It keeps its own account of what each player owes, from the posts that it sees and from the clauses.
It reads neither `table.blinds` nor the debts that the table records.
"""

from collections.abc import Iterator

from msgspec import Struct

from floorman.games.terms import Terms
from floorman.simulator.checks.antes import ante_game_fault, is_full, stakes_of
from floorman.table.events import HandStarted
from floorman.table.stakes import Stakes

NEVER = -1


class Present(Struct, frozen=True, gc=False):
    """What anyone at the table could tell, just before a deal."""

    ready: frozenset[int]
    fines: dict[int, int]


class Standing(Struct, gc=False):
    member: int
    in_rotation: bool = False
    """Has been dealt in, and has neither missed a blind nor moved since."""
    is_new: bool = True
    owes_big: bool = False
    owes_small: bool = False
    hands_out: int = 0
    """For moving away from the blinds: to sit out, instead of posting."""
    may_be_charged: bool = False
    """The clauses leave it open whether they owe a big blind."""
    had_big: bool = False
    may_let_pass: bool = False
    """Was forced to move, and may sit out the blinds once (CSH-13)."""
    # The table's big blinds are numbered, for counting them between one player's two.
    dealt_since: int | None = None
    last_big: int = NEVER
    big_before: int = NEVER


class Deal(Struct):
    """A hand's posts, by seat."""

    button: int
    dealt: tuple[int, ...]
    posts: dict[str, list[int]]

    def of(self, kind: str) -> list[int]:
        return self.posts.get(kind, [])


class BlindsAtTable:
    def __init__(self, size: int) -> None:
        self.seats: dict[int, Standing] = {}
        self.breaking = False
        self._size = size
        self._big_at: int | None = None
        self._bigs = 0
        self._may_start_anew = True
        self._buyer: Standing | None = None

    def _steps(self, start: int, seat: int) -> int:
        """Clockwise, from 1. The start itself is a whole round away."""
        return (seat - start - 1) % self._size + 1

    def leave(self, seat: int, terms: Terms) -> Standing:
        """Gives how they would stand at another table (CSH-13, CSH-22)."""
        was = self.seats.pop(seat)
        self._may_start_anew |= len(self.seats) < 2
        moved = Standing(was.member, is_new=not self.breaking, may_be_charged=was.may_be_charged)
        moved.owes_big, moved.owes_small = was.owes_big or was.hands_out > 0, was.owes_small
        if moved.is_new and (moved.owes_big or moved.owes_small):
            moved.is_new = False
            moved.owes_big |= terms.rules.cash.newcomer_posts
        moved.may_let_pass = self.breaking and not (moved.owes_big or moved.owes_small)
        return moved

    def draw_for_button(self) -> Iterator[str]:
        """CSH-23."""
        if not self._may_start_anew:
            yield "drew for the button in a running game"
        self._big_at = self._buyer = None
        self.seats = {seat: Standing(s.member, True, False) for seat, s in self.seats.items()}

    def change_seats(self, one: int, other: int, present: Present) -> None:
        """CSH-17."""
        moves = [(old, new) for old, new in ((one, other), (other, one)) if old in self.seats]
        playing = [n for n, s in self.seats.items() if s.in_rotation and s.member in present.ready]
        moved = {}
        for old, new in moves:
            mover = moved[new] = self.seats.pop(old)
            mover.owes_small |= mover.had_big
            mover.in_rotation = mover.had_big = mover.may_let_pass = False
            mover.dealt_since = None
            if (big := self._big_at) is not None and self._steps(big, new) > self._steps(big, old):
                span = range(self._steps(big, old) + 1, self._steps(big, new) + 1)
                passed = sum(self._steps(big, seat) in span for seat in playing)
                mover.may_be_charged = True
                if passed and (mover.owes_big or mover.owes_small):
                    mover.owes_big = mover.owes_small = True
                elif not mover.is_new:
                    mover.hands_out += passed
        self.seats |= moved

    def hand(self, start: HandStarted, terms: Terms, present: Present) -> Iterator[str]:
        deal = Deal(start.button, start.seats, {})
        if (stakes := stakes_of(start, terms.stakes)) is None:
            yield "dealt a game that is not on offer"
            return
        yield from _read_posts(deal, start, stakes, present)
        if tuple([self.seats[seat].member for seat in deal.dealt]) != start.members:
            yield "dealt to players who are not in those seats"
        if not present.ready.issuperset(start.members):
            yield "dealt to a player who was not ready"
        if start.setup.bomb_pot:
            if deal.posts:
                yield "took blinds in a bomb pot"
            if any(self.seats[seat].owes_big or self.seats[seat].owes_small for seat in deal.dealt):
                yield "dealt a bomb pot to a player who owes a blind"
            return
        if stakes.forced != "blinds":
            if fault := ante_game_fault(start, stakes, len(present.ready)):
                yield f"was dealt {fault}"
            self._note_ante_game(deal)
            return
        if not deal.of("big_blind"):
            yield "had no big blind"
            return

        ready = [seat for seat, s in self.seats.items() if s.member in present.ready]
        playing = {seat for seat in ready if self.seats[seat].in_rotation}
        if not (playing.issubset(deal.dealt) or is_full(start)):
            yield "left out a player who owed nothing"
        yield from self._check_straddle(deal, terms)
        if set(deal.of("big_blind")) & set(deal.of("dead")):
            yield from self._button_bought(deal, terms, playing)
        else:
            yield from self._check_big_blinds(deal, ready)
            yield from self._check_small_blinds(deal, playing)
            yield from self._check_entries(deal, terms, starts_afresh=len(playing) < 2)
            yield from self._count_big_blinds(deal)
            self._note_missed_blinds(deal, terms)
        self._may_start_anew = False

    def _note_ante_game(self, deal: Deal) -> None:
        """One who has paid antes is no newcomer. Short deck moves the button, and ends debts."""
        for seat in deal.dealt:
            player = self.seats[seat]
            player.is_new &= player.owes_big or player.owes_small
        if deal.of("big_blind"):
            self.seats |= {n: Standing(self.seats[n].member, True, False) for n in deal.dealt}
            self._big_at, self._buyer = deal.dealt[1 if len(deal.dealt) > 2 else 0], None
            for seat, player in self.seats.items():
                player.dealt_since, player.had_big = None, seat == self._big_at

    def _check_straddle(self, deal: Deal, terms: Terms) -> Iterator[str]:
        """CSH-7."""
        if straddles := deal.of("straddle"):
            big = deal.of("big_blind")[-1]
            after_big = min(deal.dealt, key=lambda seat: self._steps(big, seat))
            if straddles != [after_big] or not terms.rules.cash.straddle:
                yield f"took a straddle from seats {straddles}, which may not straddle"

    def _button_bought(self, deal: Deal, terms: Terms, playing: set[int]) -> Iterator[str]:
        """CSH-6."""
        buyer = deal.dealt[0]
        if deal.posts != {"big_blind": [buyer], "dead": [buyer]}:
            yield "sold the button, but not for both blinds from the small blind's seat alone"
        if not terms.rules.cash.buy_button or set(deal.dealt) - playing != {buyer}:
            yield "sold the button to a player who may not buy it, or let another in free"
        for seat, standing in self.seats.items():
            if seat not in deal.dealt:
                self._sit_a_hand_out(standing)
        self._buyer = self.seats[buyer] = Standing(self.seats[buyer].member, True, False)

    def _check_big_blinds(self, deal: Deal, ready: list[int]) -> Iterator[str]:
        """CSH-1, HND-5: it goes to the next player, and to nobody twice running."""
        bigs, last = deal.of("big_blind"), self._big_at
        if last is None:
            last = deal.dealt[0] if len(deal.dealt) > 2 else deal.button
        due = sorted(ready, key=lambda seat: self._steps(last, seat))[: len(bigs)]
        playing = [seat for seat in ready if self.seats[seat].in_rotation]
        if self.seats[due[0]] is self._buyer and due[0] in playing and len(playing) <= 2:
            # The buyer of the button had a big blind last hand, so it passes to the opponent.
            others = set(playing if len(playing) == 2 else ready) - {due[0]}
            due = [min(others, key=lambda seat: self._steps(due[0], seat))]
        if bigs != due:
            yield f"took the big blind from seats {bigs} when it was due from {due}"
        # If two posted it and everyone else has gone, one of them must post it again.
        if not all(self.seats[seat].had_big for seat in ready if self.seats[seat].in_rotation):
            for seat in bigs:
                if self.seats[seat].had_big:
                    yield f"took the big blind from seat {seat} twice running"
        if self._buyer and self._buyer.in_rotation and len(playing) > 1:
            for seat in deal.dealt:
                if self.seats[seat] is self._buyer and seat not in (deal.button, *bigs):
                    yield f"kept the button from seat {seat}, which had bought it"
        self._buyer = None

    def _check_small_blinds(self, deal: Deal, playing: set[int]) -> Iterator[str]:
        """HND-3, HND-5: it follows one's big blind, unless the game is too short for that."""
        bigs, smalls = deal.of("big_blind"), deal.of("small_blind")
        if self._big_at is None or len(playing) < 2 or len(playing.union(bigs)) == 2:
            due = [deal.dealt[deal.dealt.index(bigs[0]) - 1]]
        else:
            due = [seat for seat in deal.dealt if self.seats[seat].had_big and seat not in bigs]
        if sorted(smalls) != sorted(due):
            yield f"took the small blind from seats {smalls} when it was due from {due}"
        if len(deal.dealt) == 2:
            if deal.button in bigs:
                yield "gave the button to the big blind, heads-up"
        elif free := set(deal.dealt[: deal.dealt.index(bigs[-1])]).difference(bigs, smalls):
            yield f"dealt seats {sorted(free)} in between the button and the big blind, for nothing"

    def _check_entries(self, deal: Deal, terms: Terms, starts_afresh: bool) -> Iterator[str]:
        """CSH-4, CSH-5, CSH-13, CSH-17, CSH-26. With no game to join, nobody pays to join it."""
        posted, dead = deal.of("post"), deal.of("dead")
        in_full = deal.of("big_blind") + deal.of("straddle")
        for seat in deal.dealt:
            player = self.seats[seat]
            owes_big = player.owes_big or player.hands_out > 0
            owes_big |= player.is_new and terms.rules.cash.newcomer_posts
            owes_small, leeway = player.owes_small, player.may_be_charged
            if seat in in_full or starts_afresh:
                owes_big = owes_small = leeway = False
            for owed, paid, name in (owes_big, posted, "big"), (owes_small, dead, "small"):
                if owed and seat not in paid:
                    yield f"dealt seat {seat} in without the {name} blind that it owed"
                elif paid.count(seat) > (owed or leeway):
                    yield f"took a {name} blind from seat {seat} that it did not owe"

    def _count_big_blinds(self, deal: Deal) -> Iterator[str]:
        """Between two big blinds of one who stays in, each other who stays in has exactly one."""
        for seat, standing in self.seats.items():
            if seat not in deal.dealt:
                standing.dealt_since = None
            elif standing.dealt_since is None:
                standing.dealt_since = self._bigs
        for seat in deal.of("big_blind"):
            poster = self.seats[seat]
            stayed = [
                (number, other)
                for number, other in self.seats.items()
                if other.dealt_since is not None and other.dealt_since <= poster.last_big
            ]
            for number, other in stayed if (seat, poster) in stayed else ():
                if number != seat and not other.big_before < poster.last_big < other.last_big:
                    yield f"went round without exactly one big blind from seat {number}"
            poster.big_before, poster.last_big = poster.last_big, self._bigs
            self._bigs += 1

    def _note_missed_blinds(self, deal: Deal, terms: Terms) -> None:
        bigs, rules = deal.of("big_blind"), terms.rules.cash
        last = deal.button if self._big_at is None else self._big_at
        for seat, player in self.seats.items():
            if seat in deal.dealt:
                player.in_rotation, player.had_big, player.hands_out = True, seat in bigs, 0
                player.is_new = player.owes_big = player.owes_small = player.may_be_charged = False
                player.may_let_pass = False
                continue
            self._sit_a_hand_out(player)
            passed = self._steps(last, seat) < self._steps(last, bigs[-1])
            if passed and player.may_let_pass:
                player.may_let_pass = False
            elif passed and (rules.newcomer_misses_blinds or not player.is_new):
                player.in_rotation, player.owes_big = False, True
                player.owes_small = rules.missed_blinds == "big_live_small_dead"
        self._big_at = bigs[-1]

    def _sit_a_hand_out(self, player: Standing) -> None:
        player.dealt_since, player.hands_out = None, max(0, player.hands_out - 1)
        if player.had_big:
            player.in_rotation, player.had_big, player.owes_small = False, False, True


def _read_posts(deal: Deal, start: HandStarted, stakes: Stakes, present: Present) -> Iterator[str]:
    small, big = stakes.small_blind, stakes.big_blind
    sizes = {
        "small_blind": small,
        "dead": small,
        "big_blind": big,
        "post": big,
        "straddle": 2 * big,
    }
    fines = dict(present.fines)
    for post in reversed(start.setup.posts):
        member = start.members[post.player]
        if post.kind == "dead" and fines.get(member) == post.amount:
            del fines[member]
        elif post.kind != "ante":
            deal.posts.setdefault(post.kind, []).insert(0, start.seats[post.player])
            if post.amount != sizes[post.kind]:
                yield f"took {post.amount} for a {post.kind.replace('_', ' ')}"
