/** What the floor has to do now, the most urgent first. */

/** @import { Card } from "./task.js" */
/** @import { Proposal } from "./view.js" */

import { button, byId, html, set } from "../../table/dom.js";
import { ofClosedBooks, ofTheBooks } from "./books.js";
import {
  againstPlay,
  countedChips,
  dueToLeave,
  openColourUp,
  openCount,
  openDayEnd,
  openLastHands,
} from "./chips.js";
import {
  chips,
  counted,
  may,
  membersAt,
  nameOf,
  openTables,
  period,
  places,
  seatWords,
  stepButton,
  view,
} from "./event.js";
import { arrange } from "./lists.js";
import { openClosing } from "./menu.js";
import { acceptance, movesOf, openBalancing, openProposal } from "./seating.js";
import { card } from "./task.js";

const LAST_HANDS_MS = { from: 15 * 60_000, by: 5 * 60_000 };
const MOST_NAMED = 8;

/** How pressing the day's last hands are; it changes with the time alone. */
export function lastHandsDue() {
  const { ends_day, left_ms } = period();
  if (!ends_day || view.last_hands || view.bagged || left_ms > LAST_HANDS_MS.from) return "";
  return left_ms < LAST_HANDS_MS.by ? "late" : "due";
}

export function showToDo() {
  const floor = may("floor");
  const playing = floor && view.stage === "running";
  const cards = view.closed
    ? [ofClosedBooks()]
    : [
        ...(playing ? [handForHand(), stoppedTables()] : []),
        ...(floor ? view.proposals.map(proposed) : []),
        ...(floor ? view.kept_apart.map(keptApart) : []),
        ...(playing ? [...duringPlay(), bagging(), ...penalties()] : []),
        identityChecks(),
        ...ofTheBooks(),
      ];
  arrange(
    byId("to-do"),
    cards.filter((each) => each !== false),
  );
}

/** @param {Proposal} proposal @param {number} index @returns {Card} */
function proposed(proposal, index) {
  const { kind, source, target } = proposal;
  if (kind === "balance") {
    const same = (/** @type {Proposal} */ other) =>
      other.kind === kind && other.source === source && other.target === target;
    const moves = view.proposals.filter(same).length;
    // While entries come in, balancing is offered beside a break, as the other way.
    const broken = view.proposals.find((other) => other.kind === "break")?.source;
    return (
      view.proposals.findIndex(same) === index &&
      card(
        `Move from table ${source} to table ${target}`,
        [`${counted(moves, "player")}, due the big blind.`, ...(broken ? [`Only if table ${broken} stays open.`] : [])],
        () => [button("Choose who…", () => openBalancing(proposal), broken ? "button" : "button primary")],
        { means: broken, look: broken ? "calm" : "" },
      )
    );
  }
  if (kind === "redraw") {
    const draws = view.redraws;
    const title = places.size
      ? view.left <= view.seats
        ? "Draw the final table"
        : "Draw the next round"
      : "Draw the day's seats";
    const lacking = view.left - view.all_seats;
    const advice = `The tables lack ${counted(lacking, "seat")}: raise “Most tables” under Plan first.`;
    return card(
      title,
      [`${counted(view.left, "player")}.`, ...(lacking > 0 ? [advice] : [])],
      () => [stepButton("Draw seats", { type: "redraw", draws }, "primary")],
      { means: draws, look: lacking > 0 ? "urgent" : "" },
    );
  }
  const lines = movesOf(proposal).map(({ member, to }) => `${nameOf(member)} → ${seatWords(to)}`);
  const actions = () => [
    stepButton("Accept", acceptance(proposal), "primary"),
    button("Change…", () => openProposal(proposal)),
  ];
  return card(kind === "seat" ? "Seat those waiting" : `Break table ${source}`, lines, actions, {
    means: proposal.moves,
  });
}

/** @param {[number, number]} pair @returns {Card} */
function keptApart([one, other]) {
  return card(`Move ${nameOf(one)} or ${nameOf(other)}`, [
    `They are kept apart (FPL-7), and share table ${places.get(one)?.[0]}.`,
  ]);
}

/** @returns {Card} */
function stoppedTables() {
  const { stopped } = view;
  return (
    stopped.length > 0 &&
    card(
      `Stop play at table${stopped.length > 1 ? "s" : ""} ${stopped.join(", ")}`,
      ["Too short to deal until a player comes."],
      undefined,
      { look: "urgent" },
    )
  );
}

