/** A TV: it shows a code until it is paired, and then whatever its game's kind shows. */

import { follow, serverNow } from "../live/feed.js";
import { byId, html } from "../table/dom.js";
import "./controls.js";

/**
 * @typedef {object} Show What a script in `web/tv_shows.py` mounts.
 * @property {(view: any, link: string) => void} show
 * @property {(now: number) => number | void} tick
 */

/**
 * @typedef {object} TvView
 * @property {string} script
 * @property {string} stylesheet
 * @property {string} room
 * @property {string} logo
 * @property {string} title
 * @property {string} link
 * @property {unknown} shown
 */

const ASK_MS = 1500;
const LONG_TITLE = 44;
const timeOfDay = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

/** @type {{link: string, ready: Promise<Show>, show?: Show} | undefined} */
let mounted;
let timer = 0;

/** Another window of the same browser is another screen if its address ends differently: /tv#2. */
function ownKey() {
  const name = `floorman.tv${location.hash}`;
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    const key = localStorage.getItem(name) ?? fresh;
    localStorage.setItem(name, key);
    return key;
  } catch {
    // Storage is blocked: the pairing lasts as long as the page.
    return fresh;
  }
}

/** @param {boolean} connected */
function connection(connected) {
  byId("offline").hidden = connected;
}

function tick() {
  clearTimeout(timer);
  const now = serverNow();
  byId("time-of-day").textContent = timeOfDay.format(now);
  const next = mounted?.show?.tick(now) || now + 1000 - (now % 1000);
  timer = setTimeout(tick, Math.min(1000, Math.max(4, next - serverNow())));
}

/**
 * Under this script's own version, so that a show shares its modules with the page.
 * @param {string} file
 */
function beside(file) {
  return new URL(`../${file}`, import.meta.url).href;
}

/** @param {TvView} view */
async function mount(view) {
  const styles = html("link", { rel: "stylesheet", href: beside(view.stylesheet), id: "show-styles" });
  document.getElementById(styles.id)?.remove();
  const styled = new Promise((loaded, failed) => {
    styles.onload = loaded;
    styles.onerror = failed;
  });
  document.head.append(styles);
  const stage = html("main", { id: "stage" });
  byId("stage").replaceWith(stage);
  const [script] = await Promise.all([import(beside(view.script)), styled]);
  return /** @type {Show} */ (script.mount(stage));
}

/** @param {TvView} view */
async function draw(view) {
  byId("pairing").hidden = true;
  byId("room").textContent = view.room;
  document.title = byId("title").textContent = view.title;
  byId("title").classList.toggle("long", view.title.length > LONG_TITLE);
  if (byId("logo").getAttribute("src") !== view.logo) byId("logo").setAttribute("src", view.logo);
  if (mounted?.link !== view.link) mounted = { link: view.link, ready: mount(view) };
  const current = mounted;
  try {
    current.show = await current.ready;
  } catch {
    return reloadWhenReachable();
  }
  current.show.show(view.shown, view.link);
  tick();
}

/** A browser never asks again for a module that it failed to fetch. */
async function reloadWhenReachable() {
  do await new Promise((resume) => setTimeout(resume, 5000));
  while (!(await fetch("/healthz").catch(() => undefined))?.ok);
  location.reload();
}

/** @param {string} key */
async function awaitPairing(key) {
  const response = await fetch(`/api/tv/${key}`).catch(() => undefined);
  const answer = response?.ok ? await response.json().catch(() => undefined) : undefined;
  connection(Boolean(answer));
  if (answer?.code === null) {
    return follow(`tv/${key}`, { view: draw, connection, refused: () => awaitPairing(key) });
  }
  if (answer) {
    mounted = undefined;
    byId("title").textContent = "";
    byId("stage").hidden = true;
    byId("pairing").hidden = false;
    byId("code").textContent = `${answer.code.slice(0, 3)} ${answer.code.slice(3)}`;
  }
  setTimeout(() => awaitPairing(key), ASK_MS);
}

const { token } = document.body.dataset;
if (token) follow(`tv-by-link/${token}`, { view: draw, connection, refused: reloadWhenReachable });
else awaitPairing(ownKey());
tick();
