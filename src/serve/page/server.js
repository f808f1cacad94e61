// Talks to krasa's server.

import { byId, make } from "../../report/page/dom.js";
import { reportErrors } from "./forms.js";

/** @typedef {Record<string, unknown>} Fields */
/**
 * @typedef {object} Output What a command has given.
 * @property {string} output
 * @property {string} summary The closing counts, in words.
 * @property {string[]} notices Every notice, with its heading and place.
 * @property {string[]} warnings The bare cause of each notice that is a warning.
 */

/**
 * The error for a request that was refused. A faulty option is called by the label of its control.
 * @param {{ error: string, option?: string, cause?: string }} refusal
 */
function errorOf({ error, option, cause }) {
  if (!option || !cause) return new Error(error);
  const controls = [...document.getElementsByName(option), ...document.getElementsByName(option.replaceAll("_", "-"))];
  const label = controls.find((control) => control.checkVisibility())?.closest("label");
  const name = label?.firstChild?.textContent?.trim();
  return new Error(name ? `${name}: ${cause}` : cause);
}

/**
 * Sends a request, with a file after its fields if there is one. A refusal throws.
 * @param {string} path
 * @param {Fields} fields
 * @param {{ signal?: AbortSignal, file?: Blob }} extras
 */
export async function post(path, fields, { signal, file } = {}) {
  const response = await fetch(`api/${path}`, {
    method: "POST",
    body: new Blob([JSON.stringify(fields), file ?? ""]),
    signal,
  }).catch((error) => {
    throw signal?.aborted ? error : new Error("krasa does not answer. Is `krasa serve` still running?");
  });
  if (!response.ok) throw errorOf(await response.json().catch(() => ({ error: response.statusText })));
  return response;
}

/**
 * Parses JSON Lines.
 * @param {string} text
 */
export function jsonLines(text) {
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/**
 * The objects of a response in JSON Lines, as they arrive.
 * @param {Response} response
 */
async function* streamEvents(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinishedLine = "";
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    const end = chunk.value.lastIndexOf("\n") + 1;
    if (end > 0) {
      yield* jsonLines(unfinishedLine + chunk.value.slice(0, end));
      unfinishedLine = "";
    }
    unfinishedLine += chunk.value.slice(end);
  }
}

/** One search at a time: a new one cancels the last. A long one shows its progress, and can be stopped. */
export class SearchSlot {
  controller = new AbortController();

  /** @param {string} id Where the progress goes. */
  constructor(id) {
    this.panel = byId(id);
  }

  cancel() {
    this.controller.abort();
    this.controller = new AbortController();
    this.panel.replaceChildren();
  }

  /**
   * @param {string} command
   * @param {Fields} fields
   * @param {{ file?: Blob, onFind?: (found: { fen: string, score: number }) => void }} extras
   * @returns {Promise<Output>}
   */
  async run(command, fields, { file, onFind } = {}) {
    this.cancel();
    const { signal } = this.controller;
    const started = Date.now();
    /** @type {string[]} */
    const notices = [];
    /** @type {string[]} */
    const warnings = [];
    let lastFind = "";
    const bar = make("progress");
    const words = make("span", { className: "faint" });
    const stop = make("button", { type: "button" }, "Stop");
    try {
      for await (const event of streamEvents(await post(`watch/${command}`, fields, { signal, file }))) {
        signal.throwIfAborted();
        if ("error" in event) throw errorOf(event);
        if ("output" in event) return { ...event, notices, warnings };
        if (event.notice) notices.push(event.notice);
        if (event.kind === "warning") warnings.push(event.cause);
        if (event.found) onFind?.(event.found);
        if (event.solved) lastFind = `; found: ${event.solved}`;
        if (!("id" in event)) continue;
        const seconds = (Date.now() - started) / 1000;
        const shareRead = file && event.share < 1 ? event.share : 0;
        const shareDone = shareRead || event.searched;
        const share = fields.seconds ? seconds / Number(fields.seconds) : shareDone;
        if (share) bar.value = share;
        else bar.removeAttribute("value");
        words.textContent = `${file ? `${event.records} read, ` : ""}${seconds.toFixed(0)} s${lastFind}`;
        stop.onclick = () => reportErrors(() => post(`stop/${event.id}`, {}));
        if (!stop.isConnected) this.panel.replaceChildren(bar, words, stop);
      }
      throw new Error("krasa broke off its answer");
    } finally {
      if (!signal.aborted) this.panel.replaceChildren();
    }
  }
}
