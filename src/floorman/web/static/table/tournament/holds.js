/** Why a tournament's table is waiting, in plain words. */

/** @import { LiveTable } from "../live-table.js" */
/** @import { Hold } from "../wire.js" */

import { inMaintenance } from "../maintenance.js";
import { _ } from "../words.js";

/** @typedef {{title: string, text: string, until?: number}} Banner */

/**
 * Of several holds, the first here is told. `timed` is said in place of `text` before a countdown.
 * @type {{hold: Hold, title: string, text: string, timed?: string}[]}
 */
const HOLDS = [
  {
    hold: "frozen",
    title: _("Frozen."),
    text: _(
      "Too many players are still offline. Chips are safe, and the floor decides what is next.",
    ),
  },
  { hold: "floor", title: _("Paused."), text: _("No hand starts until the floor resumes play.") },
  { hold: "maintenance", title: _("Maintenance."), text: _("Play goes on when it is over.") },
  { hold: "night", title: _("The day is over."), text: "", timed: _("The next day starts in") },
  {
    hold: "break",
    title: _("Break."),
    text: _("It starts when every table has finished its hand."),
    timed: _("Play resumes in"),
  },
  {
    hold: "outage",
    title: _("Many players are offline."),
    text: "",
    timed: _("The clocks wait for"),
  },
  { hold: "deal", title: _("A deal is offered."), text: "", timed: _("The offer lapses in") },
  {
    hold: "restart",
    title: _("The room restarted."),
    text: "",
    timed: _("Play goes on when all are back, or in"),
  },
  { hold: "ending", title: _("Nearly over."), text: _("The hands in play are the last.") },
];

/**
 * @param {Pick<LiveTable, "view">} table
 * @returns {Banner | undefined}
 */
export function bannerFor({ view }) {
  const { tournament } = view;
  if (tournament?.stage !== "running") return undefined;
  const { holds = [], resumes_at, rebuy_until, hands_left } = tournament;
  if (tournament.holds_all_in) {
    return { title: _("All in."), text: _("Face down until the other tables finish.") };
  }
  const held = HOLDS.find(({ hold }) => holds.includes(hold));
  // The page has its own banner for it, with the time.
  if (held?.hold === "maintenance" && inMaintenance()) return undefined;
  if (held?.timed && resumes_at) return { title: held.title, text: held.timed, until: resumes_at };
  if (held) {
    return { title: held.title, text: held.text.replace("floor", view.host ? "host" : "floor") };
  }
  if (rebuy_until)
    return { title: _("Rebuy."), text: _("The table waits for"), until: rebuy_until };
  if (hands_left !== undefined) {
    const last = view.hand ? _("This is the last here.") : _("Waiting for the other tables.");
    return {
      title: _("The day’s last hands."),
      text: hands_left ? _("{hands_left} to come.", { hands_left }) : last,
    };
  }
  if (tournament.hand_for_hand) {
    const text = view.hand ? _("The tables deal together.") : _("Waiting for the other tables.");
    return { title: _("Hand for hand."), text };
  }
  return undefined;
}
