/** Questions and news for the viewer, the most pressing first. */

/** @import { LiveTable } from "../live-table.js" */
/** @import { Command, RequestView, VoteView } from "../wire.js" */

import { openGameChoice } from "../dialogs/choose-game.js";
import { describeChanges } from "../terms.js";
import { tournamentNotices } from "../tournament/prompts.js";
import { _ } from "../words.js";

/** @typedef {[label: string, command: Command | (() => void)]} Answer The first is put forward, unless `modest`. */
/** @typedef {{text: string, answers?: Answer[], until?: number, pressing?: boolean, modest?: boolean, means?: number[]}} Notice `means` tells apart two whose answer is a function. */

/**
 * @param {LiveTable} table
 * @param {RequestView} request
 */
function wish(table, { kind, amount = 0, seat, table: number }) {
  const other = seat === undefined ? undefined : table.view.seats[seat]?.person.name;
  return {
    sit: _("sit with {amount}", { amount: table.money(amount) }),
    top_up: _("add {amount}", { amount: table.money(amount) }),
    seat: seat === undefined ? _("change seats") : _("move to seat {number}", { number: seat + 1 }),
    swap: _("swap seats with {name}", { name: other ?? _("another player") }),
    table: number === undefined ? _("change tables") : _("move to table {number}", { number }),
  }[kind];
}

/**
 * @param {LiveTable} table
 * @param {RequestView} request
 * @returns {Notice}
 */
function approvalNotice(table, request) {
  const answer = { type: "answer", request: request.id };
  /** @type {Answer[]} */
  const answers = [
    [_("Approve"), { ...answer, approve: true }],
    [_("Decline"), { ...answer, approve: false }],
  ];
  // CSH-21
  if (request.kind === "table" && table.view.seats.filter(Boolean).length < 5) {
    answers.push([_("All draw"), { ...answer, approve: true, draw: true }]);
  }
  return {
    text: _("{name} asks to {wish}", { name: request.person.name, wish: wish(table, request) }),
    answers,
    pressing: true,
  };
}

/**
 * @param {LiveTable} table
 * @returns {Notice[]} With one tap for a crowd of friends who all arrive at once.
 */
export function approvalNotices(table) {
  const notices = table.toApprove.map((request) => approvalNotice(table, request));
  const arrivals = table.toApprove.filter((request) => request.kind === "sit");
  if (arrivals.length < 2) return notices;
  const approveAll = () => {
    for (const { id } of arrivals) table.send({ type: "answer", request: id, approve: true });
  };
  const wishes = arrivals.map(({ person, amount = 0 }) => `${person.name} ${table.money(amount)}`);
  const text = _("Asking to sit: {list}", { list: wishes.join(", ") });
  const means = arrivals.map(({ id }) => id);
  return [{ text, answers: [[_("Approve all"), approveAll]], pressing: true, means }, ...notices];
}

/** @param {LiveTable} table */
function waitingFor(table) {
  return table.authority === "host" ? _("Waiting for the host.") : _("Waiting for the floor.");
}

/**
 * @param {LiveTable} table
 * @returns {Generator<Notice>}
 */
