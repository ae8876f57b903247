/** What the three buttons offer to someone with no betting to do. */

/** @import { LiveTable } from "../live-table.js" */
/** @import { Choice } from "./dock.js" */

import { cardSign } from "../card-names.js";
import { openBuyIn } from "../dialogs/buy-in.js";
import { tournamentChoices } from "../tournament/prompts.js";
import { _ } from "../words.js";

/**
 * @param {LiveTable} table
 * @returns {(Choice | undefined)[] | undefined}
 */
function showChoices(table) {
  const { view, you, mySeat } = table;
  const hidden = (you.cards ?? []).filter((card) => !mySeat?.cards?.includes(card));
  if (!you.may_show || !view.hand || !hidden.length || you.sitting_out) return undefined;
  const hand = view.hand.number;
  /** @type {(detail: string, cards: string[]) => Choice} */
  const show = (detail, cards) => ({
    label: _("Show"),
    detail,
    onPress: () => table.send({ type: "show", hand, cards }),
  });
  // The menu has a row for each card, where they are too many for the buttons.
  if (you.cards?.length !== 2) return [undefined, undefined, show(_("all"), hidden)];
  const singles = you.cards.map((card) =>
    hidden.includes(card) ? show(cardSign(card), [card]) : undefined,
  );
  return [...singles, hidden.length > 1 ? show(_("both"), hidden) : undefined];
}

/**
 * @param {LiveTable} table
 * @returns {(Choice | undefined)[]}
 */
export function seatChoices(table) {
  const { view, you, mySeat } = table;
  /** @type {(label: string, onPress: () => unknown) => Choice[]} */
  const only = (label, onPress) => [{ label, onPress, look: "raise sole" }];

  if (view.tournament) return tournamentChoices(table, view.tournament) ?? showChoices(table) ?? [];
  if (view.status === "closed" && view.host) {
    return only(_("Who pays whom"), () => location.assign(`/table/${view.id}/results`));
  }
  if (view.status === "closed")
    return only(_("Back to the lobby"), () => location.assign("/lobby"));
  if (!mySeat) {
    const free = view.seats.filter((seat) => !seat).length - (view.held_seats ?? 0);
    if (view.closing || view.requests?.some((request) => request.person.id === you.member))
      return [];
    if (you.called_until || (free > 0 && you.buy_in))
      return only(_("Take a seat"), () => openBuyIn(table));
    return you.list_place
      ? []
      : only(_("Join the waiting list"), () => table.send({ type: "join_list" }));
  }
  const showing = showChoices(table);
  if (showing) return showing;
  const inHand = view.hand && !view.hand.over && ["playing", "all_in"].includes(mySeat.state);
  const asked = view.requests?.some(
    (request) => request.person.id === you.member && request.kind === "top_up",
  );
  if (!mySeat.stack && !inHand && !you.arriving)
    return you.buy_in && !asked ? only(_("Buy more chips"), () => openBuyIn(table)) : [];
  if (you.sitting_out) return only(_("I’m back"), () => table.send({ type: "sit_in" }));
  return [];
}
