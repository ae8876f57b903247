/** A replay's frames, as the updates that a table would have had. */

/** @import { HandView, Line, SeatView, Terms, Update } from "../table/wire.js" */

/** @typedef {{lines: Line[], seats: (SeatView | null)[], hand: HandView, cards?: string[]}} Frame */
/** @typedef {{terms: Terms, button: number | null, seat: number | null, frames: Frame[]}} Script */

import { capitalise } from "../table/narration.js";
import { _ } from "../table/words.js";

/** @type {Record<string, string>} */
const ORDINALS = {
  "third street": _("3rd"),
  "fourth street": _("4th"),
  "fifth street": _("5th"),
  "sixth street": _("6th"),
  "seventh street": _("7th"),
  "first draw": _("Draw {number}", { number: 1 }),
  "second draw": _("Draw {number}", { number: 2 }),
  "third draw": _("Draw {number}", { number: 3 }),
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
    if (hand.over) return before?.over ? [] : [{ label: _("Result"), step }];
    const label = ORDINALS[hand.street] ?? _(capitalise(hand.street));
    return hand.street === before?.street ? [] : [{ label, step }];
  });
}
