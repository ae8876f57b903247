/** The menus of the event, a table and a player: all that can be done to each. */

import { field, group, item, openDialog } from "../../table/dialogs/dialog.js";
import { button, html } from "../../table/dom.js";
import { warn } from "../toast.js";
import {
  canColourUp,
  foundPath,
  openChipChange,
  openColourUp,
  openCount,
  openLastHands,
  racePath,
} from "./chips.js";
import { openDeal } from "./deal.js";
import {
  chips,
  counted,
  may,
  membersAt,
  nameOf,
  path,
  places,
  rulingPath,
  seatWords,
  take,
  view,
} from "./event.js";
import { goTo, note, openStep } from "./forms.js";
import { openKnockOut } from "./knock-out.js";
import { openDisqualification, openPenalty } from "./penalties.js";
import { openBreakOrder, openMove, openRedraw, openTableBreak } from "./seating.js";

export function openEventMenu() {
  const running = view.stage === "running";
  const on = !view.round;
  openDialog(
    "The event",
    group(
      "",
      item("Message for the TVs", openMessage),
      running && !view.entries_closed && item("Close registration", openClosing),
      view.prizes_to_deal > 0 && item("Make a deal", openDeal),
      goTo("Rulings", rulingPath("", {})),
    ),
    group(
      "Tables",
      running &&
        item(on ? "Start hand for hand" : "End hand for hand", () =>
          take({ type: "hand_for_hand", on }).catch(warn),
        ),
      item("Breaking order", openBreakOrder),
      item("Redraw all seats", openRedraw),
    ),
    group(
      "Chips",
      canColourUp() && item("Colour up and race", openColourUp),
      running && item("Change the chips in play", () => openChipChange()),
      running &&
        !view.last_hands &&
        !view.bagged &&
        item("Call the day's last hands", openLastHands),
    ),
    group("", may("manage") && goTo("Cancel the event", `${path}/cancel`, "menu-row grave")),
  );
}

function openMessage() {
  const text = html("input", {
    type: "text",
    maxlength: 200,
    value: view.message,
    autocomplete: "off",
  });
  openStep(
    "Message for the TVs",
    [field("Message", text, "Leave it empty to clear the TVs.")],
    "Show",
    () => ({ type: "announce", text: text.value }),
  );
}

export function openClosing() {
  openStep(
    "Close registration",
    [
      note(
        "No more entries, rebuys or add-ons. The prizes are fixed, and those who are out get their places.",
      ),
    ],
    "Close registration",
    () => ({ type: "close_registration" }),
  );
}

/** @param {number} table */
export function openTableMenu(table) {
  const members = membersAt(table);
  const running = view.stage === "running";
  openDialog(
    `Table ${table}`,
    group(
      "",
      goTo("Call the clock", rulingPath("/clock", { table })),
      goTo("Give a ruling", rulingPath("", { table })),
      members.length > 0 &&
        item("Count the stacks", () => openCount(`Stacks at table ${table}`, members)),
      running && goTo("Chip race", racePath(table)),
      item("Break this table", () => openTableBreak(table), "grave"),
    ),
  );
}

/** @param {number} member */
export function openPlayerMenu(member) {
  const place = places.get(member);
  const isIn = Boolean(place) || view.waiting.includes(member);
  const acts = isIn && may("floor");
  const plays = acts && view.stage === "running";
  const { re_entries } = view;
  const about = { table: place?.[0], member };
  const facts = [
    place ? seatWords(place) : isIn ? "waiting for a seat" : "out",
    view.stacks[member] && `${chips(view.stacks[member])} at the last count`,
    view.penalties[member] && `${counted(view.penalties[member], "hand")} to miss`,
  ];
  const dialog = openDialog(
    nameOf(member),
    html("p", "muted sentence", facts.filter(Boolean).join(" · ")),
    plays &&
      button(
        "Knock out…",
        () => {
          dialog.close();
          openKnockOut(member, re_entries);
        },
        "button primary large",
      ),
    group(
      "",
      view.unidentified.includes(member) &&
        item("Identity checked", () => take({ type: "identify", member }).catch(warn)),
      acts && item(place ? "Move or swap" : "Give a seat", () => openMove(member)),
      acts && item("Count the stack", () => openCount("Count the stack", [member])),
      plays && item("Colour up, or take chips out", () => openChipChange(member)),
      plays && view.withdrawn_chips.length > 0 && goTo("Old chips found", foundPath(about)),
      goTo("Their steps in the log", `${path}/log?${new URLSearchParams({ q: nameOf(member) })}`),
    ),
    plays &&
      group(
        "Conduct",
        goTo("Call the clock", rulingPath("/clock", about)),
        goTo("Give a ruling", rulingPath("", about)),
        item("Warning or penalty", () => openPenalty(member)),
        item("Disqualify", () => openDisqualification(member), "grave"),
      ),
  );
}
