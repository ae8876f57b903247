/** The table page: connects, and hands each message to what it concerns. */

/** @import { Status } from "./connection.js" */
/** @import { Called, Message, Refused, Update } from "./wire.js" */

import { notify } from "../notifications.js";
import { keepDeal } from "../shuffle/kept.js";
import { stayAwake } from "../stay-awake.js";
import { speak, toast } from "./announce.js";
import { pointToSanction, showAnnouncements } from "./announcements.js";
import { situation } from "./commentary.js";
import { Connection, socketUrl } from "./connection.js";
import { device } from "./device.js";
import { closeDialogs, openDialog, openForm } from "./dialogs/dialog.js";
import { byId, html, set } from "./dom.js";
import { removeChatOf } from "./journal.js";
import { drawMaintenance, planMaintenance } from "./maintenance.js";
import { countdown, setServerTime, tickCountdowns } from "./server-time.js";
import { play, unlockSound } from "./sounds.js";
import { Tiles } from "./tiles.js";
import { findSeat, followMove, followSeat } from "./tournament/following.js";
import { _ } from "./words.js";

const LAST_LOOK_MS = 2000;

const connection = new Connection(
  socketUrl(),
  receive,
  showStatus,
  Reflect.get(window, "earlySocket"),
);
const tiles = new Tiles(connection, (document.body.dataset.tables ?? "").split(" "));

/** @param {Message} message */
function receive(message) {
  if ("now" in message) setServerTime(message.now);
  if (message.type === "update") update(message);
  else if (message.type === "chat") tiles.panes.get(message.table)?.hear(message);
  else if (message.type === "chat_removed") removeChatOf(message.member, message.line);
  else if (message.type === "called") answerCall(message);
  else if (message.type === "refused") showRefusal(message);
  else if (message.type === "maintenance") planMaintenance(message);
  else if (message.type === "announcements") showAnnouncements(message.showing);
  else if (message.type === "sanctioned") pointToSanction();
  else if (message.type === "moved") {
    const left = tiles.panes.get(message.left)?.table.view;
    if (left && !left.tournament) toast(_("Your seat is now at another table."));
    if (message.left.endsWith("-0")) {
      notify("tournament", _("Your tournament is starting"), `/table/${message.table}`);
    }
    followMove(tiles, message);
  } else if (message.type === "chances") {
    const pane = tiles.panes.get(message.table);
    if (pane) pane.table.chances = message;
    pane?.draw();
  }
}

/** @param {Status} status */
function showStatus(status) {
  // The room repeats these on each connection, unless they have been called off meanwhile.
  if (!byId("offline").hidden && status === "online") {
    planMaintenance({ starts_at: 0, ends_at: 0 });
    showAnnouncements([]);
  }
  set(byId("offline"), { hidden: status !== "reconnecting" });
  document.body.classList.toggle("reconnecting", status === "reconnecting");
  set(byId("full"), { hidden: status !== "full" });
  if (status === "signed_out") {
    location.assign(`/sign-in?next=${encodeURIComponent(location.pathname + location.search)}`);
  } else if (status === "restored") {
    location.reload();
  } else if (status === "too_many") {
    closeDialogs();
    const advice = html(
      "p",
      "",
      _("The room is open in too many of your windows. Close some first."),
    );
    openForm(_("This window is disconnected"), [advice], _("Connect again"), () => {
      connection.wake();
      return "";
    });
  }
}

/** @param {Update} message */
function update(message) {
  keepDeal(message);
  tiles.accept(message);
  const { id, status, host, tournament } = message.table;
  if (tournament) followSeat(tiles, message);
  else if (status === "closed" && host && tiles.count === 1) {
    setTimeout(() => location.replace(`/table/${id}/results`), message.fresh ? 0 : LAST_LOOK_MS);
  }
}

/** @param {Called} call */
function answerCall({ table, name, until }) {
  play("turn");
  notify("seat", _("Your seat is ready at {name}", { name }), `/table/${table}`);
  if (tiles.front?.table.view.id === table) return;
  const words = html(
    "p",
    "",
    `${_("A seat at {name} is kept for you for", { name })} `,
    countdown(until),
    ".",
  );
  openForm(_("Your seat is ready"), [words], _("Go to the table"), () => {
    const watching = tiles.front?.table.mySeat ? undefined : tiles.front?.table.view.id;
    tiles.open(table, watching);
    return "";
  });
}

/** @param {Refused} refusal */
function showRefusal({ table, code, reason: english }) {
  const reason = _(english);
  if (table && (code === "unavailable" || code === "too_fast")) {
    toast(reason);
    setTimeout(() => connection.watch(table), 3000);
  } else if (table && code === "not_found" && tiles.panes.get(table)?.table.view.tournament) {
    findSeat(tiles, table);
  } else if (table && tiles.count === 1 && code === "not_found" && tiles.front?.table.view.host) {
    // The home game ended while this phone was asleep.
    location.replace(`/table/${table}/results`);
  } else if (table && tiles.count === 1) {
    openDialog(
      _("This table is not open"),
      html("p", "", reason),
      html("a", { class: "button primary", href: "/lobby" }, _("Back to the lobby")),
    );
  } else {
    toast(reason);
    if (table) tiles.close(table);
  }
}

/** @param {KeyboardEvent} event */
function useShortcut(event) {
  const { front } = tiles;
  const key = event.key?.toLowerCase() ?? "";
  const busy = document.querySelector("dialog[open], :is(input[type=text], textarea):focus");
  const held = event.repeat && !key.startsWith("arrow");
  if (!front || !device.shortcuts || busy || held || event.defaultPrevented) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "s") speak(situation(front.table), "urgent");
  else if (front.dock.pressKey(key)) event.preventDefault();
}

function wake() {
  if (!document.hidden) connection.wake();
}

function applyChoices() {
  document.body.classList.toggle("four-colours", device.fourColours);
  drawPanes();
}

function drawPanes() {
  for (const pane of tiles.panes.values()) pane.draw();
}

function tick() {
  tickCountdowns();
  if (drawMaintenance()) drawPanes();
}

document.addEventListener("keydown", useShortcut);
document.addEventListener("keyup", unlockSound);
document.addEventListener("click", unlockSound);
document.addEventListener("devicechoice", applyChoices);
document.addEventListener("notechange", applyChoices);
document.addEventListener("visibilitychange", wake);
window.addEventListener("online", wake);
window.addEventListener("pageshow", wake);
setInterval(tick, 250);
applyChoices();
stayAwake();
