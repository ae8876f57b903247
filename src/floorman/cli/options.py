"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from floorman.refusal import Refusal

if TYPE_CHECKING:
    from floorman.rules.settings import HouseRules

RULES_HELP = "A preset (standard, casino, online, festival, home) or a TOML file."

RulesOption = Annotated[str, typer.Option("--rules", metavar="R", help=RULES_HELP)]
DataOption = Annotated[Path, typer.Option(metavar="DIR", help="The room's folder.")]
HistoryPaths = Annotated[
    list[Path],
    typer.Argument(metavar="PATH...", help="PHH files (.phh, .phhs), or folders of them."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]


def read_rules(name_or_path: str) -> "HouseRules":
    """A preset's name wins over a file of that name, which can be given as ./casino."""
    from floorman.rules.loading import MAX_RULES_BYTES, PRESETS, parse_rules, preset

    if name_or_path.lower() in PRESETS:
        return preset(name_or_path)
    path = Path(name_or_path)
    if not name_or_path or (name_or_path == path.stem and not path.exists()):
        return preset(name_or_path)  # Refuses, and names the nearest preset.
    try:
        with path.open("rb") as file:
            data = file.read(MAX_RULES_BYTES + 1)
    except OSError as error:
        raise Refusal("not_found", f"Cannot read the rules in {path}: {error.strerror}.") from None
    return parse_rules(data, name_or_path)
