/** One card of the floor's to-do list. Its key says what its buttons do. */

/** @import { Child } from "../../table/dom.js" */
/** @import { Item } from "./view.js" */

import { html } from "../../table/dom.js";

/** @typedef {Item | false} Card */

/**
 * @param {string} title
 * @param {string[]} lines
 * @param {() => Child[]} [actions]
 * @param {{means?: unknown, facts?: unknown, look?: string}} [more] `means` is what the title leaves unsaid of the actions.
 * @returns {Item}
 */
export function card(title, lines, actions = () => [], { means, facts, look = "" } = {}) {
  return {
    key: JSON.stringify([title, means]),
    look: `panel task ${look}`,
    facts: [lines, facts],
    draw: () => [
      html("h2", "", title),
      ...lines.map((line) => html("p", "small", line)),
      html("div", "task-actions", ...actions()),
    ],
  };
}
