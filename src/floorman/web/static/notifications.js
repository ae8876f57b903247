/** Notifications from a page in the background, for a player who has asked for them. */

const KEY = "floorman.notifications";
const ICON = document.querySelector("link[rel=apple-touch-icon]")?.getAttribute("href") ?? "";

/** It is missing over plain HTTP. Android shows a notification only through a service worker. */
const worker = navigator.serviceWorker?.register("/service-worker.js").catch(() => undefined);

export const canNotify = Boolean(worker) && "Notification" in window;

/** @type {Set<string>} The tags of those that this page has shown. */
const shown = new Set();

export function wantsNotifications() {
  try {
    return canNotify && Notification.permission === "granted" && localStorage.getItem(KEY) === "on";
  } catch {
    return false;
  }
}

/**
 * Browsers ask for permission only after a tap.
 * @param {boolean} wanted
 * @returns {Promise<boolean>} Whether it is now so.
 */
export async function chooseNotifications(wanted) {
  const allowed = wanted && (await Notification.requestPermission()) === "granted";
  try {
    localStorage.setItem(KEY, allowed ? "on" : "off");
  } catch {
    // With storage blocked they stay off.
  }
  return wantsNotifications() === wanted;
}

/**
 * @param {string} tag A later one with the same tag replaces it.
 * @param {string} title A locked screen shows it to anyone, so it never names a card.
 * @param {string} path Where a tap leads if this page has gone.
 */
export async function notify(tag, title, path) {
  if (!document.hidden || !wantsNotifications()) return;
  shown.add(tag);
  const options = { tag, icon: ICON, renotify: true, data: { from: location.href, path } };
  await (await worker)?.showNotification(title, options).catch(() => undefined);
}

/** @param {string} tag */
export async function withdraw(tag) {
  if (!shown.delete(tag)) return;
  for (const each of (await (await worker)?.getNotifications({ tag })) ?? []) each.close();
}

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) shown.forEach(withdraw);
});
