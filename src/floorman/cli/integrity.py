"""`floorman integrity scan`: looking for collusion in hand histories."""

import json
import textwrap
from typing import TYPE_CHECKING

import typer

from floorman.cli.options import HistoryPaths, JsonOption, RulesOption, read_rules
from floorman.cli.printing import printable
from floorman.cli.progress import progress_bar
from floorman.refusal import Refusal

if TYPE_CHECKING:
    from floorman.integrity.findings import Finding

app = typer.Typer(help="Look for collusion.")

_HANDS_SHOWN = 5


@app.command()
def scan(
    paths: HistoryPaths,
    rules: RulesOption = "standard",
    as_json: JsonOption = False,
) -> None:
    """Look for chip dumping, soft play, checking down and squeezing. A finding is no proof."""
    from floorman.cli.hand_files import HandFiles
    from floorman.integrity.scan import Scan

    scan: Scan[str, str] = Scan()
    with progress_bar() as show:
        reader = HandFiles(paths, read_rules(rules), show)
        for hand in reader.summaries():
            scan.add(hand)
    if not scan.hands and reader.skipped.keys() <= {"illegal", "unsupported"}:
        raise Refusal("malformed", printable(f"No hand could be read. {reader.first_refused}"))
    findings = scan.findings()
    if as_json:
        totals = {"hands": scan.hands, "pairs": scan.pairs, "skipped": reader.skipped}
        print(json.dumps({"findings": list(map(_as_json, findings)), **totals}))
        return
    for finding in findings:
        print(*map(printable, _for_people(finding)), "", sep="\n")
    print(
        f"{_counted(len(findings), 'finding')} in {_counted(scan.hands, 'hand')}, "
        f"among {_counted(scan.pairs, 'pair')} of players."
    )
    if reader.skipped:
        print(f"Skipped: {', '.join(f'{n:,} {why}' for why, n in reader.skipped.most_common())}.")
    if reader.skipped["unnamed"]:
        print("A hand needs a `players` field, with a different name for each player.")
    if reader.first_refused:
        print(printable(f"The first that could not be read is {reader.first_refused}"))


def _as_json(finding: "Finding[str, str]") -> dict[str, object]:
    from msgspec.structs import asdict

    texts = zip(("measure", "comparison", "rarity"), finding.explained(str), strict=True)
    return asdict(finding) | dict(texts) | {"clause": finding.offence.clause}


def _for_people(finding: "Finding[str, str]") -> list[str]:
    offence = finding.offence
    names = (" to " if finding.kind == "chip_dumping" else " and ").join(finding.players)
    text = " ".join([*finding.explained(str), offence.innocent])
    return [
        f"{offence.title} ({offence.clause}): {names}, score {finding.score:.0f}, "
        f"{_counted(finding.shared_hands, 'hand')} together",
        *textwrap.wrap(text, 96, initial_indent="  ", subsequent_indent="  "),
        *(f"    {hand}" for hand in finding.hands[:_HANDS_SHOWN]),
    ]


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
