/** Playing cards, drawn with a large index so that they read at any size. */

/** @import { HandView } from "../wire.js" */

import { cardName, cardSign, FACE_DOWN, rankSign } from "../card-names.js";
import { html, svg } from "../dom.js";

/** @type {Record<string, string>} Each in a square of 20. */
const PIPS = {
  s: "M10 0C7 4.5 1 7.5 1 12a4.3 4.3 0 0 0 8 2.3C8.8 17 8 18.7 6.5 20h7c-1.5-1.3-2.3-3-2.5-5.7A4.3 4.3 0 0 0 19 12C19 7.5 13 4.5 10 0z",
  h: "M10 19.5C7 14.5.5 11 .5 5.9A4.9 4.9 0 0 1 10 4.3a4.9 4.9 0 0 1 9.5 1.6C19.5 11 13 14.5 10 19.5z",
  d: "M10 0q3.5 5.5 8 10-4.5 4.5-8 10-3.5-5.5-8-10 4.5-4.5 8-10z",
  c: "M7 8.2a4.5 4.5 0 1 1 6 0 4.5 4.5 0 1 1-2 6C11.2 17 12 18.7 13.5 20h-7C8 18.7 8.8 17 9 14.2a4.5 4.5 0 1 1-2-6z",
};

/** @param {string} card */
function face(card) {
  const d = PIPS[card[1]];
  const narrow = card[0] === "T" ? { x: 3, textLength: 27, lengthAdjust: "spacingAndGlyphs" } : {};
  return [
    svg("text", { x: 5, y: 25, ...narrow }, rankSign(card)),
    svg("path", { d, transform: "translate(6 29) scale(.6)" }),
    svg("path", { d, transform: "translate(19 38) scale(1.35)" }),
  ];
}

function back() {
  return [
    svg("rect", { x: 3, y: 3, width: 44, height: 64, rx: 3.5 }),
    svg("path", { class: "pattern", d: "M25 13l15 22-15 22-15-22zM25 25l7 10-7 10-7-10z" }),
  ];
}

/** @param {string} card */
export function drawCard(card) {
  const down = card === FACE_DOWN;
  return html(
    "span",
    {
      class: `playing-card ${down ? "back" : `suit-${card[1]}`}`,
      role: "img",
      "aria-label": cardName(card),
      "data-card": card,
    },
    svg("svg", { viewBox: "0 0 50 70", "aria-hidden": "true" }, ...(down ? back() : face(card))),
  );
}

/** @param {string} card */
export function smallCard(card) {
  return html(
    "span",
    { class: `card-sign suit-${card[1]}`, role: "img", "aria-label": cardName(card) },
    cardSign(card),
  );
}

/**
 * The cards that won the main pot, each with whether it won only the low half.
 * With the side pots, more than five would light up.
 * @param {HandView | undefined} hand
 * @param {number} [board] Left out for every board.
 */
export function winningCards(hand, board) {
  const wins = hand?.wins?.filter((win) => win.pot === 0 && win.board === (board ?? win.board));
  /** @type {Map<string, boolean>} */
  const cards = new Map();
  for (const { five = [], half } of wins ?? []) {
    for (const card of five) cards.set(card, half === "low" && cards.get(card) !== false);
  }
  return cards;
}

/**
 * Keeps the cards that are already there, so that only new ones move.
 * @param {HTMLElement} row
 * @param {string[]} cards
 * @param {Map<string, boolean>} winning Lit up, while the others are dimmed.
 * @returns {HTMLElement[]} The new cards.
 */
export function layCards(row, cards, winning) {
  while (row.children.length > cards.length) row.lastElementChild?.remove();
  return cards.flatMap((card, index) => {
    const old = row.children[index];
    const added = old?.getAttribute("data-card") === card ? undefined : drawCard(card);
    if (added && old) old.replaceWith(added);
    else if (added) row.append(added);
    row.children[index].classList.toggle("winning", winning.has(card));
    row.children[index].classList.toggle("low", winning.get(card) === true);
    row.children[index].classList.toggle("beaten", winning.size > 0 && !winning.has(card));
    return added ? [added] : [];
  });
}
