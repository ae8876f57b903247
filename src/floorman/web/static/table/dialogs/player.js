/** One person: the viewer's note on them, and what can be asked of or done to them. */

/** @import { LiveTable } from "../live-table.js" */
/** @import { Person, SeatView } from "../wire.js" */

import { choose, device } from "../device.js";
import { button, html } from "../dom.js";
import { drawAvatar } from "../felt/avatar.js";
import { noteOn, readNotes, writeNote } from "../notes.js";
import { field, group, item, openDialog, openRuling, toggle } from "./dialog.js";

/** @param {number} member */
function noteEditor(member) {
  const text = html("textarea", { rows: 2, maxlength: 500, disabled: true });
  const outcome = html("span", { role: "status" });
  const report = (/** @type {Error} */ error) => outcome.replaceChildren(error.message);
  const save = () =>
    writeNote(member, text.value.trim()).then(() => outcome.replaceChildren("Saved"), report);
  const saver = button("Save note", () => text.disabled || save());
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
    field("Your private note", text),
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
      "They sit out, and owe the blinds they miss.",
      "Give the penalty",
      command,
      field("Hands", hands),
    );
  };
  const title = host ? "As the host" : "As the floor";
  const chat = [
    !seat?.muted &&
      ruling("Mute for everyone", "They cannot chat here.", { type: "mute", muted: true }),
    (!seat || seat.muted) &&
      ruling("Let them chat", "They can chat here again.", { type: "mute", muted: false }),
    "moderates" in document.body.dataset &&
      item("Conduct and sanctions", () => window.open(`/office/members/${member}/conduct`)),
  ];
  if (!table.you.floor) return group("As a moderator", ...chat);
  if (tournament) {
    const consequence = "Their chips leave play after this hand, and they win no prize.";
    return group(title, ...chat, seat && ruling("Disqualify", consequence, { type: "disqualify" }));
  }
  return group(
    title,
    ...chat,
    seat && item("Give a penalty", penalise),
    seat?.state === "penalty" &&
      ruling("Lift the penalty", "They can play again.", { type: "penalise", hands: 0 }),
    seat &&
      host &&
      ruling("Fine for abuse", "They pay a big blind to every player.", {
        type: "fine",
        offence: "abuse",
      }),
    seat &&
      host &&
      ruling(
        "Fine for bad manners",
        "If the table agrees, they pay a big blind into the next pot.",
        { type: "fine", offence: "manners" },
      ),
    seat &&
      host &&
      host.id !== member &&
      ruling("Make them the host", "They run the game from now on.", { type: "hand_over" }),
    seat &&
      ruling("Remove from the table", "They are cashed out after the hand in play.", {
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
    seat ? `Seat ${number + 1}` : "Watching",
    seat && table.money(seat.stack),
    seat?.bounty && `Bounty ${table.prize(seat.bounty)}`,
    person.scripted && "A scripted player, not a person",
  ];
  openDialog(
    person.name,
    html("p", "player-facts", drawAvatar(person), facts.filter(Boolean).join(" · ")),
    other && noteEditor(person.id),
    other &&
      group(
        "",
        toggle("Hide their chat from me", device.muted.includes(person.id), hide),
        seat &&
          table.mySeat &&
          !table.view.tournament &&
          item("Ask to swap seats", () => table.send({ type: "ask_swap", seat: number })),
      ),
    (table.you.floor || "moderates" in document.body.dataset) && floorPowers(table, person, seat),
  );
}
