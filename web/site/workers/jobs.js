// Runs a request on the workers: on one, or in shards on several. `src/workbench/shards` has their steps.

import { EngineWorker } from "./pool.js";
import { EventMerger } from "./progress.js";
import { Crash } from "./messages.js";

/** @import { Progress } from "./progress.js" */

/**
 * @typedef {object} Controls
 * @property {AbortSignal} [signal] Cancels the job, which then throws.
 * @property {AbortSignal} [stop] Ends the job, which then still gives what it has found.
 * @property {File} [file] It is read in the place of the field `input`.
 * @property {number} [cores] The most workers that it may use.
 * @property {(progress: Progress) => void} [onProgress]
 * @property {(event: any) => void} [onEvent] Hears of each find and each notice.
 */

/** Each worker has a copy of the engine's memory, so more would cost more than they gain. */
const MAX_CORES = 8;
const HEARTBEAT_MS = 200;
/** A shard is run again without the record on which its memory ran out, but only so many times. */
const MAX_RECORDS_LEFT_OUT = 3;

/** One request, with the workers that it holds. */
class Task {
  /** A worker stops when this address is revoked. */
  #stopUrl = URL.createObjectURL(new Blob());
  /** @type {EngineWorker[]} */
  #workers = [];
  #hasEnded = false;

  /** @param {Controls} controls */
  constructor({ file, onEvent }) {
    this.file = file;
    this.events = new EventMerger((event) => this.#hasEnded || onEvent?.(event));
  }

  /**
   * Calls a method on the worker of a shard. A job that runs whole has only shard 0.
   * @param {number} shard
   * @param {string} method
   * @param {unknown[]} args
   */
  async call(shard, method, ...args) {
    if (!this.#workers[shard]) await EngineWorker.whenWorthAcquiring();
    if (this.#hasEnded) throw new Error("the job has ended");
    this.#workers[shard] ??= EngineWorker.acquire();
    const surroundings = { stopUrl: this.#stopUrl, file: this.file };
    return this.#workers[shard].call(method, args, surroundings, (events) => this.events.add(shard, events));
  }

  /**
   * Gives up a worker that has crashed.
   * @param {number} shard
   */
  replaceWorker(shard) {
    this.#workers[shard]?.release();
    delete this.#workers[shard];
  }

  stop() {
    URL.revokeObjectURL(this.#stopUrl);
  }

  end() {
    this.#hasEnded = true;
    this.stop();
    this.#workers.splice(0).forEach((worker) => worker.release());
  }
}

/**
 * Does some work under the controls of a request, and frees its workers whatever happens.
 * @template T
 * @param {Controls} controls
 * @param {(task: Task) => Promise<T>} work
 * @returns {Promise<T>}
 */
async function withTask(controls, work) {
  const { signal, stop, onProgress } = controls;
  signal?.throwIfAborted();
  const task = new Task(controls);
  const listening = new AbortController();
  const heartbeat = setInterval(() => onProgress?.(task.events.progress), HEARTBEAT_MS);
  if (stop?.aborted) task.stop();
  stop?.addEventListener("abort", () => task.stop(), { signal: listening.signal });
  try {
    return await new Promise((resolve, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason), { signal: listening.signal });
      work(task).then(resolve, reject);
    });
  } finally {
    listening.abort();
    clearInterval(heartbeat);
    task.end();
  }
}

/**
 * The first step of a shard. A record on which the memory runs out is left out, so that the others are not lost.
 * @param {Task} task
 * @param {string} name
 * @param {string} body
 * @param {number} shard
 * @param {number} count
 */
async function searchShard(task, name, body, shard, count) {
  /** @type {number[]} */
  const tooLarge = [];
  for (;;) {
    try {
      return await task.call(shard, "search", name, body, shard, count, tooLarge);
    } catch (error) {
      const hasRecordToBlame = error instanceof Crash && error.isOutOfMemory && name !== "compose";
      if (!hasRecordToBlame || tooLarge.length === MAX_RECORDS_LEFT_OUT) throw error;
      tooLarge.push(error.recordsDone);
      task.replaceWorker(shard);
    }
  }
}

/**
 * Runs a job, and gives what it has written.
 * @param {string} name
 * @param {Record<string, unknown>} fields
 * @param {Controls} controls
 * @returns {Promise<{ output: string, summary: string, stopped: boolean }>}
 */
export function runJob(name, fields, controls) {
  const body = JSON.stringify(fields);
  const cores = Math.max(1, Math.min(controls.cores ?? navigator.hardwareConcurrency, MAX_CORES));
  return withTask(controls, async (task) => {
    const count = await task.call(0, "countShards", name, body, cores);
    if (!count) return JSON.parse(await task.call(0, "run", name, body));
    const shards = Array.from({ length: count }, (_, shard) => shard);
    const summaries = await Promise.all(shards.map((shard) => searchShard(task, name, body, shard, count)));
    const pieces = await Promise.all(shards.map((shard) => task.call(shard, "write", summaries)));
    return JSON.parse(await task.call(0, "join", pieces));
  });
}

/**
 * Makes one call of a worker's method.
 * @param {string} method
 * @param {unknown[]} args
 * @param {AbortSignal} [signal]
 * @returns {Promise<string>}
 */
export function callOnce(method, args, signal) {
  return withTask({ signal }, (task) => task.call(0, method, ...args));
}
