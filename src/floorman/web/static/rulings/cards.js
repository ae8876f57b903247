// A deck to tap cards from. On a keyboard, type the rank and then the suit.

import { button, fill, html, set } from "../table/dom.js";
import { enter } from "./tapping.js";

const RANKS = [..."AKQJT98765432"];
/** @type {Record<string, string>} */
const SUITS = { s: "♠", h: "♥", d: "♦", c: "♣" };

/** @param {HTMLInputElement} input */
function cardsIn(input) {
  const written = input.value.replaceAll("10", "T").match(/[2-9tjqka][shdc]/gi) ?? [];
  return written.map((card) => card.charAt(0).toUpperCase() + card.charAt(1).toLowerCase());
}

/** @param {string} card */
function face(card) {
  return `${card.charAt(0).replace("T", "10")}${SUITS[card.charAt(1)]}\ufe0e`;
}

/** The deck closes at this many. In a race it is one: the highest. @param {HTMLInputElement} input */
function wanted(input) {
  const game = input.form?.querySelector("#variant option:checked");
  if (!(game instanceof HTMLElement)) return 1;
  return Number(input.name === "board" ? game.dataset.board : game.dataset.hand);
}

/** @param {HTMLInputElement} input @param {HTMLInputElement[]} fields */
function openDeck(input, fields) {
  const taken = fields.filter((other) => other !== input).flatMap(cardsIn);
  /** @type {Map<string, HTMLButtonElement>} */
  const deck = new Map();
  for (const [suit, rank] of Object.keys(SUITS).flatMap((s) => RANKS.map((r) => [s, r]))) {
    const card = `${rank}${suit}`;
    const key = button(face(card), () => toggle(card), `card ${suit}`);
    const pressed = String(cardsIn(input).includes(card));
    deck.set(card, set(key, { disabled: taken.includes(card), "aria-pressed": pressed }));
  }
  const done = button("Done", () => dialog.close(), "button small primary");
  const label = input.getAttribute("aria-label") ?? "";
  const dialog = html(
    "dialog",
    { class: "deck panel", "aria-label": label },
    html("div", "row spread", html("h2", {}, label), done),
    html("div", "deck-cards", ...deck.values()),
  );

  /** @param {string} card */
  function toggle(card) {
    const held = cardsIn(input);
    const adding = !held.includes(card);
    const now = adding ? [...held, card] : held.filter((other) => other !== card);
    deck.get(card)?.setAttribute("aria-pressed", String(adding));
    enter(input, now.join(" "));
    if (adding && now.length === wanted(input)) dialog.close();
  }

  let rank = "";
  dialog.addEventListener("keydown", ({ key }) => {
    deck.get(rank + key.toLowerCase())?.click();
    rank = key === "0" ? "T" : key.toUpperCase();
  });
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {HTMLFormElement} form */
export function offerCards(form) {
  const fields = [...form.querySelectorAll("input")].filter((each) => each.dataset.tap === "cards");
  for (const input of fields) {
    const opener = button("", () => openDeck(input, fields), "button held");
    const prompt = form.querySelector("#variant") ? "Tap in the cards" : "Tap in the highest card";
    const draw = () => {
      const held = cardsIn(input);
      const faces = held.map((card) => html("span", `card ${card.charAt(1)}`, face(card)));
      const whose = html("span", "visually-hidden", input.getAttribute("aria-label"));
      fill(opener, whose, ...(held.length ? faces : [prompt]));
    };
    draw();
    input.addEventListener("input", draw);
    input.hidden = true;
    input.after(opener);
  }
}
