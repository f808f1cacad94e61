// The positions that a view can work on: the samples, a collection of the library, or an earlier run.

import { make } from "../../report/page/dom.js";
import { setOptions } from "./choices.js";
import { findItem, listItems } from "./items.js";
import { collectionNames, inputOf } from "./problem.js";
import { fetchSample } from "./server.js";
import { settingLine } from "./setting.js";
import { loadPage } from "./store.js";

/** @import { Entry } from "../../report/page/model.js" */

/** The files that come with krasa, with their titles. @type {Record<string, string>} */
export const SAMPLES = {
  "problems.epd": "Sample problems and puzzles",
  "studies.pgn": "Sample studies",
  "games.pgn": "Sample games with mates",
  "brilliancies.pgn": "Sample games with brilliancies",
};

/** @param {string} name A collection's, or "" for all problems. */
export const collectionSource = (name) => `collection:${name}`;
/** @param {string} id */
export const runSource = (id) => `run:${id}`;
/** @param {string} file */
export const sampleSource = (file) => `sample:${file}`;

/**
 * Fills a menu with the sources.
 * @param {HTMLInputElement} menu
 * @param {string[]} samples The files among the samples that are offered.
 * @param {HTMLElement[]} first Options that come before them.
 */
export function fillSourceMenu(menu, samples, first = []) {
  const collections = listItems("problem").length ? ["", ...collectionNames()] : [];
  const groups = {
    "Your library": collections.map((name) => [collectionSource(name), name || "All your problems"]),
    "Your results": listItems("run").map(({ id, title }) => [runSource(id), title]),
    "To try": samples.map((file) => [sampleSource(file), SAMPLES[file]]),
  };
  const filled = Object.entries(groups).filter(([, options]) => options.length);
  const elements = filled.map(([label, options]) =>
    make("optgroup", { label }, ...options.map(([value, title]) => make("option", { value }, title))),
  );
  setOptions(menu, [...first, ...elements]);
}

/**
 * An entry of a report as the input of a request.
 * @param {Entry} entry
 */
export function inputOfEntry({ record, setting }) {
  return record ?? settingLine(setting ?? {});
}

/**
 * The texts of a source, as the input of a request.
 * @param {string} source
 * @returns {Promise<string[]>}
 */
export async function inputsOf(source) {
  const [kind] = source.split(":");
  const name = source.slice(kind.length + 1);
  if (kind === "sample" && Object.hasOwn(SAMPLES, name)) return [await fetchSample(name)];
  if (kind === "collection") {
    const problems = listItems("problem").filter(({ collection }) => !name || collection === name);
    return problems.map((problem) => inputOf(problem));
  }
  const run = findItem("run", name);
  const report = run && (await loadPage(run.page));
  if (!report) throw new Error("those positions are no longer in the library");
  return report.entries.map(inputOfEntry);
}
