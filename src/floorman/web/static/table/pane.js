/** One table on the page: its heading, felt, dock and journal. */

/** @import { LiveTable } from "./live-table.js" */
/** @import { Chat, Line, TableView, Update } from "./wire.js" */

import { notify, withdraw } from "../notifications.js";
import { speak, toast } from "./announce.js";
import { comment, situation } from "./commentary.js";
import { openBuyIn } from "./dialogs/buy-in.js";
import { openForm } from "./dialogs/dialog.js";
import { openFloor } from "./dialogs/floor.js";
import { openPlayer } from "./dialogs/player.js";
import { Dock } from "./dock/dock.js";
import { html, redraw, set } from "./dom.js";
import { Felt } from "./felt/felt.js";
import { gameOf, stakesWords } from "./game.js";
import { icon, iconButton } from "./icons.js";
import { Journal } from "./journal.js";
import { narrate } from "./narration.js";
import { noticeFaces } from "./notes.js";
import { msUntil } from "./server-time.js";
import { play } from "./sounds.js";
import { Strip } from "./tournament/strip.js";
import { _ } from "./words.js";

const HURRY_AT_MS = 5000;
/** Told to everyone at once, even with the log closed. */
const HEADLINES = [
  "change",
  "picked",
  "vote",
  "fine",
  "penalty",
  "removed",
  "host",
  "muted",
  "declined",
  "drew",
  "closing",
  "void",
  "chop",
  "bounty",
  "disqualified",
  "amended",
  "force_majeure",
  "prizes",
  "break_dropped",
];

export class Pane {
  #felt;
  #journal;
  #strip = new Strip();
  #onMenu;
  #title = html("div", "pane-title");
  #whisper = html("p", { class: "whisper", "aria-hidden": "true" });
  #floorButton = iconButton("crown", _("Host"), () => openFloor(this.table));
  #journalButton = iconButton("chat", _("Chat and log"), () => this.#showJournal(true));
  #openedAt;
  #alertedFor = "";
  #hurry = 0;
  table;
  dock;
  element;

