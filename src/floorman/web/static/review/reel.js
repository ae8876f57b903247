/** A replay's frames, as the updates that a table would have had. */

/** @import { HandView, Line, SeatView, Terms, Update } from "../table/wire.js" */

/** @typedef {{lines: Line[], seats: (SeatView | null)[], hand: HandView, cards?: string[]}} Frame */
/** @typedef {{terms: Terms, button: number | null, seat: number | null, frames: Frame[]}} Script */

import { capitalise } from "../table/narration.js";

/** @type {Record<string, string>} */
const ORDINALS = {
  "third street": "3rd",
  "fourth street": "4th",
  "fifth street": "5th",
  "sixth street": "6th",
  "seventh street": "7th",
  "first draw": "Draw 1",
  "second draw": "Draw 2",
  "third draw": "Draw 3",
};

/**
 * @param {Script} script
 * @param {number} step
 * @returns {Update}
 */
export function updateAt({ terms, button, seat, frames }, step) {
  const { lines, seats, hand, cards } = frames[step];
  return {
    type: "update",
    now: 0,
    seq: step,
    lines,
    table: {
      id: "",
      name: "",
      status: "playing",
      hands_played: hand.number,
      button: button ?? undefined,
      terms,
      seats,
      hand,
    },
    you: { member: 0, seat: seat ?? undefined, cards },
  };
}

/**
 * Where each street begins, and where the hand is decided.
 * @param {Frame[]} frames
 * @returns {{label: string, step: number}[]}
 */
export function chapters(frames) {
  return frames.flatMap(({ hand }, step) => {
    const before = frames[step - 1]?.hand;
    if (hand.over) return before?.over ? [] : [{ label: "Result", step }];
    const label = ORDINALS[hand.street] ?? capitalise(hand.street);
    return hand.street === before?.street ? [] : [{ label, step }];
  });
}
