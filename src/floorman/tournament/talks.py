"""Making a deal (TRN-24). Play stops while the players talk."""

from typing import Literal

from msgspec.structs import replace

from floorman.refusal import Refusal
from floorman.tournament.deals import chip_shares, icm_shares
from floorman.tournament.events import AlarmSet, DealMade, Held, Talked
from floorman.tournament.places import prize_for
from floorman.tournament.state import Director, Talk

TALK_MS = 5 * 60_000


def bar_to_deal(director: Director, member: int, *, floor: bool) -> str:
    """Why the member cannot offer a deal now; empty if they can."""
    player = director.players.get(member)
    at_final_table = director.stage == "running" and 1 < director.left <= director.plan.seats
    if not (at_final_table and director.prizes):
        return "A deal is for the final table, once the prizes are known."
    if director.plan.ticket:
        return "Tickets cannot be divided."
    if director.talk or director.deal:
        return "There is a deal on the table already." if director.talk else "A deal is made."
    if not floor and (player is None or player.out):
        return "Only the players left may offer a deal."
    if not floor and member in director.offered_deal:
        return "You may offer a deal again in the next level."
    return ""


def prizes_left(director: Director) -> list[int]:
    return [prize_for(director, place) for place in range(1, director.left + 1)]


def check_shares(director: Director, shares: dict[int, int], left_to_play: int) -> None:
    if sum(shares.values()) + left_to_play != sum(prizes_left(director)):
        raise Refusal("malformed", "The amounts must add up to the prizes that are left.")


def check_left_to_play(director: Director, amount: int) -> None:
    """Where the shares go by chips or ICM."""
    if amount > prize_for(director, 1) - prize_for(director, 2):
        raise Refusal("malformed", "At most the gap between first and second can be left to play.")


def open_talk(
    director: Director,
    member: int,
    kind: Literal["icm", "chips", "typed"],
    left_to_play: int,
    typed: dict[int, int],
    now: int,
) -> None:
    left = tuple(player.member for player in director.remaining())
    if kind == "typed":
        if typed.keys() != set(left):
            raise Refusal("malformed", "Give an amount for each player left, and for nobody else.")
        check_shares(director, typed, left_to_play)
    else:
        check_left_to_play(director, left_to_play)
    needs_staff = director.plan.rules.tournament.deal_needs_staff
    talk = Talk(director.talks + 1, kind, left_to_play, left, needs_staff, typed or None)
    director.record(Talked(talk if kind == "typed" else replace(talk, shares=None), member))
    director.record(Held("deal", True))
    director.record(AlarmSet("deal", now + TALK_MS))


def shares_by(kind: str, stacks: list[int], prizes: list[int], left_to_play: int) -> list[int]:
    shared = [prizes[0] - left_to_play, *prizes[1:]]
    return icm_shares(stacks, shared)[0] if kind == "icm" else chip_shares(stacks, shared)


def work_out_shares(director: Director, talk: Talk, stacks: dict[int, int]) -> None:
    shares = shares_by(talk.kind, list(stacks.values()), prizes_left(director), talk.left_to_play)
    director.record(Talked(replace(talk, shares=dict(zip(stacks, shares, strict=True)))))


def answer(director: Director, talk_id: int, member: int, agree: bool, *, staff: bool) -> None:
    talk = director.talk
    if talk is None or talk.id != talk_id:
        raise Refusal("stale", "That deal is no longer on the table.")
    playing = member in director.players and not director.players[member].out
    if not (playing or staff):
        raise Refusal("forbidden", "Only the players left have a say in a deal.")
    if not agree:
        end_talk(director)
    elif talk.shares is None:
        raise Refusal("stale", "The amounts are known when this hand is over.")
    elif member in talk.waiting_for:
        rest = tuple(other for other in talk.waiting_for if other != member)
        director.record(Talked(replace(talk, waiting_for=rest)))
    elif talk.needs_staff and not playing:
        director.record(Talked(replace(talk, needs_staff=False, witness=member)))
    else:
        raise Refusal("illegal", "This deal is not waiting for you.")


def end_talk(director: Director) -> None:
    director.record(Talked(None))
    director.record(Held("deal", False))


def make_deal(director: Director, talk: Talk) -> None:
    director.record(DealMade(talk))
    director.record(Held("deal", False))
