/** Beside the table: the chat and the hand log. */

/** @import { LiveTable } from "./live-table.js" */
/** @import { Chat, Update } from "./wire.js" */

import { speak } from "./announce.js";
import { device } from "./device.js";
import { openPlayer } from "./dialogs/player.js";
import { button, html, set } from "./dom.js";
import { smallCard } from "./felt/cards.js";
import { icon, iconButton } from "./icons.js";
import { narrate } from "./narration.js";
import { _ } from "./words.js";

const LOG_LINES = 400;
const CHAT_LINES = 100;

/** @type {WeakSet<HTMLElement>} The lists that scroll to their end at the next frame. */
const behind = new WeakSet();

/**
 * Follows the end of the list, unless the reader has scrolled back.
 * It measures the page, which is cheap only before anything else is redrawn.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} entries
 * @param {number} kept
 */
function append(list, entries, kept) {
  if (!behind.has(list) && list.clientHeight) {
    if (list.scrollHeight - list.scrollTop - list.clientHeight < 40) followEnd(list);
  }
  list.append(...entries);
  while (list.children.length > kept) list.firstElementChild?.remove();
}

/** @param {HTMLElement} list */
function followEnd(list) {
  behind.add(list);
  requestAnimationFrame(() => {
    behind.delete(list);
    list.scrollTop = list.scrollHeight;
  });
}

export class Journal {
  #table;
  #log = html("div", {
    class: "hand-log",
    role: "region",
    "aria-label": _("Hand log"),
    tabindex: 0,
  });
  #chat = html("div", {
    class: "chat-lines",
    role: "region",
    "aria-label": _("Chat"),
    tabindex: 0,
  });
  /** @type {Set<string>} The recent chat comes again with each reconnection. */
  #heard = new Set();
  element;

  /**
   * @param {LiveTable} table
   * @param {() => void} onClose
   */
  constructor(table, onClose) {
    this.#table = table;
    const text = html("input", {
      type: "text",
      maxlength: 300,
      placeholder: _("Say something"),
      "aria-label": _("Message"),
      autocomplete: "off",
      enterkeyhint: "send",
    });
    const problem = html("p", { class: "dialog-problem", role: "alert" });
    const form = html(
      "form",
      "",
      text,
      html("button", { class: "icon-button", "aria-label": _("Send") }, icon("send")),
    );
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const said = text.value.trim();
      if (!said) return;
      text.value = "";
      problem.textContent = await table.say(said);
      if (problem.textContent) text.value ||= said;
    });
    this.element = html(
      "aside",
      "journal",
      html(
        "header",
        "",
        html("h2", "", _("Hand log")),
        iconButton("close", _("Close the chat and log"), onClose),
      ),
      this.#log,
      html("header", "", html("h2", "", _("Chat"))),
      this.#chat,
      problem,
      form,
    );
  }

  /** @param {Update} update */
  record({ lines, fresh, table }) {
    if (fresh && this.#log.children.length) {
      // The hand so far replaces whatever part of it was seen before.
      const start = lines.findIndex((line) => line.kind === "hand");
      if (start < 0) return;
      const heading = this.#log.querySelector(`[data-hand="${lines[start].amount}"]`);
      while (heading?.nextSibling) heading.nextSibling.remove();
      heading?.remove();
      lines = lines.slice(start);
    }
    const entries = lines.flatMap((line) => {
      const sentence = narrate(line, table);
      const attributes = {
        "data-kind": line.kind,
        "data-hand": line.kind === "hand" && line.amount,
        "data-floor": Boolean(line.by),
      };
      return sentence
        ? [html("p", attributes, sentence, " ", ...(line.cards ?? []).map(smallCard))]
        : [];
    });
    append(this.#log, entries, LOG_LINES);
  }

  /**
   * @param {Chat} chat
   * @param {boolean} live False for what was said before the viewer came.
   * @returns {boolean} Whether it is news to the viewer.
   */
  hear({ id, at, person, text }, live) {
    if (this.#heard.has(`${id} ${at}`)) return false;
    this.#heard.add(`${id} ${at}`);
    for (const old of [...this.#heard].slice(0, -CHAT_LINES)) this.#heard.delete(old);
    const who = button(
      html("bdi", "", person.name),
      () => openPlayer(this.#table, person),
      "speaker",
    );
    const muted = device.muted.includes(person.id);
    const attributes = { "data-member": person.id, "data-line": id, hidden: muted };
    append(this.#chat, [html("p", attributes, who, " ", html("bdi", "", text))], CHAT_LINES);
    const news = live && !muted && person.id !== this.#table.you.member;
    if (news) speak(_("{name} says: {text}", { name: person.name, text }));
    return news;
  }

  /** @param {number} count */
  lastLines(count) {
    return [...this.#log.children].slice(-count).map((line) => line.cloneNode(true));
  }

  applyMutes() {
    for (const line of this.#chat.children) {
      set(line, { hidden: device.muted.includes(Number(line.getAttribute("data-member"))) });
    }
  }

  showLatest() {
    for (const list of [this.#log, this.#chat]) list.scrollTop = list.scrollHeight;
  }
}

/**
 * @param {number} member
 * @param {number | null} [only] One line's id.
 */
export function removeChatOf(member, only) {
  for (const line of document.querySelectorAll(`.chat-lines [data-member="${member}"]`)) {
    if (!only || line.getAttribute("data-line") === String(only)) line.remove();
  }
}
