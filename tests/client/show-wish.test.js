import assert from "node:assert/strict";
import { test } from "node:test";
import { ShowWish } from "../../src/floorman/web/static/table/dock/show-wish.js";

const WON = { over: true, wins: [{ seat: 2 }] };

function table(hand = {}, seat = {}, calledOff = "") {
  return {
    view: { hand: { number: 7, ...hand } },
    you: { seat: 2, cards: ["7c", "2d"], may_show: true },
    mySeat: { state: "playing", cards: ["??", "??"], ...seat },
    calledOff,
  };
}

/** What is sent for these tables, after so many presses in hand 7. */
function sent(presses, ...tables) {
  const wish = new ShowWish();
  wish.follow(table());
  for (let press = 0; press < presses; press++) wish.toggle();
  return tables.flatMap((each) => wish.follow(each) ?? []);
}

test("HND-19: a wish shows the hidden cards once, when the hand is won", () => {
  const show = (...cards) => [{ type: "show", hand: 7, cards }];
  assert.deepEqual(sent(1, table(), table(WON), table(WON)), show("7c", "2d"));
  const allIn = table({}, { state: "all_in" });
  assert.deepEqual(sent(1, allIn, table(WON, { cards: ["7c", "??"] })), show("2d"));
});

test("HND-19: nothing is shown by accident", () => {
  const cases = {
    "never asked": sent(0, table(WON)),
    "taken back": sent(2, table(WON)),
    "still in play": sent(1, table({ wins: WON.wins })),
    lost: sent(1, table({ over: true, wins: [{ seat: 1 }] })),
    folded: sent(1, table({}, { state: "folded" }), table(WON)),
    chopped: sent(1, table(WON, {}, "chop")),
    "up already": sent(1, table(WON, { cards: ["7c", "2d"] })),
    "the next hand": sent(1, table({ number: 8 }), table({ ...WON, number: 8 })),
    "back for the end of a later hand": sent(1, table({ ...WON, number: 9 })),
  };
  for (const [name, commands] of Object.entries(cases)) assert.deepEqual(commands, [], name);
});

test("a press between hands is not kept for the next", () => {
  const wish = new ShowWish();
  wish.follow(table(WON));
  wish.toggle();
  wish.follow(table({ number: 8 }));
  assert.equal(wish.follow(table({ ...WON, number: 8 })), undefined);
});
