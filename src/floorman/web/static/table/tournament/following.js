/** A tournament moves its players, and their screens follow: also one that missed the move. */

/** @import { Tiles } from "../tiles.js" */
/** @import { Moved, Update } from "../wire.js" */

import { toast } from "../announce.js";
import { api } from "../api.js";
import { closeDialogs } from "../dialogs/dialog.js";
import { play } from "../sounds.js";
import { _ } from "../words.js";

const STORED_AS = "floorman-seats";

/** @param {string} table */
function gameOf(table) {
  return table.split("-")[0];
}

/**
 * Where this window last showed the viewer sitting, by game. It is kept over a reload.
 * @type {Record<string, {table: string, seat: number} | undefined>}
 */
const seats = {};
try {
  Object.assign(seats, JSON.parse(sessionStorage.getItem(STORED_AS) ?? "{}"));
} catch {
  // With storage blocked, a reload opens the new table beside the old.
}

/**
 * @param {string} game
 * @param {{table: string, seat: number} | undefined} place
 */
function remember(game, place) {
  if (JSON.stringify(seats[game]) === JSON.stringify(place)) return;
  seats[game] = place;
  try {
    sessionStorage.setItem(STORED_AS, JSON.stringify(seats));
  } catch {
    // As above.
  }
}

/**
 * @param {Tiles} tiles
 * @param {Omit<Moved, "type">} move
 */
export function followMove(tiles, { table, left }) {
  // A re-entry comes from table 0, and takes the place of the table that was being watched.
  const drawn = left.endsWith("-0") && !tiles.ids.includes(table);
  const old = (drawn && tiles.ids.find((id) => gameOf(id) === gameOf(table))) || left;
  if (old === tiles.front?.table.view.id) closeDialogs();
  tiles.open(table, old);
}

/**
 * @param {Tiles} tiles
 * @param {Update} update Of a tournament's table.
 */
export function followSeat(tiles, { table: { id, name }, you, fresh }) {
  const pane = tiles.panes.get(id);
  const last = seats[gameOf(id)];
  if (!pane || !you?.entry) return;
  if (you.entry.out) remember(gameOf(id), undefined);
  else if (you.seat !== undefined) {
    remember(gameOf(id), { table: id, seat: you.seat });
    if (last?.table === id && last.seat === you.seat) return;
    if (!last && !pane.element.hidden) return;
    toast(
      last
        ? _("You were moved to {name}.", { name })
        : _("Your seat is ready at {name}.", { name }),
    );
    play("knock");
    if (last) pane.table.noteMove();
    pane.draw();
  } else if (you.entry.table && last?.table === id) {
    followMove(tiles, { table: you.entry.table, left: id });
  } else if (you.entry.table && fresh) {
    // They came to watch this table, and must not miss a turn at their own.
    tiles.open(you.entry.table, `${gameOf(id)}-0`);
  }
}

/**
 * The table closed while this window was out of touch.
 * @param {Tiles} tiles
 * @param {string} closed
 */
export async function findSeat(tiles, closed) {
  /** @type {{id: string}[]} */
  const mine = await api("my-tables").catch(() => []);
  const own = mine.find(({ id }) => gameOf(id) === gameOf(closed));
  if (own) followMove(tiles, { table: own.id, left: closed });
  else if (tiles.count === 1) location.replace(`/tournament/${gameOf(closed)}`);
  else tiles.close(closed);
}
