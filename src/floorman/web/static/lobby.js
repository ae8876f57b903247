// Keeps the lobby fresh. It asks rather than holding a socket, which would count its reader as
// present at their tables.

import { notify, withdraw } from "./notifications.js";
import { showLocalTimes } from "./pages.js";

const REFRESH_MS = 2000;
const PATIENCE_MS = 8000;

const filters = /** @type {HTMLFormElement} */ (document.getElementById("filters"));
const games = /** @type {HTMLElement} */ (document.getElementById("games"));
const stale = /** @type {HTMLElement} */ (document.getElementById("stale"));
const announcer = /** @type {HTMLElement} */ (document.getElementById("announcer"));
const title = document.title;

let shown = "";
let serverAheadMs = 0;
let next = 0;
let latest = 0;
let pressing = false;

async function refresh() {
  clearTimeout(next);
  const asked = ++latest;
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(`/lobby/games${location.search}`, { signal });
    if (response.redirected) return location.reload();
    const html = await response.text();
    if (asked !== latest) return;
    stale.hidden = response.ok;
    if (response.ok) {
      serverAheadMs = Number(response.headers.get("X-Now")) - Date.now();
      show(html);
    }
  } catch {
    if (asked !== latest) return;
    stale.hidden = false;
  }
  next = window.setTimeout(refresh, REFRESH_MS);
}

/** @param {string} html Rendered, and escaped, by the server. */
function show(html) {
  // A button replaced under a finger would lose its click.
  if (html === shown || pressing) return;
  shown = html;
  const focused = games.contains(document.activeElement) && document.activeElement?.id;
  games.innerHTML = html;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  const call = games.querySelector(".call h2")?.textContent ?? "";
  if (call !== announcer.textContent) {
    announcer.textContent = call;
    if (call) notify("seat", call, games.querySelector(".call a")?.getAttribute("href") ?? "/lobby");
    else withdraw("seat");
  }
  document.title = call || title;
  showLocalTimes();
  countDown();
}

function countDown() {
  for (const clock of games.querySelectorAll("[data-until]")) {
    const leftMs = Number(clock.getAttribute("data-until")) - Date.now() - serverAheadMs;
    const seconds = Math.max(0, Math.floor(leftMs / 1000));
    clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }
}

filters.addEventListener("change", () => {
  const query = new URLSearchParams();
  new FormData(filters).forEach((value, name) => {
    if (value) query.set(name, String(value));
  });
  history.replaceState(null, "", `/lobby?${query}`);
  refresh();
});
for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
  document.addEventListener(type, () => {
    pressing = type === "pointerdown";
  });
}
document.addEventListener("visibilitychange", () => document.hidden || refresh());
setInterval(countDown, 1000);
refresh();
