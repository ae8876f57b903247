import assert from "node:assert/strict";
import { test } from "node:test";
import { narrate } from "../../src/floorman/web/static/table/narration.js";
import { readOffer } from "../../src/floorman/web/static/table/tournament/deal-figures.js";
import { bannerFor } from "../../src/floorman/web/static/table/tournament/holds.js";
import { outcomeOf } from "../../src/floorman/web/static/table/tournament/outcome.js";

const EUROS = { symbol: "€", decimals: 2 };
const RUNNING = { ...EUROS, stage: "running", entries: 1200 };

test("TRN-24: typed amounts and what is left to play for must make the prizes", () => {
  const offer = (kept, ...texts) => {
    const typed = texts.map((text, id) => ({ id, name: `P${id}`, text }));
    return readOffer(10_000, kept, typed, EUROS);
  };
  const shares = { 0: 5050, 1: 3950 };
  assert.deepEqual(offer("10", "50,50", "€39.5"), { problem: "", left_to_play: 1000, shares });
  assert.equal(offer("", "50", "49.99").problem, "€0.01 is still to be shared out.");
  assert.equal(offer("1", "50", "50").problem, "That is €1 too much.");
  assert.match(offer("", "50", "half").problem, /^P1: Write an amount/);
  assert.equal(offer("", "1.050", "1").problem, "P0: Write 1050 or 1.05.");
  assert.deepEqual(readOffer(10_000, "5", undefined, EUROS), { problem: "", left_to_play: 500 });
});

test("a finish is told with its place, its ties and its money", () => {
  const title = (place, tied = 0) => outcomeOf(RUNNING, { out: true, place, tied }).title;
  assert.deepEqual(
    [title(1), title(1, 1), title(12), title(23, 2), title(1102), title(0)],
    [
      "You are the champion",
      "You tied for 1st of 1,200",
      "You finished 12th of 1,200",
      "You tied for 23rd of 1,200",
      "You finished 1,102nd of 1,200",
      "You are out",
    ],
  );
  const paid = outcomeOf(RUNNING, { out: true, place: 2, prize: 1250, bounties: 500 });
  assert.equal(paid.text, "You win €12.50 and €5 in bounties.");
  assert.equal(outcomeOf(RUNNING, { out: false, place: 0 }), undefined);
});

test("the hold with no end in sight is told first, and has no countdown", () => {
  const banner = (more) => bannerFor({ view: { tournament: { ...RUNNING, ...more } } });
  const both = banner({ holds: ["restart", "floor"], resumes_at: 9 });
  assert.deepEqual([both.title, both.until], ["Paused.", undefined]);
  assert.equal(banner({ holds: ["break"], resumes_at: 9 }).until, 9);
  assert.match(banner({ holds: ["break"] }).text, /when every table has finished/);
  assert.equal(banner({ hands_left: 0, hand_for_hand: true }).title, "The day’s last hands.");
  assert.equal(banner({ stage: "finished", holds: ["ending"] }), undefined);
});

test("the log counts a pot in chips and a bounty in money", () => {
  const view = { terms: { symbol: "", decimals: 0 }, tournament: RUNNING };
  const told = (kind, text = "") => narrate({ kind, text, name: "Ann", amount: 1250 }, view);
  assert.equal(told("win"), "Ann wins 1,250");
  assert.equal(told("bounty"), "Ann wins a bounty of €12.50");
  assert.equal(told("leave", "closed"), "");
});
