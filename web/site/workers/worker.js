// One worker. It has an instance of the engine, and answers the calls of `pool.js` one after another.

import * as engine from "./engine.js";
import { hasRunOutOfMemory, panic, prepareForCall } from "./host.js";

const OUT_OF_MEMORY =
  "the search has run out of memory. In a browser it may use 1 GiB at most; the installed program has no such limit";

/** @type {WebAssembly.Memory | undefined} */
let memory;
/** This worker's shard of the latest job that has shards. @type {engine.Shard | undefined} */
let shard;

/**
 * Takes the first step of a shard.
 * @param {string} name
 * @param {string} body
 * @param {number} index
 * @param {number} count
 * @param {number[]} tooLarge
 */
function search(name, body, index, count, tooLarge) {
  shard?.free();
  // If the next line throws, the shard that has been freed must not be left here.
  shard = undefined;
  shard = new engine.Shard(name, body, index, count);
  return shard.search(Uint32Array.from(tooLarge));
}

/** @type {Record<string, (...args: any[]) => unknown>} */
const METHODS = {
  ask: engine.ask,
  savedPage: engine.savedPage,
  countShards: engine.countShards,
  run: engine.run,
  search,
  write: (summaries) => shard?.write(summaries),
  join: (pieces) => shard?.join(pieces),
};

/**
 * The reply to a call that has thrown. Anything but a refusal leaves the engine unfit for more.
 * @param {unknown} error
 * @returns {import("./messages.js").Reply}
 */
function failure(error) {
  if (typeof error === "string") return { refusal: JSON.parse(error) };
  // The first of these is thrown where there is no room for an instance, and either one where the stack is full.
  const isOutOfMemory =
    hasRunOutOfMemory || ["RangeError", "InternalError"].includes(/** @type {Error} */ (error).name);
  const message = isOutOfMemory ? OUT_OF_MEMORY : `the search broke off by a fault of krasa's: ${panic || error}`;
  return { crash: { message, isOutOfMemory, recordsDone: memory ? engine.recordsDone() : 0 } };
}

addEventListener("message", ({ data: { module, method, args, surroundings } }) => {
  try {
    memory ??= engine.initSync({ module }).memory;
    prepareForCall(surroundings);
    postMessage({ result: METHODS[method](...args), bytes: memory.buffer.byteLength });
  } catch (error) {
    postMessage(failure(error));
  }
});
