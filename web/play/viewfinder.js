// The camera's picture, with a sheet that lies on the grid in it and follows the page as it moves.

import { make, one } from "./dom.js";
import { asTransform, chained, fitted, moved, scaling, UNMOVED } from "./homography.js";
import { motionBetween, pyramidOf } from "./motion.js";

/** @import {Homography, Point} from "./homography.js" */
/** @import {Plane} from "./motion.js" */

/** In pixels: the longer side of the frames that are followed, and the most that it has in those that are read. */
const [FOLLOWED_SIDE, READ_SIDE] = [320, 1280];
/** The side of the sheet before it is laid on the grid, as in camera.css. */
const SHEET = 600;
/** @type {Point[]} */
const SQUARE = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];
/** The points that are followed, as shares of the grid or of the frame. They avoid the grid's own rhythm. @type {Point[]} */
const PROBES = Array.from({ length: 64 }, (_, n) => [0.02 + (n % 8) * 0.137, 0.02 + Math.floor(n / 8) * 0.137]);

export class Viewfinder {
  /** Takes the unit square to the grid, in the followed frame. It is null while we do not know where that is. @type {Homography | null} */
  #grid = null;
  /** The motion since the frame that is being read was taken. It is null if we lost track meanwhile. @type {Homography | null} */
  #sinceTaken = null;
  /** @type {Plane[] | null} */
  #lastFrame = null;
  #small = make("canvas");
  #large = make("canvas");

  /** @param {HTMLElement} root */
  constructor(root) {
    this.video = /** @type {HTMLVideoElement} */ (one(root, "video"));
    this.sheet = one(root, ".tracing");
  }

  /** Runs the camera until the signal ends it. Fails if there is none, or the player refuses it. @param {AbortSignal} signal */
  async start(signal) {
    const video = { facingMode: "environment", width: { ideal: READ_SIDE }, height: { ideal: READ_SIDE } };
    const stream = await navigator.mediaDevices.getUserMedia({ video, audio: false });
    const stop = () => {
      for (const track of stream.getTracks()) track.stop();
      [this.video.srcObject, this.#lastFrame, this.#small.width, this.#large.width] = [null, null, 0, 0];
      this.#lay(null);
    };
    if (signal.aborted) return stop();
    signal.addEventListener("abort", stop);
    this.video.srcObject = stream;
    await this.video.play();
    // Firefox tells of new frames only from version 132.
    const atNextFrame = this.video.requestVideoFrameCallback?.bind(this.video) ?? requestAnimationFrame;
    const follow = () => {
      if (signal.aborted) return;
      this.#follow();
      atNextFrame(follow);
    };
    follow();
  }

  /** Whether the camera still gives pictures. */
  get isLive() {
    return this.video.srcObject instanceof MediaStream && this.video.srcObject.active;
  }

  /** Whether the sheet lies on the grid. */
  get isFollowing() {
    return Boolean(this.#grid);
  }

  /** The present frame, to be read. @returns {Promise<Blob | null>} */
  take() {
    this.#follow();
    this.#sinceTaken = UNMOVED;
    this.#copyTo(this.#large, Math.min(READ_SIDE, this.#longerSide));
    return new Promise((resolve) => this.#large.toBlob(resolve, "image/jpeg", 0.92));
  }

  /** Lays the sheet on the grid that was found in the frame that was taken last. @param {Point[] | null} corners */
  found(corners) {
    if (!corners) return this.#lay(null);
    const then = fitted(SQUARE.map((corner, index) => [corner, corners[index]]));
    if (!then || !this.#sinceTaken) return;
    this.#lay(chained(chained(then, scaling(this.#small.width / this.#large.width)), this.#sinceTaken));
  }

  get #longerSide() {
    return Math.max(this.video.videoWidth, this.video.videoHeight);
  }

  /** @param {HTMLCanvasElement} canvas @param {number} side */
  #copyTo(canvas, side) {
    const { videoWidth, videoHeight } = this.video;
    const [width, height] = [videoWidth, videoHeight].map((length) => Math.round((length * side) / this.#longerSide));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
    pen.drawImage(this.video, 0, 0, width, height);
    return pen;
  }

  #follow() {
    if (!this.#longerSide) return;
    const pen = this.#copyTo(this.#small, FOLLOWED_SIDE);
    const { width, height } = this.#small;
    const [before, now] = [this.#lastFrame, pyramidOf(pen.getImageData(0, 0, width, height))];
    const around = this.#grid ?? [0.8 * width, 0, 0.1 * width, 0, 0.8 * height, 0.1 * height, 0, 0, 1];
    const points = PROBES.map((probe) => moved(around, probe));
    // A phone that is turned gives frames of another shape.
    const motion =
      before?.[0].width === width && before[0].height === height ? motionBetween(before, now, points) : null;
    this.#lastFrame = now;
    this.#sinceTaken = motion && this.#sinceTaken && chained(this.#sinceTaken, motion);
    this.#lay(motion && this.#grid && chained(this.#grid, motion));
  }

  /** A sheet whose place is not known is hidden, because a hint on the wrong cell would mislead. @param {Homography | null} grid */
  #lay(grid) {
    this.#grid = grid;
    this.sheet.hidden = !grid;
    if (!grid) return;
    const [{ clientWidth, clientHeight }, { width, height }] = [this.video, this.#small];
    const zoom = Math.min(clientWidth / width, clientHeight / height);
    const onScreen = [zoom, 0, (clientWidth - zoom * width) / 2, 0, zoom, (clientHeight - zoom * height) / 2, 0, 0, 1];
    this.sheet.style.transform = asTransform(chained(chained(scaling(1 / SHEET), grid), onScreen));
  }
}
