// Shows a report: its gallery or one entry, as the address says, and as it was left.

/** @type {?Study} */
let study = null;
/** @type {Entry | undefined} */
let shownEntry;
/** What the visitor has done to this report. */
let visit = { report: "", weights: changedWeights, filter: "", scroll: 0, focus: "", tasting: false };
const taste = /** @type {HTMLDetailsElement} */ (byId("taste"));
const isReportShown = () => byId("gallery").checkVisibility() || byId("entry").checkVisibility();

function keepVisit() {
  if (byId("gallery").checkVisibility()) visit.scroll = scrollY;
  Object.assign(visit, { weights: changedWeights, filter: filter.value, tasting: taste.open });
  keep("sessionStorage", location.pathname, visit);
}

function rescore() {
  const percentile = Object.keys(changedWeights).length ? null : shownEntry?.solution?.percentile;
  if (!shownEntry) drawGallery();
  byId("score").textContent = shownEntry ? scoreText(shownEntry) : "";
  byId("percentile").textContent = typeof percentile === "number" ? `percentile ${percentile}` : "";
  byId("taste-score").textContent = `From the ${report.profile.name} weights.${study ? ` Score: ${scoreText(study.entry)}` : ""}`;
  study?.draw();
}

/** @param {Entry} entry */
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
  for (const id of ["steps", "modes", "tree", "found", "sources"]) byId(id).hidden = !study;
  byId("score").parentElement?.toggleAttribute("hidden", !study);
  drawBoard(byId("board"), entry.flipped, menAfter(entry.fen ?? "8/8/8/8/8/8/8/8", []), { classes: { moved: [], marked: [], ...moveMarks([], "") } });
  study?.setMode(mode ? mode === "solve" : report.puzzle);
  scrollTo(0, 0);
}

function routeReport() {
  const { entries, puzzle } = report;
  shownEntry = entries.length === 1 ? entries[0] : entries.find(({ id }) => id === address().get("entry"));
  study = shownEntry?.solution ? new Study(shownEntry, shownEntry.solution) : null;
  byId("gallery").hidden = Boolean(shownEntry);
  byId("entry").hidden = !shownEntry;
  taste.hidden = !entries.some((entry) => entry.solution);
  document.body.classList.toggle("solving", puzzle);
  document.title = `${shownEntry?.task ?? "Gallery"} · krasa`;
  if (shownEntry) showEntry(shownEntry);
  rescore();
  if (shownEntry) return;
  scrollTo(0, visit.scroll);
  focusCard(visit.focus);
}

/** @param {Report} data */
function takeReport(data) {
  loadReport(data);
  // What was done to another report, or to one with other weights, does not carry over.
  const identity = JSON.stringify([data.profile.motifs.map(({ terms }) => terms.map((term) => term.weight)), data.entries.length, data.entries[0]?.id]);
  const fresh = { report: identity, weights: {}, filter: "", scroll: 0, focus: "", tasting: false };
  const earlier = recall("sessionStorage", location.pathname, fresh);
  visit = earlier.report === identity ? earlier : fresh;
  changedWeights = visit.weights;
  filter.replaceChildren(make("option", { value: "" }, "any"), ...foundMotifs().map(({ id }) => make("option", { value: id }, id)));
  filter.value = visit.filter;
  taste.open = visit.tasting;
  drawSliders(rescore);
}

/** @type {Record<string, () => void>} */
const actions = {
  "to-start": () => study?.goTo(0),
  back: () => study?.goTo(study.played - 1),
  forward: () => study?.goTo(study.played + 1),
  "to-end": () => study?.goTo(Infinity),
  explore: () => study?.setMode(false),
  solve: () => study?.setMode(true),
  restart: () => study?.setMode(true),
  hint: () => study?.giveHint(),
  "take-back": () => study?.takeBack(),
  reset() {
    changedWeights = {};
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
  ArrowUp: () => study?.sidestep(-1),
  ArrowDown: () => study?.sidestep(1),
};
addEventListener("keydown", (event) => {
  const hasOwnUse = event.target instanceof Element && event.target.closest("input, select, textarea, .scroll");
  if (!study || study.isSolving || !isReportShown() || hasOwnUse || event.altKey || event.metaKey || !Object.hasOwn(keys, event.key)) return;
  event.preventDefault();
  keys[event.key]();
});

bindBoard(byId("board"), (square) => study?.isSolving && study.touch(square));
byId("typed").addEventListener("submit", (event) => {
  const field = /** @type {HTMLInputElement} */ (byId("typed-move"));
  event.preventDefault();
  if (field.value.trim()) study?.attempt(field.value.trim());
  field.value = "";
});
filter.addEventListener("change", drawGallery);
history.scrollRestoration = "manual";
byId("cards").addEventListener("click", keepVisit);
addEventListener("scroll", () => byId("gallery").checkVisibility() && !address().has("entry") && (visit.scroll = scrollY));
addEventListener("pagehide", keepVisit);
