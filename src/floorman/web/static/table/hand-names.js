/** The room names hands in English. This says them in the page's language. */

import { _ } from "./words.js";

/** @type {Record<string, string>} */
const RANKS = {
  two: _("two"),
  three: _("three"),
  four: _("four"),
  five: _("five"),
  six: _("six"),
  seven: _("seven"),
  eight: _("eight"),
  nine: _("nine"),
  ten: _("ten"),
  jack: _("jack"),
  queen: _("queen"),
  king: _("king"),
  ace: _("ace"),
  twos: _("twos"),
  threes: _("threes"),
  fours: _("fours"),
  fives: _("fives"),
  sixes: _("sixes"),
  sevens: _("sevens"),
  eights: _("eights"),
  nines: _("nines"),
  tens: _("tens"),
  jacks: _("jacks"),
  queens: _("queens"),
  kings: _("kings"),
  aces: _("aces"),
};

/** @type {[RegExp, (rank: string, other: string) => string][]} */
const KINDS = [
  [/^Royal flush$/, () => _("Royal flush")],
  [/^Straight flush, (\w+) high$/, (rank) => _("Straight flush, {rank} high", { rank })],
  [/^Four of a kind, (\w+)$/, (rank) => _("Four of a kind, {rank}", { rank })],
  [
    /^Full house, (\w+) over (\w+)$/,
    (rank, other) => _("Full house, {rank} over {other}", { rank, other }),
  ],
  [/^Flush, (\w+) high$/, (rank) => _("Flush, {rank} high", { rank })],
  [/^Straight, (\w+) high$/, (rank) => _("Straight, {rank} high", { rank })],
  [/^Three of a kind, (\w+)$/, (rank) => _("Three of a kind, {rank}", { rank })],
  [
    /^Two pair, (\w+) and (\w+)$/,
    (rank, other) => _("Two pair, {rank} and {other}", { rank, other }),
  ],
  [/^Pair of (\w+)$/, (rank) => _("Pair of {rank}", { rank })],
  [/^(\w+) high$/, (rank) => _("{rank} high", { rank })],
  [/^(\S+-\S+) low$/, (ranks) => _("{ranks} low", { ranks })],
];

/** @param {string} english One that is not known here, such as a badugi, stays as it is. */
export function handName(english) {
  for (const [kind, say] of KINDS) {
    const found = kind.exec(english);
    if (!found) continue;
    const [rank, other] = found.slice(1).map((word) => RANKS[word.toLowerCase()] ?? word);
    const said = say(rank, other);
    return said.charAt(0).toUpperCase() + said.slice(1);
  }
  return _(english);
}
