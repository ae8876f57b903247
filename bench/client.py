"""The table in a phone's browser: python -m bench.client [--only load] [--minutes 60]"""

import argparse
import json
import os
import shutil
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

from playwright.sync_api import Browser, CDPSession, Page, sync_playwright
from websockets.exceptions import ConnectionClosed

from bench.slow_link import slow_link
from tests.browser.at_table import Club, sign_in
from tests.serving import ColdServer, Socket

SLOW_4G = {"round_trip_ms": 150, "down_bits": 1_600_000, "up_bits": 750_000}
CPU_SLOWDOWN = 4
LOADS, FILMED_HANDS, BOX_SECONDS = 5, 2, 5
WARM_UP_HANDS, HANDS_AN_HOUR = 30, 100
"""The first fill the hand log and the chat, which then drop a line for each new one."""
THINKING_SECONDS = 2, 6
LONGEST_MOVE_SECONDS = 1.1
"""A street's bets and its cards. No frame counts after that, so players need think no longer."""
LATE_MS = 25

NOTE_WHEN_USABLE = """
window.usable = new Promise((resolve) => new MutationObserver((_, observer) => {
  if (!document.querySelector(".seat.mine")) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
}).observe(document, { childList: true, subtree: true }));
"""
SCRIPT_AND_STYLE_BYTES = """performance.getEntriesByType("resource")
  .filter(({ name }) => /\\.(js|css)$/.test(name))
  .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0)"""
# A turn's ring runs for seconds and in steps, so it does not count as movement.
NOTE_FRAMES = """() => {
  window.frameGaps = [];
  let last;
  requestAnimationFrame(function frame(now) {
    if (last) frameGaps.push(now - last);
    const moving = document.getAnimations().some((each) => each.effect.getTiming().duration < 2000);
    last = moving && now;
    requestAnimationFrame(frame);
  });
}"""
ONE_BOX = """<meta name="viewport" content="width=device-width">
<style>@keyframes slide { to { translate: 300px 600px } }</style>
<div style="width: 20px; height: 20px; background: red; animation: slide 1s infinite"></div>"""
MAY_CALL = "Boolean(document.querySelector('.to-act .call:not([aria-disabled])'))"


class Table:
    """Six-handed. Five players use sockets, and the sixth is for a browser to play."""

    def __init__(self, server: ColdServer) -> None:
        self.server, self._club = server, Club(server)
        _, self.id = self._club.open_stake()
        self._floor = self._club.owner.socket()
        self._floor.do(self.id, "pause", paused=True)
        self._floor.watch(self.id)
        self.thinking_seconds: tuple[float, float] = 0, 0
        self.viewer = self._club.member("Viewer")
        self._sit("Viewer").connection.close()
        for seed in range(5):
            player = self._sit(f"Player {seed}"), Random(seed)
            threading.Thread(target=self._play_by_socket, args=player, daemon=True).start()

    def _sit(self, name: str) -> Socket:
        member = self._club.member(name)
        member.api("play-chips", "POST")
        socket = member.socket()
        socket.watch(self.id)
        socket.do(self.id, "sit", amount=1000)
        socket.do(self.id, "prefer", top_up_to=1000)
        return socket

    def _play_by_socket(self, socket: Socket, random: Random) -> None:
        answered, chatted = None, 0
        with suppress(ConnectionClosed):
            for frame in socket.connection:
                message = json.loads(frame)
                if message["type"] != "update" or "options" not in message["you"]:
                    continue
                hand, options = message["table"]["hand"], message["you"]["options"]
                turn = {"hand": hand["number"], "turn": hand["turn"]}
                if turn == answered:
                    continue
                answered = turn
                time.sleep(random.uniform(*self.thinking_seconds))
                if chatted != hand["number"]:
                    chatted = hand["number"]
                    socket.send(type="say", id=f"s{chatted}", table=self.id, text="Good luck")
                roll, facing = random.random(), options.get("call")
                if roll < 0.15 and (least := options.get("min_raise_to")):
                    socket.begin(self.id, "act", action="raise", to=least, **turn)
                else:
                    action = "check" if not facing else "fold" if roll > 0.6 else "call"
                    socket.begin(self.id, "act", action=action, **turn)

    def play(self, page: Page, hands: int = 0, seconds: float = 0) -> int:
        """The page checks and calls by its key. Ends paused, and gives the hands played."""
        began, ends_at = self._hands_played(), time.monotonic() + seconds
        self._floor.do(self.id, "pause", paused=False)
        while self._hands_played() < began + hands or time.monotonic() < ends_at:
            self._take_turn(page)
        self._floor.do(self.id, "pause", paused=True)
        self._floor.watch(self.id)
        while self._hands_played() and "hand" in self._floor.latest[self.id]["table"]:
            self._take_turn(page)
        assert page.evaluate("Boolean(document.querySelector('.seat.mine:not(.sitting_out)'))")
        return self._hands_played() - began

    def _take_turn(self, page: Page) -> None:
        """With no locator, whose handles would count toward the page's memory."""
        time.sleep(0.2)
        if page.evaluate(MAY_CALL):
            page.keyboard.press("c")

    def _hands_played(self) -> int:
        with suppress(TimeoutError):
            while True:
                message = json.loads(self._floor.connection.recv(0))
                if message["type"] == "update":
                    self._floor.latest[self.id] = message
        return int(self._floor.latest[self.id]["table"].get("hands_played", 0))


