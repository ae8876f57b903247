/** The start, under rules that give no stack to a player who is not in their seat (TRN-4). */

import { openForm } from "../../table/dialogs/dialog.js";
import { nameOf, places, take } from "./event.js";
import { choices, note, reasonOf } from "./forms.js";

export function openRollCall() {
  /** @type {[number, string][]} */
  const seated = [...places.keys()].map((member) => [member, nameOf(member)]);
  seated.sort(([, one], [, other]) => one.localeCompare(other));
  const absent = choices("checkbox", "Tick anyone who is not in their seat", seated);
  async function start() {
    // On a second try, some have been withdrawn already.
    for (const member of absent.read().map(Number))
      if (places.has(member)) await take({ type: "withdraw", member });
    await take({ type: "start" });
  }
  const content = [absent.element, note("They get no stack, and what they paid is owed back.")];
  openForm("Is everyone here?", content, "Start", () => start().then(() => "", reasonOf));
}