  /**
   * @param {LiveTable} table
   * @param {number} now
   * @param {() => void} onMenu
   * @param {() => void} onAnswer
   */
  constructor(table, now, onMenu, onAnswer) {
    this.table = table;
    this.#openedAt = now;
    this.#onMenu = onMenu;
    this.#felt = new Felt(table, (seat, card) => this.#pickSeat(seat, card));
    table.addEventListener("discards", () => this.draw());
    this.dock = new Dock(table, onAnswer);
    this.#journal = new Journal(table, () => this.#showJournal(false));
    this.#journalButton.classList.add("journal-button");
    const lobby = html(
      "a",
      { class: "icon-button", href: "/lobby", "aria-label": _("Lobby"), title: _("Lobby") },
      icon("back"),
    );
    const heading = html(
      "header",
      "pane-heading",
      lobby,
      this.#title,
      this.#whisper,
      this.#floorButton,
      this.#journalButton,
      iconButton("menu", _("Menu"), onMenu),
    );
    this.element = html(
      "section",
      "pane",
      html(
        "div",
        "pane-grid",
        heading,
        this.#strip.element,
        this.#felt.element,
        this.dock.showSwitch.element,
        this.dock.element,
        this.#journal.element,
      ),
    );
    this.element.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape") return;
      const chatting = this.#journal.element.contains(document.activeElement);
      if (chatting || this.element.classList.contains("journal-open")) this.#showJournal(false);
    });
  }

  /** The viewer has a decision to make here, against a clock. */
  get needsAction() {
    return this.dock.toAct || Boolean(this.table.you.asked_to_run_twice);
  }

  /**
   * @param {Update} update
   * @param {boolean} inFront
   */
  accept(update, inFront) {
    const { table } = this;
    const before = table.view;
    const asked = table.toApprove.length;
    const level = before.tournament?.level;
    const news = update.fresh ? [] : update.lines;
    table.accept(update);
    this.#journal.record(update);
    this.draw(news, before);
    this.dock.recentLines.replaceChildren(...this.#journal.lastLines(3));
    if (inFront) comment(table, news);
    const headline = news.findLast(
      (line) => HEADLINES.includes(line.kind) && line.text !== "opened",
    );
    const game = gameOf(table.view).name;
    if (headline) toast(narrate(headline, table.view));
    else if (game !== gameOf(before).name) toast(_("The game is now {game}.", { game }));
    else if (level !== table.view.tournament?.level)
      toast(
        gameOf(table.view).forced === "blinds"
          ? _("The blinds go up to {stakes}.", { stakes: stakesWords(table) })
          : _("The stakes go up to {stakes}.", { stakes: stakesWords(table) }),
      );
    if (table.toApprove.length > asked) play("knock");
    this.#alert();
    const faces = table.view.seats.flatMap((seat) => (seat ? [seat.person.id] : []));
    if (table.you.member) noticeFaces(faces, () => this.draw());
  }

  /**
   * @param {Line[]} [news]
   * @param {TableView} [before]
   */
  draw(news, before) {
    const { table } = this;
    const { name, terms, waiting, host } = table.view;
    const game = gameOf(table.view);
    const stakes = stakesWords(table);
    const notes = [
      terms.book === "play" && ` · ${_("play chips")}`,
      waiting && ` · ${_("{count} waiting", { count: waiting })}`,
    ];
    const guide = { href: `/games/${game.variant}`, target: "_blank", title: _("How to play") };
    redraw(this.#title, [name, game.name, stakes, notes], () => [
      html("h1", "", name),
      html("p", "", `${stakes} · `, html("a", guide, game.name), ...notes),
    ]);
    set(this.element, { "aria-label": name });
    this.element.classList.toggle("in-tournament", Boolean(table.view.tournament));
    const role = host ? _("Host") : _("Floor");
    set(this.#floorButton, {
      hidden: !table.you.floor,
      "aria-label": role,
      title: role,
      "data-count": table.toApprove.length || undefined,
    });
    this.#strip.draw(table);
    this.#felt.draw(news, before);
    this.dock.draw();
    this.#journal.applyMutes();
  }

  /** @param {Chat} chat */
  hear(chat) {
    const news = this.#journal.hear(chat, chat.at >= this.#openedAt);
    if (!news || this.#journal.element.offsetParent) return;
    set(this.#journalButton, {
      "data-count": Math.min(99, Number(this.#journalButton.dataset.count ?? 0) + 1),
    });
    const words = html("span", "", html("b", "", chat.person.name), " ", chat.text);
    this.#whisper.replaceChildren(words);
    setTimeout(() => words.remove(), 5000);
  }

  /** @param {boolean} open */
  #showJournal(open) {
    this.element.classList.toggle("journal-open", open);
    set(this.#journalButton, { "data-count": undefined });
    this.#journal.showLatest();
    if (open) this.#journal.element.querySelector("button")?.focus();
    else if (this.#journalButton.offsetParent) this.#journalButton.focus();
    else this.dock.focus();
  }

  /**
   * @param {number} number
   * @param {string | undefined} card The one that was tapped, if any.
   */
  #pickSeat(number, card) {
    const { table } = this;
    const seat = table.view.seats[number];
    if (number === table.you.seat && card && table.you.may_draw) table.markDiscard(card);
    else if (number === table.you.seat) this.#onMenu();
    else if (seat) openPlayer(table, seat.person);
    else if (!table.mySeat) openBuyIn(table, number);
    else {
      const cost = html(
        "p",
        "",
        _(
          "You move between hands. Moving away from the blinds costs a big blind, or some hands out.",
        ),
      );
      openForm(_("Move to seat {number}?", { number: number + 1 }), [cost], _("Move"), () =>
        table.ask({ type: "ask_seat", seat: number }),
      );
    }
  }

  #alert() {
    const { table } = this;
    const clock = table.view.hand?.clock;
    clearTimeout(this.#hurry);
    const { id, name } = table.view;
    if (!this.needsAction) {
      withdraw(`turn ${id}`);
      return;
    }
    if (clock && msUntil(clock.ends_at) > HURRY_AT_MS) {
      this.#hurry = setTimeout(() => {
        if (!this.needsAction) return;
        play("hurry");
        speak(_("Five seconds"), "urgent");
      }, msUntil(clock.ends_at) - HURRY_AT_MS);
    }
    const decision = `${this.dock.turn} ${this.dock.toAct}`;
    if (decision === this.#alertedFor) return;
    this.#alertedFor = decision;
    play("turn");
    notify(`turn ${id}`, _("Your turn at {name}", { name }), `/table/${id}`);
    if (this.dock.toAct) speak(situation(table));
  }
}
