/** @import { LiveTable } from "../live-table.js" */
/** @import { HandView, SeatView } from "../wire.js" */
/** @import { Place } from "./geometry.js" */

import { shortAmount } from "../amounts.js";
import { cardName, FACE_DOWN } from "../card-names.js";
import { html, redraw, set } from "../dom.js";
import { capitalise } from "../narration.js";
import { noteOn } from "../notes.js";
import { _ } from "../words.js";
import { drawAvatar } from "./avatar.js";
import { layCards, winningCards } from "./cards.js";
import { drawChips } from "./chips.js";
import { put } from "./motion.js";
import { shareWon } from "./result.js";
import { Ring } from "./ring.js";

/** @type {Record<string, string>} */
const STATES = {
  folded: _("Fold"),
  waiting: _("Waiting"),
  sitting_out: _("Sitting out"),
  penalty: _("Penalty"),
};
const ACTIONS = ["check", "call", "bet", "raise", "straddle", "bring_in", "complete"];

/**
 * The one thing most worth saying about a player, and its colour.
 * @param {LiveTable} table
 * @param {SeatView} seat
 * @param {number} number
 * @returns {[string, string]}
 */
function tagOf(table, seat, number) {
  const { hand } = table.view;
  const chance = chanceOf(table, hand, number);
  if (seat.won)
    return [`${shareWon(table.view, number)} +${table.short(seat.won, 8)}`.trim(), "won"];
  if (chance) return [chance, "chance"];
  if (hand?.to_act === number && hand.clock?.kind === "bank") return [_("Time bank"), "raise"];
  if (seat.state === "all_in") return [hand?.over ? "" : _("All in"), "all_in"];
  if (seat.disconnected) return [_("Offline"), ""];
  if (seat.leaving) return [_("Leaving"), ""];
  if (seat.away) return [_("Away"), ""];
  if (seat.last_action === "muck") return [_("Mucked"), seat.state];
  if (STATES[seat.state]) return [STATES[seat.state], seat.state];
  const action = seat.last_action ?? "";
  const tell = ACTIONS.includes(action) && hand?.to_act !== number && !hand?.over;
  return tell ? [_(capitalise(action.replace("_", "-"))), action] : ["", ""];
}

/**
 * @param {LiveTable} table
 * @param {HandView | undefined} hand
 * @param {number} number
 */
function chanceOf({ chances }, hand, number) {
  if (!hand || hand.over || chances?.hand !== hand.number) return "";
  const percent = chances.percent[number];
  if (percent === undefined || chances.street !== hand.street) return "";
  // Rounding must not call a live hand dead, or a likely one certain.
  if (percent > 0 && percent < 1) return "<1%";
  if (percent > 99 && percent < 100) return ">99%";
  return `${chances.exact ? "" : "≈"}${Math.round(percent)}%`;
}

export class Seat {
  #number;
  #portrait = html("span", "seat-portrait");
  #ring = new Ring();
  #plate = html("span", "plate");
  #tag = html("span", "seat-tag");
  #drew = html("span", "seat-drew");
  #spoken = html("span", "visually-hidden");
  cards = html("span", "hole-cards");
  bet = html("div", { class: "wager", "aria-hidden": "true" });
  element;

