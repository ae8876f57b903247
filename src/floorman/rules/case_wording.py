"""The clauses on putting things right, which a person decides at the integrity desk."""

from floorman.rules.wording import marked

REDRESS = {
    "FLT-9": marked(
        "If a fault won someone a pot, the room may void that win and give every player in the "
        "hand their stake back."
    ),
    "FLT-10": marked(
        "If a fault cut a hand in which you had chips in the pot, you may claim from that hand's "
        "page. You get those chips back if the fault was the room's and your hand would have won. "
        "A fault in your own device or connection, or announced maintenance, gives no refund."
    ),
    "FPL-6": marked(
        "If others cheat you, the room may refund what you lost to them, less what you won from "
        "them. If it recovers too little, the victims share that in proportion. The room may tell "
        "you that you are being investigated, but need not."
    ),
}
