/** @import { LiveTable } from "../live-table.js" */
/** @import { Line, TableView } from "../wire.js" */
/** @import { Layout, Place } from "./geometry.js" */

import { FACE_DOWN } from "../card-names.js";
import { fill, html } from "../dom.js";
import { gameOf } from "../game.js";
import { drawCard } from "./cards.js";
import { drawChips } from "./chips.js";
import { layOut } from "./geometry.js";
import { Middle } from "./middle.js";
import { fly, put, STEP_MS, slideIn, turnOver } from "./motion.js";
import { Seat } from "./seat.js";

const WAGERS = ["post", "call", "bet", "raise", "complete"];

/** The table itself, with the viewer's seat at the bottom. */
export class Felt {
  #table;
  #seats;
  #middle = new Middle();
  #button = html("span", { class: "dealer-button", "aria-hidden": "true" }, "D");
  #field = html("div", "field-of-play");
  #room = { width: 360, height: 450 };
  element = html("div", "stage on-felt", this.#field);

  /**
   * @param {LiveTable} table
   * @param {(seat: number, card?: string) => void} onPick
   */
  constructor(table, onPick) {
    this.#table = table;
    // A tournament's closed table has no seats.
    const length = table.view.seats.length || 2;
    this.#seats = Array.from(
      { length },
      (_, number) => new Seat(number, (card) => onPick(number, card)),
    );
    fill(
      this.#field,
      html("div", "cloth"),
      this.#middle.element,
      this.#button,
      ...this.#seats.flatMap((seat) => [seat.bet, seat.element]),
    );
    new ResizeObserver(([{ contentRect }]) => {
      if (!contentRect.width || !contentRect.height) return;
      this.#room = contentRect;
      this.draw();
      for (const move of this.#button.getAnimations()) move.finish();
    }).observe(this.element);
  }

  /**
   * @param {Line[]} [news] What to animate.
   * @param {TableView} [before]
   */
  draw(news = [], before = this.#table.view) {
    const table = this.#table;
    const count = this.#seats.length;
    const manyCards = !["holdem", "short_deck"].includes(gameOf(table.view).variant);
    const layout = layOut(this.#room.width, this.#room.height, count, manyCards);
    const places = this.#seats.map(
      (_, seat) => layout.places[(seat - (table.you.seat ?? 0) + count) % count],
    );

    this.#field.classList.toggle("upright", layout.tall);
    this.#field.classList.toggle("roomy", layout.height > 560);
    this.#field.classList.toggle("cramped", layout.height < 520);
    this.#field.style.width = `${layout.width}px`;
    this.#field.style.height = `${layout.height}px`;
    this.#field.style.transform = `translate(-50%, -50%) scale(${layout.scale})`;
    put(this.#middle.element, layout.pot);
    this.#button.hidden = table.view.button === undefined || !table.view.seats.length;
    const { button } = places[table.view.button ?? 0] ?? places[0];
    this.#button.style.transform = `translate(${button.x}px, ${button.y}px)`;
    const holeCards = this.#seats.map((seat, number) => seat.draw(table, places[number]));
    const boardCards = this.#middle.draw(table);
    if (!news.length) return;

    const dealing = news.some((line) => line.kind === "deal" || line.kind === "draw");
    for (const [seat, cards] of holeCards.entries()) {
      const from = { x: layout.pot.x - places[seat].x, y: layout.pot.y - places[seat].y };
      for (const [round, card] of cards.entries()) {
        if (dealing) slideIn(card, from, (round * count + seat) * 30);
        else turnOver(card, round * 60);
      }
    }
    let delayMs = this.#moveBets(news, before, layout, places);
    for (const card of boardCards) {
      turnOver(card, delayMs);
      delayMs += 110;
    }
    for (const { kind, seat, amount = 0 } of news) {
      if (seat === undefined) continue;
      if (kind === "win")
        fly(this.#field, this.#chips(amount), [layout.pot, places[seat]], delayMs + STEP_MS);
      if (kind === "fold" || kind === "muck")
        fly(this.#field, drawCard(FACE_DOWN), [places[seat], layout.pot], 0);
    }
  }

  /**
   * A call that ends a street is already in the pot in the new state, so its chips make both legs.
   * @param {Line[]} news
   * @param {TableView} before
   * @param {Layout} layout
   * @param {Place[]} places
   * @returns {number} How long the next cards should wait, in milliseconds.
   */
  #moveBets(news, before, layout, places) {
    let busyMs = 0;
    for (const [seat, place] of places.entries()) {
      const wager = news.findLast((line) => line.seat === seat && WAGERS.includes(line.kind));
      const earlier = before.seats[seat]?.bet;
      if (this.#table.view.seats[seat]?.bet) {
        if (wager)
          slideIn(this.#seats[seat].bet, { x: place.x - place.bet.x, y: place.y - place.bet.y }, 0);
      } else if (wager || earlier) {
        const returned = news.some((line) => line.seat === seat && line.kind === "returned");
        const path = [wager ? place : place.bet, place.bet, returned ? place : layout.pot];
        fly(this.#field, this.#chips(wager?.amount ?? earlier ?? 0), path, 0);
        busyMs = STEP_MS * 1.5;
      }
    }
    return busyMs;
  }

  /** @param {number} amount */
  #chips(amount) {
    return drawChips(amount, this.#table.view.terms.big_blind);
  }
}
