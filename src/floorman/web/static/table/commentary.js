/** The table for the ear: sounds, and words for a screen reader. */

/** @import { LiveTable } from "./live-table.js" */
/** @import { Line } from "./wire.js" */

import { speak } from "./announce.js";
import { cardName, FACE_DOWN } from "./card-names.js";
import { narrate } from "./narration.js";
import { play } from "./sounds.js";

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
      ? `You have ${cardNames(you.cards)}`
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
      ? `Your turn at ${view.name}`
      : actor
        ? `${actor.person.name} to act`
        : view.name,
    view.game?.name,
    you.may_draw && "Choose cards to throw away, or stand pat",
    call !== undefined &&
      (call
        ? `${table.money(call)} to ${you.options?.bring_in ? "bring in" : "call"}`
        : "You can check"),
    hand && `Pot ${table.money(hand.total)}`,
    hand && you.cards && `You have ${cardNames(you.cards)}`,
    ...(hand?.boards ?? []).map((board) => board.length && `Board: ${cardNames(board)}`),
    ...view.seats.map((seat) => {
      const up = seat?.cards?.filter((card) => card !== FACE_DOWN);
      return seat !== mySeat && up?.length && `${seat?.person.name} shows ${cardNames(up)}`;
    }),
    mySeat && `Your stack is ${table.money(mySeat.stack)}`,
  ];
  return facts.filter(Boolean).join(". ");
}
