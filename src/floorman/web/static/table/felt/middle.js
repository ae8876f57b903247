/** The middle of the table: the pots, the boards, and the result. */

/** @import { LiveTable } from "../live-table.js" */
/** @import { Outcome } from "../tournament/outcome.js" */
/** @import { HandView } from "../wire.js" */

import { drawInvitation } from "../dialogs/invite.js";
import { html, redraw } from "../dom.js";
import { mixWords } from "../game.js";
import { icon } from "../icons.js";
import { inMaintenance } from "../maintenance.js";
import { outcomeOf } from "../tournament/outcome.js";
import { _ } from "../words.js";
import { layCards, winningCards } from "./cards.js";
import { drawChips } from "./chips.js";
import { resultLines } from "./result.js";

/** @param {LiveTable} table */
function idleWords({ view, gathering }) {
  if (view.status === "closed") return _("This table is closed");
  if (view.status === "frozen") return _("Frozen: every chip is safe");
  if (view.hand) return "";
  if (inMaintenance()) return _("Stopped for maintenance");
  if (view.tournament?.holds || view.tournament?.rebuy_until) return "";
  if (view.tournament && view.status === "playing")
    return view.button === undefined && !view.game ? _("Taking seats") : "";
  if (view.tournament) return _("Waiting for the other tables");
  if (view.status === "paused") return gathering ? _("Waiting for the host") : _("Paused");
  return view.status === "waiting" ? _("Waiting for players") : "";
}

/**
 * @param {LiveTable} table
 * @param {HandView} hand
 */
function captionLines({ view, calledOff }, hand) {
  if (calledOff) return [calledOff === "chop" ? _("Blinds chopped") : _("Void hand")];
  const result = resultLines(view);
  return !result.length && hand.bomb_pot ? [_("Bomb pot")] : result;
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
  #sidePots = html("p", "side-pots");
  #boards = [_("Board"), _("Second board")].map((name) =>
    html("div", { class: "board", role: "group", "aria-label": name }),
  );
  #caption = html("p", "table-caption");
  #game = html("p", "game-caption");
  #idle = html("div", "idle");
  element = html(
    "div",
    "middle",
    this.#pots,
    html("div", "boards", ...this.#boards),
    this.#sidePots,
    this.#caption,
    this.#game,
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
    this.#sidePots.classList.toggle("many", pots.length > 4);
    this.#sidePots.classList.toggle("several", pots.length > 2);
    redraw(this.#sidePots, pots, () =>
      pots.map((pot, index) => {
        const name = html("small", "", index ? _("Side") : _("Main"), " ");
        return html("span", "", name, table.short(pot, pots.length > 3 ? 6 : 7));
      }),
    );
    redraw(this.#pots, total, () => [
      total &&
        html(
          "p",
          "pot",
          drawChips(total, terms.big_blind),
          `${_("Pot")} `,
          html("b", "", table.short(total, 10)),
        ),
    ]);
    const caption = hand ? captionLines(table, hand) : [];
    redraw(this.#caption, caption, () => caption.map((line) => html("span", "", line)));
    const mix = mixWords(table.view);
    const game =
      hand && !caption.length && hand.boards.length < 2 && mix ? table.view.game : undefined;
    redraw(this.#game, [game?.name, mix], () => (game ? [html("b", "", game.name), mix] : []));

    const inviting = table.gathering && Boolean(table.invitation);
    const words = idleWords(table);
    const outcome = tournament && status === "closed" && outcomeOf(tournament, table.you.entry);
    redraw(this.#idle, [inviting, words, outcome], () => {
      if (outcome) return [drawOutcome(outcome)];
      return [inviting ? drawInvitation(table) : words && html("p", "", words)];
    });

    const [first = [], second = []] = hand?.boards ?? [];
    this.element.classList.toggle("dealing", Boolean(hand));
    this.element.classList.toggle("no-board", Boolean(hand?.layout));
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