/** @returns {Card} */
function handForHand() {
  const { round, finished_tables: finished } = view;
  if (!round) {
    return (
      view.hand_for_hand_due &&
      card(
        "Hand for hand is due",
        [`${chips(view.left)} are left, and ${chips(view.places_paid)} are paid.`],
        () => [stepButton("Start hand for hand", { type: "hand_for_hand", on: true }, "primary")],
      )
    );
  }
  const tables = openTables().filter((table) => membersAt(table).length);
  const playing = tables.filter((table) => !finished.includes(table));
  const tick = (/** @type {number} */ table) => {
    const done = finished.includes(table);
    return set(
      stepButton(
        `${table}${done ? " ✓" : ""}`,
        { type: "finish_hand", round, table },
        done ? "done" : "",
      ),
      { "aria-label": `Table ${table} has finished`, disabled: done },
    );
  };
  const actions = () => [
    html("div", "tiles narrow", ...tables.map(tick)),
    stepButton("Next hand", { type: "next_hand", round }, playing.length ? "" : "primary"),
  ];
  const line = playing.length
    ? `Tick each table as it finishes: ${playing.length} to go.`
    : "Every table has finished.";
  return card(`Hand for hand: hand ${round}`, [line], actions, { means: tables, facts: finished });
}

/** @returns {Card[]} */
function duringPlay() {
  const [leaving, due, seats] = [dueToLeave(), lastHandsDue(), view.seats_to_play];
  const putInPlay = (/** @type {number} */ seat) =>
    set(stepButton(String(seat + 1), { type: "put_in_play", seat }), {
      "aria-label": `Put seat ${seat + 1} in play`,
    });
  return [
    view.left <= 1 &&
      !view.entries_closed &&
      card("One player is left", ["Close registration to give the places."], () => [
        button("Close registration…", openClosing, "button primary"),
      ]),
    Boolean(due) &&
      card(
        "The last hands are due",
        ["Call them with 15 to 5 minutes left."],
        () => [button("Call the last hands…", openLastHands, "button primary")],
        { look: due === "late" ? "urgent" : "" },
      ),
    leaving.length > 0 &&
      card(`Colour up the ${leaving.map((value) => `${chips(value)}s`).join(" and ")}`, [], () => [
        button("Race and take out…", openColourUp, "button primary"),
      ]),
    seats.length > 0 &&
      card(
        "Put stacks in play",
        ["These seats are taken at every table."],
        () => [html("div", "tiles narrow", ...seats.map(putInPlay))],
        { means: seats, look: "calm" },
      ),
  ];
}

/** @returns {Card} */
function bagging() {
  if (!view.last_hands) return false;
  const uncounted = (/** @type {number[]} */ members) =>
    members.some((member) => !view.stacks[member]);
  const tables = openTables().filter((table) => uncounted(membersAt(table)));
  const done = Object.keys(view.stacks).length;
  const waiting = view.waiting.filter((member) => !view.stacks[member]).slice(0, MOST_NAMED);
  const actions = () => [
    html(
      "div",
      "tiles",
      ...tables.map((table) =>
        button(`Table ${table}`, () => openCount(`Stacks at table ${table}`, membersAt(table))),
      ),
    ),
    waiting.length > 0 &&
      button("Those with no seat", () => openCount("Stacks with no seat", waiting)),
    done === view.left && button("End the day…", openDayEnd, "button primary"),
  ];
  const lines = [
    `${chips(done)} of ${counted(view.left, "stack")} counted.`,
    `${againstPlay(countedChips())}.`,
  ];
  return card(`Last ${counted(view.last_hands, "hand")}, then bag`, lines, actions, {
    facts: [tables, waiting],
  });
}

function penalties() {
  return Object.entries(view.penalties).map(([id, left]) => {
    const member = Number(id);
    const place = places.get(member);
    const miss = (/** @type {number} */ hands) => ({ type: "miss_hands", member, hands, left });
    const actions = () => [
      stepButton("Missed a hand", miss(1)),
      left > 1 && stepButton("All served", miss(left)),
    ];
    return card(
      `${nameOf(member)} sits out`,
      [`${counted(left, "hand")} to go${place ? `, at ${seatWords(place)}` : ""}.`],
      actions,
      { means: [member, left], look: "calm" },
    );
  });
}

/** @returns {Card} */
function identityChecks() {
  const { unidentified } = view;
  const named = unidentified.length <= MOST_NAMED ? unidentified : [];
  const actions = () =>
    named.map((member) =>
      stepButton(`${nameOf(member)} checked`, { type: "identify", member }, "small"),
    );
  const line = `${counted(unidentified.length, "player")} to go. ${named.length ? "" : "Their seats are marked “ID”: tap the player."}`;
  return (
    unidentified.length > 0 &&
    card("Check identity", [line], actions, { means: named, look: "calm" })
  );
}