@contextmanager
def phone(browser: Browser, table: Table, slowdown: int) -> Iterator[tuple[Page, CDPSession]]:
    """Signed in, with nothing in its cache."""
    with browser.new_context(
        viewport={"width": 412, "height": 823},
        device_scale_factor=1.75,
        is_mobile=True,
        has_touch=True,
    ) as context:
        page = sign_in(context.new_page(), table.viewer)
        page.add_init_script(NOTE_WHEN_USABLE)
        tools = context.new_cdp_session(page)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        yield page, tools


def report(name: str, figure: str, target: str = "", met: bool = True) -> bool:
    verdict = f" (target {target}{'' if met else ': MISSED'})" if target else ""
    print(f"{name:44} {figure}{verdict}", flush=True)
    return met


def load(browser: Browser, table: Table) -> bool:
    """From asking for the page to the first frame that shows the viewer's seat."""
    waits = []
    with slow_link(table.server.port, **SLOW_4G) as url:
        for _ in range(LOADS):
            with phone(browser, table, CPU_SLOWDOWN) as (page, _):
                page.goto(f"{url}/table/{table.id}", wait_until="commit")
                waits.append(page.evaluate("usable") / 1000)
                size = page.evaluate(SCRIPT_AND_STYLE_BYTES) / 1000
    wait = statistics.median(waits)
    figure = f"{wait:.2f} s, from {min(waits):.2f} to {max(waits):.2f}"
    small = report("Compressed script and style", f"{size:.0f} KB", "under 150", size < 150)
    return report("Usable from a cold cache", figure, "under 2", wait < 2) and small


def report_frames(name: str, page: Page, *, judged: bool) -> bool:
    gaps = page.evaluate("frameGaps")
    rate = 1000 / statistics.mean(gaps)
    late = sum(gap > LATE_MS for gap in gaps) / len(gaps)
    figure = f"{rate:.1f} a second, {late:.1%} of {len(gaps):,} late"
    return report(name, figure, "60", rate >= 58) if judged else report(name, figure)


def frames(browser: Browser, table: Table, slowdown: int) -> bool:
    """The table, and then what this browser on this machine makes of the least there is to move."""
    speed = "full speed" if slowdown == 1 else f"CPU slowed {slowdown} times"
    with phone(browser, table, slowdown) as (page, _):
        page.goto(f"{table.server.url}/table/{table.id}")
        page.wait_for_selector(".seat.mine")
        page.evaluate(NOTE_FRAMES)
        table.thinking_seconds = LONGEST_MOVE_SECONDS, LONGEST_MOVE_SECONDS
        table.play(page, FILMED_HANDS)
        met = report_frames(f"Frames, {speed}", page, judged=True)
    with phone(browser, table, slowdown) as (page, _):
        page.set_content(ONE_BOX)
        page.evaluate(NOTE_FRAMES)
        time.sleep(BOX_SECONDS)
        report_frames("  a page that only moves one box", page, judged=False)
    return met


class Weight(NamedTuple):
    heap_kb: int
    nodes: int
    listeners: int


def weigh(tools: CDPSession, hands: int) -> Weight:
    # What is read out to a screen reader stays in the page for ten seconds.
    time.sleep(11)
    for _ in range(2):
        tools.send("HeapProfiler.collectGarbage")
    heap = tools.send("Runtime.getHeapUsage")["usedSize"] // 1000
    counts = tools.send("Memory.getDOMCounters")
    weight = Weight(heap, counts["nodes"], counts["jsEventListeners"])
    report(f"After {hands} hands", "{:,} KB of heap, {:,} nodes, {} listeners".format(*weight))
    return weight


def memory(browser: Browser, table: Table, minutes: float) -> bool:
    with phone(browser, table, 1) as (page, tools):
        page.goto(f"{table.server.url}/table/{table.id}")
        table.thinking_seconds = 0, 0
        hands = table.play(page, WARM_UP_HANDS)
        first = weigh(tools, hands)
        table.thinking_seconds = THINKING_SECONDS if minutes else (0, 0)
        for _ in range(4):
            hands += table.play(page, 0 if minutes else HANDS_AN_HOUR // 4, minutes * 60 / 4)
            last = weigh(tools, hands)
    growths = [after / before - 1 for before, after in zip(first, last, strict=True)]
    figure = "heap {:+.0%}, nodes {:+.0%}, listeners {:+.0%}".format(*growths)
    return report("Growth", figure, "under 10%", max(growths) < 0.1)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["load", "frames", "memory"])
    parser.add_argument(
        "--minutes",
        type=float,
        default=0,
        help=f"weigh the page over this long at people's pace, not {HANDS_AN_HOUR} quick hands",
    )
    asked = parser.parse_args()
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not chromium:
        parser.error("Install chromium, or set CHROMIUM to its path.")
    with (
        tempfile.TemporaryDirectory() as folder,
        ColdServer(Path(folder) / "room") as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        print(f"Chromium {browser.version}", flush=True)
        table = Table(server)
        parts: dict[str, Callable[[], bool]] = {
            "load": lambda: load(browser, table),
            "frames": lambda: frames(browser, table, 1) & frames(browser, table, CPU_SLOWDOWN),
            "memory": lambda: memory(browser, table, asked.minutes),
        }
        met = [measure() for name, measure in parts.items() if asked.only in (None, name)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
