// The sentences that several views say of an entry.

/** @import { Entry } from "./model.js" */

/** More first moves than this are only counted. */
const MAX_KEYS_NAMED = 8;

/**
 * A text with a capital letter and a full stop.
 * @param {string} text
 */
export function sentence(text) {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${/[.?!]$/.test(text) ? "" : "."}`;
}

/**
 * Such as "1 position" or "2 positions".
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Such as "a, b and c".
 * @param {string[]} items
 */
export function listed(items) {
  return new Intl.ListFormat("en-GB").format(items);
}

/**
 * An entry's name and credit, on one line.
 * @param {Entry} entry
 */
export function description({ name, credit }) {
  return [name, credit].filter((words) => words && (words === credit || !credit.includes(words))).join(" · ");
}

/**
 * What a pupil is to do. A combination from a game has no stipulation to tell him.
 * @param {Entry} entry
 */
export function puzzleTask({ task, open, stipulation }) {
  return `${task ?? "No position to solve"}${open && !stipulation ? ": find the combination" : ""}`;
}

/**
 * What became of a position in its game, such as "Move 9: White gave mate", or "".
 * @param {Entry} entry
 */
export function gameOutcome({ game }) {
  return game ? `Move ${game.move}: ${game.outcome}` : "";
}

/**
 * The word for whether it is sound, or "" where that is not asked or not known.
 * @param {Entry} entry
 */
export function soundness({ sound, game }) {
  if (game || sound === null) return "";
  return sound ? "Sound." : "Unsound.";
}

/** @param {Entry} entry */
function keySentence({ keys, helped, game }) {
  const noun = helped || game ? "first move" : "key";
  if (keys.length > MAX_KEYS_NAMED) return `There are ${counted(keys.length, noun)}.`;
  if (keys.length > 1) return `The ${noun}s are ${listed(keys)}.`;
  return keys.length ? `The ${noun} is ${keys[0]}.` : "";
}

/**
 * The sentences on its keys, on what it rests on and on its faults.
 * @param {Entry} entry
 */
export function verdictOf(entry) {
  const { open, mate, assessment, message, faults } = entry;
  // The first move of a combination or a study is no key, unless it is proved to mate.
  const first = open && !mate ? assessment : keySentence(entry);
  return [first, message && sentence(message), ...faults].filter(Boolean).join(" ");
}
