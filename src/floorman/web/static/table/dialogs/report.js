/** Telling the room's staff about a player. */

/** @import { LiveTable } from "../live-table.js" */
/** @import { Person } from "../wire.js" */

import { toast } from "../announce.js";
import { api } from "../api.js";
import { html } from "../dom.js";
import { _ } from "../words.js";
import { field, openForm, select } from "./dialog.js";

/**
 * @param {LiveTable} table
 * @param {Person} person
 */
export function openReport(table, person) {
  /** @type {[string, string][]} */
  const kinds = [
    ["cheating", _("I was cheated")],
    ["chat", _("Their chat is offensive")],
  ];
  if (person.avatar) kinds.push(["avatar", _("Their picture is offensive")]);
  const kind = select(kinds);
  const text = html("textarea", { rows: 3, maxlength: 1000 });
  const content = [
    field(
      _("What is wrong?"),
      kind,
      _("The latest hands, messages or picture go with your report."),
    ),
    field(_("What happened?"), text, _("They are not told who reported them.")),
  ];
  const send = () =>
    api(`reports/${person.id}`, "POST", {
      kind: kind.value,
      table: table.view.id,
      text: text.value,
    });
  openForm(_("Report {name}", { name: person.name }), content, _("Send the report"), () =>
    send().then(
      () => {
        toast(_("Sent. You can follow it under Account."));
        return "";
      },
      (/** @type {Error} */ error) => error.message,
    ),
  );
}
