/** Why a tournament's table is waiting, in plain words. */

/** @import { LiveTable } from "../live-table.js" */
/** @import { Hold } from "../wire.js" */

import { inMaintenance } from "../maintenance.js";

/** @typedef {{title: string, text: string, until?: number}} Banner */

/**
 * Of several holds, the first here is told. `timed` is said in place of `text` before a countdown.
 * @type {{hold: Hold, title: string, text: string, timed?: string}[]}
 */
const HOLDS = [
  {
    hold: "frozen",
    title: "Frozen.",
    text: "Too many players are still offline. Chips are safe, and the floor decides what is next.",
  },
  { hold: "floor", title: "Paused.", text: "No hand starts until the floor resumes play." },
  { hold: "maintenance", title: "Maintenance.", text: "Play goes on when it is over." },
  { hold: "night", title: "The day is over.", text: "", timed: "The next day starts in" },
  {
    hold: "break",
    title: "Break.",
    text: "It starts when every table has finished its hand.",
    timed: "Play resumes in",
  },
  { hold: "outage", title: "Many players are offline.", text: "", timed: "The clocks wait for" },
  { hold: "deal", title: "A deal is offered.", text: "", timed: "The offer lapses in" },
  {
    hold: "restart",
    title: "The room restarted.",
    text: "",
    timed: "Play goes on when all are back, or in",
  },
  { hold: "ending", title: "Nearly over.", text: "The hands in play are the last." },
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
    return { title: "All in.", text: "Face down until the other tables finish." };
  }
  const held = HOLDS.find(({ hold }) => holds.includes(hold));
  // The page has its own banner for it, with the time.
  if (held?.hold === "maintenance" && inMaintenance()) return undefined;
  if (held?.timed && resumes_at) return { title: held.title, text: held.timed, until: resumes_at };
  if (held) {
    return { title: held.title, text: held.text.replace("floor", view.host ? "host" : "floor") };
  }
  if (rebuy_until) return { title: "Rebuy.", text: "The table waits for", until: rebuy_until };
  if (hands_left !== undefined) {
    const last = view.hand ? "This is the last here." : "Waiting for the other tables.";
    return { title: "The day’s last hands.", text: hands_left ? `${hands_left} to come.` : last };
  }
  if (tournament.hand_for_hand) {
    const text = view.hand ? "The tables deal together." : "Waiting for the other tables.";
    return { title: "Hand for hand.", text };
  }
  return undefined;
}
