/** @import { LiveTable } from "../live-table.js" */
/** @import { Command } from "../wire.js" */
/** @import { Choice } from "./dock.js" */

import { cardName } from "../card-names.js";
import { button, html, redraw, set } from "../dom.js";
import { drawCard } from "../felt/cards.js";
import { _ } from "../words.js";

/** The viewer's cards at a draw, each a switch that marks it to be thrown away. */
export class Discards {
  #table;
  element = html("div", {
    class: "discards",
    role: "group",
    "aria-label": _("Cards to throw away"),
  });

  /** @param {LiveTable} table */
  constructor(table) {
    this.#table = table;
  }

  /** @param {boolean} offered */
  draw(offered) {
    const table = this.#table;
    const cards = offered ? (table.you.cards ?? []) : [];
    this.element.hidden = !offered;
    redraw(this.element, cards, () =>
      cards.map((card, place) =>
        set(
          button(drawCard(card), () => table.markDiscard(card), "discard"),
          { "aria-label": cardName(card), "aria-keyshortcuts": place + 1 },
        ),
      ),
    );
    for (const [place, card] of cards.entries()) {
      set(this.element.children[place], { "aria-pressed": String(table.discards.has(card)) });
    }
  }

  /**
   * Only one of the two can be pressed, so that a slip neither keeps nor throws the wrong cards.
   * @param {string} turn
   * @param {(command: Command) => unknown} answer
   * @returns {(Choice | undefined)[]}
   */
  choices(turn, answer) {
    const discards = [...this.#table.discards];
    const count = discards.length;
    const draw = () => answer({ type: "draw", discards });
    return [
      undefined,
      {
        label: _("Stand pat"),
        look: "call",
        meaning: `pat ${turn}`,
        onPress: count ? undefined : draw,
      },
      {
        label: count ? _("Draw {count}", { count }) : _("Pick cards"),
        look: "raise",
        meaning: `draw ${turn}`,
        onPress: count ? draw : undefined,
      },
    ];
  }
}
