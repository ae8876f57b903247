/** @import { Connection } from "./connection.js" */
/** @import { Chances, Command, TableView, Update, You } from "./wire.js" */

import { formatAmount, shortAmount } from "./amounts.js";
import { toast } from "./announce.js";
import { _ } from "./words.js";

/**
 * @template {{name: string}} T
 * @param {T} view The room names a table in English.
 */
export function inOwnWords(view) {
  const [, game, number] = /^(.*), table (\d+)$/.exec(view.name) ?? [];
  return number ? { ...view, name: `${game}, ${_("table {number}", { number })}` } : view;
}

/** A watched table: its latest state, and the way to send it commands. */
export class LiveTable extends EventTarget {
  #connection;
  /** @type {TableView} */
  view;
  /** @type {You} */
  you;
  /** @type {Chances | undefined} */
  chances;
  /** "chop" or "void", if the latest hand ended so. */
  calledOff = "";
  /** @type {Set<string>} The viewer's cards that are marked to be thrown away at this draw. */
  discards = new Set();
  #movedAfterHand = -Infinity;

  /**
   * @param {Pick<Connection, "ask">} connection
   * @param {Update} update
   */
  constructor(connection, update) {
    super();
    this.#connection = connection;
    this.view = inOwnWords(update.table);
    this.you = update.you ?? { member: 0 };
  }

  /** @param {Update} update */
  accept(update) {
    const [was, now] = [this.view.hand, update.table.hand];
    if (was?.number !== now?.number || was?.turn !== now?.turn) this.discards.clear();
    this.view = inOwnWords(update.table);
    this.you = update.you ?? { member: 0 };
    for (const { kind } of update.lines) {
      if (kind === "hand") this.calledOff = "";
      else if (kind === "chop" || kind === "void") this.calledOff = kind;
    }
    this.dispatchEvent(new Event("update"));
  }

  /** @param {string} card Marked already, it is kept after all. */
  markDiscard(card) {
    if (!this.discards.delete(card)) this.discards.add(card);
    this.dispatchEvent(new Event("discards"));
  }

  get mySeat() {
    return this.you.seat === undefined ? null : this.view.seats[this.you.seat];
  }

  /** Who decides here, as a word in a sentence. */
  get authority() {
    return this.view.host ? "host" : "floor";
  }

  /** The requests that wait for the viewer's approval. */
  get toApprove() {
    return (this.view.requests ?? []).filter((request) => this.you.floor && request.needs_floor);
  }

  /** The page carries the link of the table it was opened for, and of no other. */
  get invitation() {
    const { invite = "", tables = "" } = document.body.dataset;
    return this.view.id.split("-")[0] === tables.split("-")[0] ? invite : "";
  }

  /** A home game whose first hand the host has yet to start. */
  get gathering() {
    const { host, status, hands_played, hand, tournament } = this.view;
    return Boolean(host) && status === "paused" && !hands_played && !hand && !tournament;
  }

  get tournamentPage() {
    return `/tournament/${this.view.tournament?.id}`;
  }

  noteMove() {
    this.#movedAfterHand = this.view.hands_played;
  }

  /** Where the viewer now sits, until their first hand there is over. */
  get justMoved() {
    const { id, hands_played } = this.view;
    const recent = hands_played <= this.#movedAfterHand + 1;
    return recent
      ? _("table {table}, seat {seat}", { table: id.split("-")[1], seat: (this.you.seat ?? 0) + 1 })
      : "";
  }

  /**
   * A tournament's prizes, prices and bounties are money, while its stacks are chips.
   * @param {number} amount
   */
  prize(amount) {
    return formatAmount(amount, this.view.tournament ?? this.view.terms);
  }

  /** @param {number} amount */
  money(amount) {
    return formatAmount(amount, this.view.terms);
  }

  /**
   * @param {number} amount
   * @param {number} longest
   */
  short(amount, longest) {
    return shortAmount(amount, this.view.terms, longest);
  }

  /**
   * @param {Command} command
   * @returns {Promise<string>} Why it was refused; empty when it was done.
   */
  ask(command) {
    return this.#connection.ask({ type: "command", table: this.view.id, command });
  }

  /**
   * Shows a refusal by itself.
   * @param {Command} command
   */
  async send(command) {
    const refusal = await this.ask(command);
    if (refusal) toast(refusal);
    return !refusal;
  }

  /** @param {string} text */
  say(text) {
    return this.#connection.ask({ type: "say", table: this.view.id, text });
  }
}
