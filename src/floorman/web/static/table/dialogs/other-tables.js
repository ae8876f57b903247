/** Opening another table in this window, or moving to one. */

/** @import { LiveTable } from "../live-table.js" */

import { toast } from "../announce.js";
import { api } from "../api.js";
import { html } from "../dom.js";
import { inOwnWords } from "../live-table.js";
import { _ } from "../words.js";
import { field, group, item, openDialog, openForm, select, toggle } from "./dialog.js";

/** @typedef {{id: string, name: string, players: number, seats: number}} ListedTable */
/** @typedef {{id: number, name: string, book: string, variant: string, big_blind: number, tables: ListedTable[]}} ListedGame */

/** @returns {Promise<ListedGame[]>} */
export async function lobbyGames() {
  return (await api("lobby")).games;
}

/** @param {ListedTable} table */
function describe(table) {
  const { name, players, seats } = inOwnWords(table);
  return _("{name} · {players} of {seats} seated", { name, players, seats });
}

/**
 * @param {string[]} shown
 * @param {(table: string) => void} onPick
 */
export async function openTableList(shown, onPick) {
  try {
    /** @type {[{id: string, name: string}[], ListedGame[]]} */
    const [mine, games] = await Promise.all([api("my-tables"), lobbyGames()]);
    const taken = new Set([...shown, ...mine.map(({ id }) => id)]);
    const others = games.flatMap((game) => game.tables).filter(({ id }) => !taken.has(id));
    const groups = [
      group(
        _("Where you sit"),
        ...mine
          .filter(({ id }) => !shown.includes(id))
          .map(inOwnWords)
          .map(({ id, name }) => item(name, () => onPick(id))),
      ),
      group(
        _("In the lobby"),
        ...others.map((table) => item(describe(table), () => onPick(table.id))),
      ),
    ];
    openDialog(
      _("Open another table"),
      ...groups,
      !groups.some(Boolean) && html("p", "", _("No other table is open.")),
    );
  } catch (error) {
    toast(/** @type {Error} */ (error).message);
  }
}

/** @param {LiveTable} table */
export async function openTableChange(table) {
  const { id } = table.view;
  // Without the lobby, "any table" can still be asked for.
  const games = await lobbyGames().catch(() => []);
  const siblings =
    games.find((game) => id.startsWith(`${game.id}-`))?.tables.filter((other) => other.id !== id) ??
    [];
  const target = select([
    ["", _("Any table")],
    ...siblings.map(
      (other) => /** @type {[string, string]} */ ([other.id.split("-")[1], describe(other)]),
    ),
  ]);
  let throughButton = false;
  const stay = toggle(_("In the blinds, play on through the button"), false, (on) => {
    throughButton = on;
  });
  openForm(
    _("Change tables"),
    [field(_("Move to"), target), group("", stay)],
    _("Ask the floor"),
    () =>
      table.ask({
        type: "ask_table",
        table: Number(target.value) || undefined,
        through_button: throughButton,
      }),
  );
}
