/** The terms that can change in a running game, in words. */

/** @import { Changeable, Changes, Currency } from "./wire.js" */

import { formatAmount } from "./amounts.js";
import { gamesListed } from "./game.js";

export const LIMITS = { no_limit: "No limit", pot_limit: "Pot limit", fixed_limit: "Fixed limit" };

/** @typedef {{key: keyof Changeable, label: string, kind: "game" | "limit" | "amount" | "number" | "switch", hint?: string}} Term */

/** @type {Term[]} */
export const TERMS = [
  { key: "variant", label: "Game", kind: "game" },
  { key: "limit", label: "Betting", kind: "limit" },
  { key: "small_blind", label: "Small blind", kind: "amount" },
  { key: "big_blind", label: "Big blind", kind: "amount" },
  { key: "ante", label: "Ante", kind: "amount" },
  {
    key: "hands_per_game",
    label: "Hands a game",
    kind: "number",
    hint: "In a mix; 0 for an orbit",
  },
  { key: "min_buy_in_bb", label: "Least buy-in", kind: "number", hint: "Big blinds" },
  { key: "max_buy_in_bb", label: "Most buy-in", kind: "number", hint: "Big blinds; 0 for no cap" },
  { key: "turn_seconds", label: "Seconds a turn", kind: "number" },
  { key: "time_bank_seconds", label: "Time bank seconds", kind: "number" },
  { key: "bomb_pot_every", label: "Bomb pot every", kind: "number", hint: "Hands; 0 for never" },
  { key: "bomb_pot_ante_bb", label: "Bomb pot ante", kind: "number", hint: "Big blinds" },
  { key: "bomb_pot_boards", label: "Bomb pot boards", kind: "number", hint: "1 or 2" },
  { key: "max_tables", label: "Most tables", kind: "number" },
  { key: "straddle", label: "Straddle", kind: "switch" },
  { key: "buy_button", label: "Buy the button", kind: "switch" },
  { key: "run_twice", label: "Run it twice", kind: "switch" },
  { key: "chop", label: "Chop the blinds", kind: "switch" },
  { key: "rabbit_hunting", label: "Rabbit hunting", kind: "switch" },
  { key: "newcomer_posts", label: "Newcomers post a blind", kind: "switch" },
  { key: "approve_buy_ins", label: "Buy-ins need approval", kind: "switch" },
];

/**
 * @param {Changes | undefined} changes
 * @param {Currency} currency
 */
export function describeChanges(changes, currency) {
  return TERMS.flatMap(({ key, label, kind }) => {
    const value = changes?.[key];
    if (value === undefined) return [];
    if (kind === "game") return [new Map(gamesListed("games")).get(String(value)) ?? value];
    const words = label.toLowerCase();
    if (typeof value === "string") return [value.replace("_", " ")];
    if (typeof value === "boolean") return [`${words} ${value ? "on" : "off"}`];
    return [`${words} ${kind === "amount" ? formatAmount(value, currency) : value}`];
  }).join(", ");
}
