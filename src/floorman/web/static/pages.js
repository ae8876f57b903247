// For every page: local times, parts that refresh, copy buttons, and asking before a grave step.

import { canNotify, chooseNotifications, notify, wantsNotifications } from "./notifications.js";

// The page's language, in the reader's own form of it if they have one.
const { lang } = document.documentElement;
const locale = navigator.languages.find((each) => each.startsWith(lang)) ?? lang;
const when = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
const day = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeZone: "UTC" });

const REFRESH_MS = 4000;

export function showLocalTimes() {
  for (const time of document.querySelectorAll("time")) {
    const format = time.dateTime.includes("T") ? when : day;
    if (time.dateTime) time.textContent = format.format(new Date(time.dateTime));
  }
}

/**
 * @param {Element} before
 * @param {Element} after
 */
function notifyOfNewSeats(before, after) {
  for (const summons of after.querySelectorAll('.summons[href^="/table/"]')) {
    const path = summons.getAttribute("href") ?? "";
    if (before.querySelector(`.summons[href="${path}"]`)) continue;
    notify("tournament", summons.querySelector("span")?.textContent?.trim() ?? "", path);
  }
}

/** @param {HTMLElement} part Replaced by the element of its id on the page at `data-refresh`. */
function keepFresh(part) {
  let shown = part.innerHTML;
  setInterval(async () => {
    const html = await fetch(part.dataset.refresh ?? "")
      .then((response) => response.text())
      .catch(() => "");
    const page = new DOMParser().parseFromString(html, "text/html");
    const fresh = page.getElementById(part.id);
    if (!fresh || fresh.innerHTML === shown || part.matches(":active")) return;
    shown = fresh.innerHTML;
    notifyOfNewSeats(part, fresh);
    part.replaceChildren(...fresh.childNodes);
    document.title = page.title || document.title;
    showLocalTimes();
  }, REFRESH_MS);
}

for (const part of document.querySelectorAll("[data-refresh]")) {
  if (part instanceof HTMLElement) keepFresh(part);
}
showLocalTimes();

const notifyMe = document.getElementById("notify-me");
const notifyBox = notifyMe?.querySelector("input");
if (notifyMe && notifyBox && canNotify) {
  notifyMe.hidden = false;
  notifyBox.checked = wantsNotifications();
  notifyBox.addEventListener("change", async () => {
    const done = await chooseNotifications(notifyBox.checked);
    notifyMe.querySelector(".fault")?.toggleAttribute("hidden", done);
    notifyBox.checked = wantsNotifications();
  });
}

for (const field of document.querySelectorAll("[data-own-zone]")) {
  if (field instanceof HTMLInputElement) field.value ||= when.resolvedOptions().timeZone;
}

document.addEventListener("submit", (event) => {
  const question = event.target instanceof HTMLFormElement && event.target.dataset.confirm;
  if (question && !window.confirm(question)) event.preventDefault();
});

for (const form of document.querySelectorAll("form[data-submit-on-change]")) {
  if (form instanceof HTMLFormElement) form.addEventListener("change", () => form.submit());
}

document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.dataset.copy) return;
  const source = document.getElementById(target.dataset.copy);
  if (!(source instanceof HTMLInputElement || source instanceof HTMLTextAreaElement)) return;
  source.select();
  // Browsers withhold the clipboard API from plain HTTP, which is what a home network has.
  if (navigator.clipboard) await navigator.clipboard.writeText(source.value);
  else document.execCommand("copy");
  target.textContent = target.dataset.copied ?? "Copied";
});

/** @param {EventTarget | null} [besides] */
function closeMenus(besides) {
  for (const menu of document.querySelectorAll(".tabs details[open]"))
    if (!(besides instanceof Node && menu.contains(besides))) menu.removeAttribute("open");
}

document.addEventListener("click", ({ target }) => closeMenus(target));
document.addEventListener("keyup", ({ key, target }) => {
  if (key === "Escape" && target instanceof Element)
    target.closest(".tabs details[open]")?.querySelector("summary")?.focus();
  closeMenus(key === "Escape" ? null : target);
});

for (const chosen of document.querySelectorAll(".scrolling > [aria-current]"))
  chosen.parentElement?.scrollBy(chosen.getBoundingClientRect().left - window.innerWidth / 4, 0);
