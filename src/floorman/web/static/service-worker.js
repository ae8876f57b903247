/** Says so when the room cannot be reached, and answers a tap on a notification. It stores nothing. */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** `routes/installing.py` fills it in. */
const OFFLINE_PAGE = "";

worker.addEventListener("install", () => worker.skipWaiting());

// With preloading, a page's request does not wait for this worker to start.
worker.addEventListener("activate", (event) => {
  event.waitUntil(worker.registration.navigationPreload?.enable());
});

worker.addEventListener("fetch", (event) => {
  const { mode, method } = event.request;
  if (mode === "navigate" && method === "GET") event.respondWith(pageFor(event));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(bringForward(event.notification.data));
});

/** @param {FetchEvent} event */
async function pageFor(event) {
  try {
    return (await event.preloadResponse) ?? (await fetch(event.request));
  } catch {
    const headers = { "Content-Type": "text/html; charset=utf-8" };
    return new Response(OFFLINE_PAGE, { status: 503, headers });
  }
}

/** @param {{from: string, path: string}} notice */
async function bringForward({ from, path }) {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open =
    pages.find(({ url }) => new URL(url).pathname === path) ?? pages.find(({ url }) => url === from);
  await (open ? open.focus() : worker.clients.openWindow(path));
}
