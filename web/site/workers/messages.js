// What the page and a worker send to each other, and the errors that the page makes of a reply.

/**
 * What a call has besides its arguments.
 * @typedef {object} Surroundings
 * @property {string} stopUrl The address of a blob, which the page revokes in order to stop the job.
 * @property {File} [file] The input.
 */

/** @typedef {{ error: string, option?: string, cause?: string }} RefusalData As the server would answer. */
/** @typedef {{ message: string, isOutOfMemory: boolean, recordsDone: number }} CrashData */

/**
 * It has one of `events`, `result`, `refusal` and `crash`. Each of the last three ends a call.
 * @typedef {object} Reply
 * @property {string} [events] Lines of JSON.
 * @property {any} [result]
 * @property {number} [bytes] With a result, the size of the worker's memory.
 * @property {RefusalData} [refusal]
 * @property {CrashData} [crash]
 */

/** A request that the engine has refused. */
export class Refused extends Error {
  /** @param {RefusalData} data */
  constructor(data) {
    super(data.error);
    this.data = data;
    this.option = data.option;
  }
}

/** The end of a worker in the middle of a call. */
export class Crash extends Error {
  /** @param {CrashData} data */
  constructor({ message, isOutOfMemory, recordsDone }) {
    super(message);
    this.isOutOfMemory = isOutOfMemory;
    this.recordsDone = recordsDone;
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
