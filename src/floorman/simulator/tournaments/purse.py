"""A tournament's money and places, worked out again from its plan and its stored events."""

from collections import Counter, deque
from fractions import Fraction
from itertools import pairwise

from floorman.journal import Event
from floorman.simulator.checks import Report
from floorman.simulator.tournaments.floor_plan import FloorPlan
from floorman.tournament import events as director
from floorman.tournament.plan import Plan
from floorman.tournament.state import Talk


class Purse:
    def __init__(self, plan: Plan, floor_plan: FloorPlan, report: Report) -> None:
        self.plan = plan
        self.flights: deque[Purse] = deque()
        """Those that have ended, and whose reports are on their way to this final."""
        self._tables = floor_plan
        self._report = report
        self._entries = self._extras = self._overlay = self._fees = self._sent = 0
        self._paid_in: Counter[tuple[int, bool]] = Counter()
        self._refunded: Counter[tuple[int, bool]] = Counter()
        """These two are by member, and whether it was a ticket."""
        self._prizes: Counter[int] = Counter()
        self._bounties = 0
        self._published: tuple[int, ...] = ()
        self._deal: Talk | None = None
        self._field: set[int] = set()
        self._left: set[int] = set()
        self._barred: set[int] = set()
        self._ties: list[tuple[int, tuple[int, ...]]] = []

    def follow(self, events: list[Event]) -> None:
        for event in events:
            self._follow_money(event)
            self._follow_field(event)

    def _follow_money(self, event: Event) -> None:
        plan = self.plan
        match event:
            case director.Planned(amended):
                self.plan = amended
            case director.PaidIn(member, paid):
                self._paid_in[member, paid.form == "ticket"] += paid.amount
                if paid.purchase == "entry":
                    self._entries += 1
                    price = plan.buy_in + plan.bounty + plan.fee
                else:
                    self._extras += (price := getattr(plan, paid.purchase).price)
                self._expect(f"member {member}'s {paid.purchase}", paid.amount, price)
            case director.PaidOut(member, amount, form, "refund"):
                self._refunded[member, form == "ticket"] += amount
            case director.PaidOut(member, amount, form, "prize"):
                self._prizes[member] += amount
                if form == "ticket":
                    self._expect("a ticket", amount, plan.ticket)
            case director.PaidOut(_, amount):
                self._bounties += amount
            case director.OverlayPaid(amount):
                self._overlay += amount
            case director.FeesTaken(amount):
                self._fees += amount
            case director.PoolSent(_, amount):
                self._sent += amount
            case director.Withdrew(member):
                self._entries -= 1
                for key in (member, False), (member, True):
                    back, paid_in = self._refunded.pop(key, 0), self._paid_in.pop(key, 0)
                    self._expect(f"member {member}'s refund", back, paid_in)
            case director.PrizesSet(prizes):
                self._published = prizes
                self._expect("the prize list", sum(prizes), self._pool())
                if any(lower > higher for higher, lower in pairwise(prizes)):
                    self._report(f"has prizes that rise: {prizes}")
            case director.DealMade(deal):
                self._deal = deal

    def _follow_field(self, event: Event) -> None:
        match event:
            case director.Entered(member):
                self._field.add(member)
                self._left.add(member)
            case director.Withdrew(member):
                self._field.remove(member)
                self._left.remove(member)
            case director.KnockedOut(members):
                self._left.difference_update(members)
            case director.Disqualified(member):
                self._barred.add(member)
            case director.Placed(members, place):
                self._ties.append((place, members))
            case director.StageSet(stage, _, option) if stage != "running":
                went_out = self._prizes.total() + self._refunded.total() + self._bounties
                went_out += self._fees + self._sent
                self._expect("all that went out", went_out, self._paid_in.total() + self._overlay)
                if stage == "finished":
                    self._check_finish()
                elif option:
                    self._check_refunds(option)

    def take_in_flight(self) -> None:
        flight = self.flights.popleft()
        self._entries += flight._entries
        self._extras += flight._extras
        self._bounties += flight._bounties
        self._paid_in.update(flight._paid_in)
        self._barred |= flight._barred
        bagged = self._tables.bagged
        for member in flight._left:
            bagged[member] = max(bagged.get(member, 0), flight._tables.stacks[member])
        self._field = bagged.keys() - self._barred
        self._left = self._field.copy()

    def _expect(self, what: str, found: int, due: int) -> None:
        if found != due:
            self._report(f"made {what} {found}, when it should be {due}")

    def _collected(self) -> int:
        return self._entries * self.plan.buy_in + self._extras

    def _pool(self) -> int:
        return max(self._collected(), self.plan.guarantee)

    def _check_finish(self) -> None:
        self._expect("the prizes", self._prizes.total(), self._pool())
        self._expect("the overlay", self._overlay, self._pool() - self._collected())
        self._expect("the bounties", self._bounties, self._entries * self.plan.bounty)
        self._expect("the fees", self._fees, self._entries * self.plan.fee)
        places = [place + n for place, tie in self._ties for n in range(len(tie))]
        placed = [member for _, tie in self._ties for member in tie]
        if sorted(places) != [*range(1, len(self._field) + 1)] or sorted(placed) != sorted(
            self._field
        ):
            return self._report(f"did not give each place once: {self._ties}")
        self._check_order()
        return self._check_prizes()

    def _check_order(self) -> None:
        """TRN-20: of those who went out in one hand, the larger stack never finishes lower."""
        lowest_first: dict[int, int] = {}
        for place, tie in sorted(self._ties, reverse=True):
            last_hands = self._tables.last_hand
            stacks = [last_hands[m] for m in tie if m in last_hands and m not in self._barred]
            for hand, stack in sorted(stacks):
                by_stack = self.plan.rules.tournament.ties_same_table != "shared"
                if by_stack and stack < lowest_first.get(hand, 0):
                    self._report(f"gave place {place} to the smaller stack of one hand")
                lowest_first[hand] = stack
            if place == 1 and stacks and any(self._tables.stacks.values()):
                self._report("gave first place to a player with no chips")

    def _check_prizes(self) -> None:
        """TRN-22, TRN-24, TRN-27. What the disqualified lose goes to first place."""
        due, won = list(self._published), self._prizes.copy()
        if self._deal and self._deal.shares:
            due[: len(self._deal.shares)] = [self._deal.left_to_play] + [0] * (
                len(self._deal.shares) - 1
            )
            won.subtract({m: s for m, s in self._deal.shares.items() if m not in self._barred})
        for place, tie in self._ties:
            if place == 1:
                # Everyone else has had their due, and the total is right.
                share = Fraction(sum(won[member] for member in tie), len(tie))
            else:
                share = Fraction(sum(due[place - 1 : place - 1 + len(tie)]), len(tie))
            for member in tie:
                owed = Fraction(0) if member in self._barred else share
                if abs(won[member] - owed) >= 1:
                    self._report(f"paid {won[member]} for place {place}, when {owed} was due")

    def _check_refunds(self, option: int) -> None:
        """FLT-4 to FLT-6."""
        plan, tables = self.plan, self._tables
        if option == 1:
            everyone = plan.rules.tournament.refund_knocked_out
            for (member, is_ticket), paid in self._paid_in.items():
                due = member not in self._barred and (everyone or member in self._left)
                self._expect(
                    f"member {member}'s refund", self._refunded[member, is_ticket], paid * due
                )
            return
        start = plan.starting_stack
        chips = {
            m: tables.stacks.get(m, tables.bagged.get(m, start)) for m in self._left - self._barred
        }
        still_in = {member for member, stack in chips.items() if stack or plan.rebuy}
        if outsiders := {member for member, _ in self._refunded} - still_in:
            self._report(f"refunded members {sorted(outsiders)}, who were out")
        if not chips:
            return
        self._expect("the fees kept", self._fees, (self._entries - len(chips)) * plan.fee)
        if plan.bounty or tables.arriving.total():
            return
        got = {member: self._refunded[member, False] - plan.fee for member in chips}
        pool, count, total = sum(got.values()), len(chips), sum(chips.values())
        sure = 0
        if option == 3 and count > 1:
            if not self._published or self._deal:
                return
            sure = sum(self._published[count - 1 : count])
        rest = max(0, pool - sure * count)
        for member, stack in chips.items():
            owed = (
                Fraction(pool - rest, count)
                + Fraction(rest, 2 * count)
                + Fraction(rest * stack, 2 * total)
            )
            if abs(got[member] - owed) >= 1:
                self._report(f"refunded {got[member]} to member {member}, when {owed} was due")
