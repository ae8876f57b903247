/** The event that this page is about: its latest view, its players' names, and taking a step. */

/** @import { Command, Place, Step, View } from "./view.js" */

import { formatAmount } from "../../table/amounts.js";
import { api } from "../../table/api.js";
import { button, byId } from "../../table/dom.js";
import { serverNow } from "../feed.js";
import { sendStep } from "../steps.js";
import { bringKeyboard, tell, warn } from "../toast.js";

const MOST_NAMES_ASKED = 100;
/** Their toasts go by themselves. The latest steps have their Undo. */
const ROUTINE = [
  "start",
  "clock",
  "announce",
  "put_in_play",
  "finish_hand",
  "miss_hands",
  "identify",
  "count",
];

const page = byId("floor").dataset;
export const path = `/live/${page.event}`;
export const atHome = "home" in page;
export const callsTheRoll = "rollCall" in page;
export const me = { id: Number(page.me), name: page.myName ?? "" };
export const currency = { symbol: page.symbol ?? "", decimals: Number(page.decimals) };
export const CHIPS = { symbol: "", decimals: 0 };

/** @type {View} */
export let view;
/** @type {Map<number, Place>} */
export const places = new Map();
/** @type {Map<number, {name: string, key: string}>} */
export const roster = new Map();

/** @param {"floor" | "cash" | "manage"} power */
export const may = (power) => (page.powers ?? "").includes(power);
/** @param {number} amount */
export const money = (amount) => formatAmount(amount, currency);
/** @param {number} amount */
export const chips = (amount) => formatAmount(amount, CHIPS);
/** @param {number} member */
export const nameOf = (member) => roster.get(member)?.name ?? `Player ${member}`;
/** @param {Place} place */
export const seatWords = ([table, seat]) => `table ${table}, seat ${seat + 1}`;
/** @param {number} number @param {string} noun */
export const counted = (number, noun) => `${chips(number)} ${noun}${number === 1 ? "" : "s"}`;
/** Without case or accents. @param {string} text */
export const searchKey = (text) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

/** @param {number} table */
export const membersAt = (table) => (view.tables[table] ?? []).filter(Boolean);
export const openTables = () => Object.keys(view.tables).map(Number);
export const playersLeft = () => [...places.keys(), ...view.waiting];
export const isUnderWay = () => view.stage === "registering" || view.stage === "running";

/** @param {View} next */
export function adopt(next) {
  view = next;
  places.clear();
  for (const table of openTables()) {
    for (const [seat, member] of view.tables[table].entries()) {
      if (member) places.set(member, [table, seat]);
    }
  }
}

/** Fetches those that this view needs and the page lacks. @param {View} next */
export async function learnNames(next) {
  const shown = [
    ...Object.values(next.tables).flat(),
    ...next.waiting,
    ...next.finishers.map(([member]) => member),
  ];
  const unknown = shown.filter((member) => member && !roster.has(member));
  if (!unknown.length) return;
  const asked = roster.size && unknown.length <= MOST_NAMES_ASKED ? unknown : [];
  const names = await ask(`names?${asked.map((member) => `member=${member}`).join("&")}`);
  for (const [member, name] of Object.entries(names))
    roster.set(Number(member), { name, key: searchKey(name) });
}

/** The level or break that the clock is in now, with the time that is left of it. */
export function period() {
  const now = serverNow();
  const index = view.periods.findIndex(({ ends_at }) => ends_at === null || ends_at > now);
  const found = view.periods.at(index) ?? view.periods[0];
  return {
    ...found,
    left_ms: found.ends_at === null ? found.left_ms : Math.max(0, found.ends_at - now),
  };
}

/** @param {string} tail after the event's own address in the API */
export const ask = (tail) => api(`live/${page.event}/${tail}`);

/** @param {number} step */
export const undoPath = (step) => `${path}/log/${step}?next=${path}`;

/**
 * A page of the rulings, told where and about whom.
 * @param {string} situation Such as "/clock"; empty for the list.
 * @param {Record<string, number | undefined>} about
 */
export function rulingPath(situation, about) {
  const [small, big] = period().blinds;
  const facts = {
    game: page.event,
    preset: page.preset,
    blinds: `${small}/${big}`,
    level_minutes: period().minutes,
    ...about,
  };
  const given = Object.entries(facts).filter(([, value]) => value);
  return `/rulings${situation}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/**
 * Says what the step did, and fires an event of its type on the document. A refusal is thrown.
 * @param {Command} command
 */
export async function take(command) {
  const { step } = await sendStep(`/api${path}/steps`, command);
  document.dispatchEvent(new Event(command.type));
  /** @type {[string, () => void]} */
  const undo = ["Undo", () => location.assign(undoPath(step ?? 0))];
  ask(`steps/${step}`).then(
    (/** @type {Step} */ { words }) => {
      const isRoutine = ROUTINE.includes(command.type);
      tell(words.join("\n"), isRoutine ? undefined : undo);
      if (!isRoutine) bringKeyboard();
    },
    () => tell("Done."),
  );
}

/**
 * For a step that takes one tap. The button is dead until the room answers, so two taps are one.
 * @param {string} label
 * @param {Command} command
 * @param {string} [look]
 */
export function stepButton(label, command, look = "") {
  const element = button(
    label,
    async () => {
      element.disabled = true;
      await take(command).catch(warn);
      element.disabled = false;
    },
    `button ${look}`,
  );
  return element;
}
