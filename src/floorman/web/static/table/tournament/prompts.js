/** What the dock says and offers at a tournament's table, apart from the betting. */

/** @import { Choice } from "../dock/dock.js" */
/** @import { Notice } from "../dock/notices.js" */
/** @import { LiveTable } from "../live-table.js" */
/** @import { TournamentView } from "../wire.js" */

import { _ } from "../words.js";
import { dealNotice, openDeal, partInDeal } from "./deal.js";
import { outcomeOf } from "./outcome.js";
import { describeOffer, extrasOnOffer, lastChance, openReEntry } from "./purchases.js";

/**
 * @param {LiveTable} table
 * @param {TournamentView} tournament
 * @returns {Generator<Notice>}
 */
export function* tournamentNotices(table, tournament) {
  const { you, mySeat } = table;
  const { holds = [], deal } = tournament;
  const outcome = outcomeOf(tournament, you.entry);
  if (outcome) yield { text: `${outcome.title}. ${outcome.text}`.trim(), pressing: true };
  if (tournament.stage !== "running") return;
  const rebuy = lastChance(table);
  if (rebuy) {
    const text = _("You have no chips left. Rebuy {describe}?", {
      describe: describeOffer(table, rebuy),
    });
    yield { text, until: tournament.rebuy_until, pressing: true };
  }
  if (deal) yield dealNotice(table, deal);
  if (you.floor && (holds.includes("frozen") || holds.includes("outage"))) {
    const text = _("If play goes on now, those offline are blinded off");
    yield { text, answers: [[_("Play on"), { type: "pause", paused: false }]] };
  } else if (you.floor && holds.includes("floor")) {
    const text = _("The tournament is paused");
    yield { text, answers: [[_("Resume"), { type: "pause", paused: false }]], pressing: true };
  }
  if (!mySeat || outcome || rebuy) return;
  if (you.sitting_out) yield { text: _("You are away, and being blinded off"), pressing: true };
  if (table.justMoved)
    yield { text: _("You were moved to {justMoved}", { justMoved: table.justMoved }) };
  for (const { name, terms, open } of extrasOnOffer(table)) {
    yield { text: terms, answers: [[name, open]] };
  }
}

/**
 * @param {LiveTable} table
 * @param {TournamentView} tournament
 * @returns {Choice[] | undefined} Nothing when the tournament has no use for the three buttons.
 */
export function tournamentChoices(table, tournament) {
  const { you, mySeat } = table;
  const { stage, deal } = tournament;
  /** @type {(label: string, onPress: () => unknown, look?: string) => Choice[]} */
  const only = (label, onPress, look = "raise") => [{ label, onPress, look: `${look} sole` }];
  const goToPage = () => location.assign(table.tournamentPage);

  if (stage !== "running") return only(_("See the results"), goToPage);
  const rebuy = lastChance(table);
  if (rebuy) {
    return [
      { label: _("Give up"), look: "fold", onPress: () => table.send({ type: "leave" }) },
      {
        label: _("Rebuy"),
        detail: table.prize(rebuy.price),
        look: "raise double",
        onPress: () => table.send({ type: "buy", extra: "rebuy", count: rebuy.count ?? 0 }),
      },
    ];
  }
  if (deal && partInDeal(table, deal)) return only(_("See the deal"), () => openDeal(table));
  if (mySeat && you.entry?.out) return [];
  const again = you.entry?.re_entry;
  if (again)
    return only(_("Re-enter for {amount}", { amount: table.prize(again.price) }), () =>
      openReEntry(table, again),
    );
  if (!mySeat) {
    return you.entry?.table ? [] : only(_("Go to the tournament page"), goToPage, "");
  }
  return you.sitting_out ? only(_("I’m back"), () => table.send({ type: "sit_in" })) : undefined;
}
