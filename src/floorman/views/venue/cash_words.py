"""The cash floor's log in words."""

from floorman.games.venue.cash.log import Deed, Kind
from floorman.games.venue.cash.state import CardRoom
from floorman.rules.wording import counted, either
from floorman.table.state import Debt
from floorman.views.narrator import People
from floorman.views.venue.step_words import set_apart

_SENTENCES: dict[Kind, str] = {
    "opened": "The session opens, with {amount} in chips still out from before.",
    "stake": "{stake} is on offer, with a big blind of {amount}.",
    "stake_withdrawn": "{stake} is no longer on offer.",
    "table": "Table {table} opens for {stake}.",
    "button": "{name} draws the button at table {table}, in seat {seat}.",
    "broken": "Table {table} breaks.",
    "closed": "The session closes. {amount} in chips is still out, and stays owed.",
    "listed": "{name} is on the list for {stake}.",
    "listed_first": "{name} goes to the top of the list for {stake}.",
    "unlisted": "{name} comes off the list for {stake}.",
    "called": "{name} is called to table {table}.",
    "call_lapsed": "{name} has not come in time, and is off the list for {stake}.",
    "seated": "{name} sits at table {table}, seat {seat}{debt}.",
    "bought": "{name} brings {amount} to the table.",
    "bought_short": "That is the one short buy for {name}.",
    "announced": "{name} announces {amount}, which is in play.",
    "looked": "{name} looked at cards without naming an amount, and plays {amount}.",
    "arrived": "The {amount} that {name} announced is on the table.",
    "left": "{name} leaves table {table} with {amount}.",
    "owes": "{name} owes {blinds}.",
    "asked_seat": "{name} asks for {wanted_seat}.",
    "asked_swap": "{name} asks to swap seats with {other}.",
    "asked_table": "{name} asks for {wanted_table}.",
    "approved": "The move that {name} asked for is approved.",
    "withdrawn": "{name} is no longer waiting to move.",
    "drew": "Table {table} draws for the move, and {name} wins it.",
    "stays": "The move that {name} asked for waits until the button has passed.",
    "offered_seat": "Seat {seat} at table {table} is offered to {name}.",
    "offered_table": "A seat at table {table} is kept for {name}.",
    "moved": "{name} moves to table {table}, seat {seat}{debt}.",
    "displaced": "{name} gets no seat from table {table}.",
    "away": "{name} is away from the table.",
    "back": "{name} is back.",
    "orbit": "{name} is one walker too many, and has one orbit to return.",
    "orbit_over": "The orbit is over for {name}.",
    "counted": "The chips of {name} are counted: {amount}. A second signature is needed.",
    "picked_up": "{name} is picked up with {amount}, as {other} also counted.",
    "handed_back": "{name} is handed back {amount} in chips.",
    "warning": "{name} is warned.",
    "hands": "{name} sits out {hands}.",
    "orbits": "{name} sits out {orbits}.",
    "exclusion": "{name} is excluded from this session.",
    "lifted": "{name} may play again{debt}.",
    "sold": "{name} buys {amount} in chips, {paid}.",
    "cashed": "{name} cashes out {amount}, {paid}.",
    "drop": "The drop from table {table} is {amount}.",
    "reversed": "Receipt {reverses}, for {amount}, is reversed.",
}
_BLINDS: dict[Debt, str] = {"small": "a small blind", "big": "a big blind", "both": "both blinds"}


def _terms_of_entry(deed: Deed) -> str:
    if deed.debt == "moved":
        return ", with nothing to post"
    if deed.debt == "new":
        return ", and posts a big blind or waits for it"
    if deed.debt not in _BLINDS:
        return ""
    instead = either(deed.count > 0, f"sits out {counted(deed.count, 'hand')}", "waits")
    return f", and posts {_BLINDS[deed.debt]} or {instead}"


def sentence(room: CardRoom, deed: Deed, people: People) -> str:
    by_account = either(deed.kind == "sold", "from their account", "to their account")
    text = _SENTENCES[deed.kind].format(
        name=set_apart(people(deed.member).name),
        other=set_apart(people(deed.other).name),
        stake=room.stakes[deed.stake].name if deed.stake else "",
        table=deed.table,
        seat=deed.seat + 1,
        amount=room.session.text(deed.amount),
        debt=_terms_of_entry(deed),
        blinds=_BLINDS.get(deed.debt, "no blind"),
        wanted_seat=either(deed.table > 0, f"seat {deed.seat + 1}", "another seat"),
        wanted_table=either(deed.table > 0, f"table {deed.table}", "another table"),
        hands=counted(deed.count, "hand"),
        orbits=counted(deed.count, "orbit"),
        paid=either(deed.form == "cash", "in cash", by_account),
        reverses=deed.reverses,
    )
    if deed.kind == "broken" and deed.other:
        text += f" {people(deed.other).name} refused to post."
    return text + either(deed.waived, " The floor set the rule aside.")
