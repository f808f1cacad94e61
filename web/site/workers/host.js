// What the engine calls while it runs a job. `web/src/host.rs` declares the same functions.

/** @import { Surroundings } from "./messages.js" */

/** @type {Surroundings} */
let surroundings = { stopUrl: "" };
/** The message of the engine's panic, if it has had one. */
export let panic = "";
/** Whether an allocation has failed during the latest call. */
export let hasRunOutOfMemory = false;

/** @param {Surroundings} those Those of the call that is about to be made. */
export function prepareForCall(those) {
  surroundings = those;
  hasRunOutOfMemory = false;
}

/** @param {string} events */
export function tell(events) {
  postMessage({ events });
}

/**
 * A busy worker gets no messages, and shared memory would need special headers from the server. But it can
 * find out at any time whether a blob still has its address. The request never leaves the browser.
 */
export function isAskedToStop() {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", surroundings.stopUrl, false);
    request.send();
    return false;
  } catch {
    return true;
  }
}

/** @param {string} message */
export function notePanic(message) {
  panic = message;
}

export function noteOutOfMemory() {
  hasRunOutOfMemory = true;
}

export function fileName() {
  return surroundings.file?.name;
}

export function fileSize() {
  return surroundings.file?.size ?? 0;
}

/**
 * Fills a buffer from the file, and returns how many bytes it has read.
 * @param {number} offset
 * @param {Uint8Array} buffer
 */
export function readFile(offset, buffer) {
  const part = surroundings.file?.slice(offset, offset + buffer.length) ?? new Blob();
  const bytes = new Uint8Array(new FileReaderSync().readAsArrayBuffer(part));
  buffer.set(bytes);
  return bytes.length;
}
