/** What the clock sounds: each note is hertz, start and length in seconds, and loudness. */

const MINUTE_MS = 60_000;

/** @param {number[]} pitches @param {number} gap */
function bells(pitches, gap) {
  return pitches.flatMap((pitch, index) => {
    const length = index === pitches.length - 1 ? 2.4 : 1;
    return [
      [pitch, index * gap, length, 0.4],
      [pitch * 2, index * gap, length / 2, 0.1],
    ];
  });
}

const TUNES = {
  level: bells([523, 659, 784, 1047], 0.28),
  break: bells([784, 659, 523, 392], 0.42),
  minute: bells([880, 880], 0.3),
  message: bells([659, 523], 0.5),
};

/** @typedef {{kind: string, level: number, left: number, message: string}} Moment */

/**
 * @param {Moment} before
 * @param {Moment} now
 * @param {(notes: number[][]) => void} sound
 */
export function chime(before, now, sound) {
  if (now.kind !== before.kind || now.level !== before.level) {
    sound(now.kind === "level" ? TUNES.level : TUNES.break);
  } else if (now.message && now.message !== before.message) {
    sound(TUNES.message);
  } else if (before.left > MINUTE_MS && now.left <= MINUTE_MS) {
    sound(TUNES.minute);
  }
}
