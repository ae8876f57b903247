/** The shuffle's page: fetches the proof, checks it here, and draws the deck that it checked. */

/** @import { Opened, Proof } from "./check.js" */
/** @import { Kept } from "./kept.js" */

import { cardName, cardSign } from "../table/card-names.js";
import { byId, fill, html } from "../table/dom.js";
import { _ } from "../table/words.js";
import { faultsIn, REMOVED } from "./check.js";
import { keptFor } from "./kept.js";

const verdict = byId("verdict");

/**
 * @param {"good" | "doubtful" | "bad"} tone
 * @param {string} headline
 * @param {string[]} sentences
 */
function say(tone, headline, sentences) {
  verdict.classList.add(tone);
  fill(verdict, html("h2", "", headline), ...sentences.map((words) => html("p", "", words)));
}

/**
 * @param {Proof} proof
 * @param {Kept | null} kept
 */
function sayThatItHolds({ cards }, kept) {
  const count = cards.filter(({ place, to }) => place && to !== REMOVED).length;
  const inOrder = _("Each of the {count} cards opened below was sealed at the place from which it was dealt.", { count });
  const unproved = cards.filter(({ place }) => !place).map(({ card }) => cardSign(card));
  const reshuffled = unproved.length
    ? [_("The deck ran out. These came from the reshuffled discards, and are not proved: {cards}.", { cards: unproved.join(" ") })]
    : [];
  if (kept) {
    const anchor = kept.late
      ? _("The seals match the commitment that this browser kept when it came to the table, after the deal.")
      : _("The seals match the commitment that this browser kept at the deal.");
    say("good", _("The cards check out"), [inOrder, anchor, ...reshuffled]);
  } else {
    const caveat = _(
      "This browser kept no commitment from the deal, so it cannot tell when the deck was sealed. Open this page on the device that you played on.",
    );
    say("doubtful", _("The proof agrees with itself"), [inOrder, caveat, ...reshuffled]);
  }
}

/**
 * @param {Opened} opened
 * @param {number} ownSeat
 */
function caption({ to, street = "" }, ownSeat) {
  if (to === `seat ${ownSeat}`) return _("You");
  if (to === REMOVED) return _("Left out");
  if (to === "board 1") return street.replace(" street", "");
  return to.replace("the rabbit hunt", _("Rabbit")).replace(/^seat (\d+)$/, _("Seat {number}", { number: "$1" }));
}

/** @param {Proof} proof */
function drawDeck({ seals, cards, own_seat }) {
  const places = seals.map((_seal, n) => {
    const opened = cards.find(({ place }) => place === n + 1);
    if (!opened) return html("li", "", html("span", { class: "face sealed", "aria-label": _("Sealed"), role: "img" }, `${n + 1}`));
    const { card, to } = opened;
    return html(
      "li",
      to === REMOVED ? "left-out" : to === `seat ${own_seat}` ? "own" : "",
      html("span", { class: `face card ${card[1]}`, role: "img", "aria-label": cardName(card) }, cardSign(card)),
      html("span", "caption", caption(opened, own_seat)),
    );
  });
  fill(byId("deck"), ...places);
}

const { proof: address = "", table = "", hand = "", dealing = "" } = verdict.dataset;
const kept = keptFor(table, Number(hand));
if (kept) byId("command").append(` --commitment ${kept.commitment}`);
try {
  /** @type {Proof} */
  const proof = await (await fetch(address)).json();
  const faults = faultsIn(proof, JSON.parse(dealing), kept);
  if (faults.length) say("bad", _("The proof fails"), faults);
  else sayThatItHolds(proof, kept);
  drawDeck(proof);
} catch {
  say("bad", _("Not checked"), [_("The proof could not be read. Reload the page to try again.")]);
}
