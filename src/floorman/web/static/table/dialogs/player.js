/** One person: the viewer's note on them, and what can be asked of or done to them. */

/** @import { LiveTable } from "../live-table.js" */
/** @import { Person, SeatView } from "../wire.js" */

import { choose, device } from "../device.js";
import { button, html } from "../dom.js";
import { drawAvatar } from "../felt/avatar.js";
import { noteOn, readNotes, writeNote } from "../notes.js";
import { _ } from "../words.js";
import { field, group, item, openDialog, openRuling, toggle } from "./dialog.js";
import { openReport } from "./report.js";

/** @param {number} member */
function noteEditor(member) {
  const text = html("textarea", { rows: 2, maxlength: 500, disabled: true });
  const outcome = html("span", { role: "status" });
  const report = (/** @type {Error} */ error) => outcome.replaceChildren(error.message);
  const save = () =>
    writeNote(member, text.value.trim()).then(() => outcome.replaceChildren(_("Saved")), report);
  const saver = button(_("Save note"), () => text.disabled || save());
  text.value = noteOn(member);
  // Editing waits for the stored note, so that a save cannot write over one that was never seen.
  readNotes([member]).then(() => {
    text.value = noteOn(member);
    text.disabled = false;
  }, report);
  text.addEventListener("input", () => outcome.replaceChildren());
  text.addEventListener("change", save);
  return html(
    "div",
    "note-editor",
    field(_("Your private note"), text),
    html("footer", "", outcome, saver),
  );
}

/**
 * @param {LiveTable} table
 * @param {Person} person
 * @param {SeatView | null | undefined} seat
 */
function floorPowers(table, { id: member, name }, seat) {
  const { host, tournament } = table.view;
  /** @type {(label: string, consequence: string, command: {type: string} & Record<string, unknown>) => HTMLElement} */
  const ruling = (label, consequence, command) =>
    item(label, () => openRuling(table, name, consequence, label, () => ({ ...command, member })));
  const penalise = () => {
    const hands = html("input", { type: "number", min: 1, max: 100, value: 3, required: true });
    const command = () => ({ type: "penalise", member, hands: hands.valueAsNumber });
    openRuling(
      table,
      name,
      _("They sit out, and owe the blinds they miss."),
      _("Give the penalty"),
      command,
      field(_("Hands"), hands),
    );
  };
  const title = host ? _("As the host") : _("As the floor");
  const chat = [
    !seat?.muted &&
      ruling(_("Mute for everyone"), _("They cannot chat here."), { type: "mute", muted: true }),
    (!seat || seat.muted) &&
      ruling(_("Let them chat"), _("They can chat here again."), { type: "mute", muted: false }),
    "moderates" in document.body.dataset &&
      item(_("Conduct and sanctions"), () => window.open(`/office/members/${member}/conduct`)),
  ];
  if (!table.you.floor) return group(_("As a moderator"), ...chat);
  const fines = [
    seat &&
      host &&
      ruling(_("Fine for abuse"), _("They pay a big blind to every player."), {
        type: "fine",
        offence: "abuse",
      }),
    seat &&
      host &&
      ruling(
        _("Fine for bad manners"),
        _("If the table agrees, they pay a big blind into the next pot."),
        { type: "fine", offence: "manners" },
      ),
  ];
  if (tournament) {
    const consequence = _("Their chips leave play after this hand, and they win no prize.");
    return group(
      title,
      ...chat,
      ...fines,
      seat && ruling(_("Disqualify"), consequence, { type: "disqualify" }),
    );
  }
  return group(
    title,
    ...chat,
    seat && item(_("Give a penalty"), penalise),
    seat?.state === "penalty" &&
      ruling(_("Lift the penalty"), _("They can play again."), { type: "penalise", hands: 0 }),
    ...fines,
    seat &&
      host &&
      host.id !== member &&
      ruling(_("Make them the host"), _("They run the game from now on."), { type: "hand_over" }),
    seat &&
      ruling(_("Remove from the table"), _("They are cashed out after the hand in play."), {
        type: "remove",
      }),
  );
}

/**
 * @param {LiveTable} table
 * @param {Person} person
 */
export function openPlayer(table, person) {
  const number = table.view.seats.findIndex((seat) => seat?.person.id === person.id);
  const seat = table.view.seats[number];
  const other = person.id !== table.you.member;
  const hide = (/** @type {boolean} */ on) =>
    choose({
      muted: on ? [...device.muted, person.id] : device.muted.filter((id) => id !== person.id),
    });
  const facts = [
    seat ? _("Seat {number}", { number: number + 1 }) : _("Watching"),
    seat && table.money(seat.stack),
    seat?.bounty && _("Bounty {amount}", { amount: table.prize(seat.bounty) }),
    person.scripted && _("A scripted player, not a person"),
  ];
  openDialog(
    person.name,
    html("p", "player-facts", drawAvatar(person), facts.filter(Boolean).join(" · ")),
    other && noteEditor(person.id),
    other &&
      group(
        "",
        toggle(_("Hide their chat from me"), device.muted.includes(person.id), hide),
        seat &&
          table.mySeat &&
          !table.view.tournament &&
          item(_("Ask to swap seats"), () => table.send({ type: "ask_swap", seat: number })),
        !person.scripted && item(_("Report to the room"), () => openReport(table, person)),
      ),
    (table.you.floor || "moderates" in document.body.dataset) && floorPowers(table, person, seat),
  );
}
