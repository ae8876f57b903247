import { _ } from "./words.js";

/** @type {Record<string, string>} */
const RANKS = { A: _("ace"), K: _("king"), Q: _("queen"), J: _("jack"), T: "10" };
/** @type {Record<string, string>} */
const SUITS = { s: _("spades"), h: _("hearts"), d: _("diamonds"), c: _("clubs") };
/** @type {Record<string, string>} */
const SIGNS = { s: "♠", h: "♥", d: "♦", c: "♣" };

export const FACE_DOWN = "??";

/** @param {string} card */
export function cardName(card) {
  return card === FACE_DOWN
    ? _("face-down card")
    : _("{rank} of {suit}", { rank: RANKS[card[0]] ?? card[0], suit: SUITS[card[1]] });
}

/** @param {string} card */
export function rankSign(card) {
  return card[0] === "T" ? "10" : card[0];
}

/**
 * The selector at the end keeps phones from drawing the suit as an emoji.
 * @param {string} card
 */
export function cardSign(card) {
  return `${rankSign(card)}${SIGNS[card[1]]}\uFE0E`;
}
