/** @import { LiveTable } from "../live-table.js" */
/** @import { Notice } from "./notices.js" */

import { speak } from "../announce.js";
import { fill, html, redraw } from "../dom.js";
import { countdown } from "../server-time.js";
import { GuardedButton } from "./guarded-button.js";

/** A list of notices. A row is redrawn, and its buttons disarmed, only when it changes. */
export class NoticeBoard {
  #table;
  /** @type {{element: HTMLElement, buttons: GuardedButton[]}[]} */
  #rows = [];
  element = html("div", "table-notices");

  /** @param {LiveTable} table */
  constructor(table) {
    this.#table = table;
  }

  /** @param {Notice[]} notices */
  draw(notices) {
    for (const row of this.#rows.splice(notices.length)) row.element.remove();
    for (const [index, notice] of notices.entries()) {
      this.#rows[index] ??= {
        element: this.element.appendChild(html("div", "table-notice")),
        buttons: [],
      };
      const row = this.#rows[index];
      redraw(row.element, notice, () => {
        row.element.classList.toggle("pressing", Boolean(notice.pressing));
        if (notice.pressing) speak(notice.text);
        row.buttons = (notice.answers ?? []).map(([label, command], place) => {
          const answer = new GuardedButton();
          fill(answer.element, label).className =
            notice.pressing && !place && !notice.modest ? "button primary" : "button";
          answer.mean(label, () => {
            answer.disarm();
            if (typeof command === "function") command();
            else this.#table.send(command);
          });
          return answer;
        });
        return [
          html("p", "", notice.text, " ", notice.until && countdown(notice.until)),
          ...row.buttons.map((answer) => answer.element),
        ];
      });
    }
  }

  disarm() {
    for (const answer of this.#rows.flatMap((row) => row.buttons)) answer.disarm();
  }
}