function* requestNotices(table) {
  const { view, you } = table;
  const requests = view.requests ?? [];
  const mine = requests.filter((request) => request.person.id === you.member);
  yield* approvalNotices(table);
  for (const request of requests.filter((each) => !table.toApprove.includes(each))) {
    const from = view.seats.findIndex((seat) => seat?.person.id === request.person.id);
    const offered = request.kind === "swap" && request.seat === you.seat;
    if (request.agreed && (offered || mine.includes(request))) {
      const wait = request.needs_floor ? waitingFor(table) : _("Waiting for the hand to end.");
      yield {
        text: `${_("The swap is agreed.")} ${wait}`,
        answers: [[_("Withdraw"), { type: "withdraw", request: request.id }]],
      };
    } else if (mine.includes(request)) {
      const waiting = request.needs_floor ? ` ${waitingFor(table)}` : "";
      yield {
        text: _("You asked to {wish}.", { wish: wish(table, request) }) + waiting,
        answers: [[_("Withdraw"), { type: "withdraw", request: request.id }]],
      };
    } else if (offered) {
      yield {
        text: _("{name} would like to swap seats with you", { name: request.person.name }),
        answers: [
          [_("Swap"), { type: "ask_swap", seat: from }],
          [_("Decline"), { type: "withdraw", request: request.id }],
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
    answers.push([_("Agree"), { type: "vote", vote: vote.id, agree: true }]);
    answers.push([_("No"), { type: "vote", vote: vote.id, agree: false }]);
  }
  if (you.floor && view.host) answers.push([_("Veto"), { type: "veto", vote: vote.id }]);
  const when = vote.kind === "hand" ? _("for this hand") : _("from the next hand");
  const text =
    vote.kind === "fine"
      ? _("Fine {name} a big blind for bad manners?", { name: vote.person.name })
      : _("{name} proposes {describe} {when}", {
          name: vote.person.name,
          describe: describeChanges(vote.changes, view.terms),
          when,
        });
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
    [_("Post now"), "post"],
    [_("Wait"), "wait"],
  ];
  if (view.terms.buy_button) ways.push([_("Buy the button"), "buy_button"]);
  const text = {
    wait: _("Waiting for the big blind"),
    post: _("You post to play the next hand"),
    buy_button: _("You buy the button when you can"),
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
        ? _("The host starts the game when everyone is here")
        : authority === "host"
          ? _("The host has paused the game")
          : _("The floor has paused the game"),
    };
  }
  const seated = view.seats.filter(Boolean).length;
  return {
    text: gathering
      ? seated
        ? _("{seated} seated. Start when everyone is here.", { seated })
        : _("Nobody seated. Start when everyone is here.")
      : _("The game is paused"),
    answers: [[gathering ? _("Start the game") : _("Resume"), { type: "pause", paused: false }]],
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
      text: _("Run it twice?"),
      answers: [
        [_("Twice"), { ...answer, agree: true }],
        [_("Once"), { ...answer, agree: false }],
      ],
      until: hand.clock?.ends_at,
      pressing: true,
    };
  }
  if (you.called_until) {
    yield {
      text: _("A seat is kept for you"),
      answers: [[_("Decline"), { type: "leave_list" }]],
      until: you.called_until,
      modest: true,
      pressing: true,
    };
  }
  if (view.status === "frozen") {
    const text = you.floor
      ? table.authority === "host"
        ? _("A fault froze the table. Void the hand from the host’s menu.")
        : _("A fault froze the table. Void the hand from the floor’s menu.")
      : table.authority === "host"
        ? _("A fault froze the table. The host can void the hand.")
        : _("A fault froze the table. The floor can void the hand.");
    yield { text, pressing: true };
  }
  if (view.vote) yield voteNotice(table, view.vote);
  yield* requestNotices(table);
  if (view.tournament) yield* tournamentNotices(table, view.tournament);
  else if (view.status === "paused") yield pauseNotice(table);
  const mix = view.game?.mix;
  if (mySeat && mix && mix.chooser === you.seat) {
    yield {
      text: mix.next_game
        ? _("You chose {next_game}", { next_game: mix.next_game })
        : _("You choose the next game"),
      answers: [[mix.next_game ? _("Change") : _("Choose"), () => openGameChoice(table)]],
      pressing: !mix.next_game,
      modest: Boolean(mix.next_game),
    };
  }
  if (hand && you.may_rabbit)
    yield {
      text: _("See what would have come?"),
      answers: [[_("Rabbit hunt"), { type: "rabbit", hand: hand.number }]],
    };
  if (you.list_place && !you.called_until) {
    yield {
      text: _("You are number {list_place} on the waiting list", { list_place: you.list_place }),
      answers: [[_("Leave the list"), { type: "leave_list" }]],
    };
  }
  if (mySeat?.leaving)
    yield { text: _("You leave when this hand ends"), answers: [[_("Stay"), { type: "sit_in" }]] };
  else if (you.hands_out)
    yield { text: _("Hands still to sit out: {hands_out}", { hands_out: you.hands_out }) };
  else if (you.sitting_out && !view.tournament)
    yield {
      text:
        mySeat?.state === "sitting_out"
          ? _("You are sitting out")
          : _("You sit out from the next hand"),
    };
  else if (
    you.owes &&
    mySeat?.stack &&
    view.status === "playing" &&
    ["waiting", "ready"].includes(mySeat.state)
  )
    yield entryNotice(table);
  if (you.arriving)
    yield {
      text: _("{amount} joins your stack after this hand", { amount: table.money(you.arriving) }),
    };
  if (view.closing) yield { text: _("The table closes after this hand") };
  else if (view.bomb_pot_next) yield { text: _("The next hand is a bomb pot") };
}
