"""`floorman rules`: the settings in force, and the rules that they publish."""

import json
import shutil
import textwrap
from itertools import groupby
from typing import Annotated

import typer

from floorman.cli.options import RULES_HELP, JsonOption, RulesOption, read_rules

app = typer.Typer(help="Read house rules.")


@app.command()
def show(
    rules: Annotated[str | None, typer.Argument(metavar="[R]", help=RULES_HELP)] = None,
    rules_option: RulesOption = "standard",
    as_json: JsonOption = False,
) -> None:
    """Print every setting, as TOML that you can save and edit."""
    import msgspec

    from floorman.rules.editions import rules_toml

    in_force = read_rules(rules_option if rules is None else rules)
    if as_json:
        print(json.dumps(msgspec.to_builtins(in_force), indent=2))
        return
    print(rules_toml(in_force), end="")


@app.command()
def clauses(rules: RulesOption = "standard", as_json: JsonOption = False) -> None:
    """Print each clause as players read it under these rules."""
    import msgspec

    from floorman.rules.clauses import clauses as clauses_of

    published = clauses_of(read_rules(rules))
    if as_json:
        print(json.dumps(msgspec.to_builtins(published), indent=2))
        return
    width = max(40, min(shutil.get_terminal_size().columns, 100))
    for topic, under_topic in groupby(published, lambda clause: clause.topic):
        print(topic)
        for clause in under_topic:
            label = f"  {clause.id:8}{clause.how:10}"
            indent = " " * len(label)
            print(textwrap.fill(clause.text, width, initial_indent=label, subsequent_indent=indent))
        print()
