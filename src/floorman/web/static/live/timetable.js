/** Reading the clock from its timetable (`views/venue/clock_face.py`) and the time alone. */

/**
 * @typedef {object} Period
 * @property {"level" | "break" | "end"} kind
 * @property {number} level
 * @property {number} paying_level
 * @property {number} length_ms
 * @property {number | null} ends_at
 */

/**
 * @typedef {object} Timetable
 * @property {"registering" | "running" | "paused" | "last_hands" | "night" | "bagged" | "finished" | "cancelled"} phase
 * @property {Period[]} periods
 * @property {Record<number, [label: string, chips: string][]>} stakes
 * @property {Record<number, number>} big_blinds
 * @property {number} late_levels
 * @property {number | null} begins_at
 * @property {number} last_hands
 * @property {number} hand_for_hand
 * @property {string} message
 */

const dayAndTime = new Intl.DateTimeFormat(undefined, {
  weekday: "long",
  hour: "numeric",
  minute: "2-digit",
});

/**
 * Times are in milliseconds of play from now, and undefined for what is not to come.
 * @param {Timetable} timetable
 * @param {number} now
 */
export function readClock(timetable, now) {
  const { periods, phase, late_levels } = timetable;
  const at = phase === "running" ? now : 0;
  const index = periods.findIndex((each) => each.ends_at === null || each.ends_at > at);
  const ahead = periods.slice(index);
  const period = ahead[0];
  const left = Math.max(0, (period.ends_at ?? at) - at);

  /** @param {(later: Period) => boolean} wanted */
  function until(wanted) {
    const found = ahead.findIndex((each, turn) => turn > 0 && wanted(each));
    return found < 0 ? undefined : (ahead[found - 1].ends_at ?? at) - at;
  }

  const isOpen = period.paying_level <= late_levels;
  return {
    period,
    left,
    until,
    /** The level whose stakes are posted next. */
    nextLevel: period.kind === "break" ? period.level : period.level + 1,
    toBreak: until((each) => each.kind === "break"),
    toDaysEnd: until((each) => each.kind === "end"),
    toClose: isOpen ? until((each) => each.paying_level > late_levels) : undefined,
    /** When the seconds shown next change. */
    changesAt: phase === "running" && left ? now + (left % 1000 || 1000) : undefined,
  };
}

/** @typedef {ReturnType<typeof readClock>} Reading */

/** As "19:59" or "1:05:00". It reads 0:00 only when the time is up. @param {number} ms */
export function countdown(ms) {
  const seconds = Math.ceil(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ figure) => String(figure).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/**
 * The words above the time, and what else the hall must know.
 * @param {Timetable} timetable
 * @param {Reading} reading
 * @param {number} now
 * @returns {[heading: string, state: string]}
 */
export function captions(timetable, { period }, now) {
  const { phase, begins_at, last_hands, hand_for_hand } = timetable;
  const heading = period.kind === "break" ? "Break" : `Level ${period.level}`;
  const begins = begins_at && begins_at > now ? dayAndTime.format(begins_at) : "";
  if (phase === "finished") return ["Finished", ""];
  if (phase === "cancelled") return ["Cancelled", ""];
  if (phase === "bagged") return ["The flight is over", ""];
  if (phase === "registering") return [heading, begins ? `Starts ${begins}` : "Starting soon"];
  if (phase === "night") return [heading, begins ? `Resumes ${begins}` : "Resuming soon"];
  if (phase === "last_hands") {
    return [heading, last_hands > 1 ? `Last ${last_hands} hands` : "Last hand"];
  }
  if (period.kind === "end") return [heading, "End of the day"];
  const paused = phase === "paused" ? "Paused" : "";
  return [heading, [hand_for_hand && "Hand for hand", paused].filter(Boolean).join(" · ")];
}

/** @param {Timetable} timetable */
export function isOver({ phase }) {
  return phase === "finished" || phase === "cancelled" || phase === "bagged";
}
