// Rows of chips and words under the fields, so that nothing has to be typed.

import { button, byId, html, set } from "../table/dom.js";

const USUAL = [1, 5, 25, 100, 500, 1000, 5000, 25_000, 100_000, 500_000, 1_000_000, 5_000_000];
/** @type {[value: number, colour: string][]} The event's own, if its floor linked here. */
const IN_PLAY = JSON.parse(byId("facts").dataset.chips ?? "[]");
const VALUES = IN_PLAY.length ? IN_PLAY.map(([value]) => value) : USUAL;
const WORDS = ["Call", "Raise", "All in", "Check", "Fold"];

/** @param {HTMLInputElement} input @param {string} value */
export function enter(input, value) {
  input.value = value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {number} value */
function short(value) {
  if (value >= 1e9) return `${value / 1e9}B`;
  if (value >= 1e6) return `${value / 1e6}M`;
  return value >= 1000 ? `${value / 1000}k` : String(value);
}

/** @param {string} text NaN if it is not a plain amount. The room says what is wrong with it. */
function amount(text) {
  const [, figure = "", scale] = /^([\d.]*)([km]?)$/i.exec(text.replace(/[, ]/g, "")) ?? ["", "?"];
  return Math.round(Number(figure) * ({ k: 1e3, m: 1e6 }[scale?.toLowerCase() ?? ""] ?? 1));
}

/** @type {Record<string, (typed: string, chip: number) => string>} */
const TAPS = {
  amount: (typed, chip) => String((amount(typed) || 0) + chip),
  chip: (_, chip) => String(chip),
  chips(typed, chip) {
    const last = new RegExp(`(^|\\s)(?:(\\d+)×)?${chip}$`).exec(typed.trim());
    if (!last) return `${typed} ${chip}`.trim();
    return `${typed.trim().slice(0, last.index)} ${Number(last[2] ?? 1) + 1}×${chip}`.trim();
  },
};

/** @param {HTMLInputElement} input @param {string} label @param {HTMLElement[]} buttons */
function tray(input, label, buttons) {
  const clear = button("×", () => enter(input, ""), "token clear");
  return html(
    "div",
    { class: "tray", role: "group", "aria-label": `Tap in: ${label}` },
    html("div", "tray-row", ...buttons),
    set(clear, { "aria-label": "Clear" }),
  );
}

/** @param {HTMLInputElement} input @param {string} kind */
function buttonsFor(input, kind) {
  if (kind === "words") return WORDS.map((word) => button(word, () => enter(input, word), "word"));
  if (kind === "tally") {
    return ["1", "2", "3", "4"].map((count) => button(count, () => enter(input, count), "word"));
  }
  const tap = TAPS[kind === "seat-amount" ? "amount" : kind];
  if (!tap) return [];
  return VALUES.map((value, index) => {
    const chip = button(short(value), () => enter(input, tap(input.value, value)), "token");
    if (IN_PLAY.length) chip.style.setProperty("--chip", IN_PLAY[index][1]);
    return set(chip, { "data-value": value });
  });
}

/** Each row of chips starts at the largest that makes up the small blind. @param {HTMLFormElement} form */
export function scrollToBlinds(form) {
  const small = amount(String(new FormData(form).get("blinds") ?? "").split("/")[0] ?? "") || 25;
  const first = VALUES.findLast((value) => small % value === 0) ?? 1;
  for (const chip of form.querySelectorAll(`[data-value="${first}"]`)) {
    if (chip instanceof HTMLElement) chip.parentElement?.scrollTo(chip.offsetLeft - 2, 0);
  }
}

/** @param {HTMLFormElement} form */
export function offerTaps(form) {
  for (const input of form.querySelectorAll("input")) {
    const buttons = buttonsFor(input, input.dataset.tap ?? "");
    const label = input.labels?.[0]?.textContent ?? input.getAttribute("aria-label") ?? "";
    if (buttons.length) input.parentElement?.append(tray(input, label, buttons));
  }
  scrollToBlinds(form);
  form.querySelector("[name=blinds]")?.addEventListener("input", () => scrollToBlinds(form));
  form.querySelector("details")?.addEventListener("toggle", () => scrollToBlinds(form));
}
