// A tournament's pages. The socket tells the tournament that the reader is here, so forms and
// paging go through fetch: leaving the page, even for a moment, could cost a player their stack.

import { notify } from "./notifications.js";
import { showLocalTimes } from "./pages.js";
import { Connection, socketUrl } from "./table/connection.js";

const HIDDEN_MS = 10_000;
const PATIENCE_MS = 8000;
const TYPING_MS = 250;

const days = new Intl.NumberFormat(document.documentElement.lang, {
  style: "unit",
  unit: "day",
  unitDisplay: "long",
});
const game = document.querySelector("meta[name=tournament]")?.getAttribute("content");
const stale = document.getElementById("stale");
const notices = { ...document.getElementById("notify-me")?.dataset };
const firstState = { ...document.getElementById("state")?.dataset };

/** @type {Map<string, string>} Each live part as the server last wrote it. */
const shown = new Map();
let serverAheadMs = Number(firstState.now) - Date.now();
let turnMs = Number(firstState.wait);
let next = 0;
let latest = 0;
let sending = false;

/** @param {string} table */
async function goTo(table) {
  await notify("tournament", notices.starting ?? document.title, `/table/${table}`);
  location.assign(`/table/${table}`);
}

const connection = new Connection(
  socketUrl(),
  (message) => {
    if (message.type === "maintenance") refreshNotices();
    if (message.type === "bulletin") showBulletin(parse(message.html));
    if (message.type === "called") {
      notify("seat", notices.called ?? document.title, `/table/${message.table}`);
    }
    if (message.type !== "moved") return;
    // A first seat anywhere is worth leaving for; the floor is not pulled off a form by a move.
    const isFirstSeat = message.left.endsWith("-0");
    if (isFirstSeat || (stale && message.table.startsWith(`${game}-`) && !isInUse(floor()))) {
      goTo(message.table);
    }
  },
  (status) => {
    if (status === "restored") location.reload();
  },
);
connection.watch(`${game}-0`);

function floor() {
  return document.getElementById("floor");
}

/** @param {Element | null} part */
function isInUse(part) {
  return Boolean(part?.matches(":active") || part?.querySelector(".ruling:not(.more)[open] form"));
}

async function refreshNotices() {
  const html = await fetch(`/notices?besides=${game}`).then((response) => response.text());
  const fresh = parse(html).getElementById("notices");
  if (fresh) document.getElementById("notices")?.replaceWith(fresh);
  showLocalTimes();
}

/** @param {string} html Rendered, and escaped, by the server. */
function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

/** @param {number} waitMs */
function refreshIn(waitMs) {
  clearTimeout(next);
  next = window.setTimeout(refresh, waitMs);
}

async function refresh() {
  if (!stale || sending) return;
  const asked = ++latest;
  const query = new URLSearchParams(location.search);
  query.set("live", "1");
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(`/tournament/${game}?${query}`, { signal });
    if (response.redirected) return location.reload();
    const html = await response.text();
    if (asked !== latest) return;
    stale.hidden = response.ok;
    if (response.ok) show(parse(html), false);
  } catch {
    if (asked !== latest) return;
    stale.hidden = false;
  }
  refreshIn(Math.max(turnMs, document.hidden ? HIDDEN_MS : 0));
}

/**
 * @param {Document} page
 * @param {boolean} isAnswer To a form, so it replaces even the parts that are in use.
 */
function show(page, isAnswer) {
  const state = page.getElementById("state")?.dataset;
  if (!state) return;
  if (state.stage === "over") return location.assign(`/tournament/${game}`);
  // The socket may have been down when the seat was given.
  if (firstState.seat === "0" && state.seat !== "0") return goTo(`${game}-${state.seat}`);
  serverAheadMs = Number(state.now) - Date.now();
  turnMs = Number(state.wait);
  for (const fresh of page.querySelectorAll("[data-live]")) {
    const part = document.getElementById(fresh.id);
    if (!part || (!isAnswer && (shown.get(fresh.id) === fresh.innerHTML || isInUse(part)))) continue;
    const html = fresh.innerHTML;
    // A refusal stays up until there is news.
    const refusal = part.hasAttribute("data-refused") && !shown.has(fresh.id);
    if (isAnswer && fresh.hasAttribute("data-refused")) shown.delete(fresh.id);
    else shown.set(fresh.id, html);
    if (isAnswer || !refusal) replace(part, fresh);
  }
  showLocalTimes();
  countDown();
}

