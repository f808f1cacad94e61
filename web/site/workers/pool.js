// The workers that run the engine. They are kept between jobs, with the endgame tables that they have built.

import { Crash, Refused } from "./messages.js";

/** @import { Reply, Surroundings } from "./messages.js" */

/** A worker whose job is cancelled has so long to end it, before it is terminated. */
const GRACE_MS = 500;
/** After so long without work, all workers but one are terminated. */
const IDLE_MS = 60_000;
/** WebAssembly never gives memory back, so a worker that has more than this is not kept. */
const MAX_BYTES_KEPT = 768 << 20;
const NOT_LOADED = "the program could not be loaded. Check the connection, and try again";

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiling;
/** The one with the most memory is first, since it is the likeliest to have tables. @type {EngineWorker[]} */
const idle = [];
/** For each worker whose job has been cancelled, its end. @type {Set<Promise<void>>} */
const ending = new Set();
let thinning = 0;

async function compile() {
  const response = await fetch(new URL("engine_bg.wasm", import.meta.url));
  // Not every server knows this type, and the browser insists on it.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body, { headers, status: response.status }));
}

/** The engine's code, which is compiled once for all workers. After a failure it is tried anew. */
function compiled() {
  compiling ??= compile().catch((cause) => {
    compiling = undefined;
    throw new Error(NOT_LOADED, { cause });
  });
  return compiling;
}

/** The address of the workers' script. A page of another host may start it only through a script of its own. */
function scriptUrl() {
  const url = new URL("worker.js", import.meta.url);
  if (url.origin === location.origin) return url;
  return URL.createObjectURL(new Blob([`import ${JSON.stringify(url)};`], { type: "text/javascript" }));
}

export class EngineWorker {
  #worker = new Worker(scriptUrl(), { type: "module" });
  /** Ends when the worker has answered its latest call. @type {?Promise<unknown>} */
  #call = null;
  #isBroken = false;
  /** @type {(reply: Reply) => void} */
  #onReply = () => {};
  /** The size of its memory. */
  bytes = 0;

  /** Waits while a worker is about to be idle. Else each of a run of quick edits would start another. */
  static async whenWorthAcquiring() {
    while (!idle.length && ending.size) await Promise.race(ending);
  }

  /** An idle worker, or else a new one. It must be released after use. */
  static acquire() {
    return idle.shift() ?? new EngineWorker();
  }

  constructor() {
    this.#worker.onmessage = ({ data }) => this.#onReply(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#isBroken = true;
      this.#onReply({ crash: { message: NOT_LOADED, isOutOfMemory: false, recordsDone: 0 } });
    };
  }

  /**
   * Calls one of the methods of `worker.js`.
   * @param {string} method
   * @param {unknown[]} args
   * @param {Surroundings} surroundings
   * @param {(events: string) => void} [onEvents]
   * @returns {Promise<any>}
   */
  call(method, args, surroundings, onEvents) {
    const call = this.#send({ method, args, surroundings }, onEvents).finally(() => (this.#call = null));
    this.#call = call;
    return call;
  }

  /**
   * @param {object} message
   * @param {(events: string) => void} [onEvents]
   */
  async #send(message, onEvents) {
    const module = await compiled();
    if (this.#isBroken) throw new Error(NOT_LOADED);
    /** @type {Reply} */
    const reply = await new Promise((resolve) => {
      this.#onReply = (reply) => (reply.events === undefined ? resolve(reply) : onEvents?.(reply.events));
      this.#worker.postMessage({ ...message, module });
    });
    if (reply.refusal) throw new Refused(reply.refusal);
    if (reply.crash) {
      this.#isBroken = true;
      throw new Crash(reply.crash);
    }
    this.bytes = reply.bytes ?? 0;
    return reply.result;
  }

  /** Gives it back. If it is still busy, its job must have been told to stop. */
  release() {
    if (this.#call) {
      const end = this.#releaseAfter(this.#call).finally(() => ending.delete(end));
      ending.add(end);
    } else if (this.#isBroken || this.bytes > MAX_BYTES_KEPT) {
      this.#worker.terminate();
    } else {
      idle.push(this);
      idle.sort((a, b) => b.bytes - a.bytes);
      clearTimeout(thinning);
      thinning = setTimeout(() => idle.splice(1).forEach((spare) => spare.#worker.terminate()), IDLE_MS);
    }
  }

  /** @param {Promise<unknown>} call */
  async #releaseAfter(call) {
    await Promise.race([call.catch(() => {}), new Promise((resolve) => setTimeout(resolve, GRACE_MS))]);
    if (this.#call) this.#worker.terminate();
    else this.release();
  }
}

/** Compiles the engine and starts a worker, ahead of the first request. That request tells of any failure. */
export function warmUp() {
  compiled().catch(() => {});
  EngineWorker.acquire().release();
}
