// The view of a run that the library keeps, and of a worksheet as puzzles.

import { address, addressOf, updateAddress } from "../../report/page/address.js";
import { byId, makeButton } from "../../report/page/dom.js";
import { ReportView } from "../../report/page/report.js";
import { counted } from "../../report/page/words.js";
import { offerExport } from "./exports.js";
import { createItem, findItem, linkToItem, listItems } from "./items.js";
import { attempt, listMessages, onClick, tell } from "./messages.js";
import { createProblem, inOrder } from "./problem.js";
import { SearchSlot } from "./search-slot.js";
import { inputOfEntry, runSource } from "./sources.js";
import { loadPage, newId, saveItems } from "./store.js";
import { addToWorksheet, puzzlesOf } from "./worksheet.js";

/** @import { Report } from "../../report/page/model.js" */
/** @import { Item } from "./items.js" */

/** @typedef {Item<"run">} Run */

const view = byId("results");
const slot = new SearchSlot(byId("results-progress"));
const reportView = new ReportView((changedWeights) => {
  const run = shownRun();
  if (run) saveItems([{ ...run, .../** @type {Partial<Run>} */ ({ changedWeights }) }]);
});
/** The item whose report is open, with what tells its versions apart. */
let openedVersion = "";

const shownRun = () => findItem("run", address().get("id"));

/**
 * Puts a run into the library, or changes one that is there.
 * @param {Partial<Run>} content
 * @param {Report} report
 */
export function saveRun(content, report) {
  const earlier = findItem("run", content.id ?? null) ?? createItem("run", { page: newId() });
  const run = { ...earlier, ...content, fen: report.entries[0]?.fen ?? "", changed: Date.now() };
  saveItems([run], { [run.page]: report });
  return run;
}

/** The weights of the run in view, with the changes that its sliders have made. */
function currentScoring() {
  const { weights = "", set = [] } = shownRun()?.scoring ?? {};
  const changes = Object.entries(reportView.weights.changes).map(([name, value]) => `${name}=${value}`);
  return { weights, set: [...set, ...changes] };
}

/** @param {Run | undefined} run */
function drawTools(run) {
  const { entry } = reportView;
  byId("results-tools").hidden = !run;
  byId("results-story").hidden = !run || (Boolean(entry) && reportView.report?.entries.length !== 1);
  byId("tally").textContent = run ? `${run.title}. ${run.summary}.` : "";
  listMessages(byId("notices"), run?.messages ?? []);
  byId("notices").toggleAttribute("open", !reportView.report?.entries.length);
  byId("to-editor").hidden = !entry?.setting;
  byId("results-to-library").hidden = Boolean(entry);
  byId("results-ask").hidden = Boolean(entry);
  byId("results-to-sheet").textContent = entry ? "Add to the worksheet" : "Add all to the worksheet";
  keepWeights.hidden = !run;
  // Beside a board, they would push it down the screen.
  if (entry) reportView.study.part("side").append(byId("results-tools"));
  else view.prepend(byId("results-tools"));
}

export const resultsView = {
  async show() {
    // Release 2 named no run, since it had only one.
    if (!address().has("id")) updateAddress({ id: listItems("run")[0]?.id ?? "" });
    const id = address().get("id");
    const run = findItem("run", id);
    const sheet = findItem("worksheet", id);
    // A slider gives a run a new revision, but leaves its report as it is.
    const version = `${id} ${run?.changed ?? sheet?.revision}`;
    if (version !== openedVersion) {
      reportView.element.hidden = true;
      drawTools(undefined);
      const report = run ? await loadPage(run.page) : sheet && (await puzzlesOf(sheet, slot));
      if (address().get("id") !== id) return;
      byId("results-missing").hidden = Boolean(report);
      if (!report) return;
      reportView.open(report, `${id}`, run?.changedWeights);
      openedVersion = version;
    }
    byId("results-missing").hidden = true;
    reportView.element.hidden = false;
    document.title = `${reportView.route()} · krasa`;
    drawTools(run);
  },
};

function exportShown() {
  const { report, shownEntries, weights } = reportView;
  const run = shownRun();
  if (!report || !run) return;
  const { name, credit } = reportView.entry ?? {};
  // The page keeps only the games that its entries are from.
  const games = [...new Set(shownEntries.flatMap(({ game }) => game?.index ?? []))];
  const entries = shownEntries.map((entry) => {
    const { game } = entry;
    return { ...entry, game: game && { ...game, index: game.index === null ? null : games.indexOf(game.index) } };
  });
  offerExport({
    name: name || credit || run.title,
    inputs: shownEntries.map(inputOfEntry),
    command: run.scoring.weights ? "rank" : "solve",
    scoring: currentScoring(),
    report: {
      ...report,
      entries,
      offered: entries.length,
      games: games.map((index) => report.games[index]),
      changedWeights: weights.changes,
    },
  });
}

/**
 * The shown entries as new problems of the library.
 * @param {string} collection
 */
function keepShown(collection) {
  const settings = reportView.shownEntries.flatMap(({ setting }) => setting ?? []);
  const problems = inOrder(settings.map((setting) => createProblem(setting, { collection })));
  saveItems(problems);
  return problems;
}

const keepWeights = makeButton("Keep as a taste", () =>
  attempt(() => {
    if (!reportView.weights.isChanged) throw new Error("move a slider first");
    const title = prompt("A name for these weights:", "My weights")?.trim();
    if (!title) return;
    saveItems([createItem("taste", { title, scoring: currentScoring(), toml: reportView.weights.toToml() })]);
    tell(`“${title}” is now in every menu of weights.`);
  }),
);

view.append(reportView.element);
reportView.sliders.part("save").after(keepWeights);
onClick("to-editor", () => (location.hash = linkToItem(keepShown("")[0])));
onClick("results-to-library", () => {
  const collection = shownRun()?.title ?? "";
  const see = { label: "See them", run: () => (location.hash = addressOf({ view: "library", collection })) };
  tell(`Added ${counted(keepShown(collection).length, "problem")} to your library.`, see);
});
onClick("results-to-sheet", () => addToWorksheet(reportView.shownEntries));
onClick(
  "results-ask",
  () => (location.hash = addressOf({ view: "collection", source: runSource(`${shownRun()?.id}`) })),
);
onClick("results-export", exportShown);
