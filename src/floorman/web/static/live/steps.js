/** Sending a command to a live game. It counts once, however often the network makes us retry. */

const TRIES = 4;
const PATIENCE_MS = 5000;

function newSlip() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * A failure throws an Error with a sentence for the person.
 * @param {string} path such as `/api/live/7/steps`
 * @param {{type: string, [field: string]: unknown}} command
 * @returns {Promise<{step: number | null}>}
 */
export async function sendStep(path, command) {
  const token = document.querySelector("meta[name=csrf-token]")?.getAttribute("content") ?? "";
  const body = JSON.stringify({ slip: newSlip(), ...command });
  for (let tries = 1; tries <= TRIES; tries++) {
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(), PATIENCE_MS);
    const response = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRF-Token": token },
      body,
      signal: late.signal,
    }).catch(() => undefined);
    const answer = await response?.json().catch(() => undefined);
    clearTimeout(timer);
    if (answer && response?.ok) return answer;
    if (answer && response?.status !== 503) throw new Error(answer.reason);
    await new Promise((resume) => setTimeout(resume, 300 * tries));
  }
  throw new Error("The room cannot be reached. Look in the log before you try that again.");
}
