/** @import { LiveTable } from "../live-table.js" */

import { canNotify, chooseNotifications, wantsNotifications } from "../../notifications.js";
import { toast } from "../announce.js";
import { cardName } from "../card-names.js";
import { choose, device } from "../device.js";
import { html } from "../dom.js";
import { gameOf } from "../game.js";
import { openDealOffer } from "../tournament/deal-offer.js";
import { extrasOnOffer } from "../tournament/purchases.js";
import { _ } from "../words.js";
import { openAutomaticTopUp, openBuyIn } from "./buy-in.js";
import { confirm, group, item, link, openDialog, toggle } from "./dialog.js";
import { openInvitation } from "./invite.js";
import { openTableChange } from "./other-tables.js";
import { openProposal } from "./settings.js";

const SHORTCUTS = [
  ["F", _("Fold")],
  ["C", _("Check, call or stand pat")],
  ["R", _("Bet, raise or draw")],
  ["1–5", _("A size of bet, or a card to throw away")],
  ["↑ ↓", _("One big blind more or less")],
  ["A", _("Type an amount, then Enter")],
  ["S", _("Read out the table")],
];

function openShortcuts() {
  const rows = SHORTCUTS.map(([keys, effect]) =>
    html("p", "menu-row", effect, html("kbd", "", keys)),
  );
  openDialog(
    _("Keyboard"),
    group(
      "",
      toggle(_("Use shortcuts"), device.shortcuts, (shortcuts) => choose({ shortcuts })),
      ...rows,
    ),
  );
}

/** @param {boolean} wanted */
async function askToNotify(wanted) {
  const done = await chooseNotifications(wanted);
  if (!done) toast(_("This browser blocks the room's notifications. Allow them in its settings."));
  return done;
}

/** @param {LiveTable} table */
async function leave(table) {
  const playing = table.mySeat?.state === "playing" && !table.view.hand?.over;
  const hand = playing ? `${_("You check or fold the rest of this hand.")} ` : "";
  const consequence = hand + _("Your chips are cashed out.");
  if (await confirm(_("Leave the table?"), consequence, _("Leave"))) table.send({ type: "leave" });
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
    item(_("Show the {card}", { card: cardName(card) }), () =>
      table.send({ type: "show", hand, cards: [card] }),
    ),
  );
}

/** @param {LiveTable} table */
function tournamentSeatRows(table) {
  return [
    toggle(_("Sit out, and be blinded off"), Boolean(table.you.sitting_out), (out) =>
      table.send({ type: out ? "sit_out" : "sit_in" }),
    ),
    ...extrasOnOffer(table).map(({ name, terms, open }) => item(`${name}: ${terms}`, open)),
    table.you.deal_total && item(_("Offer a deal"), () => openDealOffer(table)),
  ];
}

/** @param {LiveTable} table */
function seatRows(table) {
  const { view, you } = table;
  const { straddle = false, chop = false, top_up_to = 0 } = you.preferences ?? {};
  const stopTopUp = () => table.send({ type: "prefer", top_up_to: 0 });
  return [
    toggle(_("Sit out"), Boolean(you.sitting_out), (out) =>
      table.send({ type: out ? "sit_out" : "sit_in" }),
    ),
    view.terms.straddle &&
      toggle(_("Straddle when I can"), straddle, (on) =>
        table.send({ type: "prefer", straddle: on }),
      ),
    view.terms.chop &&
      toggle(_("Chop the blinds"), chop, (on) => table.send({ type: "prefer", chop: on })),
    you.buy_in && item(_("Add chips"), () => openBuyIn(table)),
    top_up_to
      ? item(_("Stop topping up to {amount}", { amount: table.money(top_up_to) }), stopTopUp)
      : item(_("Automatic top-up"), () => openAutomaticTopUp(table)),
    item(_("Ask for another seat"), () => table.send({ type: "ask_seat" })),
    !view.host &&
      view.terms.max_tables !== 1 &&
      item(_("Change tables"), () => openTableChange(table)),
    item(_("Leave the table"), () => leave(table), "grave"),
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
    mySeat && group(_("Your seat"), ...(tournament ? tournamentSeatRows : seatRows)(table)),
    group(_("Your cards"), ...showRows(table)),
    group(
      _("The game"),
      tournament && link(_("Standings, prizes and structure"), table.tournamentPage),
      !tournament &&
        !mySeat &&
        !you.list_place &&
        item(_("Join the waiting list"), () => table.send({ type: "join_list" })),
      table.invitation && item(_("Invite friends"), () => openInvitation(table)),
      view.host && mySeat && item(_("Propose a change"), () => openProposal(table, "game")),
      view.host &&
        inHand &&
        item(_("Propose one for this hand"), () => openProposal(table, "hand")),
      home && link(_("Results so far"), `/table/${view.id}/results`),
      mySeat &&
        view.hands_played > 1 &&
        link(
          _("Your hands and their shuffles"),
          `/account/${you.member}/games/${view.id.split("-")[0]}`,
        ),
      mySeat && link(_("Replay your hands"), `/account/hands?game=${view.id.split("-")[0]}`),
      link(_("How to play {name}", { name: gameOf(view).name }), `/games/${gameOf(view).variant}`),
      link(_("Rules of this table"), `/table/${view.id}/rules`),
      item(_("Open another table"), openAnother),
      close && item(_("Hide this table"), close),
    ),
    group(
      _("This device"),
      toggle(_("Four-colour deck"), device.fourColours, (fourColours) => choose({ fourColours })),
      toggle(_("Sound"), device.sound, (sound) => choose({ sound })),
      "vibrate" in navigator &&
        toggle(_("Vibrate on my turn"), device.vibration, (vibration) => choose({ vibration })),
      canNotify && toggle(_("Notify me on this device"), wantsNotifications(), askToNotify),
      item(_("Keyboard"), openShortcuts),
      link(_("Avatar and other devices"), "/account"),
    ),
  );
}
