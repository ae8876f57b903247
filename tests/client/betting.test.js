import assert from "node:assert/strict";
import { test } from "node:test";
import { actionFor, stillStands } from "../../src/floorman/web/static/table/dock/preselection.js";
import { amountAt, quickSizes } from "../../src/floorman/web/static/table/dock/sizes.js";

test("HND-15, HND-17: parts of the pot count the call first, in whole chips", () => {
  const sizes = quickSizes(
    { bet: 100, total: 150 },
    100,
    { least: 200, most: 9999, unit: 25 },
    true,
  );
  assert.deepEqual(
    sizes.map(([, amount]) => amount),
    [200, 225, 300, 350, 9999],
  );
});

test("the slider reaches both ends, and only legal amounts between", () => {
  const range = { least: 40, most: 1003, unit: 5 };
  assert.equal(amountAt(0, range), 40);
  assert.equal(amountAt(1, range), 1003);
  for (let step = 0; step < 200; step++) assert.equal(amountAt(step / 200, range) % 5, 0);
});

test("a preselection ends with its bet, its street or its hand", () => {
  const hand = { number: 7, street: "flop", bet: 20 };
  for (const plan of ["fold", "check", "call"]) {
    const chosen = { plan, hand: 7, street: "flop", bet: 20 };
    assert.ok(stillStands(chosen, hand));
    for (const change of [{ bet: 21 }, { street: "turn" }, { number: 8 }]) {
      assert.ok(!stillStands(chosen, { ...hand, ...change }));
    }
  }
});

test("check or fold answers a bet by folding, and a check never calls", () => {
  const chosen = { plan: "check_or_fold", hand: 7, street: "flop", bet: 0 };
  assert.ok(stillStands(chosen, { number: 7, street: "flop", bet: 20 }));
  assert.equal(actionFor("check_or_fold", 20), "fold");
  assert.equal(actionFor("check_or_fold", 0), "check");
  assert.equal(actionFor("check", 20), undefined);
});
