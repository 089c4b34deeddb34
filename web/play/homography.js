// How a flat page moves between two pictures: a 3×3 matrix, row by row, that takes each point of one to the other.

/** @typedef {[number, number]} Point */
/** @typedef {number[]} Homography */

/** @type {Homography} */
export const UNMOVED = [1, 0, 0, 0, 1, 0, 0, 0, 1];

/** @param {number} factor @returns {Homography} */
export const scaling = (factor) => [factor, 0, 0, 0, factor, 0, 0, 0, 1];

/** @param {Homography} matrix @param {Point} point @returns {Point} */
export function moved([a, b, c, d, e, f, g, h, i], [x, y]) {
  const depth = g * x + h * y + i;
  return [(a * x + b * y + c) / depth, (d * x + e * y + f) / depth];
}

/** One motion and then another. @param {Homography} first @param {Homography} then @returns {Homography} */
export function chained(first, then) {
  const entry = (/** @type {number} */ row, /** @type {number} */ column) =>
    [0, 1, 2].reduce((sum, k) => sum + then[3 * row + k] * first[3 * k + column], 0);
  return first.map((_, index) => entry(Math.floor(index / 3), index % 3) / entry(2, 2));
}

/**
 * The motion that takes four or more points nearest to their partners, by least squares. Points in a line give none.
 * @param {[Point, Point][]} pairs
 * @returns {Homography | null}
 */
export function fitted(pairs) {
  const equations = pairs.flatMap(([[x, y], [u, v]]) => [
    [x, y, 1, 0, 0, 0, -u * x, -u * y, u],
    [0, 0, 0, x, y, 1, -v * x, -v * y, v],
  ]);
  const normal = Array.from({ length: 8 }, () => Array(9).fill(0));
  for (const terms of equations) {
    for (let row = 0; row < 8; row++) {
      for (let column = 0; column < 9; column++) normal[row][column] += terms[row] * terms[column];
    }
  }
  const solution = solved(normal);
  return solution.every(Number.isFinite) ? [...solution, 1] : null;
}

/** Gauss-Jordan elimination. The normal equations are positive definite, so no rows need swapping. @param {number[][]} rows */
function solved(rows) {
  for (const [index, pivot] of rows.entries()) {
    for (const row of rows.filter((other) => other !== pivot)) {
      const factor = row[index] / pivot[index];
      for (let column = index; column < pivot.length; column++) row[column] -= factor * pivot[column];
    }
  }
  return rows.map((row, index) => row[rows.length] / row[index]);
}

/** The same motion as a CSS transform. @param {Homography} matrix */
export const asTransform = ([a, b, c, d, e, f, g, h, i]) =>
  `matrix3d(${[a, d, 0, g, b, e, 0, h, 0, 0, 1, 0, c, f, 0, i]})`;
