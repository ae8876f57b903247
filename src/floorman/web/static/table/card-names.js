/** @type {Record<string, string>} */
const RANKS = { A: "ace", K: "king", Q: "queen", J: "jack", T: "10" };
/** @type {Record<string, string>} */
const SUITS = { s: "spades", h: "hearts", d: "diamonds", c: "clubs" };
/** @type {Record<string, string>} */
const SIGNS = { s: "♠", h: "♥", d: "♦", c: "♣" };

export const FACE_DOWN = "??";

/** @param {string} card */
export function cardName(card) {
  return card === FACE_DOWN
    ? "face-down card"
    : `${RANKS[card[0]] ?? card[0]} of ${SUITS[card[1]]}`;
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
