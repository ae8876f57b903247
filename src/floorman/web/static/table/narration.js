/** What happened, as a sentence. The line's cards follow it, drawn or spoken. */

/** @import { Line, TableView } from "./wire.js" */

import { formatAmount } from "./amounts.js";
import { describeChanges } from "./terms.js";

/** @type {Record<string, string>} */
const POSTS = {
  ante: "posts an ante of",
  big_blind_ante: "posts the big blind ante of",
  small_blind: "posts the small blind of",
  big_blind: "posts the big blind of",
  straddle: "straddles for",
  bring_in: "brings it in for",
  button_blind: "posts the button blind of",
  dead: "posts a dead blind of",
};
/** @type {Record<string, string>} */
const DEPARTURES = { away: "is picked up", moved: "moves to another table", closed: "cashes out" };
/** @type {Record<string, string>} */
const VOTES = {
  opened: "Put to the table",
  passed: "The table agrees",
  failed: "The table does not agree",
  vetoed: "The host vetoes",
};

const FIRST_STREETS = ["preflop", "predraw"];

/** @param {string} text */
export function capitalise(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {Line} line
 * @param {Pick<TableView, "terms" | "tournament">} view
 * @returns {string} Empty for a line with nothing to tell.
 */
export function narrate(line, { terms: currency, tournament }) {
  // Nobody takes chips away from a tournament.
  if (tournament && line.kind === "leave" && line.text !== "moved") return "";
  const { name = "", text = "", by = "The floor", amount: count = 0 } = line;
  const amount = formatAmount(count, currency);
  const changes = describeChanges(line.changes, currency);
  const holding = text
    .replace(/[A-Z](?=[a-z])/g, (letter) => letter.toLowerCase())
    .replace(/^(pair|straight|flush|full|royal|badugi)/, "a $1");
  const half = line.half ? ` for ${line.half}` : "";
  const pot = line.pot ? ` from side pot ${line.pot}` : "";
  const board = line.board ? " on the second board" : "";
  /** @type {Record<string, string>} */
  const sentences = {
    hand: `Hand ${count}${text && `: ${text}`}`,
    deal: FIRST_STREETS.includes(text) ? "" : capitalise(text),
    up: `${name} is dealt`,
    draw: count ? `${name} draws ${count}` : `${name} stands pat`,
    reshuffle: "The discards are shuffled and put under the deck",
    picked: `${name} chooses ${text} to come next`,
    complete: `${name} completes to ${amount}`,
    post: `${name} ${POSTS[text] ?? "posts"} ${amount}`,
    fold: `${name} folds`,
    check: `${name} checks`,
    muck: `${name} mucks`,
    call: `${name} calls ${amount}`,
    bet: `${name} bets ${amount}`,
    raise: `${name} raises to ${amount}`,
    returned: `${amount} goes back to ${name}`,
    board: `${capitalise(text)}${board}`,
    show: `${name} shows ${holding}`.trim(),
    win: `${name} wins ${amount}${half}${pot}${board}${text && ` with ${holding}`}`,
    rake: `Rake ${amount}`,
    rabbit: "It would have come",
    run_twice: "The board is run twice",
    chop: "The blinds are chopped",
    void: "The hand is void, and every stake goes back",
    button_draw: `${name} draws for the button`,
    drew: `${by} has all draw for the move, and ${name} wins it`,
    timeout: `${name} runs out of time`,
    sit: `${name} sits down with ${amount}`,
    top_up: `${name} adds ${amount}`,
    leave: `${name} ${tournament ? "moves to a new seat" : (DEPARTURES[text] ?? "leaves")} with ${amount}`,
    sit_out: `${name} sits out`,
    sit_in: `${name} is back`,
    seat_change: `${name} changes seats`,
    pause: `${by} pauses the game`,
    resume: `${by} ${tournament ? "resumes" : "starts"} the game`,
    bomb_pot: line.by ? `${by} calls a bomb pot` : "Bomb pot",
    closing: `${by} closes the table after this hand`,
    frozen: "The table is frozen by a fault",
    thawed: "The table plays again",
    approved: `${by} approves ${name}’s request`,
    declined: `${by} declines ${name}’s request`,
    removed: `${by} removes ${name}`,
    host: `${by} makes ${name} the host`,
    muted: `${by} mutes ${name}`,
    unmuted: `${by} lets ${name} chat again`,
    penalty: count
      ? `${by} gives ${name} a ${count}-hand penalty`
      : `${by} lifts ${name}’s penalty`,
    fine: `${by} fines ${name} ${amount} for ${text === "abuse" ? "abuse" : "bad manners"}`,
    knocked_out: `${name} is knocked out`,
    bounty: `${name} wins a bounty of ${formatAmount(count, tournament ?? currency)}`,
    disqualified: `${by} disqualifies ${name}`,
    amended: `${by} changes the tournament’s schedule`,
    force_majeure: `${by} withdraws the guarantee`,
    prizes: `${by} changes the prizes`,
    break: `${by} calls a ${count}-minute break`,
    break_dropped: `${by} calls off the break`,
    cancelled: `${by} cancels the tournament`,
    change: `${line.by ?? "The table"} changes the game: ${changes}`,
    vote: `${VOTES[text]}: ${changes || "a fine"}`,
  };
  const sentence = sentences[line.kind] ?? "";
  return (
    sentence && `${sentence}${line.all_in ? ", all in" : ""}${line.why ? ` (${line.why})` : ""}`
  );
}
