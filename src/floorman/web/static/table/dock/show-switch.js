/** @import { LiveTable } from "../live-table.js" */

import { fill, set } from "../dom.js";
import { _ } from "../words.js";
import { GuardedButton } from "./guarded-button.js";
import { ShowWish } from "./show-wish.js";

/** "Show if I win", in a corner of the felt, away from where a thumb expects to bet. */
export class ShowSwitch {
  #table;
  #wish = new ShowWish();
  #button = new GuardedButton();
  element = set(fill(this.#button.element, _("Show if I win")), { class: "show-switch" });

  /** @param {LiveTable} table */
  constructor(table) {
    this.#table = table;
  }

  draw() {
    const table = this.#table;
    const command = this.#wish.follow(table);
    if (command) table.send(command);
    const hand = this.#wish.openIn;
    this.#button.mean(`show ${hand}`, () => {
      this.#wish.toggle();
      this.draw();
    });
    set(this.element, { hidden: hand === undefined, "aria-pressed": String(this.#wish.made) });
  }

  disarm() {
    this.#button.disarm();
  }
}
