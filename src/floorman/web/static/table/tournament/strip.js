/** The tournament at a glance, above its table. The whole strip leads to its page. */

/** @import { Child } from "../dom.js" */
/** @import { LiveTable } from "../live-table.js" */

import { shortAmount } from "../amounts.js";
import { html, redraw, set } from "../dom.js";
import { countdown, timeLeft } from "../server-time.js";
import { _ } from "../words.js";
import { bannerFor } from "./holds.js";

/**
 * @param {Child[]} label
 * @param {Child[]} value
 */
function fact(label, ...value) {
  return html("span", "fact", html("small", "", ...label), " ", html("b", "", ...value), " ");
}

export class Strip {
  #facts = html("a", { class: "tournament-facts", target: "_blank", title: _("Tournament page") });
  #banner = html("p", { class: "table-banner", role: "status" });
  element = html("div", "tournament-strip", this.#facts, this.#banner);

  /** @param {LiveTable} table */
  draw(table) {
    const { tournament, terms } = table.view;
    this.element.hidden = tournament?.stage !== "running";
    if (!tournament) return;
    const { level, level_ends_at, level_left_ms, left, entries, paid, break_at } = tournament;
    /** @type {(small: number, big: number, ante: number) => string} */
    const blinds = (small, big, ante) =>
      `${table.short(small, 3)}/${table.short(big, 3)}${ante ? ` (${table.short(ante, 3)})` : ""}`;
    // Stud has no blinds, and is known by its two bets.
    const stud = table.view.game?.forced === "bring_in";
    const stakes = (/** @type {number[]} */ [small, big, ante]) =>
      stud ? blinds(big, 2 * big, 0) : blinds(small, big, ante);
    const now = stakes([terms.small_blind, terms.big_blind, terms.ante]);
    const next = stakes(tournament.next_blinds);
    const average = table.short(tournament.average_stack, 6);
    const [goal, prize] = tournament.next_prize
      ? [_("Next prize"), shortAmount(tournament.next_prize, tournament, 7)]
      : paid
        ? [_("Paid"), _("Top {paid}", { paid })]
        : [_("Pool"), shortAmount(tournament.pool, tournament, 7)];

    set(this.#facts, { href: table.tournamentPage });
    const clocks = [level, level_ends_at, level_left_ms, break_at];
    redraw(this.#facts, [clocks, now, next, left, entries, average, goal, prize], () => [
      html(
        "span",
        "fact-row",
        fact(
          [
            `${_("Level {level} ·", { level })} `,
            level_ends_at ? countdown(level_ends_at) : timeLeft(level_left_ms),
          ],
          now,
        ),
        fact([_("Next")], next),
      ),
      html(
        "span",
        "fact-row",
        fact([_("Left")], `${left}/${entries}`),
        fact([_("Avg")], average),
        fact([goal], prize),
        break_at && fact([_("Break")], countdown(break_at)),
      ),
    ]);
    const banner = bannerFor(table);
    redraw(this.#banner, banner, () => [
      banner && html("b", "", banner.title),
      banner && ` ${banner.text}`,
      banner?.until && " ",
      banner?.until && countdown(banner.until),
    ]);
  }
}
