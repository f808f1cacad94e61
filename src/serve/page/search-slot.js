// One search at a time: a new one cancels the last. A long one shows its progress, and can be stopped.

import { make, makeButton } from "../../report/page/dom.js";
import { withTitles } from "./choices.js";
import { attempt } from "./messages.js";
import { Refusal, stop, watch } from "./server.js";

/** @import { Fields } from "./server.js" */

/**
 * @typedef {object} Notice
 * @property {string} text With its heading and its place.
 * @property {string} cause Without them.
 * @property {"warning" | "unanswered" | "printed"} kind
 * @property {boolean} needsEncoding Whether naming the file's encoding may cure it.
 */

/** @typedef {{ output: string, summary: string, stopped: boolean, notices: Notice[] }} Outcome */

/**
 * The error for a refusal. A faulty option is called by the label of its control.
 * @param {Refusal} refusal
 */
function labelled({ message, option = "" }) {
  const controls = [option, option.replaceAll("_", "-")].flatMap((name) => [...document.getElementsByName(name)]);
  const label = controls.find((control) => control.checkVisibility())?.closest("label");
  const name = label?.firstChild?.textContent?.trim();
  return new Error(withTitles(name ? `${name}: ${message}` : message));
}

export class SearchSlot {
  #controller = new AbortController();
  isRunning = false;

  /** @param {HTMLElement} panel Where the progress goes. */
  constructor(panel = make("div")) {
    this.panel = panel;
  }

  cancel() {
    this.#controller.abort();
    this.#controller = new AbortController();
    this.isRunning = false;
    this.panel.replaceChildren();
  }

  /**
   * @param {string} job
   * @param {Fields} fields
   * @param {{ file?: Blob, onEvent?: (event: any) => void }} extras
   * @returns {Promise<Outcome>}
   */
  async run(job, fields, { file, onEvent } = {}) {
    this.cancel();
    this.isRunning = true;
    const { signal } = this.#controller;
    const progress = new Progress(this.panel, Number(fields.seconds));
    /** @type {Notice[]} */
    const notices = [];
    try {
      for await (const event of watch(job, fields, signal, file)) {
        signal.throwIfAborted();
        if ("error" in event) throw new Refusal(event);
        if ("output" in event) return { ...event, notices };
        if (event.notice) notices.push(event.notice);
        progress.update(event);
        onEvent?.(event);
      }
      throw new Error("krasa broke off its answer. Is it still running?");
    } catch (error) {
      throw error instanceof Refusal ? labelled(error) : error;
    } finally {
      if (!signal.aborted) this.cancel();
    }
  }
}

/** The bar, the words and the Stop button of one search. */
class Progress {
  started = Date.now();
  bar = make("progress", { ariaLabel: "Progress" });
  words = make("span", { className: "faint" });
  lastFind = "";

  /**
   * @param {HTMLElement} panel
   * @param {number} seconds How long the search is to take, or NaN.
   */
  constructor(panel, seconds) {
    this.panel = panel;
    this.seconds = seconds;
  }

  /** @param {{ id?: number, records: number, share: ?number, searched: ?number, solved?: string }} event */
  update({ id, records, share, searched, solved }) {
    if (solved) this.lastFind = `; found: ${solved}`;
    if (id === undefined) return;
    const elapsed = (Date.now() - this.started) / 1000;
    const shareRead = records && share && share < 1 ? share : 0;
    const done = elapsed / this.seconds || shareRead || searched;
    if (done) this.bar.value = done;
    else this.bar.removeAttribute("value");
    this.words.textContent = `${records > 1 ? `${records} read, ` : ""}${elapsed.toFixed(0)} s${this.lastFind}`;
    if (this.bar.isConnected) return;
    const button = makeButton("Stop", () => attempt(() => stop(id)));
    this.panel.replaceChildren(this.bar, this.words, button);
  }
}

/**
 * Notices as messages to show.
 * @param {Notice[]} notices
 */
export function messagesOf(notices) {
  return notices.map(({ text }) => withTitles(text));
}
