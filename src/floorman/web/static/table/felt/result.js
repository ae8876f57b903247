/** Who won, in the few words that fit under the board. */

/** @import { TableView, Win } from "../wire.js" */

/**
 * @param {Win[]} wins Those that share one board or one half.
 * @param {boolean} brief
 */
function handNames(wins, brief) {
  const names = wins.map(({ hand_name = "", half }) => {
    if (half === "low") return hand_name.replace(" low", "");
    return brief ? hand_name.replace(/^(Pair) of.*|,.*/, "$1") : hand_name;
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
      `High: ${handNames(high, brief)}`,
      low.length ? `Low: ${handNames(low, brief)}` : "No low",
    ];
  }
  const names = handNames(main, brief);
  if (!brief && new Set(main.map((win) => win.seat)).size > 1)
    return [names ? `Split: ${names}` : "Split pot"];
  return [names || `${seats[main[0].seat]?.person.name ?? "The last player"} wins`];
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
    if (hand?.boards.length === 2) return board ? "Bottom" : "Top";
    return half === "low" ? "Low" : "High";
  };
  if (new Set(wins.map(share)).size < 2) return "";
  const own = new Set(wins.filter((win) => win.seat === seat).map(share));
  return own.size > 1 ? "Both" : ([...own][0] ?? "");
}
