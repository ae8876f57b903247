/** How the tournament has ended, for the viewer or for everyone. */

/** @import { EntryView, TournamentView } from "../wire.js" */

import { formatAmount } from "../amounts.js";

/** @typedef {{title: string, text: string, won?: boolean}} Outcome */

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/**
 * @param {TournamentView} tournament
 * @param {EntryView} entry
 */
function winnings(tournament, { prize, bounties }) {
  const parts = [
    prize && formatAmount(prize, tournament),
    bounties && `${formatAmount(bounties, tournament)} in bounties`,
  ].filter(Boolean);
  return parts.length ? `You win ${parts.join(" and ")}.` : "";
}

/**
 * @param {TournamentView} tournament
 * @param {EntryView | undefined} entry
 * @returns {Outcome | undefined} Nothing while there is still play for the viewer, or to watch.
 */
export function outcomeOf(tournament, entry) {
  const { stage, entries } = tournament;
  if (stage === "cancelled") {
    return { title: "The tournament is cancelled", text: "Its page shows the refunds." };
  }
  if (entry?.place) {
    const { place, tied } = entry;
    const text = winnings(tournament, entry);
    if (place === 1 && !tied) return { title: "You are the champion", text, won: true };
    const rank = `${place.toLocaleString("en")}${ENDINGS[ORDINALS.select(place)]}`;
    const title = `You ${tied ? "tied for" : "finished"} ${rank} of ${entries.toLocaleString("en")}`;
    return { title, text, won: place === 1 };
  }
  if (entry?.out) {
    const text = `Places are given when entries close. ${winnings(tournament, entry)}`.trim();
    return { title: "You are out", text };
  }
  if (stage === "bagged") {
    return entry
      ? { title: "You are through", text: "Your chips go with you to the final." }
      : { title: "The flight is over", text: "Those left play on in the final." };
  }
  return stage === "finished" ? { title: "The tournament is over", text: "" } : undefined;
}
