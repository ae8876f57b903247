"""The clauses on collusion and bots, which the room looks for and a person judges."""

from floorman.rules.wording import marked

LOOKED_FOR = {
    "FPL-1": marked(
        "Play every opponent to win. You may not go easy on another player, or agree with one, "
        "even without words, to check a hand down against someone who is all-in. The room searches "
        "finished hands for both."
    ),
    "FPL-2": marked(
        "You may not lose chips to another player on purpose. The room searches finished hands for "
        "this."
    ),
    "FPL-3": marked(
        "One person plays one account in a game, and one computer seats one player. You may not "
        "tell another player your cards, or bet with them to drive a third out. The room notes "
        "which accounts share a browser or an address, and searches finished hands for teamwork."
    ),
    "FPL-4": marked(
        "Play in person, through the room's own pages. While you play, no program may act for you, "
        "advise you, or gather data on other players. The room looks at the pace and the hours of "
        "play. Software only points: a person decides every case."
    ),
}
