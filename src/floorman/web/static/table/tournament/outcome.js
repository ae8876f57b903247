/** How the tournament has ended, for the viewer or for everyone. */

/** @import { EntryView, TournamentView } from "../wire.js" */

import { formatAmount } from "../amounts.js";
import { _, language } from "../words.js";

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
    bounties && _("{amount} in bounties", { amount: formatAmount(bounties, tournament) }),
  ].filter(Boolean);
  return parts.length ? _("You win {list}.", { list: parts.join(` ${_("and")} `) }) : "";
}

/**
 * @param {TournamentView} tournament
 * @param {EntryView | undefined} entry
 * @returns {Outcome | undefined} Nothing while there is still play for the viewer, or to watch.
 */
export function outcomeOf(tournament, entry) {
  const { stage, entries } = tournament;
  if (stage === "cancelled") {
    return { title: _("The tournament is cancelled"), text: _("Its page shows the refunds.") };
  }
  if (entry?.place) {
    const { place, tied } = entry;
    const text = winnings(tournament, entry);
    if (place === 1 && !tied) return { title: _("You are the champion"), text, won: true };
    const figure = place.toLocaleString("en");
    const rank =
      language === "en"
        ? figure + ENDINGS[ORDINALS.select(place)]
        : _("{place}th", { place: figure });
    const title = tied
      ? _("You tied for {rank} of {count}", { rank, count: entries.toLocaleString("en") })
      : _("You finished {rank} of {count}", { rank, count: entries.toLocaleString("en") });
    return { title, text, won: place === 1 };
  }
  if (entry?.out) {
    const text = _("Places are given when entries close. {winnings}", {
      winnings: winnings(tournament, entry),
    }).trim();
    return { title: _("You are out"), text };
  }
  if (stage === "bagged") {
    return entry
      ? { title: _("You are through"), text: _("Your chips go with you to the final.") }
      : { title: _("The flight is over"), text: _("Those left play on in the final.") };
  }
  return stage === "finished" ? { title: _("The tournament is over"), text: "" } : undefined;
}
