/** The columns for each number of tiles, as in styles/page.css. */
const COLUMNS = [1, 1, 2, 3, 2, 3, 3];

/**
 * Whether each tile would be as legible as a small phone, held one way or the other.
 * @param {number} count
 * @param {number} windowWidth
 * @param {number} windowHeight
 */
export function tilesFit(count, windowWidth, windowHeight) {
  const columns = COLUMNS[count];
  if (!columns || windowWidth < 900 || windowHeight < 600) return false;
  const width = windowWidth / columns;
  const height = windowHeight / Math.ceil(count / columns);
  return (width >= 360 && height >= 540) || (width >= 610 && height >= 320);
}
