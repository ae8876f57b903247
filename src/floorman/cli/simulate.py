"""`floorman simulate`."""

import json
from contextlib import closing
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from floorman.cli.options import RULES_HELP, JsonOption, read_rules
from floorman.cli.progress import progress_bar

MAX_PLAYERS = 10_000


class Kind(StrEnum):
    cash = "cash"
    tournament = "tournament"
    mixed = "mixed"


def simulate(
    seed: Annotated[int, Option(metavar="N", help="The same seed plays the same hands.")] = 1,
    hands: Annotated[
        int, Option(metavar="N", min=1, help="How many to deal. A tournament plays to its end.")
    ] = 1000,
    kind: Annotated[Kind, Option(help="Mixed has both in one room.")] = Kind.cash,
    game: Annotated[
        str, Option(metavar="G", help="A variant or a mix, such as holdem, razz or horse.")
    ] = "all",
    players: Annotated[
        int | None,
        Option(
            metavar="N",
            min=2,
            max=MAX_PLAYERS,
            help="How many are in the room: a tournament's field.",
        ),
    ] = None,
    rules: Annotated[
        str | None, Option(metavar="R", help=f"{RULES_HELP} A mix of the presets unless told.")
    ] = None,
    faults: Annotated[
        bool, Option("--faults", help="Add crashes, and a bad disk, network and clock.")
    ] = False,
    data: Annotated[
        Path | None, Option(metavar="DIR", help="Keep the room in this new folder.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Play scripted players through the real room in simulated time, checking every step."""
    house_rules = None if rules is None else read_rules(rules)

    from msgspec import to_builtins

    from floorman.simulator.menu import check_game
    from floorman.simulator.premises import InFolder, InMemory
    from floorman.simulator.simulation import USUAL_PLAYERS, Simulation

    check_game(game)
    with (
        closing(InMemory() if data is None else InFolder(data)) as premises,
        progress_bar() as show,
    ):
        simulation = Simulation(
            premises,
            seed,
            hands,
            players or USUAL_PLAYERS,
            house_rules,
            kind.value,
            game=game,
            faults=faults,
        )
        outcome = simulation.run(lambda dealt: show("Dealing", dealt, hands))

    if as_json:
        print(json.dumps(to_builtins(outcome)))
    else:
        verdict = "It stopped at a violation:" if outcome.violations else "Every check held."
        print(f"Dealt {outcome.hands:,} hand{'s' * (outcome.hands != 1)}. {verdict}")
        for violation in outcome.violations:
            print(f"  {violation}")
        if outcome.faults:
            print("Faults injected:")
            for fault, times in outcome.faults.items():
                print(f"{times:9,}  {fault}")
        print(f"Digest: {outcome.digest}")
        if data is not None:
            print(f"The room is kept in {data}.")
    if outcome.violations:
        raise Exit(1)
