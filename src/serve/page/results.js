// Composing and collections, and the report that they end in.

import { byId, make, onClick } from "../../report/page/dom.js";
import { changedWeights } from "../../report/page/model.js";
import { openReport, shownEntry } from "../../report/page/report.js";
import { pointsLabel } from "../../report/page/scores.js";
import { loadStored, store } from "../../report/page/storage.js";
import { improving, scoringFields } from "./editor.js";
import { setUpExportMenu } from "./exports.js";
import { fieldsOf, onSubmit, reportErrors } from "./forms.js";
import { openView, viewLink } from "./navigation.js";
import { makeOffer } from "./offers.js";
import { post, SearchSlot } from "./server.js";
import { recordSetting, settingOf } from "./setting.js";

/** @import { Report } from "../../report/page/model.js" */
/** @import { Fields, Output } from "./server.js" */

/** @typedef {{ command: string, fields: Fields, file?: Blob }} Origin A request that gives a report again, in any format. */
/** @typedef {{ page: string, summary: string, notices: string[], origin: Origin }} Results */

const composing = new SearchSlot("compose-progress");
export const collecting = new SearchSlot("collection-progress");
const fileInput = /** @type {HTMLInputElement} */ (byId("file"));
const commandMenu = /** @type {HTMLSelectElement} */ (byId("job"));
const MAX_FILE = 64 << 20;

export let results = loadStored("sessionStorage", "results", /** @type {?Results} */ (null));

/**
 * Adds `solutionSection` to a report that release 2 kept, where only its title marks that section.
 * @param {Report} stored
 */
function upgraded(stored) {
  for (const entry of stored.entries.filter(({ solutionSection }) => solutionSection === undefined)) {
    const index = entry.sections.findIndex(([title]) => title === "Solution");
    entry.solutionSection = index < 0 ? null : index;
  }
  return stored;
}

/** Draws the last results, with their counts and notices. */
export function drawResults() {
  if (!results) return;
  openReport(upgraded(JSON.parse(results.page)));
  byId("tally").textContent = results.summary;
  byId("notices").hidden = !results.notices.length;
  byId("notices").children[0].textContent = `Messages: ${results.notices.length}`;
  byId("notices").children[1].replaceChildren(...results.notices.map((notice) => make("li", {}, notice)));
}

/**
 * Stores new results, and goes to them.
 * @param {Results} newResults
 */
function showResults(newResults) {
  results = newResults;
  const isKept = store("sessionStorage", "results", {
    ...newResults,
    origin: { ...newResults.origin, file: undefined },
  });
  if (!isKept) newResults.summary += ". This is too large to survive a reload.";
  drawResults();
  openView("results");
}

/**
 * Makes a report of JSON, which then gives every format with no new search.
 * @param {SearchSlot} slot
 * @param {Omit<Output, "warnings">} found
 * @param {unknown} weights
 */
export async function showRanking(slot, { output, summary, notices }, weights) {
  const origin = { command: "rank", fields: { input: output, weights, "input-format": "json" } };
  showResults({
    page: (await slot.run("rank", { ...origin.fields, format: "page" })).output,
    summary,
    notices,
    origin,
  });
}

/**
 * Goes to the editor with this problem.
 * @param {string} fen
 * @param {?string} stipulation
 */
function openInEditor(fen, stipulation) {
  recordSetting(settingOf(fen, stipulation));
  location.hash = viewLink("editor");
}

onSubmit("brief", async () => {
  /** @type {Fields} */
  const fields = { seed: Math.floor(Math.random() * 1e6), ...fieldsOf("brief") };
  byId("finds").replaceChildren();
  const found = await composing.run("compose", fields, {
    onFind: ({ fen, score }) =>
      byId("finds").prepend(
        makeOffer(fen, () => openInEditor(fen, `${fields.stipulation}`), pointsLabel(score), " Open in the editor"),
      ),
  });
  if (!found.output) throw new Error("no problem was found; try more seconds, more men or fewer motifs");
  await showRanking(composing, found, fields.weights);
});

/** Shows the controls and the weights that suit the chosen command. */
export function drawBatchForm() {
  for (const label of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-jobs]")))
    label.hidden = !label.dataset.jobs?.includes(commandMenu.value);
  /** @type {HTMLSelectElement} */ (document.querySelector("#batch [name=weights]")).value =
    commandMenu.value === "mine" ? "tactics" : "problemist";
}

/** Chooses `mine` for a PGN file of games, and `rank` for one of positions. */
async function guessCommand() {
  const file = fileInput.files?.[0];
  if (!file || !/\.pgn/i.test(file.name)) return;
  commandMenu.value = /^\[FEN /m.test(await file.slice(0, 2000).text()) ? "rank" : "mine";
  drawBatchForm();
}

onSubmit("batch", async () => {
  const file = fileInput.files?.[0];
  const command = commandMenu.value;
  if (!file?.size) throw new Error("the file is empty");
  if (file.size >= MAX_FILE) throw new Error("the file is over 64 MiB; use the command line for it");
  /** @type {Fields} */
  const fields = { ...fieldsOf("batch"), input: file.name };
  if (command !== "solve")
    return showRanking(collecting, await collecting.run(command, fields, { file }), fields.weights);
  const { output, summary, notices } = await collecting.run(command, { ...fields, format: "page" }, { file });
  showResults({ page: output, summary, notices, origin: { command, fields: { ...fields, needsFile: true }, file } });
});
commandMenu.addEventListener("change", drawBatchForm);
fileInput.addEventListener("change", guessCommand);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  fileInput.files = event.dataTransfer.files;
  location.hash = viewLink("collection");
  guessCommand();
});

onClick("explain", () =>
  reportErrors(async () => {
    const origin = { command: "score", fields: scoringFields() };
    showResults({
      page: (await improving.run("score", { ...origin.fields, format: "page" })).output,
      summary: "",
      notices: [],
      origin,
    });
  }),
);
onClick("to-editor", () => shownEntry?.fen && openInEditor(shownEntry.fen, shownEntry.stipulation));
setUpExportMenu("results-export", (options) => {
  const { command = "", fields: { needsFile, ...fields } = {}, file } = results?.origin ?? {};
  if (needsFile && !file) throw new Error("the file did not survive the reload; test it again to export it");
  const set = Object.entries(changedWeights).map(([name, value]) => `${name}=${value}`);
  return post(command, { ...fields, set, ...options }, { file });
});
