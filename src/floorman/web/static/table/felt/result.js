/** Who won, in the few words that fit under the board. */

/** @import { TableView, Win } from "../wire.js" */

import { handName } from "../hand-names.js";
import { _ } from "../words.js";

/**
 * @param {Win[]} wins Those that share one board or one half.
 * @param {boolean} brief
 */
function handNames(wins, brief) {
  const names = wins.map(({ hand_name = "", half }) => {
    if (half === "low") return hand_name.replace(" low", "");
    return handName(brief ? hand_name.replace(/^(Pair) of.*|,.*/, "$1") : hand_name);
  });
  return [...new Set(names)].join(" / ");
}

/**
 * A line for the main pot, or one for each of its halves.
 * @param {Pick<TableView, "hand" | "seats">} view
 * @returns {string[]}
 */
export function resultLines({ hand, seats }) {
  const main = hand?.wins?.filter((win) => win.pot === 0) ?? [];
  if (!hand || !main.length) return [];
  // Two boards leave room for the kind of each hand, and no more.
  const brief = hand.boards.length > 1;
  if (main[0].half) {
    const [high, low] = ["high", "low"].map((half) => main.filter((win) => win.half === half));
    return [
      _("High: {hand}", { hand: handNames(high, brief) }),
      low.length ? _("Low: {hand}", { hand: handNames(low, brief) }) : _("No low"),
    ];
  }
  const names = handNames(main, brief);
  if (!brief && new Set(main.map((win) => win.seat)).size > 1)
    return [names ? _("Split: {names}", { names }) : _("Split pot")];
  return [
    names || _("{name} wins", { name: seats[main[0].seat]?.person.name ?? _("The last player") }),
  ];
}

/**
 * What a seat's winnings were for, where the pot had two halves or two boards.
 * @param {TableView} view
 * @param {number} seat
 */
export function shareWon({ hand }, seat) {
  const wins = hand?.wins ?? [];
  /** @type {(win: Win) => string} */
  const share = ({ half, board }) => {
    if (hand?.boards.length === 2) return board ? _("Bottom") : _("Top");
    return half === "low" ? _("Low") : _("High");
  };
  if (new Set(wins.map(share)).size < 2) return "";
  const own = new Set(wins.filter((win) => win.seat === seat).map(share));
  return own.size > 1 ? _("Both") : ([...own][0] ?? "");
}
