/** The window's tables: tiles where there is room, tabs where there is not. */

/** @import { Connection } from "./connection.js" */
/** @import { Update } from "./wire.js" */

import { openMenu } from "./dialogs/menu.js";
import { openTableList } from "./dialogs/other-tables.js";
import { button, byId, redraw, set } from "./dom.js";
import { LiveTable } from "./live-table.js";
import { Pane } from "./pane.js";
import { tilesFit } from "./tile-fit.js";
import { _ } from "./words.js";

/** How long the viewer's hands must be still before another table comes forward. */
const SETTLE_MS = 700;

export class Tiles {
  #connection;
  /** @type {string[]} */
  #ids = [];
  /** @type {Map<string, Pane>} A pane appears with its table's first update. */
  panes = new Map();
  #frontId = "";
  #touchedAt = 0;
  #retry = 0;
  /** Kept, since asking the window for it lays the page out. */
  #size = { width: innerWidth, height: innerHeight };

  /**
   * @param {Connection} connection
   * @param {string[]} ids
   */
  constructor(connection, ids) {
    this.#connection = connection;
    this.#ids = [...new Set(ids)];
    this.#frontId = ids[0];
    for (const id of this.#ids) connection.watch(id);
    for (const touch of ["pointerdown", "pointerup", "keydown", "input"]) {
      document.addEventListener(touch, () => this.#touch(), true);
    }
    addEventListener("resize", () => {
      this.#size = { width: innerWidth, height: innerHeight };
      this.#draw();
    });
  }

  /** The table that the keyboard plays. */
  get front() {
    return this.panes.get(this.#frontId);
  }

  /** @returns {readonly string[]} */
  get ids() {
    return this.#ids;
  }

  get count() {
    return this.#ids.length;
  }

  /** @param {Update} update */
  accept(update) {
    const { id } = update.table;
    if (!this.#ids.includes(id)) return;
    // A tournament's closed table has no seats, and may be laid again.
    if (update.table.seats.length && !this.panes.get(id)?.table.view.seats.length) {
      this.#removePane(id);
    }
    const pane = this.panes.get(id) ?? this.#addPane(update);
    pane.accept(update, id === this.#frontId);
    this.#draw();
  }

  /**
   * @param {string} id
   * @param {string} [instead] The table whose place it takes.
   */
  open(id, instead = "") {
    if (!this.#ids.includes(id)) {
      const place = this.#ids.indexOf(instead);
      this.#ids.splice(place < 0 ? this.#ids.length : place, 0, id);
      this.#connection.watch(id);
    }
    if (!instead || instead === this.#frontId) this.#bringForward(id);
    this.close(instead === id ? "" : instead);
  }

  /** @param {string} id */
  close(id) {
    if (this.#ids.includes(id)) this.#connection.unwatch(id);
    this.#ids = this.#ids.filter((other) => other !== id);
    this.#removePane(id);
    if (id === this.#frontId) this.#frontId = this.#ids[0];
    const address =
      this.count === 1 ? `/table/${this.#ids[0]}` : `/tables?t=${this.#ids.join("&t=")}`;
    history.replaceState(null, "", address);
    this.#disarmAll();
    this.#draw();
  }

  /** @param {Update} update */
  #addPane(update) {
    const { id } = update.table;
    const table = new LiveTable(this.#connection, update);
    const another = () => openTableList(this.#ids, (other) => this.open(other));
    const hide = () => {
      this.close(id);
      this.front?.dock.focus();
    };
    const menu = () => openMenu(table, another, this.count > 1 ? hide : undefined);
    const pane = new Pane(table, update.now, menu, () => this.#draw());
    for (const use of ["pointerdown", "focusin"]) {
      pane.element.addEventListener(use, () => {
        this.#frontId = id;
        this.#draw();
      });
    }
    this.panes.set(id, pane);
    byId("tables").append(pane.element);
    this.#disarmAll();
    return pane;
  }

  /** @param {string} id */
  #removePane(id) {
    this.panes.get(id)?.element.remove();
    this.panes.delete(id);
  }

  #touch() {
    this.#touchedAt = performance.now();
  }

  #disarmAll() {
    for (const pane of this.panes.values()) pane.dock.disarm();
  }

  /** @param {string} id */
  #bringForward(id) {
    const focused = byId("tables").contains(document.activeElement);
    this.#frontId = id;
    this.panes.get(id)?.dock.disarm();
    this.#draw();
    // Tab and Enter go to the same table as the shortcuts.
    if (focused) this.front?.dock.focus();
  }

  #draw() {
    const tabbed = this.count > 1 && !tilesFit(this.count, this.#size.width, this.#size.height);
    const panes = this.#ids.flatMap((id) => this.panes.get(id) ?? []);
    set(byId("tables"), { "data-tiles": tabbed ? 1 : this.count });
    for (const [place, pane] of panes.entries()) {
      pane.element.style.order = String(place);
      set(pane.element, { hidden: tabbed && pane !== this.front });
      pane.element.classList.toggle("front", pane === this.front);
    }
    const tabs = set(byId("tabs"), { hidden: !tabbed });
    const names = panes.map(({ table }) => [table.view.id, table.view.name]);
    redraw(tabs, names, () =>
      names.map(([id, name]) => button(name, () => this.#bringForward(id), "")),
    );
    for (const [place, pane] of panes.entries()) {
      set(tabs.children[place], {
        "aria-current": String(pane === this.front),
        class: pane.needsAction && "due",
      });
    }
    document.body.classList.toggle("own-turn", Boolean(this.front?.dock.toAct));
    const due = panes.filter((pane) => pane.needsAction);
    const title = `${due.length ? `${_("Your turn")} · ` : ""}${this.front?.table.view.name}`;
    if (this.front && title !== document.title) document.title = title;
    this.#serveNext(due);
  }

  /** @param {Pane[]} due */
  #serveNext(due) {
    clearTimeout(this.#retry);
    if (!due.length || this.front?.needsAction) return;
    const busy = document.querySelector(
      "dialog[open], input[type=text]:focus, .front.journal-open",
    );
    if (busy || performance.now() - this.#touchedAt < SETTLE_MS) {
      this.#retry = setTimeout(() => this.#draw(), SETTLE_MS / 2);
      return;
    }
    const deadline = (/** @type {Pane} */ pane) => pane.table.view.hand?.clock?.ends_at ?? 0;
    this.#bringForward(due.sort((a, b) => deadline(a) - deadline(b))[0].table.view.id);
  }
}
