"""The little Markdown that the reference pages need."""

from collections.abc import Iterable, Sequence


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Without the columns that are empty all the way down."""
    rows = list(rows)
    kept = [column for column in range(len(header)) if any(row[column] for row in rows)]

    def line(row: Sequence[str]) -> str:
        cells = (" ".join(row[column].replace("|", r"\|").split()) for column in kept)
        return f"| {' | '.join(cells)} |"

    return "\n".join([line(header), "|" + "---|" * len(kept), *map(line, rows)]) if rows else ""


def codes(words: Iterable[object]) -> str:
    return ", ".join(f"`{word}`" for word in words)
