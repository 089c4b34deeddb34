// Has the browser decode the photos that the reader cannot take, or that would take too much of its memory.

/** As many pixels as a phone's usual photo has, which is far more than a board needs. */
const MOST_PIXELS = 12_600_000;
/** The reader decodes these itself, so it reads them alike in every browser. */
const READABLE = /^image\/(png|jpeg|webp|gif|bmp)$/;

/**
 * A JPEG of a usual size in place of a huge photo, or of one in a format such as HEIC. Any other file stays as it is,
 * and
 * so does one that this browser cannot decode either: the reader then says what to do.
 * @param {Blob} file
 */
export async function shrunk(file) {
  // HEIC and AVIF begin like this, and often come with no type.
  const isBoxed = (await file.slice(4, 8).text()) === "ftyp";
  // An SVG may be a board that we wrote, which is read as text.
  if (!isBoxed && (!file.type.startsWith("image/") || file.type.includes("svg"))) return file;
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    // Loading reads the size alone. The pixels are decoded only if they are drawn.
    await new Promise((onload, onerror) => Object.assign(image, { onload, onerror }));
    const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (image.naturalWidth * image.naturalHeight)));
    return scale === 1 && READABLE.test(file.type) && !isBoxed ? file : ((await asJpeg(image, scale)) ?? file);
  } catch {
    return file;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/**
 * @param {HTMLImageElement} image
 * @param {number} scale
 * @returns {Promise<Blob | null>}
 */
async function asJpeg(image, scale) {
  const [width, height] = [image.naturalWidth, image.naturalHeight].map((side) => Math.round(side * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d");
  if (!pen) return null;
  Object.assign(pen, { fillStyle: "#fff", imageSmoothingQuality: "high" }).fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0, width, height);
  const jpeg = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.95));
  // Safari frees a canvas's memory late, unless it is made empty.
  canvas.width = 0;
  return jpeg;
}
