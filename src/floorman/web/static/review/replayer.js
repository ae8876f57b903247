/** The replayer: the table's own felt, fed one frame at a time. */

/** @import { Chances, Line } from "../table/wire.js" */
/** @import { Script } from "./reel.js" */

import { device } from "../table/device.js";
import { button, byId, fill, html, set, svg } from "../table/dom.js";
import { smallCard } from "../table/felt/cards.js";
import { Felt } from "../table/felt/felt.js";
import { LiveTable } from "../table/live-table.js";
import { narrate } from "../table/narration.js";
import { _ } from "../table/words.js";
import { chapters, updateAt } from "./reel.js";

const STEP_MS = 1200;
const SHAPES = {
  "First step": "M5 5h2.5v14H5zM20 5v14L9 12z",
  "Step back": "M15 4.5l2 2-5.5 5.5L17 17.5l-2 2L7.5 12z",
  Play: "M7 4l13 8-13 8z",
  Pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  "Step on": "M9 4.5l-2 2 5.5 5.5L7 17.5l2 2 7.5-7.5z",
  "Last step": "M16.5 5H19v14h-2.5zM4 5v14l11-7z",
};

const LABELS = {
  "First step": _("First step"),
  "Step back": _("Step back"),
  Play: _("Play"),
  Pause: _("Pause"),
  "Step on": _("Step on"),
  "Last step": _("Last step"),
};

/** @type {Script} */
const script = JSON.parse(byId("replayer").dataset.script ?? "");
const { frames } = script;
const last = frames.length - 1;
const streets = chapters(frames);
const table = new LiveTable({ ask: async () => "This hand is over." }, updateAt(script, 0));
const felt = new Felt(table, () => {});
const scrub = /** @type {HTMLInputElement} */ (byId("scrub"));

let step = 0;
let furthest = 0;
/** @type {number | undefined} Set while it plays. */
let timer;
/** @type {(Pick<Chances, "percent" | "exact"> | null)[]} */
let chances = [];

/** @param {Line[]} lines */
function sentences(lines) {
  return lines.flatMap((line) => {
    const words = narrate(line, table.view);
    const cards = (line.cards ?? []).map(smallCard);
    return words ? [html("span", { "data-kind": line.kind }, words, " ", ...cards)] : [];
  });
}

/**
 * @param {HTMLElement} control
 * @param {keyof typeof SHAPES} name
 */
function label(control, name) {
  const shape = svg("path", { d: SHAPES[name] });
  fill(control, svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, shape));
  return set(control, { "aria-label": LABELS[name], title: LABELS[name] });
}

/**
 * @param {keyof typeof SHAPES} name
 * @param {() => number} target
 */
function stepper(name, target) {
  return label(
    button("", () => jump(target())),
    name,
  );
}

const backward = [stepper("First step", () => 0), stepper("Step back", () => step - 1)];
const forward = [stepper("Step on", () => step + 1), stepper("Last step", () => last)];
const player = label(button("", togglePlay, "button primary"), "Play");
const streetButtons = streets.map((street) => button(street.label, () => jump(street.step)));
const entries = frames.map(({ lines }, index) =>
  fill(
    set(
      button("", () => jump(index), ""),
      { tabindex: -1 },
    ),
    ...sentences(lines),
  ),
);

/** @param {number} target */
function show(target) {
  const [from, before] = [step, table.view];
  step = Math.max(0, Math.min(last, target));
  furthest = Math.max(furthest, step);
  const { hand, lines } = frames[step];
  const soFar = frames.slice(0, step + 1).flatMap((frame) => frame.lines);
  table.calledOff = "";
  table.accept({ ...updateAt(script, step), lines: soFar });
  const known = chances[step];
  table.chances = known
    ? { ...known, type: "chances", table: "", hand: hand.number, street: hand.street }
    : undefined;
  felt.draw(step === from + 1 ? lines : [], before);
  drawControls();
}

function drawControls() {
  const said = step ? sentences(frames[step].lines).slice(-2) : [_("The cards are dealt")];
  const words = fill(byId("said"), ...said).textContent;
  scrub.value = String(step);
  const place = _("{count} of {total}", { count: step + 1, total: last + 1 });
  set(scrub, { "aria-valuetext": `${place}: ${words}` });
  for (const control of backward) set(control, { "aria-disabled": String(step === 0) });
  for (const control of forward) set(control, { "aria-disabled": String(step === last) });
  const street = streets.findLastIndex((each) => each.step <= step);
  for (const [index, control] of streetButtons.entries())
    set(control, { "aria-current": String(index === street) });
  for (const [index, entry] of entries.entries())
    set(entry, { "aria-current": String(index === step), class: index > furthest && "unreached" });
  const log = byId("log");
  log.scrollTop = entries[step].offsetTop + entries[step].offsetHeight - 0.75 * log.clientHeight;
}

/** @param {number} target */
function jump(target) {
  pause();
  show(target);
}

function pause() {
  clearInterval(timer);
  timer = undefined;
  label(player, "Play");
}

function togglePlay() {
  if (timer !== undefined) return pause();
  label(player, "Pause");
  timer = setInterval(playOn, STEP_MS);
  if (step === last) show(0);
  else playOn();
}

function playOn() {
  show(step + 1);
  if (step === last) pause();
}

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: () => jump(step - 1),
  ArrowRight: () => jump(step + 1),
  PageUp: () => jump(streets.findLast((street) => street.step < step)?.step ?? 0),
  PageDown: () => jump(streets.find((street) => street.step > step)?.step ?? last),
  Home: () => jump(0),
  End: () => jump(last),
  " ": togglePlay,
};

/** @param {KeyboardEvent} event */
function useKey(event) {
  const { key, target } = event;
  if (!(target instanceof Element) || event.ctrlKey || event.metaKey || event.altKey) return;
  const pressesButton = key === " " && target.matches("button");
  if (!KEYS[key] || pressesButton || target.closest("form, #share")) return;
  event.preventDefault();
  KEYS[key]();
}

async function fetchChances() {
  const answer = await fetch(`${location.pathname}/chances${location.search}`);
  if (!answer.ok) throw new Error(answer.statusText);
  chances = await answer.json();
  show(step);
}

document.body.classList.toggle("four-colours", device.fourColours);
byId("replayer").prepend(felt.element);
for (const seat of felt.element.querySelectorAll("button")) seat.tabIndex = -1;
fill(byId("transport"), ...backward, player, ...forward);
fill(byId("streets"), ...streetButtons);
fill(byId("log"), ...entries);
scrub.max = String(last);
scrub.addEventListener("input", () => jump(scrub.valueAsNumber));
document.addEventListener("keydown", useKey);
show(0);
fetchChances().catch(() => set(byId("chances-fault"), { hidden: false }));
