// Stands in the place of `src/serve/page/server.js`, and sends the page's requests to workers.

import { callOnce, runJob } from "../../workers/jobs.js";
import { Refused } from "../../workers/messages.js";
import { Refusal } from "./requests.js";

/** @import { Fields, Finished, Watcher } from "./requests.js" */

export const IS_INSTALLED = false;
/** A file is read a part at a time. */
export const MAX_FILE_BYTES = Infinity;

/**
 * @param {unknown} error
 * @returns {never}
 */
function rethrow(error) {
  throw error instanceof Refused ? new Refusal(error.data) : error;
}

/** @param {string} name */
export async function fetchSample(name) {
  const response = await fetch(`samples/${name}`).catch(() => Response.error());
  if (!response.ok) throw new Error("the samples could not be loaded. Check the connection, and try again");
  return response.text();
}

export function fetchSavedPage() {
  return callOnce("savedPage", []);
}

/**
 * @param {string} route
 * @param {Fields} fields
 * @param {AbortSignal} [signal]
 */
export async function ask(route, fields, signal) {
  return JSON.parse(await callOnce("ask", [route, JSON.stringify(fields)], signal).catch(rethrow));
}

/**
 * @param {string} job
 * @param {Fields} fields
 * @param {Watcher} watcher
 * @returns {Promise<Finished>}
 */
export function watch(job, fields, { signal, file, onEvent, onProgress }) {
  const stopping = new AbortController();
  const stop = async () => stopping.abort();
  const controls = { signal, file, onEvent, stop: stopping.signal };
  return runJob(job, fields, { ...controls, onProgress: (progress) => onProgress(progress, stop) }).catch(rethrow);
}
