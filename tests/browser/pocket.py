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
# Noted as the browser accepts them, so that no test reads its list while one is being added.
_NOTE_NOTIFICATIONS = """
const { showNotification } = ServiceWorkerRegistration.prototype;
ServiceWorkerRegistration.prototype.showNotification = async function (title, options) {
  await showNotification.call(this, title, options);
  const words = title + (options.body ?? "");
  sessionStorage[`shown ${options.tag}`] = JSON.stringify([words, options.data.path]);
};
const { close: dismiss } = Notification.prototype;
Notification.prototype.close = function () {
  dismiss.call(this);
  sessionStorage.removeItem(`shown ${this.tag}`);
};
"""
_NOTIFICATIONS = """async (count) => {
  await navigator.serviceWorker.ready;
  const tags = () => Object.keys(sessionStorage).filter((key) => key.startsWith("shown "));
  for (let tries = 0; tries < 400 && tags().length !== count; tries++) {
    await new Promise((resume) => setTimeout(resume, 50));
  }
  return tags().map((tag) => JSON.parse(sessionStorage[tag])).sort();
}"""


def new_phone(new_page: Callable[..., Page]) -> Page:
    page = new_page(phone=True, worker=True)
    page.add_init_script(_LIKE_A_PHONE + _NOTE_NOTIFICATIONS)
    page.context.grant_permissions(["notifications"])
    return page


def put_away(page: Page, hidden: bool = True) -> None:
    page.evaluate("(hidden) => putAway(hidden)", hidden)


def notifications(page: Page, count: int) -> list[list[str]]:
    """The words and the path of each, once there are so many."""
    return page.evaluate(_NOTIFICATIONS, count)
