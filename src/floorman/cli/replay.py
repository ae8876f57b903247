"""`floorman replay`: hand histories through the engine."""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from floorman.cli.options import HistoryPaths, JsonOption, RulesOption, read_rules
from floorman.cli.printing import printable
from floorman.cli.progress import Reading, progress_bar
from floorman.refusal import Refusal

if TYPE_CHECKING:
    from floorman.history.replay import Verdict

_SUFFIXES = (".phh", ".phhs")


def replay(
    paths: HistoryPaths,
    rules: RulesOption = "standard",
    as_json: JsonOption = False,
) -> None:
    """Play hand histories through the engine. Exits 1 if any is illegal or ends differently."""
    from floorman.history.replay import replay_file

    in_force = read_rules(rules)
    files = [file for path in paths for file in histories_at(path)]
    statuses: Counter[str] = Counter()
    unreadable: list[str] = []
    # On a terminal the verdicts are the progress, and a bar would break their lines.
    with progress_bar(wanted=not sys.stdout.isatty()) as show:
        reading = Reading("Replaying", files, show)
        for file in files:
            try:
                opened = file.open("rb")
            except OSError as error:
                unreadable.append(f"{file} ({error.strerror})")
                continue
            with opened:
                for source, verdict in replay_file(
                    reading.chunks(opened.read), str(file), in_force
                ):
                    statuses[verdict.status] += 1
                    print(_as_json(source, verdict) if as_json else _for_people(source, verdict))
    if not as_json and statuses:
        counts = ", ".join(f"{count:,} {status}" for status, count in statuses.most_common())
        print(f"\n{statuses.total():,} hand{'s' * (statuses.total() != 1)}: {counts}.")
    if unreadable:
        raise Refusal("unavailable", f"Cannot read {', '.join(unreadable)}.")
    if statuses["illegal"] or statuses["differs"]:
        raise typer.Exit(1)


def histories_at(path: Path) -> list[Path]:
    path.stat()  # A mistyped path is refused before any hand is played.
    if not path.is_dir():
        return [path]
    found = [
        file
        for file in path.rglob("*")
        # macOS leaves a "._" file of its own beside each one that it copies.
        if file.suffix.lower() in _SUFFIXES and not file.name.startswith("._") and not file.is_dir()
    ]
    if not found:
        raise Refusal("not_found", f"{path} holds no .phh or .phhs file.")
    return sorted(found)


def _as_json(source: str, verdict: "Verdict") -> str:
    from msgspec.structs import asdict

    fields = {"source": source, **asdict(verdict)}
    if turn := fields.pop("turn"):
        fields |= asdict(turn)
    return json.dumps(fields, default=float)


def _for_people(source: str, verdict: "Verdict") -> str:
    parts = [f"{verdict.status:11}", source]
    if verdict.finishing_stacks:
        parts.append(" ".join("?" if s is None else str(s) for s in verdict.finishing_stacks))
    if verdict.reason:
        parts.append(verdict.reason)
    if turn := verdict.turn:
        choices = f"Call {turn.call}" if turn.call else "Check"
        if turn.min_raise_to is not None:
            most = "or more" if turn.max_raise_to is None else f"up to {turn.max_raise_to}"
            choices += f", or raise to {turn.min_raise_to} {most}"
        parts.append(f"{choices}.")
    return printable("  ".join(parts))
