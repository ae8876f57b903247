/** Keeps the screen on. Browsers allow it over HTTPS and on the room's own computer. */

/** @type {WakeLockSentinel | undefined} */
let lock;
let asking = false;

async function takeLock() {
  if (document.hidden || asking || (lock && !lock.released)) return;
  asking = true;
  lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
  asking = false;
}

/** A hidden page loses its lock, and a browser that refuses one may grant it after a tap. */
export function stayAwake() {
  for (const kind of ["visibilitychange", "click", "keydown"]) {
    document.addEventListener(kind, takeLock);
  }
  window.addEventListener("pageshow", takeLock);
  takeLock();
}
