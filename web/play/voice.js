// Speaking and listening, on the device alone. Browsers also have voices and recognisers that run on a server, and use
// those unless they are told not to. Where we cannot tell them, we do not speak or listen at all.

/**
 * The parts of the Web Speech API's recogniser that we use. TypeScript has no types for it yet.
 * @typedef {EventTarget & {processLocally: boolean, start(): void, abort(): void}} Recogniser
 * @typedef {(options: {langs: string[], processLocally: true}) => Promise<string | boolean>} Query
 * @typedef {{new(): Recogniser, prototype: Recogniser, available?: Query, install?: Query}} RecogniserClass
 * @typedef {Event & {resultIndex: number, results: ArrayLike<ArrayLike<{transcript: string}>>}} Heard
 */

/** Hints are written in English. */
const LANGUAGE = "en-US";
const ON_DEVICE = { langs: [LANGUAGE], processLocally: /** @type {const} */ (true) };
/** A recogniser reports words a moment after it has heard them, so our own may still arrive for this long. */
const ECHO_MS = 1200;

let quietSince = -Infinity;

/** An English voice that speaks without a server, if the browser has one. */
export function localVoice() {
  const voices = globalThis.speechSynthesis?.getVoices().filter((it) => it.localService && it.lang.startsWith("en"));
  return voices?.find((voice) => voice.default) ?? voices?.[0];
}

/** Says something in place of what is being said. With no text, it only falls silent. @param {string} text */
export function speak(text) {
  const voice = localVoice();
  if (!voice) return;
  speechSynthesis.cancel();
  if (!text) return;
  const utterance = new SpeechSynthesisUtterance(text.replace(/\b(row \d+) (column \d+)/g, "$1, $2"));
  utterance.voice = voice;
  utterance.lang = voice.lang;
  utterance.onend = utterance.onerror = () => {
    quietSince = performance.now();
  };
  speechSynthesis.speak(utterance);
}

/** The browser's recogniser, if it knows the setting that keeps the audio on the device. An older one would ignore it. */
function localRecogniser() {
  const { SpeechRecognition } = /** @type {{SpeechRecognition?: RecogniserClass}} */ (globalThis);
  return SpeechRecognition?.available && "processLocally" in SpeechRecognition.prototype ? SpeechRecognition : null;
}

/** Whether this browser can recognise English on the device, now or after a download of its own. */
export async function canListen() {
  const state = await localRecogniser()
    ?.available?.(ON_DEVICE)
    .catch(() => "");
  return ["available", "downloadable", "downloading"].includes(String(state));
}

/**
 * Listens until the signal ends it, and fails if the microphone or the recogniser does.
 * @param {(words: string) => void} hear
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export async function listen(hear, signal) {
  const Recogniser = localRecogniser();
  const isReady =
    (await Recogniser?.available?.(ON_DEVICE)) === "available" || (await Recogniser?.install?.(ON_DEVICE));
  if (!Recogniser || !isReady) throw new Error("This browser could not get its speech recognition ready.");
  if (signal.aborted) return;
  const recogniser = Object.assign(new Recogniser(), { lang: LANGUAGE, continuous: true, processLocally: true });
  recogniser.addEventListener("result", (event) => {
    const { results, resultIndex } = /** @type {Heard} */ (event);
    // A hint may say "row 3, column 5 is 7", which must not be taken for the player's move.
    const isOurs = globalThis.speechSynthesis?.speaking || performance.now() - quietSince < ECHO_MS;
    if (!isOurs && !signal.aborted) hear(results[resultIndex][0].transcript);
  });
  // A recogniser stops by itself after a silence.
  recogniser.addEventListener("end", () => recogniser.start(), { signal });
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => resolve(recogniser.abort()));
    recogniser.addEventListener("error", (event) => {
      const isSilence = "error" in event && event.error === "no-speech";
      if (!isSilence) reject(new Error("The microphone is off. Allow this page to use it, and switch it on again."));
    });
    recogniser.start();
  });
}
