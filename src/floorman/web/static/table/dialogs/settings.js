/** Changing a running game's terms: by the floor's word, or by putting it to the table. */

/** @import { LiveTable } from "../live-table.js" */
/** @import { Term } from "../terms.js" */
/** @import { Changes, Command } from "../wire.js" */

import { plainAmount } from "../amounts.js";
import { html } from "../dom.js";
import { gamesListed } from "../game.js";
import { LIMITS, TERMS } from "../terms.js";
import { readAmount } from "../typed-amount.js";
import { _ } from "../words.js";
import { field, group, openForm, select, toggle } from "./dialog.js";

const FOR_ONE_HAND = ["run_twice", "chop", "rabbit_hunting"];
const FOR_A_TOURNAMENT = ["turn_seconds", "time_bank_seconds", "rabbit_hunting"];

/**
 * @param {LiveTable} table
 * @param {Term} term
 * @param {string} text
 * @returns {number | string} The value, or what is wrong with it.
 */
function readNumber({ view }, { kind }, text) {
  const decimals = kind === "amount" ? view.terms.decimals : 0;
  const { readings, problem } = readAmount(text, { symbol: view.terms.symbol, decimals });
  if (readings.length > 1)
    return _("Do you mean {amount}?", {
      amount: readings.map((amount) => plainAmount(amount, decimals)).join(` ${_("or")} `),
    });
  return problem || readings[0];
}

/**
 * @param {LiveTable} table
 * @param {Term[]} offered
 * @param {string} title
 * @param {string} explanation
 * @param {string} verb
 * @param {(changes: Changes) => Command} command
 */
function openTerms(table, offered, title, explanation, verb, command) {
  const { terms } = table.view;
  /** @type {Map<Term, string | boolean>} Only what the person touched. */
  const entered = new Map();
  const lists = {
    game: select(gamesListed("games"), terms.variant),
    limit: select([["", _("As usual")], ...Object.entries(LIMITS)], terms.limit),
  };
  lists.game.addEventListener("input", () => {
    lists.limit.value = "";
    lists.limit.dispatchEvent(new Event("input"));
  });
  /** @param {Term["kind"][]} kinds */
  const fields = (...kinds) => {
    const chosen = offered
      .filter((term) => kinds.includes(term.kind))
      .map((term) => {
        const value =
          term.kind === "amount"
            ? plainAmount(Number(terms[term.key]), terms.decimals)
            : terms[term.key];
        const control =
          term.kind === "game" || term.kind === "limit"
            ? lists[term.kind]
            : html("input", { type: "text", inputmode: "decimal", value });
        control.addEventListener("input", () => entered.set(term, control.value));
        return field(term.label, control, term.hint);
      });
    return chosen.length && html("div", "field-grid", ...chosen);
  };
  const switches = offered
    .filter((term) => term.kind === "switch")
    .map((term) => toggle(term.label, Boolean(terms[term.key]), (on) => entered.set(term, on)));
  const content = [
    html("p", "", explanation),
    fields("game", "limit", "amount"),
    group("", ...switches),
    fields("number"),
  ];
  openForm(title, content, verb, () => {
    /** @type {Record<string, string | number | boolean>} */
    const changes = {};
    for (const [term, entry] of entered) {
      const numeric = term.kind === "amount" || term.kind === "number";
      const value = numeric ? readNumber(table, term, String(entry)) : entry;
      if (numeric && typeof value === "string") return `${term.label}: ${value}`;
      // A new game takes its usual limit unless one is named, even the one in force.
      const named = term.kind === "limit" && lists.game.value !== terms.variant;
      if (value !== "" && (named || value !== terms[term.key])) changes[term.key] = value;
    }
    return Object.keys(changes).length ? table.ask(command(changes)) : _("Nothing is changed yet.");
  });
}

/** @param {LiveTable} table */
export function openSettings(table) {
  const offered = TERMS.filter(({ key }) => key !== "max_tables" || !table.view.host);
  openTerms(
    table,
    offered,
    _("Stakes and settings"),
    _("Changes apply from the next hand."),
    _("Save"),
    (changes) => ({ type: "change", changes }),
  );
}

/**
 * @param {LiveTable} table
 * @param {"hand" | "game"} scope
 */
export function openProposal(table, scope) {
  const only = scope === "hand" ? FOR_ONE_HAND : table.view.tournament && FOR_A_TOURNAMENT;
  const offered = TERMS.filter(({ key }) =>
    only ? only.includes(key) : key !== "max_tables" && key !== "approve_buy_ins",
  );
  const explanation =
    scope === "hand"
      ? _("It holds for this hand, if everyone in it agrees.")
      : _("It holds from the next hand, if everyone agrees.");
  openTerms(
    table,
    offered,
    _("Propose a change"),
    explanation,
    _("Put it to the table"),
    (changes) => ({
      type: "propose",
      scope,
      changes,
    }),
  );
}
