import assert from "node:assert/strict";
import { test } from "node:test";
import { Connection } from "../../src/floorman/web/static/table/connection.js";

/** A connection that watches one table, over sockets and a clock that the test drives. */
function connect(context) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const sockets = [];
  globalThis.WebSocket = class {
    static OPEN = 1;
    sent = [];
    constructor() {
      sockets.push(this);
    }
    open() {
      this.readyState = 1;
      this.onopen();
      this.answer({ type: "pong", now: 0 });
    }
    answer(message) {
      this.onmessage({ data: JSON.stringify(message) });
    }
    send(frame) {
      this.sent.push(JSON.parse(frame));
    }
    close() {}
  };
  const statuses = [];
  const connection = new Connection(
    "",
    () => {},
    (state) => statuses.push(state),
  );
  connection.watch("1-1");
  sockets[0].open();
  return { connection, sockets, statuses, pass: (ms) => context.mock.timers.tick(ms) };
}

test("an unanswered command is sent again with its id, and a repeat counts as done", async (context) => {
  const { connection, sockets, pass } = connect(context);
  const outcome = connection.ask({ type: "command" });
  const first = sockets[0].sent.at(-1);
  sockets[0].onclose({ code: 1006 });
  pass(250);
  sockets[1].open();
  assert.deepEqual(sockets[1].sent.slice(0, 2), [{ type: "watch", table: "1-1" }, first]);
  sockets[1].answer({ type: "refused", code: "repeated", reason: "Done before.", id: first.id });
  assert.equal(await outcome, "");
});

test("after a minute a command is given up, and never sent later", async (context) => {
  const { connection, sockets, pass } = connect(context);
  sockets[0].onclose({ code: 1006 });
  const outcome = connection.ask({ type: "command" });
  pass(60_000);
  assert.match(await outcome, /did not answer/);
  connection.wake();
  sockets.at(-1).open();
  assert.ok(sockets.at(-1).sent.every((frame) => frame.type !== "command"));
});

test("a command whose commit failed is asked again, since it may have been stored", async (context) => {
  const { connection, sockets, pass } = connect(context);
  const outcome = connection.ask({ type: "command" });
  const { id } = sockets[0].sent.at(-1);
  sockets[0].answer({ type: "refused", code: "unavailable", reason: "Not saving.", id });
  pass(1500);
  assert.equal(sockets[0].sent.filter((frame) => frame.id === id).length, 2);
  sockets[0].answer({ type: "refused", code: "repeated", reason: "Done before.", id });
  assert.equal(await outcome, "");
});

test("a refusal gives its reason", async (context) => {
  const { connection, sockets } = connect(context);
  const outcome = connection.ask({ type: "command" });
  sockets[0].answer({
    type: "refused",
    code: "stale",
    reason: "Too late.",
    id: sockets[0].sent.at(-1).id,
  });
  assert.equal(await outcome, "Too late.");
});

test("a socket that goes silent is replaced, at once if the phone wakes", (context) => {
  const { connection, sockets, statuses, pass } = connect(context);
  pass(10_000);
  assert.equal(statuses.at(-1), "online");
  pass(5_000);
  assert.equal(statuses.at(-1), "reconnecting");
  connection.wake();
  assert.equal(sockets.length, 2);
});

test("a resync watches each table again", (context) => {
  const { sockets } = connect(context);
  sockets[0].answer({ type: "resync" });
  assert.deepEqual(sockets[0].sent.at(-1), { type: "watch", table: "1-1" });
});

test("a socket that the room dismissed does not keep knocking", (context) => {
  const { sockets, statuses, pass } = connect(context);
  sockets[0].onclose({ code: 4401 });
  pass(60_000);
  assert.deepEqual([statuses.at(-1), sockets.length], ["signed_out", 1]);
});

test("a full room is said to be full, and is tried again after a while", (context) => {
  const { sockets, statuses, pass } = connect(context);
  sockets[0].onclose({ code: 4503 });
  pass(14_000);
  assert.deepEqual([statuses.at(-1), sockets.length], ["full", 1]);
  pass(16_000);
  assert.ok(sockets.length > 1);
});

test("a socket that was opened early is used, and what it missed is heard in order", async (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  globalThis.WebSocket = { OPEN: 1 };
  const heard = [];
  const socket = {
    readyState: 1,
    send: (frame) => heard.push(JSON.parse(frame).type),
    close() {},
    dispatchEvent: (event) => socket[`on${event.type}`](event),
  };
  const missed = [
    { type: "message", data: '{"type": "maintenance"}' },
    { type: "close", code: 4401 },
  ];
  const hear = (news) => heard.push(news.type ?? news);
  new Connection("", hear, hear, { socket, missed }).watch("1-1");
  await null;
  assert.deepEqual(heard, ["watch", "online", "maintenance", "signed_out"]);
});
