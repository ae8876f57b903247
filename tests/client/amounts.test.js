import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  formatAmount,
  plainAmount,
  shortAmount,
} from "../../src/floorman/web/static/table/amounts.js";
import { readAmount } from "../../src/floorman/web/static/table/typed-amount.js";

const DOLLARS = { symbol: "$", decimals: 2 };
const vectors = JSON.parse(readFileSync(new URL("../money/typed_amounts.json", import.meta.url)));

for (const { text, decimals, amount, refused } of vectors) {
  test(`"${text}" with ${decimals} decimals reads as it does on the server`, () => {
    const { readings, problem } = readAmount(text, { symbol: "", decimals });
    if (refused === "ambiguous") assert.equal(new Set(readings).size, 2);
    else assert.deepEqual(readings, refused ? [] : [amount]);
    assert.equal(Boolean(problem), refused === "invalid");
  });
}

test("an ambiguous amount offers both of its readings", () => {
  assert.deepEqual(readAmount("1,000", DOLLARS).readings, [100000, 100]);
});

test("the table's own sign may be typed, even when it is letters", () => {
  assert.deepEqual(readAmount("kr 20", { symbol: "kr", decimals: 2 }).readings, [2000]);
});

test("what a field shows reads back as the same amount", () => {
  for (const amount of [0, 5, 50, 100, 1250, 100000, 123456789]) {
    assert.deepEqual(readAmount(plainAmount(amount, 2), DOLLARS).readings, [amount]);
  }
});

test("amounts are grouped, and show cents only when there are some", () => {
  assert.equal(formatAmount(123456705, DOLLARS), "$1,234,567.05");
  assert.equal(formatAmount(2500, DOLLARS), "$25");
  assert.equal(formatAmount(5, DOLLARS), "$0.05");
});

test("a short amount is exact where it fits, and is never rounded up", () => {
  assert.equal(shortAmount(123450, DOLLARS, 9), "$1,234.50");
  assert.equal(shortAmount(99999999, DOLLARS, 6), "$999K");
  assert.equal(shortAmount(129999999, DOLLARS, 6), "$1.29M");
});
