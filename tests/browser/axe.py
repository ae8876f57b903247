"""axe-core's serious and critical findings on a page, in both colour schemes."""

from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import Page

SCRIPT = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
RUN = """async (rules) => {
  const { violations } = await axe.run({ ...rules, resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) => nodes
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`));
}"""


@cache
def _source() -> str:
    if not SCRIPT.exists():
        pytest.skip("Run `npm ci`, or `make check`, to install axe-core.")
    return SCRIPT.read_text()


def faults(page: Page) -> list[str]:
    if not page.evaluate("'axe' in window"):
        page.evaluate(_source())
    page.emulate_media(color_scheme="dark")
    found = [f"dark: {fault}" for fault in page.evaluate(RUN, {})]
    page.emulate_media(color_scheme="light")
    colours = {"runOnly": ["color-contrast", "link-in-text-block"]}
    return found + [f"light: {fault}" for fault in page.evaluate(RUN, colours)]
