// Talks to krasa's server. No other module knows how a request travels, and the site in `web` has another
// module in the place of this one.

import { Refusal, jsonLines } from "./requests.js";

/** @import { Fields, Finished, Watcher } from "./requests.js" */

/** Whether the page is served by the installed program. */
export const IS_INSTALLED = true;
/** As much as a request may have. */
export const MAX_FILE_BYTES = 64 << 20;

/**
 * @param {string} path
 * @param {RequestInit} request
 */
async function send(path, request) {
  const response = await fetch(path, request).catch((error) => {
    throw request.signal?.aborted ? error : new Error("krasa does not answer. Is it still running?");
  });
  if (!response.ok) throw new Refusal(await response.json().catch(() => ({ error: response.statusText })));
  return response;
}

/**
 * The text of a file that comes with krasa.
 * @param {string} name
 */
export async function fetchSample(name) {
  return (await send(`samples/${name}`, {})).text();
}

/** The text of a saved page, with all but its data. */
export async function fetchSavedPage() {
  return (await send("saved-page.txt", {})).text();
}

/**
 * Sends a request whose answer is one object.
 * @param {string} route
 * @param {Fields} fields
 * @param {AbortSignal} [signal]
 */
export async function ask(route, fields, signal) {
  return (await send(`api/${route}`, { method: "POST", body: JSON.stringify(fields), signal })).json();
}

/**
 * The events in a response, as they arrive.
 * @param {Response} response
 * @param {AbortSignal} signal
 */
async function* eventsOf(response, signal) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  const read = () => reader?.read().catch(() => signal.throwIfAborted());
  let unfinishedLine = "";
  for (let chunk = await read(); chunk?.value; chunk = await read()) {
    const end = chunk.value.lastIndexOf("\n") + 1;
    if (end > 0) {
      yield* jsonLines(unfinishedLine + chunk.value.slice(0, end));
      unfinishedLine = "";
    }
    unfinishedLine += chunk.value.slice(end);
  }
}

/**
 * Runs a job, and gives what it has written.
 * @param {string} job
 * @param {Fields} fields
 * @param {Watcher} watcher
 * @returns {Promise<Finished>}
 */
export async function watch(job, fields, { signal, file, onEvent, onProgress }) {
  const body = new Blob([JSON.stringify(fields), file ?? ""]);
  const response = await send(`api/watch/${job}`, { method: "POST", body, signal });
  for await (const event of eventsOf(response, signal)) {
    signal.throwIfAborted();
    if ("error" in event) throw new Refusal(event);
    if ("output" in event) return event;
    if ("id" in event) onProgress(event, () => ask(`stop/${event.id}`, {}));
    else onEvent(event);
  }
  throw new Error("krasa broke off its answer. Is it still running?");
}
