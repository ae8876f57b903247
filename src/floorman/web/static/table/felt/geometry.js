/** Where everything stands, in the pixels of a field that is then scaled to fit the screen. */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {bet: Point, button: Point, side: "left" | "right" | "middle"}} Place */
/** @typedef {{tall: boolean, scale: number, width: number, height: number, pot: Point, places: Place[]}} Layout */

/** @typedef {[x: number, y: number, bet: [number, number], button: [number, number]]} Spot */
/** @type {(y: number) => Spot} */
const flank = (y) => [0.128, y, [46, 1], [54, 23]];
/** @type {Spot} */
const LOW_FLANK = [0.128, 0.725, [46, -14], [54, 14]];
/** @type {(x: number) => Spot} */
const top = (x) => [x, 0.085, [0, 46], [-53, 14]];
/** @type {(x: number, y: number) => Spot} */
const end = (x, y) => [x, y, [60, 8], [62, -20]];
/** @type {(x: number) => Spot} */
const far = (x) => [x, 0.1, [0, 56], [66, 36]];
/** @type {(x: number) => Spot} */
const near = (x) => [x, 0.84, [30, -58], [64, -26]];
/** @type {Spot} */
const CORNER = [0.14, 0.22, [58, 42], [66, 14]];

/**
 * By the number of seats: the spots from the viewer's left up to the top. The right mirrors them.
 * Upright, the flanks leave the board's height free.
 * @type {Record<number, Spot[]>}
 */
const UPRIGHT = {
  2: [top(0.5)],
  3: [flank(0.24)],
  4: [flank(0.33), top(0.5)],
  5: [LOW_FLANK, flank(0.22)],
  6: [LOW_FLANK, flank(0.29), top(0.5)],
  7: [LOW_FLANK, flank(0.32), top(0.36)],
  8: [LOW_FLANK, flank(0.385), flank(0.215), top(0.5)],
  9: [LOW_FLANK, flank(0.385), flank(0.228), top(0.365)],
};
/** @type {Record<number, Spot[]>} */
const WIDE = {
  2: [far(0.5)],
  3: [CORNER],
  4: [end(0.075, 0.47), far(0.5)],
  5: [end(0.09, 0.62), far(0.28)],
  6: [end(0.11, 0.68), CORNER, far(0.5)],
  7: [near(0.22), end(0.075, 0.42), far(0.33)],
  8: [near(0.24), end(0.075, 0.47), far(0.25), far(0.5)],
  9: [near(0.24), end(0.075, 0.55), CORNER, far(0.38)],
};

/**
 * @param {number} screenWidth
 * @param {number} screenHeight
 * @param {number} seats
 * @param {boolean} [manyCards] The viewer's hand is wide, and their bet and button make way.
 * @returns {Layout} Its places run clockwise from the viewer's.
 */
export function layOut(screenWidth, screenHeight, seats, manyCards = false) {
  // Under its own width the wide field shrinks, so it needs a flatter screen to be worth it.
  const tall = screenWidth < screenHeight * (screenWidth < 760 ? 1.4 : 1.25);
  const [least, most] = tall
    ? [
        [360, 450],
        [410, 640],
      ]
    : [
        [760, 440],
        [860, 480],
      ];
  const scale = Math.min(screenWidth / least[0], screenHeight / least[1]);
  const width = Math.min(most[0], screenWidth / scale);
  const height = Math.min(most[1], screenHeight / scale);

  /** @type {(spot: Spot, mirror: 1 | -1) => Place} */
  const place = ([across, down, bet, button], mirror) => {
    const x = width / 2 + mirror * (across - 0.5) * width;
    const y = down * height;
    return {
      x,
      y,
      bet: { x: x + mirror * bet[0], y: y + bet[1] },
      button: { x: x + mirror * button[0], y: y + button[1] },
      side: bet[0] < 40 ? "middle" : mirror === 1 ? "left" : "right",
    };
  };
  const spots = (tall ? UPRIGHT : WIDE)[seats];
  const places = [
    place([0.5, 1 - 44 / height, [0, manyCards ? -77 : -73], [manyCards ? 102 : 64, -22]], 1),
    ...spots.map((spot) => place(spot, 1)),
    ...spots
      .filter(([x]) => x < 0.5)
      .map((spot) => place(spot, -1))
      .reverse(),
  ];
  const pot = { x: width / 2, y: height * (tall ? 0.555 : 0.485) - (tall ? 46 : 54) };
  return { tall, scale, width, height, pot, places };
}