  /**
   * @param {number} number
   * @param {(card?: string) => void} onPick
   */
  constructor(number, onPick) {
    this.#number = number;
    this.element = html("button", { type: "button", "data-seat": number });
    const drawn = [
      this.#portrait,
      this.#ring.element,
      this.cards,
      this.#plate,
      this.#tag,
      this.#drew,
    ];
    this.element.append(...drawn.map((part) => set(part, { "aria-hidden": "true" })), this.#spoken);
    this.element.addEventListener("click", ({ target }) => {
      const card = target instanceof Element ? target.closest("[data-card]") : null;
      onPick(card?.getAttribute("data-card") ?? undefined);
    });
  }

  /**
   * @param {LiveTable} table
   * @param {Place} place
   * @returns {HTMLElement[]} The cards that are new.
   */
  draw(table, place) {
    const { view, you } = table;
    const seat = view.seats[this.#number];
    const mine = you.seat === this.#number;
    const acting = view.hand?.to_act === this.#number;
    const cards = (mine && view.hand && you.cards) || seat?.cards || [];
    const faceUp = cards.filter((card) => card !== FACE_DOWN);
    const [tag, tone] = seat ? tagOf(table, seat, this.#number) : ["", ""];
    const bet = seat?.bet ?? 0;
    const drawn = seat?.cards && seat.drew?.at(-1);
    const drew = drawn === undefined ? "" : drawn ? _("Drew {drawn}", { drawn }) : _("Pat");
    const clock = acting ? view.hand?.clock : undefined;
    const noted = Boolean(seat && noteOn(seat.person.id));
    const hosting = Boolean(seat && view.host?.id === seat.person.id);

    put(this.element, place);
    put(this.bet, place.bet);
    const looks = {
      mine,
      acting,
      noted,
      away: seat?.away,
      winner: seat?.won,
      "face-up": faceUp.length,
      "many-cards": cards.length > 2,
    };
    const classes = Object.entries(looks).flatMap(([name, on]) => (on ? [name] : []));
    const spoken = seat && [
      mine ? _("{name} (you)", { name: seat.person.name }) : seat.person.name,
      seat.person.scripted && _("scripted player"),
      hosting && "host",
      table.money(seat.stack),
      seat.bounty && _("bounty {amount}", { amount: table.prize(seat.bounty) }),
      view.button === this.#number && _("button"),
      bet && _("bet {amount}", { amount: table.money(bet) }),
      drew,
      tag,
      acting && _("to act"),
      ...faceUp.map(cardName),
    ];
    set(this.element, {
      "data-side": place.side,
      class: ["seat", seat?.state ?? "vacant", ...classes].join(" "),
      title: seat ? `${seat.person.name}: ${table.money(seat.stack)}` : undefined,
      disabled: !seat && (view.status === "closed" || Boolean(view.tournament)),
    });
    const words = spoken
      ? spoken.filter(Boolean).join(", ")
      : _("Seat {number}, free", { number: this.#number + 1 });
    redraw(this.#spoken, words, () => [words]);
    const invitation = view.tournament
      ? ""
      : table.mySeat || view.status === "closed"
        ? _("Empty")
        : _("Sit");
    redraw(this.#portrait, seat?.person ?? invitation, () => [
      seat ? drawAvatar(seat.person) : invitation,
    ]);
    this.#ring.draw(clock);
    const role = seat?.person.scripted ? _("Bot") : hosting && _("Host");
    const bounty = seat?.bounty && shortAmount(seat.bounty, view.tournament ?? view.terms, 7);
    redraw(this.#plate, [seat?.person, seat?.stack, role, bounty], () =>
      seat
        ? [
            html("bdi", "seat-name", seat.person.name),
            role && html("small", "seat-role", role),
            bounty && html("small", { class: "seat-bounty", title: _("Bounty") }, `◎ ${bounty}`),
            html("span", "seat-stack", table.short(seat.stack, 9)),
          ]
        : [],
    );
    redraw(set(this.#tag, { "data-tone": tone }), tag, () => [tag]);
    redraw(this.#drew, drew, () => [drew]);
    set(this.bet, { "data-side": place.side });
    redraw(this.bet, bet, () =>
      bet ? [drawChips(bet, view.terms.big_blind), html("b", "", table.short(bet, 6))] : [],
    );
    // Whoever wins only a side pot is neither lit nor dimmed.
    const winning = winningCards(view.hand);
    const sidePotOnly = seat?.won && !cards.some((card) => winning.has(card));
    const added = layCards(this.cards, cards, sidePotOnly ? new Map() : winning);
    this.cards.classList.toggle("many", cards.length > 2);
    this.cards.classList.toggle("crowded", faceUp.length > 5);
    const stud = view.hand?.layout === "stud";
    for (const [place, { classList }] of [...this.cards.children].entries()) {
      classList.toggle("unseen", mine && stud && seat?.cards?.[place] === FACE_DOWN);
      classList.toggle("thrown", mine && table.discards.has(cards[place]));
    }
    return added;
  }
}
