// Talks to krasa's server. No other module knows how a request travels.

/** @typedef {Record<string, unknown>} Fields */

/** A request that krasa has refused. If an option is at fault, it is named. */
export class Refusal extends Error {
  /** @param {{ error: string, option?: string, cause?: string }} answer */
  constructor({ error, option, cause }) {
    super(option && cause ? cause : error);
    this.option = option;
  }
}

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
 * The text of one of the page's own files.
 * @param {string} path
 */
export async function fetchText(path) {
  return (await send(path, {})).text();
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
 * Parses JSON Lines.
 * @param {string} text
 */
export function jsonLines(text) {
  const lines = text.split("\n").filter(Boolean);
  return lines.map((line) => JSON.parse(line));
}

/**
 * Starts a job, and gives its events as they arrive. The last has its output or its error.
 * @param {string} job
 * @param {Fields} fields
 * @param {AbortSignal} signal
 * @param {Blob} [file] It is read in the place of the field `input`, which is then its name.
 */
export async function* watch(job, fields, signal, file) {
  const body = new Blob([JSON.stringify(fields), file ?? ""]);
  const response = await send(`api/watch/${job}`, { method: "POST", body, signal });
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
 * Ends a job, which then still gives what it has found.
 * @param {number} id
 */
export function stop(id) {
  return ask(`stop/${id}`, {});
}
