// A problem of the library, and its history. That is a tree, so an edit after an undo drops nothing.

import { createItem, listItems } from "./items.js";
import { DETAILS, EMPTY_SETTING, settingLine, settingOf } from "./setting.js";

/** @import { Item } from "./items.js" */
/** @import { Setting } from "./setting.js" */

/** @typedef {Item<"problem">} Problem */
/** @typedef {{ sound: ?boolean, keys: string[] }} Verdict */

/**
 * @typedef {object} Revision One step in the history.
 * @property {number} parent The index of the step that it changes, or -1.
 * @property {Partial<Setting>} changes
 * @property {number} time
 * @property {string} [name] What the user calls it, if he has kept it as a version.
 * @property {Verdict} [verdict]
 */

/**
 * The parts in which one setting differs from another.
 * @param {Setting} old
 * @param {Partial<Setting>} changes
 * @returns {Partial<Setting>}
 */
function differences(old, changes) {
  const parts = /** @type {[keyof Setting, string][]} */ (Object.entries(changes));
  return Object.fromEntries(parts.filter(([name, value]) => value !== old[name]));
}

/**
 * @param {Record<string, any>} setting It may have the `fields` of its record.
 * @param {Partial<Problem>} content
 */
export function createProblem(setting, content = {}) {
  const history = [{ parent: -1, changes: differences(EMPTY_SETTING, settingOf(setting)), time: Date.now() }];
  return createItem("problem", { history, fields: setting.fields ?? {}, ...content });
}

/**
 * The same problems, with times that keep this order in the library, which lists the latest first.
 * @param {Problem[]} problems
 */
export function inOrder(problems) {
  const now = Date.now();
  return problems.map((problem, index) => ({ ...problem, changed: now - index }));
}

/** The names of the library's collections, in the order of the alphabet. */
export function collectionNames() {
  const names = new Set(listItems("problem").map(({ collection }) => collection));
  return [...names].filter(Boolean).sort((a, b) => a.localeCompare(b));
}

/**
 * The indices of a step and of those that led to it, the latest first.
 * @param {Problem} problem
 * @param {number} index
 */
function ancestry({ history }, index) {
  const indices = [];
  for (let at = index; history[at]; at = Math.min(history[at].parent, at - 1)) indices.push(at);
  return indices;
}

/**
 * @param {Problem} problem
 * @param {number} index
 * @returns {Setting}
 */
export function settingAt(problem, index = problem.now) {
  const steps = ancestry(problem, index).reverse();
  return steps.reduce((setting, at) => Object.assign(setting, problem.history[at].changes), { ...EMPTY_SETTING });
}

/**
 * The history after an edit, or null if that changes nothing.
 * @param {Problem} problem
 * @param {Partial<Setting>} changes
 * @param {boolean} amends Whether it goes on with the last edit, as the next letter of a word does.
 */
export function edited(problem, changes, amends = false) {
  const { history, now } = problem;
  const last = history[now];
  const real = differences(settingAt(problem), changes);
  const names = /** @type {(keyof Setting)[]} */ (Object.keys(real));
  if (!names.length) return null;
  const verdict = names.every((name) => DETAILS.includes(name)) ? last.verdict : undefined;
  const time = Date.now();
  if (amends && now > 0 && now === history.length - 1 && !last.name) {
    return { history: history.with(now, { ...last, changes: { ...last.changes, ...real }, time, verdict }), now };
  }
  return { history: [...history, { parent: now, changes: real, time, verdict }], now: history.length };
}

/**
 * The index of the step that an undo leads to, or -1.
 * @param {Problem} problem
 */
export function undoStep({ history, now }) {
  return history[now].parent;
}

/**
 * The index of the step that a redo leads to, or -1.
 * @param {Problem} problem
 */
export function redoStep({ history, now }) {
  return history.findLastIndex(({ parent }) => parent === now);
}

/**
 * The key of the latest setting that was sound, or "".
 * @param {Problem} problem
 */
export function lastSoundKey(problem) {
  const verdicts = ancestry(problem, problem.now).map((index) => problem.history[index].verdict);
  return verdicts.find((verdict) => verdict?.sound)?.keys[0] ?? "";
}

/**
 * What a problem is called: its title, or else its author or its men, with its stipulation.
 * @param {Setting} setting
 */
export function titleOf({ title, authors, stipulation, board }) {
  const count = (/** @type {RegExp} */ men) => board.match(men)?.length ?? 0;
  const men = `${count(/[A-Z]/g)}+${count(/[a-z]/g)}`;
  return title.trim() || [authors.trim(), stipulation.trim() || "Position", `(${men})`].filter(Boolean).join(" ");
}

/**
 * A problem as the input of a request. One that has not been changed goes as it came.
 * @param {Problem} problem
 * @param {Partial<Setting>} more What this request adds.
 */
export function inputOf(problem, more = {}) {
  const setting = { ...settingAt(problem), ...more };
  const changed = Object.keys(differences(settingAt(problem, 0), setting));
  const isAsItCame = problem.original && changed.every((name) => name === "weights");
  return isAsItCame ? problem.original : settingLine({ ...setting, title: titleOf(setting) }, problem.fields);
}
