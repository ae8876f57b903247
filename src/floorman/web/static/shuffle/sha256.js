/** SHA-256 (FIPS 180-4). A page on plain HTTP has no `crypto.subtle`. */

/** @type {number[]} */
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) {
  if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);
}

/** @param {number} root */
const fractionBits = (root) => ((root % 1) * 2 ** 32) >>> 0;
const START = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fractionBits(Math.cbrt(prime)));

/**
 * @param {number} word
 * @param {number} by
 */
const turn = (word, by) => (word >>> by) | (word << (32 - by));

/**
 * @param {string} hex The message.
 * @returns {string} Its digest, in hex too.
 */
export function sha256(hex) {
  const length = hex.length / 2;
  const padded = new Uint8Array(Math.ceil((length + 9) / 64) * 64);
  padded.set((hex.match(/../g) ?? []).map((pair) => Number.parseInt(pair, 16)));
  padded[length] = 0x80;
  const blocks = new DataView(padded.buffer);
  blocks.setUint32(padded.length - 4, length * 8);

  let state = START;
  const words = new Uint32Array(64);
  for (let start = 0; start < padded.length; start += 64) {
    let [a, b, c, d, e, f, g, h] = state;
    for (let n = 0; n < 64; n++) {
      if (n < 16) words[n] = blocks.getUint32(start + 4 * n);
      else {
        const [early, late] = [words[n - 15], words[n - 2]];
        words[n] =
          words[n - 16] +
          (turn(early, 7) ^ turn(early, 18) ^ (early >>> 3)) +
          words[n - 7] +
          (turn(late, 17) ^ turn(late, 19) ^ (late >>> 10));
      }
      const choice = (e & f) ^ (~e & g);
      const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + choice + ROUNDS[n] + words[n];
      const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    }
    const before = state;
    state = [a, b, c, d, e, f, g, h].map((word, n) => (word + before[n]) >>> 0);
  }
  return state.map((word) => word.toString(16).padStart(8, "0")).join("");
}
