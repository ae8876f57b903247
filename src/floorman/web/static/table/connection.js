/** The one socket: it comes back by itself, and repeats what was not answered. */

/** @import { Message } from "./wire.js" */

/** @typedef {"online" | "reconnecting" | "signed_out" | "restored" | "too_many" | "full"} Status */

/** @typedef {{socket: WebSocket, missed: Event[]}} EarlySocket See early-socket.js. */

import { _ } from "./words.js";

/** @type {Record<number, Status>} By close code. */
const DISMISSALS = { 4401: "signed_out", 4409: "restored", 4429: "too_many" };
const FULL = 4503;
const FULL_RETRY_MS = 30_000;
const HEARTBEAT_MS = 10_000;
const PATIENCE_MS = 5_000;
const RESEND_FOR_MS = 60_000;
const RETRIES = 3;
const RETRY_MS = 1_500;
const LONGEST_BACKOFF_MS = 8_000;
const UNANSWERED = _("The room did not answer. Look at the table before you try again.");

/** `crypto.randomUUID` is missing over plain HTTP. */
function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("-");
}

/** With the page's era, so that a room that has since been restored takes nothing from it. */
export function socketUrl() {
  const era = document.querySelector("meta[name=era]")?.getAttribute("content");
  return `${location.origin.replace(/^http/, "ws")}/ws?era=${era}`;
}

export class Connection {
  #url;
  #onMessage;
  #onStatus;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Set<string>} */
  #watched = new Set();
  /** @type {Map<string, {frame: object, retries: number, settle: (refusal: string) => void}>} */
  #unanswered = new Map();
  #failures = 0;
  /** The next ping, or the next attempt to connect. */
  #nextStep = 0;
  #deadline = 0;

  /**
   * @param {string} url
   * @param {(message: Message) => void} onMessage
   * @param {(status: Status) => void} onStatus
   * @param {EarlySocket} [early]
   */
  constructor(url, onMessage, onStatus, early) {
    this.#url = url;
    this.#onMessage = onMessage;
    this.#onStatus = onStatus;
    this.#connect(early?.socket);
    // Once the caller is ready, and before anything newer arrives.
    queueMicrotask(() => {
      for (const event of early?.missed.splice(0) ?? []) early?.socket.dispatchEvent(event);
    });
  }

  /** @param {string} table */
  watch(table) {
    this.#watched.add(table);
    this.#write({ type: "watch", table });
  }

  /** @param {string} table */
  unwatch(table) {
    this.#watched.delete(table);
    this.#write({ type: "unwatch", table });
  }

  /**
   * @param {object} request
   * @returns {Promise<string>} Why it was refused; empty when it was done.
   */
  ask(request) {
    const frame = { ...request, id: newId() };
    return new Promise((resolve) => {
      const expiry = setTimeout(() => settle(UNANSWERED), RESEND_FOR_MS);
      const settle = (/** @type {string} */ refusal) => {
        clearTimeout(expiry);
        this.#unanswered.delete(frame.id);
        resolve(refusal);
      };
      this.#unanswered.set(frame.id, { frame, retries: 0, settle });
      this.#write(frame);
      if (this.#socket) this.#expectAnswer();
    });
  }

  /** A phone that wakes may hold a socket that only looks open. */
  wake() {
    if (this.#socket) this.#ping();
    else this.#connect();
  }

  #connect(socket = new WebSocket(this.#url)) {
    clearTimeout(this.#nextStep);
    this.#socket = socket;
    socket.onopen = () => {
      this.#watchAll();
      for (const { frame } of this.#unanswered.values()) this.#write(frame);
      this.#ping();
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = ({ code }) => this.#drop(code);
    this.#expectAnswer();
  }

  /** @param {number} [code] */
  #drop(code = 0) {
    const socket = this.#socket;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.#socket = undefined;
    this.#stopWaiting();
    this.#onStatus(DISMISSALS[code] ?? (code === FULL ? "full" : "reconnecting"));
    // Trying again would fail again, or push another of the member's windows out.
    if (DISMISSALS[code]) return;
    // The jitter keeps a whole room from coming back in the same instant.
    const backoffMs =
      code === FULL ? FULL_RETRY_MS : Math.min(LONGEST_BACKOFF_MS, 250 * 2 ** this.#failures++);
    this.#nextStep = setTimeout(() => this.#connect(), backoffMs * (0.5 + Math.random() / 2));
  }

  /** @param {Message} message */
  #receive(message) {
    this.#stopWaiting();
    this.#nextStep = setTimeout(() => this.#ping(), HEARTBEAT_MS);
    this.#failures = 0;
    this.#onStatus("online");
    if (message.type === "resync") this.#watchAll();
    else if (message.type === "done") this.#unanswered.get(message.id)?.settle("");
    else if (message.type === "refused" && message.id) {
      const asked = this.#unanswered.get(message.id);
      // A commit that failed may yet have been stored, and only asking again can tell.
      if (asked && message.code === "unavailable" && asked.retries++ < RETRIES) {
        setTimeout(() => this.#sendAgain(message.id ?? ""), RETRY_MS);
      } else asked?.settle(message.code === "repeated" ? "" : _(message.reason));
    } else this.#onMessage(message);
  }

  /** @param {string} id */
  #sendAgain(id) {
    const asked = this.#unanswered.get(id);
    if (asked) this.#write(asked.frame);
  }

  #watchAll() {
    for (const table of this.#watched) this.#write({ type: "watch", table });
  }

  #ping() {
    this.#write({ type: "ping" });
    this.#expectAnswer();
  }

  /** Each failure buys more time, so that a slow network still connects in the end. */
  #expectAnswer() {
    this.#deadline ||= setTimeout(
      () => this.#drop(),
      PATIENCE_MS * Math.min(3, 1 + this.#failures),
    );
  }

  #stopWaiting() {
    clearTimeout(this.#nextStep);
    clearTimeout(this.#deadline);
    this.#deadline = 0;
  }

  /** @param {object} frame */
  #write(frame) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(frame));
  }
}
