/** The game in play, and the room's list of games. */

import { _ } from "./words.js";

/** @import { LiveTable } from "./live-table.js" */
/** @import { GameView, TableView } from "./wire.js" */

/**
 * @param {TableView} view
 * @returns {GameView}
 */
export function gameOf({ game, terms }) {
  return game ?? { ...terms, name: terms.game, forced: "blinds", bring_in: 0 };
}

/**
 * As the page lists them, each with its key.
 * @param {"games" | "dealersChoice"} list
 * @returns {[string, string][]}
 */
export function gamesListed(list) {
  return JSON.parse(globalThis.document?.body.dataset[list] ?? "[]");
}

/** @param {LiveTable} table */
export function stakesWords(table) {
  const { forced, small_blind, big_blind, ante } = gameOf(table.view);
  const main = {
    blinds: `${table.money(small_blind)}/${table.money(big_blind)}`,
    bring_in: `${table.money(big_blind)}/${table.money(2 * big_blind)}`,
    button_blind: table.money(big_blind),
  }[forced];
  return ante ? `${main} · ante ${table.money(ante)}` : main;
}

/** @param {TableView} view */
export function mixWords(view) {
  const mix = view.game?.mix;
  if (!mix) return "";
  const left =
    mix.hands_left === 1
      ? _("Last hand")
      : _("{hands_left} hands left", { hands_left: mix.hands_left });
  const chooser = mix.chooser === undefined ? undefined : view.seats[mix.chooser]?.person.name;
  const next =
    mix.next_game?.replace("Fixed-limit", "Limit") ??
    (chooser && _("{chooser}’s choice", { chooser }));
  return next ? _("{left}, then {next}", { left, next }) : left;
}
