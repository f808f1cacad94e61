// The lines above a solution: whose it is, whether it is sound, and what became of it in its game.

import { make } from "./dom.js";
import { partsOf } from "./model.js";
import { description, gameOutcome, soundness, verdictOf } from "./words.js";

/** @import { Entry } from "./model.js" */

/**
 * Who made an entry and where, with a link to its game.
 * @param {Entry} entry
 */
export function creditOf(entry) {
  const { occasion, link } = entry;
  const words = [description(entry), occasion].filter(Boolean).join(" · ");
  return [words, " ", link ? make("a", { href: link, rel: "noreferrer" }, "The game on the web") : ""];
}

/**
 * The paragraph that says whether a diagram or a twin is sound.
 * @param {Entry} entry
 */
function verdictLine(entry) {
  const word = make("b", { className: entry.sound ? "good" : "wrong" }, soundness(entry));
  return make("p", {}, entry.twin ? `${entry.twin}: ` : "", word, " ", verdictOf(entry));
}

/**
 * The paragraph on what happened in the game, if the entry is from one.
 * @param {Entry} entry
 */
function gameLines(entry) {
  if (!entry.game) return [];
  const { continuation } = entry.game;
  return [make("p", {}, `${gameOutcome(entry)}. `, continuation ? `The game went ${continuation}.` : "")];
}

/**
 * A paragraph for each part of an entry, and one for its game.
 * @param {Entry} entry
 */
export function verdictLines(entry) {
  return [...partsOf(entry).map(verdictLine), ...gameLines(entry)];
}
