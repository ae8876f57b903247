"""Figures against their targets: printed as they come, and kept as JSON."""

from pathlib import Path

from msgspec import Struct, json

from bench.load.measuring import Stretch


class Row(Struct):
    name: str
    figure: float
    unit: str
    target: str
    met: bool
    remarks: str


class Report(Struct):
    database: str
    nodes: int
    rows: list[Row] = []
    stretches: dict[str, Stretch] = {}
    curve: list[Stretch] = []
    """Seated play at each size."""

    def add(
        self,
        name: str,
        figure: float,
        unit: str,
        remarks: str = "",
        *,
        under: float | None = None,
        least: float | None = None,
        sound: bool = True,
    ) -> None:
        target, met = "", sound
        if under is not None:
            target, met = f"under {under:g}", sound and figure < under
        elif least is not None:
            target, met = f"at least {least:g}", sound and figure >= least
        self.rows.append(Row(name, figure, unit, target, met, remarks))
        shown = f"{figure:,.{2 if abs(figure) < 10 else 1 if abs(figure) < 100 else 0}f}"
        verdict = f"{target} {'' if met else 'MISSED'}"
        print(f"{name:48} {shown:>7} {unit:6} {verdict:20} {remarks}".rstrip(), flush=True)

    def add_waits(self, name: str, stretch: Stretch, under: float | None) -> None:
        self.stretches[name] = stretch
        usual = f"median {stretch.p50_ms:.1f}, worst {stretch.worst_ms:.0f}; {stretch.remarks()}"
        self.add(f"{name}, p99", stretch.p99_ms, "ms", usual, under=under, sound=stretch.is_sound)

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(json.format(json.encode(self)))
