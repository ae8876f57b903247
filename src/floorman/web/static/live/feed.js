/** A live game's screen: its view as it changes, and the server's time, over a poor network. */

const PING_MS = 5000;
const SILENCE_MS = 12_000;
const SAMPLES = 8;
const REFUSED = 4403;

/** @type {{ahead: number, trip: number}[]} */
let samples = [];
let ahead = 0;

/** The server's time. It goes on while the room cannot be reached. */
export function serverNow() {
  return Date.now() + ahead;
}

/**
 * The quickest of the last few round trips says most exactly when the server read its clock.
 * @param {number} sent
 * @param {number} told
 */
function noteTime(sent, told) {
  const trip = Date.now() - sent;
  const sample = { ahead: told - sent - trip / 2, trip };
  // Samples that cannot both be right mean that one of the two clocks has been set.
  samples = samples.filter((old) => Math.abs(old.ahead - sample.ahead) <= (old.trip + trip) / 2 + 5);
  samples = [...samples, sample].slice(-SAMPLES);
  ahead = samples.reduce((best, each) => (each.trip < best.trip ? each : best)).ahead;
}

/**
 * @template View
 * @param {string} path after `/ws/live/`
 * @param {object} on
 * @param {(view: View) => void} on.view
 * @param {(connected: boolean) => void} on.connection
 * @param {(reason: string) => void} on.refused after this it stops trying
 * @param {() => void} [on.nudge] something that concerns this screen alone has changed
 */
export function follow(path, on) {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/live/${path}`);
  let heardAt = Date.now();
  let sentAt = 0;
  let quickPings = 4;
  let reason = "";
  /** @type {View | undefined} */
  let latest;

  function ping() {
    if (socket.readyState !== WebSocket.OPEN || sentAt) return;
    sentAt = Date.now();
    socket.send("time");
  }

  /** @param {number} code */
  function lost(code) {
    clearInterval(watch);
    socket.onmessage = socket.onclose = null;
    socket.close();
    if (code === REFUSED) return on.refused(reason);
    on.connection(false);
    setTimeout(() => follow(path, on), 500 + Math.random() * 1000);
  }

  // A dropped network may close nothing for minutes.
  const watch = setInterval(() => {
    const waiting = sentAt || socket.readyState !== WebSocket.OPEN;
    if (waiting && Date.now() - Math.max(heardAt, sentAt) > SILENCE_MS - PING_MS) lost(0);
    else ping();
  }, PING_MS);

  socket.onopen = ping;
  socket.onclose = (event) => lost(event.code);
  socket.onmessage = (event) => {
    const message = JSON.parse(event.data);
    heardAt = Date.now();
    if (message.now) {
      noteTime(sentAt, message.now);
      sentAt = 0;
      if (quickPings-- > 0) ping();
    } else if (message.nudge) {
      on.nudge?.();
    } else if (message.refused) {
      reason = message.refused;
    } else {
      latest = message.view;
    }
    // A first view waits for the time, without which its clock would be read by this device's own.
    if (latest !== undefined && samples.length) {
      const view = latest;
      latest = undefined;
      on.connection(true);
      on.view(view);
    }
  };
}
