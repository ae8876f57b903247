/** What the host or the floor may do to the whole table. */

/** @import { LiveTable } from "../live-table.js" */
/** @import { TournamentView } from "../wire.js" */

import { toast } from "../announce.js";
import { NoticeBoard } from "../dock/notice-board.js";
import { approvalNotices } from "../dock/notices.js";
import { html, redraw } from "../dom.js";
import { openDealOffer } from "../tournament/deal-offer.js";
import { _ } from "../words.js";
import { field, group, item, link, openDialog, openRuling, select } from "./dialog.js";
import { openInvitation } from "./invite.js";
import { lobbyGames } from "./other-tables.js";
import { openPlayer } from "./player.js";
import { openSettings } from "./settings.js";

/** @param {LiveTable} table */
function seatedPeople({ view }) {
  return view.seats.flatMap((seat) => (seat ? [seat.person] : []));
}

/** @param {LiveTable} table */
function openBreak(table) {
  const people = seatedPeople(table).map(
    ({ id, name }) => /** @type {[number, string]} */ ([id, name]),
  );
  const refuser = select([["", _("Nobody")], ...people]);
  openRuling(
    table,
    _("Break this table?"),
    _("After the hand, its players move to the stake’s other tables."),
    _("Break the table"),
    () => ({ type: "break_table", refused_to_post: Number(refuser.value) || undefined }),
    field(_("Who broke the game by refusing a blind?"), refuser),
  );
}

/** @param {LiveTable} table */
async function openEnd(table) {
  const { host, id, terms } = table.view;
  const games = host ? [] : await lobbyGames().catch((error) => toast(error.message));
  const takers = (games ?? [])
    .filter(
      (game) =>
        game.book === terms.book &&
        game.variant === terms.variant &&
        game.big_blind <= terms.big_blind &&
        !id.startsWith(`${game.id}-`),
    )
    .map(
      (game) =>
        /** @type {[number, string]} */ ([game.id, _("Move to {name}", { name: game.name })]),
    );
  const target = select([["", _("Cash out")], ...takers]);
  openRuling(
    table,
    host ? _("End the game?") : _("Close this stake?"),
    host
      ? _("The hand in play finishes. Then everyone is cashed out and sees who pays whom.")
      : _("Each of its tables finishes its hand and closes."),
    host ? _("End the game") : _("Close the stake"),
    () => ({ type: "close_game", move_to: Number(target.value) || undefined }),
    takers.length && field(_("Its players"), target),
  );
}

/** @param {LiveTable} table */
function cashRows(table) {
  const paused = table.view.status === "paused";
  return [
    item(
      paused ? (table.gathering ? _("Start the game") : _("Resume")) : _("Pause after this hand"),
      () => table.send({ type: "pause", paused: !paused }),
    ),
    table.invitation && item(_("Invite friends"), () => openInvitation(table)),
    item(_("Stakes and settings"), () => openSettings(table)),
    !table.view.bomb_pot_next &&
      item(_("Bomb pot next hand"), () => table.send({ type: "bomb_pot" })),
  ];
}

/**
 * @param {LiveTable} table
 * @param {TournamentView} tournament
 */
function tournamentRows(table, { stage, holds = [] }) {
  const paused = holds.some((hold) => ["floor", "frozen", "outage"].includes(hold));
  return [
    stage === "running" &&
      item(paused ? _("Resume") : _("Pause every table after its hand"), () =>
        table.send({ type: "pause", paused: !paused }),
      ),
    table.you.deal_total && item(_("Offer a deal"), () => openDealOffer(table)),
    link(_("Breaks, levels, prizes and cancelling"), `${table.tournamentPage}#floor`),
  ];
}

/** @param {LiveTable} table */
export function openFloor(table) {
  const { view } = table;
  const { hand, host, tournament } = view;
  const requests = new NoticeBoard(table);
  const players = html("div", "");
  const showPeople = () => {
    requests.draw(approvalNotices(table));
    const people = seatedPeople(table);
    const rows = () => people.map((person) => item(person.name, () => openPlayer(table, person)));
    redraw(players, people, () => [group(_("Players"), ...rows())]);
  };
  const voidHand = () =>
    openRuling(
      table,
      _("Void this hand?"),
      _("Nobody wins it, and every stake goes back."),
      _("Void the hand"),
      () => ({ type: "void_hand", hand: hand?.number ?? 0 }),
    );
  const dialog = openDialog(
    host ? _("Host") : _("Floor"),
    requests.element,
    group(_("The game"), ...(tournament ? tournamentRows(table, tournament) : cashRows(table))),
    players,
    group(
      "",
      view.status === "frozen" && item(_("Void this hand"), voidHand, "grave"),
      !tournament && !host && item(_("Break this table"), () => openBreak(table), "grave"),
      !tournament &&
        item(host ? _("End the game") : _("Close this stake"), () => openEnd(table), "grave"),
    ),
  );
  showPeople();
  table.addEventListener("update", showPeople);
  dialog.addEventListener("close", () => table.removeEventListener("update", showPeople));
}
