/** The table for the ear: sounds, and words for a screen reader. */

/** @import { LiveTable } from "./live-table.js" */
/** @import { Line } from "./wire.js" */

import { speak } from "./announce.js";
import { cardName, FACE_DOWN } from "./card-names.js";
import { narrate } from "./narration.js";
import { play } from "./sounds.js";
import { _ } from "./words.js";

/** @type {Record<string, "chips" | "knock" | "card">} */
const SOUNDS = {
  call: "chips",
  bet: "chips",
  raise: "chips",
  complete: "chips",
  draw: "card",
  check: "knock",
  deal: "card",
  board: "card",
  fold: "card",
};

/** @param {string[] | undefined} cards */
function cardNames(cards) {
  return (cards ?? []).map(cardName).join(", ");
}

/**
 * @param {LiveTable} table
 * @param {Line[]} lines
 */
export function comment({ view, you }, lines) {
  const sentences = lines.map((line) =>
    (line.kind === "deal" || (line.kind === "draw" && line.seat === you.seat)) && you.cards
      ? _("You have {card}", { card: cardNames(you.cards) })
      : `${narrate(line, view)} ${cardNames(line.cards)}`.trim(),
  );
  if (sentences.some(Boolean)) speak(sentences.filter(Boolean).join(". "));
  const won = lines.some((line) => line.kind === "win" && line.seat === you.seat);
  const sound = won ? "win" : lines.map((line) => SOUNDS[line.kind]).find(Boolean);
  if (sound) play(sound);
}

/** @param {LiveTable} table */
export function situation(table) {
  const { view, you, mySeat } = table;
  const { hand } = view;
  const actor = hand?.to_act === undefined ? undefined : view.seats[hand.to_act];
  const call = you.options?.call;
  const facts = [
    you.options || you.may_draw
      ? _("Your turn at {name}", { name: view.name })
      : actor
        ? _("{name} to act", { name: actor.person.name })
        : view.name,
    view.game?.name,
    you.may_draw && _("Choose cards to throw away, or stand pat"),
    call !== undefined &&
      (call
        ? you.options?.bring_in
          ? _("{amount} to bring in", { amount: table.money(call) })
          : _("{amount} to call", { amount: table.money(call) })
        : _("You can check")),
    hand && _("Pot {amount}", { amount: table.money(hand.total) }),
    hand && you.cards && _("You have {card}", { card: cardNames(you.cards) }),
    ...(hand?.boards ?? []).map(
      (board) => board.length && _("Board: {card}", { card: cardNames(board) }),
    ),
    ...view.seats.map((seat) => {
      const up = seat?.cards?.filter((card) => card !== FACE_DOWN);
      return (
        seat !== mySeat &&
        up?.length &&
        _("{name} shows {card}", { name: seat?.person.name, card: cardNames(up) })
      );
    }),
    mySeat && _("Your stack is {amount}", { amount: table.money(mySeat.stack) }),
  ];
  return facts.filter(Boolean).join(". ");
}
