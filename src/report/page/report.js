// Shows a report: its gallery or one entry, as the address says, and as it was left.

import { address, linkTo } from "./address.js";
import { bindBoard, drawBoard, menAfter, moveMarks } from "./board.js";
import { byId, download, make, onClick } from "./dom.js";
import { description, drawGallery, focusCard, gameLink, motifFilter, orderChoice } from "./gallery.js";
import { changedWeights, loadReport, report, scoreText, setChangedWeights, weightsToml } from "./model.js";
import { columnOf, drawSliders, foundMotifs } from "./scores.js";
import { SolutionView, verdictOf } from "./solution-view.js";
import { loadStored, store } from "./storage.js";

/** @import { Entry, Report } from "./model.js" */

/** @type {?SolutionView} */
let solutionView = null;
/** @type {Entry | undefined} */
export let shownEntry;
/** What the visitor has done to this report. */
let visit = { report: "", weights: changedWeights, filter: "", scroll: 0, focus: "", tasting: false };
const weightsPanel = /** @type {HTMLDetailsElement} */ (byId("taste"));
const isReportShown = () => byId("gallery").checkVisibility() || byId("entry").checkVisibility();

/** Stores the scroll position, the filter and the weights, for a reload. */
function storeVisit() {
  if (byId("gallery").checkVisibility()) visit.scroll = scrollY;
  Object.assign(visit, { weights: changedWeights, filter: motifFilter.value, tasting: weightsPanel.open });
  store("sessionStorage", location.pathname, visit);
}

/** Draws everything that depends on the weights. */
function rescore() {
  const percentile = Object.keys(changedWeights).length ? null : shownEntry?.solution?.percentile;
  if (!shownEntry) drawGallery();
  byId("score").textContent = shownEntry ? scoreText(shownEntry) : "";
  byId("percentile").textContent = typeof percentile === "number" ? `percentile ${percentile}` : "";
  byId("taste-score").textContent =
    `From the ${report.profile.name} weights.${solutionView ? ` Score: ${scoreText(solutionView.entry)}` : ""}`;
  solutionView?.draw();
}

/**
 * Fills in the view of one entry.
 * @param {Entry} entry
 */
function showEntry(entry) {
  const mode = address().get("mode");
  visit.focus = entry.id;
  byId("task").textContent = entry.task ?? "No position";
  byId("credit").replaceChildren(description(entry), " ", gameLink(entry));
  byId("status").textContent = verdictOf(entry);
  byId("pruned").hidden = !entry.solution?.pruned;
  byId("solving").hidden = true;
  byId("column").replaceChildren(...columnOf(entry.sections));
  byId("to-gallery").hidden = report.entries.length === 1;
  byId("to-gallery").setAttribute("href", linkTo({ entry: "", mode: "" }));
  for (const id of ["steps", "modes", "tree", "found", "sources"]) byId(id).hidden = !solutionView;
  byId("score").parentElement?.toggleAttribute("hidden", !solutionView);
  drawBoard(byId("board"), entry.flipped, menAfter(entry.fen ?? "8/8/8/8/8/8/8/8", []), {
    classes: { moved: [], marked: [], ...moveMarks([], "") },
  });
  solutionView?.setMode(mode ? mode === "solve" : report.puzzle);
  scrollTo(0, 0);
}

/** Shows the entry that the address names, or else the gallery. */
export function routeReport() {
  const { entries, puzzle } = report;
  shownEntry = entries.length === 1 ? entries[0] : entries.find(({ id }) => id === address().get("entry"));
  solutionView = shownEntry?.solution ? new SolutionView(shownEntry, shownEntry.solution) : null;
  byId("gallery").hidden = Boolean(shownEntry);
  byId("entry").hidden = !shownEntry;
  weightsPanel.hidden = !entries.some((entry) => entry.solution);
  document.body.classList.toggle("solving", puzzle);
  document.title = `${shownEntry?.task ?? "Gallery"} · krasa`;
  if (shownEntry) showEntry(shownEntry);
  rescore();
  if (shownEntry) return;
  scrollTo(0, visit.scroll);
  focusCard(visit.focus);
}

/**
 * Takes in a report, with what the visitor did to it before a reload.
 * @param {Report} data
 */
export function openReport(data) {
  loadReport(data);
  // What was done to another report, or to one with other weights, does not carry over.
  const identity = JSON.stringify([
    data.profile.motifs.map(({ terms }) => terms.map((term) => term.weight)),
    data.entries.length,
    data.entries[0]?.id,
  ]);
  const fresh = { report: identity, weights: {}, filter: "", scroll: 0, focus: "", tasting: false };
  const earlier = loadStored("sessionStorage", location.pathname, fresh);
  visit = earlier.report === identity ? earlier : fresh;
  setChangedWeights(visit.weights);
  motifFilter.replaceChildren(
    make("option", { value: "" }, "any"),
    ...foundMotifs().map(({ id, title }) => make("option", { value: id }, title)),
  );
  motifFilter.value = visit.filter;
  weightsPanel.open = visit.tasting;
  drawSliders(rescore);
}

/** @type {Record<string, () => void>} */
const actions = {
  "to-start": () => solutionView?.goTo(0),
  back: () => solutionView?.goTo(solutionView.ply - 1),
  forward: () => solutionView?.goTo(solutionView.ply + 1),
  "to-end": () => solutionView?.goTo(Infinity),
  explore: () => solutionView?.setMode(false),
  solve: () => solutionView?.setMode(true),
  restart: () => solutionView?.setMode(true),
  hint: () => solutionView?.giveHint(),
  "take-back": () => solutionView?.takeBack(),
  reset() {
    setChangedWeights({});
    drawSliders(rescore);
    rescore();
  },
  save: () => download("weights.toml", weightsToml()),
};
for (const [id, action] of Object.entries(actions)) onClick(id, action);

/** @type {Record<string, () => void>} */
const keys = {
  ArrowLeft: actions.back,
  ArrowRight: actions.forward,
  Home: actions["to-start"],
  End: actions["to-end"],
  ArrowUp: () => solutionView?.switchVariation(-1),
  ArrowDown: () => solutionView?.switchVariation(1),
};
addEventListener("keydown", (event) => {
  const hasOwnUse = event.target instanceof Element && event.target.closest("input, select, textarea, .scroll");
  if (
    !solutionView ||
    solutionView.isSolving ||
    !isReportShown() ||
    hasOwnUse ||
    event.altKey ||
    event.metaKey ||
    !Object.hasOwn(keys, event.key)
  )
    return;
  event.preventDefault();
  keys[event.key]();
});

bindBoard(byId("board"), (square) => solutionView?.isSolving && solutionView.touch(square));
byId("typed").addEventListener("submit", (event) => {
  const field = /** @type {HTMLInputElement} */ (byId("typed-move"));
  event.preventDefault();
  if (field.value.trim()) solutionView?.tryMove(field.value.trim());
  field.value = "";
});
motifFilter.addEventListener("change", drawGallery);
orderChoice.addEventListener("change", drawGallery);
history.scrollRestoration = "manual";
byId("cards").addEventListener("click", storeVisit);
addEventListener(
  "scroll",
  () => byId("gallery").checkVisibility() && !address().has("entry") && (visit.scroll = scrollY),
);
addEventListener("pagehide", storeVisit);
