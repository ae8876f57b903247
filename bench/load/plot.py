"""Draws the waits against the players: python -m bench.load.plot build/load.json > waits.svg"""

import math
import sys
from pathlib import Path

from msgspec import json

from bench.load.report import Report
from bench.load.scenarios import P99_MS

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 640, 320, 56, 510, 40, 270


def draw(report: Report) -> str:
    curve = sorted(report.curve, key=lambda stretch: stretch.players)
    highest = max(P99_MS * 1.2, *(stretch.p99_ms for stretch in curve))
    step = 10 * math.ceil(highest / 60)
    top = step * math.ceil(highest / step)

    def x(players: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * players / curve[-1].players, 1)

    def y(ms: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * ms / top, 1)

    def text(left: float, base: float, words: str, anchor: str = "start", ink: str = "#333") -> str:
        return f'<text x="{left}" y="{base}" text-anchor="{anchor}" fill="{ink}">{words}</text>'

    title = "Milliseconds from an action being due until its whole table has it"
    parts = [f"<title>{title}</title>", '<rect width="100%" height="100%" fill="#fff"/>']
    parts += [text(LEFT, 22, title), text((LEFT + RIGHT) / 2, 308, "Seated players", "middle")]
    for ms in range(0, top + 1, step):
        parts.append(f'<path d="M{LEFT} {y(ms)}H{RIGHT}" stroke="#ddd"/>')
        parts.append(text(LEFT - 8, y(ms) + 4, str(ms), "end"))
    parts.append(f'<path d="M{LEFT} {y(P99_MS)}H{RIGHT}" stroke="#333" stroke-dasharray="5 4"/>')
    parts.append(text(LEFT + 6, y(P99_MS) - 6, "Target for the 99th percentile"))
    parts += [text(x(each.players), BOTTOM + 18, f"{each.players:,}", "middle") for each in curve]
    for name, ink, waits in (
        ("99th percentile", "#b3451e", [each.p99_ms for each in curve]),
        ("Median", "#1d6a96", [each.p50_ms for each in curve]),
    ):
        points = [(x(each.players), y(ms)) for each, ms in zip(curve, waits, strict=True)]
        line = " ".join(f"{left},{height}" for left, height in points)
        parts.append(f'<polyline points="{line}" fill="none" stroke="{ink}" stroke-width="2"/>')
        parts += [f'<circle cx="{cx}" cy="{cy}" r="3.5" fill="{ink}"/>' for cx, cy in points]
        parts.append(text(RIGHT + 10, points[-1][1] + 4, name, ink=ink))
    frame = f'viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="13" role="img"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>', *parts, "</svg>"])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    results = json.decode(Path(sys.argv[1]).read_bytes(), type=Report)
    print(draw(results) if results.curve else sys.exit("Those results have no seated play."))
