/** Questions and news for the viewer, the most pressing first. */

/** @import { LiveTable } from "../live-table.js" */
/** @import { Command, RequestView, VoteView } from "../wire.js" */

import { openGameChoice } from "../dialogs/choose-game.js";
import { describeChanges } from "../terms.js";
import { tournamentNotices } from "../tournament/prompts.js";

/** @typedef {[label: string, command: Command | (() => void)]} Answer The first is put forward, unless `modest`. */
/** @typedef {{text: string, answers?: Answer[], until?: number, pressing?: boolean, modest?: boolean}} Notice */

/**
 * @param {LiveTable} table
 * @param {RequestView} request
 */
function wish(table, { kind, amount = 0, seat, table: number }) {
  const other = seat === undefined ? undefined : table.view.seats[seat]?.person.name;
  return {
    sit: `sit with ${table.money(amount)}`,
    top_up: `add ${table.money(amount)}`,
    seat: seat === undefined ? "change seats" : `move to seat ${seat + 1}`,
    swap: `swap seats with ${other ?? "another player"}`,
    table: number === undefined ? "change tables" : `move to table ${number}`,
  }[kind];
}

/**
 * @param {LiveTable} table
 * @param {RequestView} request
 * @returns {Notice}
 */
export function approvalNotice(table, request) {
  const answer = { type: "answer", request: request.id };
  /** @type {Answer[]} */
  const answers = [
    ["Approve", { ...answer, approve: true }],
    ["Decline", { ...answer, approve: false }],
  ];
  // CSH-21
  if (request.kind === "table" && table.view.seats.filter(Boolean).length < 5) {
    answers.push(["All draw", { ...answer, approve: true, draw: true }]);
  }
  return {
    text: `${request.person.name} asks to ${wish(table, request)}`,
    answers,
    pressing: true,
  };
}

/**
 * @param {LiveTable} table
 * @returns {Generator<Notice>}
 */
function* requestNotices(table) {
  const { view, you } = table;
  const requests = view.requests ?? [];
  const mine = requests.filter((request) => request.person.id === you.member);
  for (const request of requests) {
    const from = view.seats.findIndex((seat) => seat?.person.id === request.person.id);
    const offered = request.kind === "swap" && request.seat === you.seat;
    if (table.toApprove.includes(request)) yield approvalNotice(table, request);
    else if (request.agreed && (offered || mine.includes(request))) {
      const wait = request.needs_floor ? `the ${table.authority}` : "the hand to end";
      yield {
        text: `The swap is agreed. Waiting for ${wait}.`,
        answers: [["Withdraw", { type: "withdraw", request: request.id }]],
      };
    } else if (mine.includes(request)) {
      const waiting = request.needs_floor ? ` Waiting for the ${table.authority}.` : "";
      yield {
        text: `You asked to ${wish(table, request)}.${waiting}`,
        answers: [["Withdraw", { type: "withdraw", request: request.id }]],
      };
    } else if (offered) {
      yield {
        text: `${request.person.name} would like to swap seats with you`,
        answers: [
          ["Swap", { type: "ask_swap", seat: from }],
          ["Decline", { type: "withdraw", request: request.id }],
        ],
      };
    }
  }
}

/**
 * @param {LiveTable} table
 * @param {VoteView} vote
 * @returns {Notice}
 */
function voteNotice({ view, you }, vote) {
  const asked = vote.waiting_for.includes(you.member);
  /** @type {Answer[]} */
  const answers = [];
  if (asked) {
    answers.push(["Agree", { type: "vote", vote: vote.id, agree: true }]);
    answers.push(["No", { type: "vote", vote: vote.id, agree: false }]);
  }
  if (you.floor && view.host) answers.push(["Veto", { type: "veto", vote: vote.id }]);
  const when = vote.kind === "hand" ? "for this hand" : "from the next hand";
  const text =
    vote.kind === "fine"
      ? `Fine ${vote.person.name} a big blind for bad manners?`
      : `${vote.person.name} proposes ${describeChanges(vote.changes, view.terms)} ${when}`;
  return { text, answers, until: vote.ends_at, pressing: asked };
}

