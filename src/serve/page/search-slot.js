// One search at a time: a new one cancels the last. A long one shows its progress, and can be stopped.

import { make, makeButton } from "../../report/page/dom.js";
import { withTitles } from "./choices.js";
import { attempt } from "./messages.js";
import { Refusal } from "./requests.js";
import { watch } from "./server.js";

/** @import { Fields, Finished, Progress } from "./requests.js" */

/**
 * @typedef {object} Notice
 * @property {string} text With its heading and its place.
 * @property {string} cause Without them.
 * @property {"warning" | "unanswered" | "printed"} kind
 * @property {boolean} needsEncoding Whether naming the file's encoding may cure it.
 */

/** @typedef {Finished & { notices: Notice[] }} Outcome */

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
   * @param {{ file?: File, onEvent?: (event: any) => void }} extras
   * @returns {Promise<Outcome>}
   */
  async run(job, fields, { file, onEvent } = {}) {
    this.cancel();
    this.isRunning = true;
    const { signal } = this.#controller;
    const bar = new ProgressBar(this.panel, Number(fields.seconds));
    /** @type {Notice[]} */
    const notices = [];
    const hear = (/** @type {any} */ event) => {
      if (event.notice) notices.push(event.notice);
      if (event.solved) bar.lastFind = `; found: ${event.solved}`;
      onEvent?.(event);
    };
    try {
      const finished = await watch(job, fields, { signal, file, onEvent: hear, onProgress: bar.update.bind(bar) });
      signal.throwIfAborted();
      return { ...finished, notices };
    } catch (error) {
      throw error instanceof Refusal ? labelled(error) : error;
    } finally {
      if (!signal.aborted) this.cancel();
    }
  }
}

/** The bar, the words and the Stop button of one search. */
class ProgressBar {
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

  /**
   * @param {Progress} progress
   * @param {() => unknown} stop
   */
  update({ records, share, searched }, stop) {
    const elapsed = (Date.now() - this.started) / 1000;
    const shareRead = records && share && share < 1 ? share : 0;
    const done = elapsed / this.seconds || shareRead || searched;
    if (done) this.bar.value = done;
    else this.bar.removeAttribute("value");
    this.words.textContent = `${records > 1 ? `${records} read, ` : ""}${elapsed.toFixed(0)} s${this.lastFind}`;
    if (this.bar.isConnected) return;
    const button = makeButton("Stop", () => attempt(stop));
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
