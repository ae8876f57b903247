/** @import { LiveTable } from "../live-table.js" */

import { html } from "../dom.js";
import { gamesListed } from "../game.js";
import { _ } from "../words.js";
import { group, item, link, openDialog } from "./dialog.js";

/** @param {LiveTable} table */
export function openGameChoice(table) {
  const games = gamesListed("dealersChoice").map(([variant, name]) =>
    item(name, () => table.send({ type: "choose_game", variant })),
  );
  openDialog(
    _("Choose the next game"),
    html("p", "", _("If you choose none, this game goes on.")),
    group("", ...games),
    group("", link(_("How to play them"), "/games")),
  );
}
