// Measures how the page has moved from one frame to the next. Reading a frame takes far too long for the drawing to wait
// for it, so between two readings the drawing follows this motion.
//
// Small patches are followed by the method of Lucas and Kanade, from a coarse copy of the frames to a fine one. The motion
// is the one on which most of them agree, so a hand or a pencil in the picture does not drag the drawing along.

import { fitted, moved } from "./homography.js";

/** @import {Homography, Point} from "./homography.js" */
/** @typedef {{width: number, height: number, grey: Float32Array}} Plane */

const LEVELS = 4;
/** A patch reaches this many pixels to each side. */
const REACH = 4;
/** In pixels. A patch that is further than this from where the motion takes it does not agree with that motion. */
const AGREES = 1.2;
const FEWEST_AGREEING = 10;
/** In squared grey levels for each pixel. A patch with weaker edges in some direction could slide along that direction. */
const WEAKEST_CORNER = 2;

/** A frame in grey, at halving sizes. @param {ImageData} frame @returns {Plane[]} */
export function pyramidOf({ width, height, data }) {
  const grey = new Float32Array(width * height);
  for (let at = 0; at < grey.length; at++) grey[at] = (data[4 * at] + 2 * data[4 * at + 1] + data[4 * at + 2]) / 4;
  /** @type {Plane[]} */
  const planes = [{ width, height, grey }];
  while (planes.length < LEVELS) planes.push(halved(planes[planes.length - 1]));
  return planes;
}

/** @param {Plane} plane @returns {Plane} */
function halved({ width: fullWidth, height: fullHeight, grey: full }) {
  const [width, height] = [fullWidth >> 1, fullHeight >> 1];
  const grey = new Float32Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0, at = 2 * y * fullWidth; x < width; x++, at += 2) {
      grey[y * width + x] = (full[at] + full[at + 1] + full[at + fullWidth] + full[at + fullWidth + 1]) / 4;
    }
  }
  return { width, height, grey };
}

/**
 * The motion of the page around some points, or null if it cannot be told.
 * @param {Plane[]} before
 * @param {Plane[]} after
 * @param {Point[]} points
 * @returns {Homography | null}
 */
export function motionBetween(before, after, points) {
  /** @type {[Point, Point][]} */
  const pairs = [];
  for (const point of points) {
    const place = followed(before, after, point);
    if (place) pairs.push([point, place]);
  }
  if (pairs.length < FEWEST_AGREEING) return null;
  const agreeing = (/** @type {Homography | null} */ motion) =>
    pairs.filter(([from, [x, y]]) => {
      const [across, down] = motion ? moved(motion, from) : [Number.NaN, Number.NaN];
      return Math.hypot(across - x, down - y) < AGREES;
    });
  let best = agreeing(fitted(pairs));
  for (let tries = 0; tries < 40 && best.length < 0.85 * pairs.length; tries++) {
    const some = agreeing(fitted([0, 1, 2, 3].map(() => pairs[Math.floor(Math.random() * pairs.length)])));
    if (some.length > best.length) best = some;
  }
  return best.length >= Math.max(FEWEST_AGREEING, 0.4 * pairs.length) ? fitted(best) : null;
}

/** Where the patch around a point has gone. @param {Plane[]} before @param {Plane[]} after @param {Point} point @returns {Point | null} */
function followed(before, after, [x, y]) {
  const { width, height } = before[0];
  if (Math.min(x, y, width - x, height - y) < REACH + 2) return null;
  /** @type {Point} */
  let shift = [0, 0];
  for (let level = LEVELS - 1; level >= 0; level--) {
    const scale = 2 ** level;
    const better = refined(before[level], after[level], [x / scale - 0.5, y / scale - 0.5], shift);
    if (level === 0) return better && [x + better[0], y + better[1]];
    shift = [2 * (better ?? shift)[0], 2 * (better ?? shift)[1]];
  }
  return null;
}

/** Improves a guess at a patch's shift, if the patch has a corner. @param {Plane} before @param {Plane} after @param {Point} centre @param {Point} guess @returns {Point | null} */
function refined(before, after, [x, y], [right, down]) {
  const [side, wide] = [2 * REACH + 1, 2 * REACH + 3];
  const patch = sampled(before, x, y, REACH + 1);
  const [across, along, greys] = [0, 1, 2].map(() => new Float32Array(side * side));
  let [xx, xy, yy] = [0, 0, 0];
  for (let index = 0; index < greys.length; index++) {
    const at = (Math.floor(index / side) + 1) * wide + (index % side) + 1;
    greys[index] = patch[at];
    across[index] = (patch[at + 1] - patch[at - 1]) / 2;
    along[index] = (patch[at + wide] - patch[at - wide]) / 2;
  }
  // Slopes with a mean of zero take no notice of a change in the light.
  for (const slopes of [across, along]) {
    const mean = slopes.reduce((sum, slope) => sum + slope) / slopes.length;
    for (let index = 0; index < slopes.length; index++) slopes[index] -= mean;
  }
  for (let index = 0; index < greys.length; index++) {
    xx += across[index] ** 2;
    xy += across[index] * along[index];
    yy += along[index] ** 2;
  }
  const [weakest, determinant] = [(xx + yy - Math.hypot(xx - yy, 2 * xy)) / 2, xx * yy - xy * xy];
  if (weakest < WEAKEST_CORNER * greys.length) return null;
  for (let round = 0; round < 8; round++) {
    const seen = sampled(after, x + right, y + down, REACH);
    let [pullAcross, pullAlong] = [0, 0];
    for (let index = 0; index < greys.length; index++) {
      pullAcross += (greys[index] - seen[index]) * across[index];
      pullAlong += (greys[index] - seen[index]) * along[index];
    }
    const step = [(yy * pullAcross - xy * pullAlong) / determinant, (xx * pullAlong - xy * pullAcross) / determinant];
    right += step[0];
    down += step[1];
    if (Math.hypot(step[0], step[1]) < 0.03) break;
  }
  return [right, down];
}

/** The square of greys around a point. Past the edge, the last pixels go on. @param {Plane} plane @param {number} x @param {number} y @param {number} reach */
function sampled({ width, height, grey }, x, y, reach) {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const [right, down] = [x - left, y - top];
  const greys = new Float32Array((2 * reach + 1) ** 2);
  for (let row = -reach, index = 0; row <= reach; row++) {
    const start = Math.min(Math.max(top + row, 0), height - 2) * width;
    for (let column = -reach; column <= reach; column++) {
      const at = start + Math.min(Math.max(left + column, 0), width - 2);
      const upper = grey[at] + (grey[at + 1] - grey[at]) * right;
      const lower = grey[at + width] + (grey[at + width + 1] - grey[at + width]) * right;
      greys[index++] = upper + (lower - upper) * down;
    }
  }
  return greys;
}
