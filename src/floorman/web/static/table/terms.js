/** The terms that can change in a running game, in words. */

/** @import { Changeable, Changes, Currency } from "./wire.js" */

import { formatAmount } from "./amounts.js";
import { gamesListed } from "./game.js";
import { _ } from "./words.js";

export const LIMITS = {
  no_limit: _("No limit"),
  pot_limit: _("Pot limit"),
  fixed_limit: _("Fixed limit"),
};

/** @typedef {{key: keyof Changeable, label: string, kind: "game" | "limit" | "amount" | "number" | "switch", hint?: string}} Term */

/** @type {Term[]} */
export const TERMS = [
  { key: "variant", label: _("Game"), kind: "game" },
  { key: "limit", label: _("Betting"), kind: "limit" },
  { key: "small_blind", label: _("Small blind"), kind: "amount" },
  { key: "big_blind", label: _("Big blind"), kind: "amount" },
  { key: "ante", label: _("Ante"), kind: "amount" },
  {
    key: "hands_per_game",
    label: _("Hands a game"),
    kind: "number",
    hint: _("In a mix; 0 for an orbit"),
  },
  { key: "min_buy_in_bb", label: _("Least buy-in"), kind: "number", hint: _("Big blinds") },
  {
    key: "max_buy_in_bb",
    label: _("Most buy-in"),
    kind: "number",
    hint: _("Big blinds; 0 for no cap"),
  },
  { key: "turn_seconds", label: _("Seconds a turn"), kind: "number" },
  { key: "time_bank_seconds", label: _("Time bank seconds"), kind: "number" },
  {
    key: "bomb_pot_every",
    label: _("Bomb pot every"),
    kind: "number",
    hint: _("Hands; 0 for never"),
  },
  { key: "bomb_pot_ante_bb", label: _("Bomb pot ante"), kind: "number", hint: _("Big blinds") },
  { key: "bomb_pot_boards", label: _("Bomb pot boards"), kind: "number", hint: "1 or 2" },
  { key: "max_tables", label: _("Most tables"), kind: "number" },
  { key: "straddle", label: _("Straddle"), kind: "switch" },
  { key: "buy_button", label: _("Buy the button"), kind: "switch" },
  { key: "run_twice", label: _("Run it twice"), kind: "switch" },
  { key: "chop", label: _("Chop the blinds"), kind: "switch" },
  { key: "rabbit_hunting", label: _("Rabbit hunting"), kind: "switch" },
  { key: "newcomer_posts", label: _("Newcomers post a blind"), kind: "switch" },
  { key: "approve_buy_ins", label: _("Buy-ins need approval"), kind: "switch" },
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
    if (typeof value === "boolean") return [`${words} ${value ? _("on") : _("off")}`];
    return [`${words} ${kind === "amount" ? formatAmount(value, currency) : value}`];
  }).join(", ");
}