/**
 * @param {LiveTable} table
 * @returns {Notice}
 */
function entryNotice({ view, you }) {
  const entry = you.preferences?.entry ?? "wait";
  /** @type {[string, string][]} */
  const ways = [
    ["Post now", "post"],
    ["Wait", "wait"],
  ];
  if (view.terms.buy_button) ways.push(["Buy the button", "buy_button"]);
  const text = {
    wait: "Waiting for the big blind",
    post: "You post to play the next hand",
    buy_button: "You buy the button when you can",
  }[entry];
  return {
    text,
    answers: ways
      .filter(([, way]) => way !== entry)
      .map(([label, way]) => [label, { type: "prefer", entry: way }]),
  };
}

/**
 * @param {LiveTable} table
 * @returns {Notice}
 */
function pauseNotice({ view, you, gathering, authority }) {
  if (!you.floor) {
    return {
      text: gathering
        ? "The host starts the game when everyone is here"
        : `The ${authority} has paused the game`,
    };
  }
  const seated = view.seats.filter(Boolean).length;
  return {
    text: gathering
      ? `${seated || "Nobody"} seated. Start when everyone is here.`
      : "The game is paused",
    answers: [[gathering ? "Start the game" : "Resume", { type: "pause", paused: false }]],
    pressing: true,
  };
}

/**
 * @param {LiveTable} table
 * @returns {Generator<Notice>}
 */
export function* noticesFor(table) {
  const { view, you, mySeat } = table;
  const { hand } = view;
  if (view.status === "closed") return;
  if (hand && you.asked_to_run_twice) {
    const answer = { type: "run_twice", hand: hand.number };
    yield {
      text: "Run it twice?",
      answers: [
        ["Twice", { ...answer, agree: true }],
        ["Once", { ...answer, agree: false }],
      ],
      until: hand.clock?.ends_at,
      pressing: true,
    };
  }
  if (you.called_until) {
    yield {
      text: "A seat is kept for you",
      answers: [["Decline", { type: "leave_list" }]],
      until: you.called_until,
      modest: true,
      pressing: true,
    };
  }
  if (view.status === "frozen") {
    const text = you.floor
      ? `A fault froze the table. Void the hand from the ${table.authority}’s menu.`
      : `A fault froze the table. The ${table.authority} can void the hand.`;
    yield { text, pressing: true };
  }
  if (view.vote) yield voteNotice(table, view.vote);
  yield* requestNotices(table);
  if (view.tournament) yield* tournamentNotices(table, view.tournament);
  else if (view.status === "paused") yield pauseNotice(table);
  const mix = view.game?.mix;
  if (mySeat && mix && mix.chooser === you.seat) {
    yield {
      text: mix.next_game ? `You chose ${mix.next_game}` : "You choose the next game",
      answers: [[mix.next_game ? "Change" : "Choose", () => openGameChoice(table)]],
      pressing: !mix.next_game,
      modest: Boolean(mix.next_game),
    };
  }
  if (hand && you.may_rabbit)
    yield {
      text: "See what would have come?",
      answers: [["Rabbit hunt", { type: "rabbit", hand: hand.number }]],
    };
  if (you.list_place && !you.called_until) {
    yield {
      text: `You are number ${you.list_place} on the waiting list`,
      answers: [["Leave the list", { type: "leave_list" }]],
    };
  }
  if (mySeat?.leaving)
    yield { text: "You leave when this hand ends", answers: [["Stay", { type: "sit_in" }]] };
  else if (you.hands_out) yield { text: `Hands still to sit out: ${you.hands_out}` };
  else if (you.sitting_out && !view.tournament)
    yield {
      text:
        mySeat?.state === "sitting_out" ? "You are sitting out" : "You sit out from the next hand",
    };
  else if (
    you.owes &&
    mySeat?.stack &&
    view.status === "playing" &&
    ["waiting", "ready"].includes(mySeat.state)
  )
    yield entryNotice(table);
  if (you.arriving) yield { text: `${table.money(you.arriving)} joins your stack after this hand` };
  if (view.closing) yield { text: "The table closes after this hand" };
  else if (view.bomb_pot_next) yield { text: "The next hand is a bomb pot" };
}
