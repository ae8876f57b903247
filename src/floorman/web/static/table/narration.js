/** What happened, as a sentence. The line's cards follow it, drawn or spoken. */

/** @import { Line, TableView } from "./wire.js" */

import { formatAmount } from "./amounts.js";
import { handName } from "./hand-names.js";
import { describeChanges } from "./terms.js";
import { _ } from "./words.js";

/** @type {Record<string, string>} */
const VOTES = {
  opened: _("Put to the table"),
  passed: _("The table agrees"),
  failed: _("The table does not agree"),
  vetoed: _("The host vetoes"),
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
  const { name = "", text = "", by = _("The floor"), amount: count = 0 } = line;
  const amount = formatAmount(count, currency);
  const changes = describeChanges(line.changes, currency);
  const holding = handName(text)
    .replace(/[A-Z](?=[a-z])/g, (letter) => letter.toLowerCase())
    .replace(/^(pair|straight|flush|full|royal|badugi)/, "a $1");
  const half = line.half ? ` ${line.half === "low" ? _("for low") : _("for high")}` : "";
  const pot = line.pot ? ` ${_("from side pot {number}", { number: line.pot })}` : "";
  const board = line.board ? ` ${_("on the second board")}` : "";
  /** @type {Record<string, string>} */
  const posts = {
    ante: _("{name} posts an ante of {amount}", { name, amount }),
    big_blind_ante: _("{name} posts the big blind ante of {amount}", { name, amount }),
    small_blind: _("{name} posts the small blind of {amount}", { name, amount }),
    big_blind: _("{name} posts the big blind of {amount}", { name, amount }),
    straddle: _("{name} straddles for {amount}", { name, amount }),
    bring_in: _("{name} brings it in for {amount}", { name, amount }),
    button_blind: _("{name} posts the button blind of {amount}", { name, amount }),
    dead: _("{name} posts a dead blind of {amount}", { name, amount }),
  };
  /** @type {Record<string, string>} */
  const departures = {
    away: _("{name} is picked up with {amount}", { name, amount }),
    moved: tournament
      ? _("{name} moves to a new seat with {amount}", { name, amount })
      : _("{name} moves to another table with {amount}", { name, amount }),
    closed: _("{name} cashes out with {amount}", { name, amount }),
  };
  const hand = text && ` ${_("with {hand}", { hand: holding })}`;
  /** @type {Record<string, string>} */
  const sentences = {
    hand: _("Hand {number}", { number: count }) + (text && `: ${text}`),
    deal: FIRST_STREETS.includes(text) ? "" : _(capitalise(text)),
    up: _("{name} is dealt", { name }),
    draw: count ? _("{name} draws {count}", { name, count }) : _("{name} stands pat", { name }),
    reshuffle: _("The discards are shuffled and put under the deck"),
    picked: _("{name} chooses {text} to come next", { name, text }),
    complete: _("{name} completes to {amount}", { name, amount }),
    post: posts[text] ?? _("{name} posts {amount}", { name, amount }),
    fold: _("{name} folds", { name }),
    check: _("{name} checks", { name }),
    muck: _("{name} mucks", { name }),
    call: _("{name} calls {amount}", { name, amount }),
    bet: _("{name} bets {amount}", { name, amount }),
    raise: _("{name} raises to {amount}", { name, amount }),
    returned: _("{amount} goes back to {name}", { amount, name }),
    board: _(capitalise(text)) + board,
    show: _("{name} shows {holding}", { name, holding }).trim(),
    win: _("{name} wins {amount}", { name, amount }) + half + pot + board + hand,
    rake: _("Rake {amount}", { amount }),
    rabbit: _("It would have come"),
    run_twice: _("The board is run twice"),
    chop: _("The blinds are chopped"),
    void: _("The hand is void, and every stake goes back"),
    button_draw: _("{name} draws for the button", { name }),
    drew: _("{by} has all draw for the move, and {name} wins it", { by, name }),
    timeout: _("{name} runs out of time", { name }),
    sit: _("{name} sits down with {amount}", { name, amount }),
    top_up: _("{name} adds {amount}", { name, amount }),
    leave: departures[text] ?? _("{name} leaves with {amount}", { name, amount }),
    sit_out: _("{name} sits out", { name }),
    sit_in: _("{name} is back", { name }),
    seat_change: _("{name} changes seats", { name }),
    pause: _("{by} pauses the game", { by }),
    resume: tournament ? _("{by} resumes the game", { by }) : _("{by} starts the game", { by }),
    bomb_pot: line.by ? _("{by} calls a bomb pot", { by }) : _("Bomb pot"),
    closing: _("{by} closes the table after this hand", { by }),
    frozen: _("The table is frozen by a fault"),
    thawed: _("The table plays again"),
    approved: _("{by} approves {name}’s request", { by, name }),
    declined: _("{by} declines {name}’s request", { by, name }),
    removed: _("{by} removes {name}", { by, name }),
    host: _("{by} makes {name} the host", { by, name }),
    muted: _("{by} mutes {name}", { by, name }),
    unmuted: _("{by} lets {name} chat again", { by, name }),
    penalty: count
      ? _("{by} gives {name} a {count}-hand penalty", { by, name, count })
      : _("{by} lifts {name}’s penalty", { by, name }),
    fine:
      text === "abuse"
        ? _("{by} fines {name} {amount} for abuse", { by, name, amount })
        : _("{by} fines {name} {amount} for bad manners", { by, name, amount }),
    knocked_out: _("{name} is knocked out", { name }),
    bounty: _("{name} wins a bounty of {amount}", {
      name,
      amount: formatAmount(count, tournament ?? currency),
    }),
    disqualified: _("{by} disqualifies {name}", { by, name }),
    amended: _("{by} changes the tournament’s schedule", { by }),
    force_majeure: _("{by} withdraws the guarantee", { by }),
    prizes: _("{by} changes the prizes", { by }),
    break: _("{by} calls a {count}-minute break", { by, count }),
    break_dropped: _("{by} calls off the break", { by }),
    cancelled: _("{by} cancels the tournament", { by }),
    change: line.by
      ? _("{by} changes the game: {changes}", { by, changes })
      : _("The table changes the game: {changes}", { changes }),
    vote: `${VOTES[text]}: ${changes || _("a fine")}`,
  };
  const sentence = sentences[line.kind] ?? "";
  return (
    sentence &&
    `${sentence}${line.all_in ? `, ${_("all in")}` : ""}${line.why ? ` (${line.why})` : ""}`
  );
}
