import assert from "node:assert/strict";
import { test } from "node:test";
import { GuardedButton } from "../../src/floorman/web/static/table/dock/guarded-button.js";

test("a button is deaf for a moment after its meaning changes, and only then", (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const ignore = () => {};
  const element = {
    getAttribute: () => null,
    setAttribute: ignore,
    removeAttribute: ignore,
    replaceChildren: ignore,
    addEventListener: ignore,
  };
  globalThis.document = { createElement: () => element };
  const button = new GuardedButton();
  const done = [];
  const offerAndPress = (action) => {
    button.mean(action, () => done.push(action));
    button.press();
  };

  offerAndPress("check");
  context.mock.timers.tick(1000);
  offerAndPress("check");
  offerAndPress("call 20");
  assert.deepEqual(done, ["check"]);
  context.mock.timers.tick(1000);
  button.press();
  assert.deepEqual(done, ["check", "call 20"]);
});
