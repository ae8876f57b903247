/** What this browser was told while a hand was played, to hold the room's proof against later. */

/** @import { Update } from "../table/wire.js" */

/**
 * @typedef {object} Kept
 * @property {string} commitment
 * @property {number} at
 * @property {boolean} late The hand had begun when this browser came to the table.
 * @property {Record<string, string[]>} cards By whom they went to, as a proof names them.
 */

const PREFIX = "floorman.shuffle.";
const MOST_HANDS = 2000;
const PRUNE_EVERY = 200;
/** A room that is restored from a backup deals some hand numbers again. */
const SAME_HAND_MS = 3_600_000;

/** @type {Map<string, {hand: number, kept: Kept}>} By table. */
const inPlay = new Map();
let handsKept = 0;

/**
 * @param {string} table
 * @param {number} hand
 * @returns {Kept | null}
 */
export function keptFor(table, hand) {
  try {
    return JSON.parse(localStorage.getItem(`${PREFIX}${table}.${hand}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Update} update */
export function keepDeal(update) {
  const { table, you, lines, fresh = false } = update;
  const hand = table.hand?.number;
  if (!(hand && you?.cards)) return;
  const commitment = lines.findLast((line) => line.commitment && line.amount === hand)?.commitment;
  if (commitment) {
    const earlier = keptFor(table.id, hand);
    const at = Date.now();
    const stands = earlier && (earlier.commitment === commitment || at - earlier.at < SAME_HAND_MS);
    inPlay.set(table.id, { hand, kept: stands ? earlier : { commitment, at, late: fresh, cards: {} } });
  }
  const playing = inPlay.get(table.id);
  if (playing?.hand !== hand || !addCards(playing.kept, update)) return;
  try {
    if (commitment && handsKept++ % PRUNE_EVERY === 0) forgetTheOldest();
    localStorage.setItem(`${PREFIX}${table.id}.${hand}`, JSON.stringify(playing.kept));
  } catch {
    // Storage is blocked or full. The shuffle's page then says that nothing was kept.
  }
}

/**
 * @param {Kept} kept
 * @param {Update} update
 * @returns {boolean} Whether any was new.
 */
function addCards({ cards }, { table, you }) {
  let added = false;
  /**
   * @param {string} to
   * @param {string[]} [shown]
   */
  const add = (to, shown = []) => {
    const news = shown.filter((card) => card !== "??" && !cards[to]?.includes(card));
    if (!news.length) return;
    cards[to] = [...(cards[to] ?? []), ...news];
    added = true;
  };
  table.seats.forEach((seat, n) => {
    add(`seat ${n + 1}`, n === you?.seat ? you.cards : seat?.cards);
  });
  table.hand?.boards.forEach((board, n, boards) => {
    // A board that is run twice starts with another's cards.
    const earlier = boards.slice(0, n).flat();
    add(
      `board ${n + 1}`,
      board.filter((card) => !earlier.includes(card)),
    );
  });
  add("the rabbit hunt", table.hand?.rabbit);
  return added;
}

function forgetTheOldest() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  if (keys.length <= MOST_HANDS) return;
  const dated = keys.map((key) => ({ key, at: JSON.parse(localStorage[key]).at }));
  for (const { key } of dated.sort((a, b) => b.at - a.at).slice(MOST_HANDS)) {
    localStorage.removeItem(key);
  }
}
