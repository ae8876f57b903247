/** The clock's panel and its controls. */

/** @import { Item, Period } from "./view.js" */

import { closeDialogs, field, openDialog, select } from "../../table/dialogs/dialog.js";
import { button, byId, html } from "../../table/dom.js";
import {
  callsTheRoll,
  chips,
  isUnderWay,
  may,
  money,
  period,
  places,
  stepButton,
  view,
} from "./event.js";
import { amountField, openStep } from "./forms.js";
import { arrange } from "./lists.js";
import { openEventMenu } from "./menu.js";
import { openRollCall } from "./roll-call.js";

const ENDINGS = { finished: "Over", bagged: "Bagged", cancelled: "Cancelled" };

const timeLeft = html("p", { class: "time-left", role: "timer" });

export function showTime() {
  const seconds = Math.ceil(period().left_ms / 1000);
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  if (timeLeft.textContent !== text) timeLeft.textContent = text;
}

export function showClock() {
  const now = period();
  const { level, is_break, blinds } = now;
  const stopped = now.ends_at === null;
  const figures = [
    ["Left", `${chips(view.left)} of ${chips(view.entries)}`],
    ["Average", chips(Math.floor(view.chips / Math.max(1, view.left)))],
    [view.places_paid ? `Pool, ${chips(view.places_paid)} paid` : "Pool", money(view.pool)],
  ].filter(([label]) => isUnderWay() || label.startsWith("Pool"));
  /** @type {(Item | false)[]} */
  const items = [
    {
      key: "face",
      look: `clock-face ${stopped ? "stopped" : ""}`,
      facts: [level, is_break, blinds, stopped, view.stage, view.day],
      draw: () => face(now),
    },
    {
      key: "figures",
      look: "clock-figures",
      facts: figures,
      draw: () =>
        figures.map(([label, figure]) =>
          html("p", "", html("span", "hint", label), html("strong", "", figure)),
        ),
    },
    may("floor") && isUnderWay() && controls(stopped),
    Boolean(view.message) && {
      key: "message",
      look: "clock-message small",
      facts: view.message,
      draw: () => [`On the TVs: ${view.message}`],
    },
  ];
  arrange(
    byId("clock"),
    items.filter((item) => item !== false),
  );
  showTime();
}

/** @param {Period} now */
function face({ level, is_break, blinds: [small, big, ante], ends_at }) {
  if (view.stage !== "running" && view.stage !== "registering")
    return [html("p", "figure", ENDINGS[view.stage])];
  const state = view.stage === "registering" ? "Not started" : ends_at === null && "Paused";
  const heading = [
    view.day > 1 && `Day ${view.day}`,
    is_break ? `Break, then level ${level}` : `Level ${level}`,
  ];
  return [
    html(
      "div",
      "",
      html("p", "eyebrow", heading.filter(Boolean).join(" · ")),
      html("p", "blinds", `${chips(small)} / ${chips(big)}`),
      html("p", "hint", ante && `Ante ${chips(ante)} `, state && html("span", "badge gold", state)),
    ),
    timeLeft,
  ];
}

/** @param {boolean} stopped @returns {Item} */
function controls(stopped) {
  const waits = view.stage === "registering";
  const label = waits
    ? "Start"
    : view.bagged
      ? `Start day ${view.day}`
      : view.last_hands
        ? "Play on"
        : stopped
          ? "Resume"
          : "Pause";
  const command = waits
    ? { type: "start" }
    : { type: "clock", action: stopped ? "resume" : "pause" };
  const isNext = stopped && !view.last_hands && places.size > 0;
  const look = isNext ? "primary" : "";
  return {
    key: label,
    facts: isNext,
    look: "clock-controls",
    draw: () => [
      waits && callsTheRoll
        ? button(label, openRollCall, `button ${look}`)
        : stepButton(label, command, look),
      !waits && button("Clock…", openClock),
      button("More…", openEventMenu),
    ],
  };
}

function openClock() {
  const { level, is_break } = period();
  /** @type {(label: string, action: string, value: number) => HTMLElement} */
  const change = (label, action, value) => stepButton(label, { type: "clock", action, value });
  const toLevel = html(
    "div",
    "button-grid",
    level > 1 && change(`Back to level ${level - 1}`, "level", level - 1),
    is_break
      ? change("End the break", "break", 0)
      : change(`On to level ${level + 1}`, "level", level + 1),
  );
  toLevel.addEventListener("click", ({ target }) => target !== toLevel && closeDialogs());
  /** @type {(label: string, open: () => unknown) => HTMLElement} */
  const further = (label, open) =>
    button(label, () => {
      closeDialogs();
      open();
    });
  const shown = html("p", "big-figure", timeLeft.textContent);
  const mirror = new MutationObserver(() => {
    shown.textContent = timeLeft.textContent;
    // Once the level has changed, these would start it over.
    for (const each of toLevel.querySelectorAll("button"))
      each.disabled ||= period().level !== level;
  });
  mirror.observe(timeLeft, { childList: true });
  const steps = [-5, -1, 1, 5].map((minutes) =>
    change(`${minutes > 0 ? "+" : "−"}${Math.abs(minutes)} min`, "add", minutes * 60),
  );
  openDialog(
    "Clock",
    shown,
    html("div", "button-grid", ...steps),
    toLevel,
    html(
      "div",
      "button-grid",
      further("Another level…", openLevels),
      further("Take a break…", openBreak),
    ),
  ).addEventListener("close", () => mirror.disconnect());
}

function openLevels() {
  const { level } = period();
  const levels = Array.from({ length: Math.max(view.levels, level) }, (_, index) =>
    String(index + 1),
  );
  const chosen = select(
    levels.map((each) => [each, `Level ${each}`]),
    String(level),
  );
  openStep(
    "Go to a level",
    [field("Level", chosen, "It starts with its full time.")],
    "Set the clock",
    () => ({ type: "clock", action: "level", value: Number(chosen.value) }),
  );
}

function openBreak() {
  const minutes = amountField("Minutes", {
    value: 10,
    required: true,
    hint: "The level goes on afterwards from where it stands.",
  });
  openStep("Take a break", [minutes.element], "Start the break", () => ({
    type: "clock",
    action: "break",
    value: minutes.read(),
  }));
}
