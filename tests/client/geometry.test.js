import assert from "node:assert/strict";
import { test } from "node:test";
import { layOut } from "../../src/floorman/web/static/table/felt/geometry.js";
import { tilesFit } from "../../src/floorman/web/static/table/tile-fit.js";

const STAGES = [
  [360, 430],
  [390, 600],
  [430, 690],
  [554, 390],
  [990, 580],
  [1630, 860],
];

const apart = (a, b) =>
  Math.abs(a.x - b.x) >= (a.width + b.width) / 2 ||
  Math.abs(a.y - b.y) >= (a.height + b.height) / 2;

for (const [width, height] of STAGES) {
  test(`2 to 9 seats fit ${width}×${height}, clockwise and clear of each other and the board`, () => {
    for (let count = 2; count <= 9; count++) {
      const layout = layOut(width, height, count);
      const { tall, pot, places } = layout;
      const seats = places.map(({ x, y }) => ({ x, y, width: tall ? 84 : 102, height: 66 }));
      const board = tall
        ? { x: pot.x, y: pot.y + 46, width: 226, height: 59 }
        : { x: pot.x, y: pot.y + 55, width: 290, height: 76 };
      assert.equal(seats.length, count);
      for (const [index, seat] of seats.entries()) {
        const where = `seat ${index} of ${count}`;
        assert.ok(seat.x >= seat.width / 2 && seat.x <= layout.width - seat.width / 2, where);
        assert.ok(seat.y >= 33 && seat.y <= layout.height - 33, where);
        for (const other of [board, ...seats.slice(index + 1)])
          assert.ok(apart(seat, other), where);
      }
      const turns = seats.map(
        ({ x, y }) =>
          (Math.atan2(layout.width / 2 - x, y - layout.height / 2) + 2 * Math.PI) % (2 * Math.PI),
      );
      assert.deepEqual(
        turns,
        turns.toSorted((a, b) => a - b),
      );
    }
  });
}

test("tables are tiled only where each stays legible", () => {
  const tiled = (width, height) =>
    [2, 3, 4, 5, 6, 7].filter((count) => tilesFit(count, width, height));
  assert.deepEqual(tiled(390, 844), []);
  assert.deepEqual(tiled(1024, 700), [2]);
  assert.deepEqual(tiled(1280, 720), [2, 3, 4]);
  assert.deepEqual(tiled(1920, 950), [2, 3, 4, 5, 6]);
});
