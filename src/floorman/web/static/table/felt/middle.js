/** The middle of the table: the pots, the boards, and the result. */

/** @import { LiveTable } from "../live-table.js" */
/** @import { Outcome } from "../tournament/outcome.js" */
/** @import { HandView } from "../wire.js" */

import { drawInvitation } from "../dialogs/invite.js";
import { html, redraw } from "../dom.js";
import { icon } from "../icons.js";
import { inMaintenance } from "../maintenance.js";
import { outcomeOf } from "../tournament/outcome.js";
import { layCards, winningCards } from "./cards.js";
import { drawChips } from "./chips.js";

/** @param {LiveTable} table */
function idleWords({ view, gathering }) {
  if (view.status === "closed") return "This table is closed";
  if (view.status === "frozen") return "Frozen: every chip is safe";
  if (view.hand) return "";
  if (inMaintenance()) return "Stopped for maintenance";
  if (view.tournament?.holds || view.tournament?.rebuy_until) return "";
  if (view.tournament && view.status === "playing")
    return view.button === undefined ? "Taking seats" : "";
  if (view.tournament) return "Waiting for the other tables";
  if (view.status === "paused") return gathering ? "Waiting for the host" : "Paused";
  return view.status === "waiting" ? "Waiting for players" : "";
}

/**
 * @param {LiveTable} table
 * @param {HandView} hand
 */
function resultWords({ view, calledOff }, hand) {
  const main = (hand.wins ?? []).filter((win) => win.pot === 0);
  const winners = new Set(main.map((win) => win.seat));
  if (calledOff) return calledOff === "chop" ? "Blinds chopped" : "Void hand";
  if (!main.length) return hand.bomb_pot ? "Bomb pot" : "";
  // Two boards leave room for the kind of each hand, and no more.
  const brief = hand.boards.length > 1;
  const kinds = main.map(({ hand_name = "" }) =>
    brief ? hand_name.replace(/^(Pair) of.*|,.*/, "$1") : hand_name,
  );
  const names = [...new Set(kinds)].join(" / ");
  if (winners.size > 1) return names ? `Split: ${names}` : "Split pot";
  return names || `${view.seats[main[0].seat]?.person.name ?? "The last player"} wins`;
}

/** @param {Outcome} outcome */
function drawOutcome({ title, text, won }) {
  return html(
    "div",
    won ? "outcome won" : "outcome",
    won && icon("trophy"),
    html("h2", "", title),
    text && html("p", "", text),
  );
}

export class Middle {
  #pots = html("div", "pots");
  #boards = ["Board", "Second board"].map((name) =>
    html("div", { class: "board", role: "group", "aria-label": name }),
  );
  #caption = html("p", "table-caption");
  #idle = html("div", "idle");
  element = html(
    "div",
    "middle",
    this.#pots,
    html("div", "boards", ...this.#boards),
    this.#caption,
    this.#idle,
  );

  /**
   * @param {LiveTable} table
   * @returns {HTMLElement[]} The cards that are new.
   */
  draw(table) {
    const { hand, terms, tournament, status } = table.view;
    const total = hand?.total ?? 0;
    const pots = hand && hand.pots.length > 1 ? hand.pots : [];
    redraw(this.#pots, [total, pots], () => [
      pots.length > 0 &&
        html(
          "p",
          "side-pots",
          ...pots.map((pot, index) =>
            html("span", "", `${index ? "Side" : "Main"} ${table.short(pot, 6)}`),
          ),
        ),
      total &&
        html(
          "p",
          "pot",
          drawChips(total, terms.big_blind),
          "Pot ",
          html("b", "", table.short(total, 10)),
        ),
    ]);
    this.#caption.textContent = hand ? resultWords(table, hand) : "";

    const inviting = table.gathering && Boolean(table.invitation);
    const words = idleWords(table);
    const outcome = tournament && status === "closed" && outcomeOf(tournament, table.you.entry);
    redraw(this.#idle, [inviting, words, outcome], () => {
      if (outcome) return [drawOutcome(outcome)];
      return [inviting ? drawInvitation(table) : words && html("p", "", words)];
    });

    const [first = [], second = []] = hand?.boards ?? [];
    this.element.classList.toggle("dealing", Boolean(hand));
    this.element.classList.toggle("twice", second.length > 0);
    const added = [
      ...layCards(this.#boards[0], [...first, ...(hand?.rabbit ?? [])], winningCards(hand, 0)),
      ...layCards(this.#boards[1], second, winningCards(hand, 1)),
    ];
    for (const [index, card] of [...this.#boards[0].children].entries()) {
      card.classList.toggle("rabbit", index >= first.length);
    }
    return added;
  }
}
