"""A phone that can be put away, and the notifications that it shows meanwhile."""

from collections.abc import Callable

from playwright.sync_api import Page

# A page without a window is never hidden and has no screen to keep on.
_LIKE_A_PHONE = """
window.locks = [];
navigator.wakeLock.request = async () => locks[locks.push({ released: false }) - 1];
window.putAway = (hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  if (hidden) for (const lock of locks) lock.released = true;
  document.dispatchEvent(new Event("visibilitychange"));
};
"""
_NOTIFICATIONS = """async (count) => {
  const worker = await navigator.serviceWorker.ready;
  for (let tries = 0; tries < 300; tries++) {
    const shown = await worker.getNotifications();
    if (shown.length === count) return shown.map((n) => [n.title + n.body, n.data.path]).sort();
    await new Promise((resume) => setTimeout(resume, 50));
  }
}"""


def new_phone(new_page: Callable[..., Page]) -> Page:
    page = new_page(phone=True, worker=True)
    page.add_init_script(_LIKE_A_PHONE)
    page.context.grant_permissions(["notifications"])
    return page


def put_away(page: Page, hidden: bool = True) -> None:
    page.evaluate("(hidden) => putAway(hidden)", hidden)


def notifications(page: Page, count: int) -> list[list[str]] | None:
    """The words and the path of each, once there are so many."""
    return page.evaluate(_NOTIFICATIONS, count)
