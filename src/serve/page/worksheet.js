// Positions for pupils, several to a page, with the key on pages of its own.

import { byId, make, onClick } from "../../report/page/dom.js";
import { description, ranked } from "../../report/page/gallery.js";
import { shownEntry } from "../../report/page/report.js";
import { columnOf } from "../../report/page/scores.js";
import { verdictOf } from "../../report/page/solution-view.js";
import { loadStored, store } from "../../report/page/storage.js";
import { editorEntries } from "./editor.js";
import { onSubmit } from "./forms.js";
import { makeSmallBoard } from "./offers.js";

/** @import { Entry } from "../../report/page/model.js" */

/** @typedef {{ fen: string, flipped: boolean, task: string, credit: string, answer: string[] }} Exercise */

const EXERCISES_ON_A_PAGE = 6;
const LINES_IN_AN_ANSWER = 12;
const sheetTitle = /** @type {HTMLInputElement} */ (byId("sheet-title"));
const sheet = loadStored("localStorage", "worksheet", { title: "", exercises: /** @type {Exercise[]} */ ([]) });

/**
 * A list with the exercise that an entry makes, or an empty one if it has no solution.
 * @param {Entry} entry
 * @returns {Exercise[]}
 */
function exerciseOf(entry) {
  const { fen, flipped, task, keys, sections, solutionSection } = entry;
  const lines = solutionSection === null ? [keys.join(", ")] : sections[solutionSection][1];
  const answer =
    lines.length > LINES_IN_AN_ANSWER
      ? [...lines.slice(0, LINES_IN_AN_ANSWER), `… ${verdictOf({ ...entry, story: [], solution: undefined })}`]
      : lines;
  return fen && task && keys.length ? [{ fen, flipped, task, credit: description(entry), answer }] : [];
}

/**
 * Adds the entries that the worksheet does not have yet.
 * @param {Entry[]} entries
 */
function addToSheet(entries) {
  const isNew = (/** @type {Exercise} */ { fen, task }) =>
    !sheet.exercises.some((old) => old.fen === fen && old.task === task);
  sheet.exercises.push(...entries.flatMap(exerciseOf).filter(isNew));
  drawSheet();
}

/**
 * A numbered diagram, with a button that removes it.
 * @param {Exercise} exercise
 * @param {number} index
 */
function exerciseCell({ fen, flipped, task }, index) {
  const onclick = () => {
    sheet.exercises.splice(index, 1);
    drawSheet();
  };
  const board = makeSmallBoard(fen, flipped);
  board.classList.add("large");
  return make(
    "div",
    {},
    board,
    make(
      "p",
      {},
      `${index + 1}. ${task}`,
      make("button", { type: "button", ariaLabel: `Take off number ${index + 1}`, onclick }, "✕"),
    ),
  );
}

/** Stores the worksheet, and draws its pages if it is in view. */
export function drawSheet() {
  const { exercises } = sheet;
  const title = sheet.title || "Worksheet";
  store("localStorage", "worksheet", sheet);
  /** @type {HTMLElement} */ (document.querySelector('[data-view="worksheet"]')).textContent = exercises.length
    ? `Worksheet (${exercises.length})`
    : "Worksheet";
  if (byId("worksheet").hidden) return;
  const cells = exercises.map(exerciseCell);
  const pages = Array.from({ length: Math.ceil(cells.length / EXERCISES_ON_A_PAGE) }, () =>
    make(
      "div",
      { className: "leaf" },
      make("h2", {}, title),
      make("div", { className: "exercises" }, ...cells.splice(0, EXERCISES_ON_A_PAGE)),
    ),
  );
  const answers = columnOf(exercises.map(({ credit, answer }, index) => [`${index + 1}. ${credit}`, answer]));
  const key = make(
    "div",
    { className: "leaf key" },
    make("h2", {}, `${title}: the key`),
    make("div", { className: "column" }, ...answers),
  );
  byId("sheet").replaceChildren(...pages, exercises.length ? key : "");
  byId("sheet-advice").textContent = exercises.length ? "" : "Add positions from the Problem and Results views.";
}

sheetTitle.value = sheet.title;
sheetTitle.addEventListener("input", () => {
  sheet.title = sheetTitle.value;
  drawSheet();
});
onSubmit("sheet-tools", () => {});
onClick("print", () => print());
onClick("empty-sheet", () => {
  if (sheet.exercises.length && !confirm("Take all positions off the worksheet?")) return;
  sheet.exercises = [];
  drawSheet();
});
onClick("editor-to-sheet", () => addToSheet(editorEntries));
onClick("results-to-sheet", () => addToSheet(shownEntry ? [shownEntry] : ranked.map(({ entry }) => entry)));
