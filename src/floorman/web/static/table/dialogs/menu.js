/** @import { LiveTable } from "../live-table.js" */

import { cardName } from "../card-names.js";
import { choose, device } from "../device.js";
import { html } from "../dom.js";
import { gameOf } from "../game.js";
import { openDealOffer } from "../tournament/deal-offer.js";
import { extrasOnOffer } from "../tournament/purchases.js";
import { openAutomaticTopUp, openBuyIn } from "./buy-in.js";
import { confirm, group, item, link, openDialog, toggle } from "./dialog.js";
import { openInvitation } from "./invite.js";
import { openTableChange } from "./other-tables.js";
import { openProposal } from "./settings.js";

const SHORTCUTS = [
  ["F", "Fold"],
  ["C", "Check, call or stand pat"],
  ["R", "Bet, raise or draw"],
  ["1 to 5", "A size of bet, or a card to throw away"],
  ["↑ ↓", "One big blind more or less"],
  ["A", "Type an amount, then Enter"],
  ["S", "Read out the table"],
];

function openShortcuts() {
  const rows = SHORTCUTS.map(([keys, effect]) =>
    html("p", "menu-row", effect, html("kbd", "", keys)),
  );
  openDialog(
    "Keyboard",
    group(
      "",
      toggle("Use shortcuts", device.shortcuts, (shortcuts) => choose({ shortcuts })),
      ...rows,
    ),
  );
}

/** @param {LiveTable} table */
async function leave(table) {
  const playing = table.mySeat?.state === "playing" && !table.view.hand?.over;
  const consequence = `${playing ? "You check or fold the rest of this hand.  " : ""}Your chips are cashed out.`;
  if (await confirm("Leave the table?", consequence, "Leave")) table.send({ type: "leave" });
}

/**
 * Some houses let a card be shown while the dock is busy with the betting (HND-19).
 * @param {LiveTable} table
 */
function showRows(table) {
  const { view, you, mySeat } = table;
  const hidden = you.may_show
    ? (you.cards ?? []).filter((card) => !mySeat?.cards?.includes(card))
    : [];
  const hand = view.hand?.number;
  return hidden.map((card) =>
    item(`Show the ${cardName(card)}`, () => table.send({ type: "show", hand, cards: [card] })),
  );
}

/** @param {LiveTable} table */
function tournamentSeatRows(table) {
  return [
    toggle("Sit out, and be blinded off", Boolean(table.you.sitting_out), (out) =>
      table.send({ type: out ? "sit_out" : "sit_in" }),
    ),
    ...extrasOnOffer(table).map(({ name, terms, open }) => item(`${name}: ${terms}`, open)),
    table.you.deal_total && item("Offer a deal", () => openDealOffer(table)),
  ];
}

/** @param {LiveTable} table */
function seatRows(table) {
  const { view, you } = table;
  const { straddle = false, chop = false, top_up_to = 0 } = you.preferences ?? {};
  const stopTopUp = () => table.send({ type: "prefer", top_up_to: 0 });
  return [
    toggle("Sit out", Boolean(you.sitting_out), (out) =>
      table.send({ type: out ? "sit_out" : "sit_in" }),
    ),
    view.terms.straddle &&
      toggle("Straddle when I can", straddle, (on) => table.send({ type: "prefer", straddle: on })),
    view.terms.chop &&
      toggle("Chop the blinds", chop, (on) => table.send({ type: "prefer", chop: on })),
    you.buy_in && item("Add chips", () => openBuyIn(table)),
    top_up_to
      ? item(`Stop topping up to ${table.money(top_up_to)}`, stopTopUp)
      : item("Automatic top-up", () => openAutomaticTopUp(table)),
    item("Ask for another seat", () => table.send({ type: "ask_seat" })),
    !view.host &&
      view.terms.max_tables !== 1 &&
      item("Change tables", () => openTableChange(table)),
    item("Leave the table", () => leave(table), "grave"),
  ];
}

/**
 * @param {LiveTable} table
 * @param {() => void} openAnother
 * @param {(() => void) | undefined} close Left out for the window's only table.
 */
export function openMenu(table, openAnother, close) {
  const { view, you, mySeat } = table;
  const { tournament } = view;
  const home = Boolean(view.host) && !tournament;
  const inHand =
    view.hand && !view.hand.over && ["playing", "all_in"].includes(mySeat?.state ?? "");
  openDialog(
    view.name,
    mySeat && group("Your seat", ...(tournament ? tournamentSeatRows : seatRows)(table)),
    group("Your cards", ...showRows(table)),
    group(
      "The game",
      tournament && link("Standings, prizes and structure", table.tournamentPage),
      !tournament &&
        !mySeat &&
        !you.list_place &&
        item("Join the waiting list", () => table.send({ type: "join_list" })),
      table.invitation && item("Invite friends", () => openInvitation(table)),
      home && mySeat && item("Propose a change", () => openProposal(table, "game")),
      home && inHand && item("Propose one for this hand", () => openProposal(table, "hand")),
      home && link("Results so far", `/table/${view.id}/results`),
      mySeat &&
        view.hands_played > 1 &&
        link(
          "Your hands and their shuffles",
          `/account/${you.member}/games/${view.id.split("-")[0]}`,
        ),
      mySeat && link("Replay your hands", `/account/hands?game=${view.id.split("-")[0]}`),
      link(`How to play ${gameOf(view).name}`, `/games/${gameOf(view).variant}`),
      link("Rules of this table", `/table/${view.id}/rules`),
      item("Open another table", openAnother),
      close && item("Hide this table", close),
    ),
    group(
      "This device",
      toggle("Four-colour deck", device.fourColours, (fourColours) => choose({ fourColours })),
      toggle("Sound", device.sound, (sound) => choose({ sound })),
      "vibrate" in navigator &&
        toggle("Vibrate on my turn", device.vibration, (vibration) => choose({ vibration })),
      item("Keyboard", openShortcuts),
      link("Avatar and other devices", "/account"),
    ),
  );
}
