// What a request to krasa is, whatever carries it.

/** @typedef {Record<string, unknown>} Fields */
/** @typedef {{ records: number, share: ?number, searched: ?number }} Progress */
/** @typedef {{ output: string, summary: string, stopped: boolean }} Finished */

/**
 * @typedef {object} Watcher
 * @property {AbortSignal} signal Cancels the job.
 * @property {File} [file] It is read in the place of the field `input`, which is then its name.
 * @property {(event: any) => void} onEvent Hears of each find and each notice.
 * @property {(progress: Progress, stop: () => Promise<unknown>) => void} onProgress Is called a few times a second.
 *   After `stop`, the job still gives what it has found.
 */

/** A request that krasa has refused. If an option is at fault, it is named. */
export class Refusal extends Error {
  /** @param {{ error: string, option?: string, cause?: string }} answer */
  constructor({ error, option, cause }) {
    super(option && cause ? cause : error);
    this.option = option;
  }
}

/**
 * Parses JSON Lines.
 * @param {string} text
 */
export function jsonLines(text) {
  const lines = text.split("\n").filter(Boolean);
  return lines.map((line) => JSON.parse(line));
}