/**
 * In a crowd a reader's own turn comes rarely. These come between, and know nothing of the reader.
 * @param {Document} bulletin
 */
function showBulletin(bulletin) {
  // One bulletin is written for everyone, in English.
  if (!stale || document.documentElement.lang !== "en") return;
  const query = new URLSearchParams(location.search);
  const isFirstPage = (/** @type {string} */ name) => (query.get(name) ?? "1") === "1";
  if (query.get("q") || !isFirstPage("page")) bulletin.getElementById("players")?.remove();
  if (!isFirstPage("tables")) bulletin.getElementById("tables")?.remove();
  const ownRow = bulletin.querySelector(`[data-member="${stale.dataset.reader}"]`);
  const toOwnRow = document.getElementById("own-page")?.parentElement?.cloneNode(true);
  if (ownRow) ownRow.classList.add("own");
  else if (toOwnRow) bulletin.getElementById("players")?.append(toOwnRow);
  for (const fresh of [...bulletin.body.children]) {
    const part = document.getElementById(fresh.id);
    if (!part || shown.get(fresh.id) === fresh.innerHTML || isInUse(part)) continue;
    shown.set(fresh.id, fresh.innerHTML);
    replace(part, fresh);
  }
  showLocalTimes();
  countDown();
}

/**
 * @param {Element} part
 * @param {Element} fresh
 */
function replace(part, fresh) {
  const focused = part.contains(document.activeElement) && document.activeElement?.id;
  const scrolled = part.querySelector(".scrolled")?.scrollTop ?? 0;
  if (part.querySelector(".more[open]")) fresh.querySelector(".more")?.setAttribute("open", "");
  part.replaceWith(fresh);
  fresh.querySelector(".scrolled")?.scrollTo(0, scrolled);
  const wanted = fresh.querySelector("[aria-invalid]") ?? document.getElementById(focused || "");
  if (wanted instanceof HTMLElement) wanted.focus({ preventScroll: true });
}

function countDown() {
  for (const clock of document.querySelectorAll("[data-until]")) {
    const leftMs = Number(clock.getAttribute("data-until")) - Date.now() - serverAheadMs;
    const seconds = Math.max(0, Math.ceil(leftMs / 1000));
    const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
    const short = `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
    const long = hours < 48 ? `${hours} h ${minutes} min` : days.format(Math.round(hours / 24));
    clock.textContent = hours ? long : short;
  }
}

/** @param {string} search */
function look(search, waitMs = 0) {
  history.replaceState(null, "", `/tournament/${game}${search}`);
  refreshIn(waitMs);
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!stale || event.defaultPrevented || !(form instanceof HTMLFormElement)) return;
  if (form.id === "find") event.preventDefault();
  if (!form.hasAttribute("data-stay")) return;
  event.preventDefault();
  if (sending) return;
  sending = true;
  latest++;
  try {
    const body = new FormData(form, event.submitter);
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(form.action, { method: "POST", body, signal });
    const page = parse(await response.text());
    if (page.getElementById("state")) show(page, true);
    else if (response.ok) location.assign(response.url);
    else window.alert(page.querySelector("main p")?.textContent ?? response.statusText);
  } catch {
    stale.hidden = false;
  }
  sending = false;
  refreshIn(turnMs);
});

document.addEventListener("click", (event) => {
  const link = event.target;
  if (!(stale && link instanceof HTMLAnchorElement && link.hasAttribute("data-stay"))) return;
  event.preventDefault();
  const search = document.querySelector("#find input");
  const name = new URLSearchParams(link.search).get("q") ?? "";
  if (search instanceof HTMLInputElement) search.value = name;
  look(link.search);
});

document.getElementById("find")?.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement) look(`?${new URLSearchParams({ q: target.value })}`, TYPING_MS);
});

document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  connection.wake();
  refreshIn(0);
});

const current = document.querySelector("#level-list [aria-current]");
if (current instanceof HTMLElement) {
  document.getElementById("level-list")?.scrollTo(0, current.offsetTop - 3 * current.offsetHeight);
}
setInterval(countDown, 500);
countDown();
refreshIn(turnMs);
